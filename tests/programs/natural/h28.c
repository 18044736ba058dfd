#include <stdio.h>
int n, ans, c[20], a[40], b[40];
char g[20][20];
void dfs(int r) {
    if (r == n) { ans++; return; }
    for (int j = 0; j < n; j++) {
        if (g[r][j] == '.' || c[j] || a[r + j] || b[r - j + n]) continue;
        c[j] = a[r + j] = b[r - j + n] = 1;
        dfs(r + 1);
        c[j] = a[r + j] = b[r - j + n] = 0;
    }
}
int main() {
    int i, j;
    scanf("%d", &n);
    for (i = 0; i < n; i++)
        for (j = 0; j < n; j++)
            /* one square */
            scanf("%c", &g[i][j]);
    dfs(0);
    printf("%d\n", ans);
    return 0;
}
