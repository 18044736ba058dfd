class Solution {
public:
    vector<vector<string>> res;
    bool safe(vector<string>& b, int r, int c, int n) {
        for (int i = 0; i < r; i++) if (b[i][c] == 'Q') return false;
        for (int i = r - 1, j = c - 1; i >= 0 && j > 0; i--, j--) if (b[i][j] == 'Q') return false;
        for (int i = r - 1, j = c + 1; i >= 0 && j < n; i--, j++) if (b[i][j] == 'Q') return false;
        return true;
    }
    void go(vector<string>& b, int r, int n) {
        if (r == n) { res.push_back(b); return; }
        for (int c = 0; c < n; c++) {
            if (!safe(b, r, c, n)) continue;
            b[r][c] = 'Q';
            go(b, r + 1, n);
            b[r][c] = '.';
        }
    }
    vector<vector<string>> solveNQueens(int n) {
        vector<string> b(n, string(n, '.'));
        go(b, 0, n);
        return res;
    }
};
