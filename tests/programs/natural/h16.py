n = int(input())
g = [input().split() for _ in range(n)]
def f(r, c, a, b):
    if r == n:
        return 1
    return sum(f(r + 1, c | {j}, a | {r + j}, b | {r - j}) for j in range(n)
               if g[r][j] == '*' and j not in c and r + j not in a and r - j not in b)
print(f(0, set(), set(), set()))
