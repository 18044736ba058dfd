#include <bits/stdc++.h>
using namespace std;
int n, ans;
string g[20];
bool a[20], b[50], c[50];
void dfs(int r) {
    if (r == n) { ans++; return; }
    for (int j = 0; j < n; j++) {
        if (g[r][j] == '.') continue;
        if (a[j] || b[r + j] || c[r - j + n - 1]) continue;
        a[j] = b[r + j] = c[r - j + n] = true;
        dfs(r + 1);
        a[j] = b[r + j] = c[r - j + n] = false;
    }
}
int main() {
    cin >> n;
    for (int i = 0; i < n; i++) cin >> g[i];
    dfs(0);
    cout << ans << endl;
}
