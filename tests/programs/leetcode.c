/* Both of LeetCode's functions, with a debugging line and no headers. */
int at[9], total;
char ***all;

void place(int n, int row) {
    if (row == n) {
        all[total] = malloc(n * sizeof(char *));
        for (int r = 0; r < n; r++) (all[total][r] = memset(calloc(n + 1, 1), '.', n))[at[r]] = 'Q';
        total++;
    }
    for (int column = 0, r; column < n && row < n; column++) {
        for (r = 0; r < row && at[r] != column && abs(at[r] - column) != row - r;) r++;
        at[row] = column;
        if (r == row) place(n, row + 1);
    }
}

char ***solveNQueens(int n, int *returnSize, int **returnColumnSizes) {
    printf("n = %d\n", n);
    all = malloc(400 * sizeof(char **));
    total = 0;
    place(n, 0);
    *returnColumnSizes = malloc(400 * sizeof(int));
    for (int i = 0; i < total; i++) (*returnColumnSizes)[i] = n;
    *returnSize = total;
    return all;
}

int totalNQueens(int n) {
    int count, *sizes;
    solveNQueens(n, &count, &sizes);
    return count;
}
