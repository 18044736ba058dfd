class Solution:
    def totalNQueens(self, n: int) -> int:
        cols, pos, neg = set(), set(), set()
        def back(r):
            if r == n:
                return 1
            res = 0
            for c in range(n):
                if c in cols or r + c in pos or r - c in neg:
                    continue
                cols.add(c)
                pos.add(r + c)
                neg.add(r - c)
                res += back(r + 1)
                pos.remove(r + c)
                neg.remove(r - c)
            return res
        return back(0)
