#include <cstdio>
int n, full;
int cnt = 1;
void go(int c, int a, int b) {
    if (c == full) { cnt++; return; }
    for (int m = full & ~(c | a | b); m; m &= m - 1) go(c | (m & -m), (a | (m & -m)) << 1, (b | (m & -m)) >> 1);
}
int main() { scanf("%d", &n); full = (1 << n) - 1; go(0, 0, 0); printf("%d\n", cnt); }
