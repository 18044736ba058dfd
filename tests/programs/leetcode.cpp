// Both of LeetCode's methods, with a debugging line and no includes.
class Solution {
    vector<vector<string>> found;
    vector<int> queens;

    void place(int n) {
        int row = queens.size();
        if (row == n) {
            found.emplace_back(n, string(n, '.'));
            for (int r = 0; r < n; r++) found.back()[r][queens[r]] = 'Q';
        }
        for (int c = n - 1; c >= 0 && row < n; c--) {
            bool safe = true;
            for (int r = 0; r < row; r++) safe &= queens[r] != c && abs(queens[r] - c) != row - r;
            if (safe) queens.push_back(c), place(n), queens.pop_back();
        }
    }

public:
    vector<vector<string>> solveNQueens(int n) {
        cout << "n = " << n << endl;
        found.clear();
        place(n);
        return found;
    }

    int totalNQueens(int n) { return solveNQueens(n).size(); }
};
