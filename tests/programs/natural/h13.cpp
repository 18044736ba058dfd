#include <iostream>
#include <string>
using namespace std;
int n, ok[16];
int f(int r, int c, int a, int b) {
    if (r == n) return 1;
    int total = 0;
    int m = ok[r] & ~(c | a | b);
    while (m) {
        int p = m & -m;
        m ^= p;
        // go on with the next row
        total = f(r + 1, c | p, (a | p) << 1, (b | p) >> 1);
    }
    return total;
}
int main() {
    int k = 0;
    while (cin >> n, n) {
        for (int i = 0; i < n; i++) {
            string s;
            cin >> s;
            ok[i] = 0;
            for (int j = 0; j < n; j++) if (s[j] == '.') ok[i] |= 1 << j;
        }
        cout << "Case " << ++k << ": " << f(0, 0, 0, 0) << "\n";
    }
}
