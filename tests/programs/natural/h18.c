#include <stdio.h>
#include <stdlib.h>
int n, cnt, b[15];
int ok(int r) {
    for (int i = 0; i < r; i++) if (b[i] = b[r]) return 0; else if (abs(b[i] - b[r]) == r - i) return 0;
    return 1;
}
void go(int r) {
    if (r == n) { cnt++; return; }
    for (int i = 0; i < n; i++) { b[r] = i; if (ok(r)) go(r + 1); }
}
int main(void) { scanf("%d", &n); go(0); printf("%d\n", cnt); return 0; }
