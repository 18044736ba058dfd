// The bit mask search. It reads boards until the end of the input, or a size of 0. Old MinGW needs C++98.
#include <iostream>
#include <string>
using namespace std;

int n, allowed[16];

long long solve(int row, int columns, int left, int right) {
    if (row == n) return 1;
    long long found = 0;
    int open = allowed[row] & ~(columns | left | right);
    for (; open; open &= open - 1) {
        int queen = open & -open;
        found += solve(row + 1, columns | queen, (left | queen) << 1, (right | queen) >> 1);
    }
    return found;
}

int main() {
    for (int board = 1; cin >> n && n > 0; board++) {
        for (int row = 0; row < n; row++) {
            string line;
            cin >> line;
            allowed[row] = 0;
            for (size_t column = 0; column < line.size(); column++) {
                char square = line[column];
                allowed[row] = allowed[row] << 1 | (square == '*');
            }
        }
        cout << solve(0, 0, 0, 0) << endl;
    }
}
