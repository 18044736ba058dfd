# Both of LeetCode's methods, with a debugging line and no imports.
class Solution:
    def solveNQueens(self, n):
        print("n =", n)
        self.found = []
        for queens in permutations(range(n)):
            if all(abs(queens[a] - queens[b]) != b - a for b in range(n) for a in range(b)):
                self.found.append(["." * c + "Q" + "." * (n - 1 - c) for c in queens])
        return self.found

    def totalNQueens(self, n: int) -> int:
        return len(self.solveNQueens(n))
