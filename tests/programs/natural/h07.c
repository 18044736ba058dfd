#include <stdio.h>
int n, all, ans, m[20];
void dfs(int k, int c, int l, int r) {
    if (c == all) { ans++; return; }
    int p = all & ~(c | l | r | m[k]);
    while (p) {
        int x = p & -p;
        p -= x;
        dfs(k + 1, c + x, (l + x) << 1, (r + x) >> 1);
    }
}
int main() {
    char s[20];
    scanf("%d", &n);
    for (int i = 0; i < n; i++) {
        scanf("%s", s);
        for (int j = 0; j < n; j++) if (s[j] == '.') m[i] = 1 << j;
    }
    all = (1 << n) - 1;
    dfs(0, 0, 0, 0);
    printf("%d\n", ans);
    return 0;
}
