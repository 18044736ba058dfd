g = [input() for _ in range(8)]
col = [False] * 8
d = [False] * 15
def f(r):
    if r == 8:
        return 1
    t = 0
    for c in range(8):
        if g[r][c] == '*' or col[c] or d[r + c] or d[r - c + 7]:
            continue
        col[c] = d[r + c] = d[r - c + 7] = True
        t += f(r + 1)
        col[c] = d[r + c] = d[r - c + 7] = False
    return t
print(f(0))
