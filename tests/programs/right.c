/* Backtracking with arrays. It reads boards until the end of the input, or a size of 0. */
#include <stdio.h>
#include <string.h>

int n, column[16], down[31], up[31];
long long count;
char grid[16][17];

void place(int row) {
    if (row == n) {
        count++;
        return;
    }
    for (int c = 0; c < n; c++) {
        if (grid[row][c] != '*' || column[c] || down[row + c] || up[row - c + n - 1]) continue;
        column[c] = down[row + c] = up[row - c + n - 1] = 1;
        place(row + 1);
        column[c] = down[row + c] = up[row - c + n - 1] = 0;
    }
}

int main(void) {
    while (scanf("%d", &n) == 1 && n > 0) {
        for (int row = 0; row < n; row++) scanf("%s", grid[row]);
        count = 0;
        place(0);
        printf("%lld\n", count);
    }
    return 0;
}
