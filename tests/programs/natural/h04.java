class Solution {
    static int count = 0;
    public int totalNQueens(int n) {
        go(n, 0, new boolean[n], new boolean[2 * n], new boolean[2 * n]);
        return count;
    }
    void go(int n, int r, boolean[] c, boolean[] a, boolean[] b) {
        if (r == n) { count++; return; }
        for (int j = 0; j < n; j++) {
            if (c[j] || a[r + j] || b[r - j + n]) continue;
            c[j] = a[r + j] = b[r - j + n] = true;
            go(n, r + 1, c, a, b);
            c[j] = a[r + j] = b[r - j + n] = false;
        }
    }
}
