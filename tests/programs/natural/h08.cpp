#include <cstdio>
int n, tot, p[20];
bool u[20], v[40], w[40];
void dfs(int i) {
    if (i > n) {
        tot++;
        if (tot <= 4) {
            for (int k = 1; k <= n; k++) printf("%d ", p[k]);
            puts("");
        }
        return;
    }
    for (int j = 1; j <= n; j++)
        if (!u[j] && !v[i + j] && !w[i - j + n]) {
            p[i] = j; u[j] = v[i + j] = w[i - j + n] = 1;
            dfs(i + 1);
            u[j] = v[i + j] = w[i - j + n] = 0;
        }
}
int main() { scanf("%d", &n); dfs(1); printf("%d\n", tot); }
