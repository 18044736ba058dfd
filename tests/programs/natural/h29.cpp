#include <bits/stdc++.h>
using namespace std;
int n, q[21], given[21];
bool go(int r) {
    if (r > n) return true;
    if (given[r]) return go(r + 1);
    for (int c = 1; c <= n; c++) {
        bool ok = true; for (int i = 1; i < r; i++) if (q[i] == c || abs(q[i] - c) == r - i) ok = false;
        if (!ok) continue;
        q[r] = c;
        if (go(r + 1)) return true;
    }
    return false;
}
int main() {
    cin >> n;
    for (int i = 1; i <= n; i++) cin >> q[i], given[i] = q[i];
    if (!go(1)) { cout << -1; return 0; }
    for (int i = 1; i <= n; i++) cout << q[i] << ' ';
}
