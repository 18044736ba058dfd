#include <iostream>
using namespace std;
char b[8][8];
bool col[8], d1[15], d2[15];
int ways;
void search(int y) {
    if (y == 8) {
        ways++;
        return;
    }
    for (int x = 0; x < 8; x++) { if (b[y][x] == '*') break;
        if (col[x] || d1[x + y] || d2[x - y + 7]) continue;
        col[x] = d1[x + y] = d2[x - y + 7] = true;
        search(y + 1);
        col[x] = d1[x + y] = d2[x - y + 7] = false;
    }
}
int main() {
    for (int i = 0; i < 8; i++)
        for (int j = 0; j < 8; j++) cin >> b[i][j];
    search(0);
    cout << ways << "\n";
}
