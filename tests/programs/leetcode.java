// Both of LeetCode's methods, with a debugging line and no imports.
class Solution {
    List<List<String>> found = new ArrayList<>();

    void place(int[] queens, int row) {
        int n = queens.length;
        if (row == n) {
            List<String> rows = new ArrayList<>();
            for (int c : queens) rows.add(".".repeat(c) + "Q" + ".".repeat(n - 1 - c));
            found.add(rows);
            return;
        }
        for (int c = 0; c < n; c++) {
            boolean safe = true;
            for (int r = 0; r < row; r++) safe &= queens[r] != c && Math.abs(queens[r] - c) != row - r;
            queens[row] = c;
            if (safe) place(queens, row + 1);
        }
    }

    public List<List<String>> solveNQueens(int n) {
        System.out.println("n = " + n);
        place(new int[n], 0);
        return found;
    }

    public int totalNQueens(int n) { return solveNQueens(n).size(); }
}
