#include <bits/stdc++.h>
using namespace std;
bool res[8][8], c[8], a[16], b[16];
int go(int r) {
    if (r == 8) return 1;
    int t = 0;
    for (int j = 0; j < 8; j++)
        if (!res[r][j] && !c[j] && !a[r + j] && !b[r - j + 7])
            c[j] = a[r + j] = b[r - j + 7] = 1, t += go(r + 1), c[j] = a[r + j] = b[r - j + 7] = 0;
    return t;
}
int main() {
    for (int i = 0; i < 7; i++) {
        string s;
        cin >> s;
        for (int j = 0; j < 8; j++) res[i][j] = s[j] == '*';
    }
    cout << go(0) << endl;
}
