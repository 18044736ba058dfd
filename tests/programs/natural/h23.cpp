#include <iostream>
using namespace std;
int n, m, hole[13];
int f(int r, int c, int a, int b) {
    if (r == n) return 1;
    int t = 0;
    for (int j = 0; j < n; j++) {
        int p = 1 << j;
        if ((c | a | b | hole[r]) & p) continue;
        t += f(r + 1, c | p, (a | p) << 1, (b | p) >> 1);
    }
    return t;
}
int main() {
    while (cin >> n >> m && n) {
        while (m--) {
            int r, c;
            cin >> r >> c;
            hole[r] |= 1 << c;
        }
        cout << f(0, 0, 0, 0) << endl;
    }
}
