package main

import "fmt"

var n, ans int
var col, a, b [15]bool

func dfs(r int) {
	if r == n {
		ans++
		return
	}
	for c := 0; c < n; c++ {
		if col[c] || a[r+c] || b[r-c+n] {
			continue
		}
		col[c], a[r+c], b[r-c+n] = true, true, true
		dfs(r + 1)
		col[c], a[r+c], b[r-c+n] = false, false, false
	}
}

func main() {
	fmt.Scan(&n)
	dfs(0)
	fmt.Println(ans)
}
