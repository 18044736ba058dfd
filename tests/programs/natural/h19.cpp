#include <cstdio>
int n, ans;
char s[20][20];
bool c[20], a[40], b[40];
void dfs(int r) {
    if (r == n) { ans++; return; }
    for (int j = 0; j < n; j++) {
        if (s[r][j] != '*' || c[j] || a[r + j] || b[r - j + n]) continue;
        a[r + j] = b[r - j + n] = true;
        dfs(r + 1);
        a[r + j] = b[r - j + n] = false;
    }
}
int main() {
    scanf("%d", &n);
    printf("n is %d\n", n);
    for (int i = 0; i < n; i++) scanf("%s", s[i]);
    dfs(0);
    printf("%d\n", ans);
}
