#include <cstdio>
#include <cstdlib>
int n, sum, x[15];
void dfs(int t) {
    if (t > n) { sum++; return; }
    for (int i = 1; i <= n; i++) {
        int k = 1;
        while (k < t && x[k] != i && abs(x[k] - i) != t - k) k++;
        if (k == t) { x[t] = i; dfs(t + 1); }
    }
}
int main() {
    while (scanf("%d", &n) == 1 && n) { sum = 0; dfs(1); printf("%d\n", sum); }
}
