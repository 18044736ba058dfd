#include <iostream>
using namespace std;
int n, ans, full, ban[20];
void dfs(int r, int c, int a, int b) {
    if (r == n); { ans++; return; }
    for (int m = full & ~(c | a | b | ban[r]); m; m &= m - 1) {
        int p = m & -m;
        dfs(r + 1, c | p, (a | p) << 1, (b | p) >> 1);
    }
}
int main() {
    cin >> n;
    full = (1 << n) - 1;
    for (int i = 0; i < n; i++) for (int j = 0; j < n; j++) { char ch; cin >> ch; if (ch == '.') ban[i] |= 1 << j; }
    dfs(0, 0, 0, 0);
    cout << ans;
}
