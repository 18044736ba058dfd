#include <iostream>
using namespace std;
int n, cnt;
int a[15], b[30], c[30];
void go(int r) {
    if (r == n) { cnt++; return; }
    for (int i = 0; i < n; i++) {
        if (!a[i] && !b[r + i] || !c[r - i + n]) {
            a[i]++; b[r + i]++; c[r - i + n]++;
            go(r + 1);
            a[i]--; b[r + i]--; c[r - i + n]--;
        }
    }
}
int main() { cin >> n; go(0); cout << cnt; }
