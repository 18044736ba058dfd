def go(r):
    global cnt
    if r == n:
        cnt += 1
        return
    for c in range(n):
        if not (v1[c] or v2[r + c] or v3[r - c]):
            v1[c] = v2[r + c] = v3[r - c] = 1
            go(r + 1)
            v1[c] = v2[r + c] = v3[r - c] = 0

T = int(input())
for tc in range(T):
    n = int(input())
    v1, v2, v3 = [0] * n, [0] * (2 * n), [0] * (2 * n)
    cnt = 0
    go(0)
    print(f"#{tc} {cnt}")
