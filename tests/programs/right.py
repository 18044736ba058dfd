"""Backtracking with sets. It reads boards until the end of the input, or a size of 0."""

import sys


def solve(grid, row, columns, down, up):
    if row == len(grid):
        return 1
    found = 0
    for c, square in enumerate(grid[row]):
        if square == "*" and c not in columns and row + c not in down and row - c not in up:
            found += solve(grid, row + 1, columns | {c}, down | {row + c}, up | {row - c})
    return found


words = iter(sys.stdin.read().split())
for size in words:
    if size == "0":
        break
    grid = [next(words) for _ in range(int(size))]
    print(solve(grid, 0, set(), set(), set()))
