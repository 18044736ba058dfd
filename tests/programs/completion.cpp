// Completes a board of the `partial` format, trying the columns from the right.
#include <cstdio>
#include <cstdlib>

int n, queens[64];

bool complete(int row) {
    if (row == n) return true;
    if (queens[row]) return complete(row + 1);
    for (int column = n; column > 0; column--) {
        bool is_safe = true;
        for (int at = 0; at < n; at++) {
            int other = queens[at];
            if (other && (other == column || abs(other - column) == abs(at - row))) is_safe = false;
        }
        queens[row] = column;
        if (is_safe && complete(row + 1)) return true;
        queens[row] = 0;
    }
    return false;
}

int main() {
    if (scanf("%d", &n) != 1) return 1;
    for (int row = 0; row < n; row++)
        if (scanf("%d", &queens[row]) != 1) return 1;
    if (!complete(0)) return puts("-1") < 0;
    for (int row = 0; row < n; row++) printf("%d%c", queens[row], row + 1 < n ? ' ' : '\n');
}
