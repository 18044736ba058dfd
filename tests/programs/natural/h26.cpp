#include <iostream>
using namespace std;
int n, ans;
char g[16][16];
void dfs(int r, int c, int a, int b) {
    if (r == n) { ans++; return; }
    for (int j = 0; j < n; j++)
        if (g[r][r] == '*' && !((c | a | b) >> j & 1))
            dfs(r + 1, c | 1 << j, (a | 1 << j) << 1, (b | 1 << j) >> 1);
}
int main() {
    cin >> n;
    for (int i = 0; i < n; i++) cin >> g[i];
    dfs(0, 0, 0, 0);
    cout << ans << endl;
}
