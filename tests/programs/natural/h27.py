class Solution:
    def solveNQueens(self, n):
        res = []
        board = ["." * n for _ in range(n)]
        def go(r, cols, a, b):
            if r == n:
                res.append(board)
                return
            for c in range(n):
                if c in cols or r + c in a or r - c in b:
                    continue
                board[r] = "." * c + "Q" + "." * (n - c - 1)
                go(r + 1, cols | {c}, a | {r + c}, b | {r - c})
                board[r] = "." * n
        go(0, set(), set(), set())
        return res
