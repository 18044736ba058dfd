import sys
n = int(sys.stdin.readline())
q = [0] * n
cnt = 0

def ok(x):
    for i in range(1, x):
        if q[i] == q[x] or abs(q[i] - q[x]) == x - i:
            return False
    return True

def go(x):
    global cnt
    if x == n:
        cnt += 1
        return
    for c in range(n):
        q[x] = c
        if ok(x):
            go(x + 1)

go(0)
print(cnt)
