n = int(input())
q = []
def go(r):
    if r == n:
        return 1
    t = 0
    for c in range(n):
        if all(x != c and abs(x - c) != r - i for i, x in enumerate(q)):
            q.append(c)
            t += go(r + 1)
            q.pop()
    return t
print(go(0))
