// Both of LeetCode's functions, with a debugging line and no imports.
func extend(n int, at []int) (all [][]string) {
	if len(at) == n {
		rows := []string{}
		for _, column := range at {
			rows = append(rows, strings.Repeat(".", column)+"Q"+strings.Repeat(".", n-1-column))
		}
		return [][]string{rows}
	}
	for column := 0; column < n; column++ {
		safe := true
		for row, other := range at {
			safe = safe && other != column && other-column != len(at)-row && column-other != len(at)-row
		}
		if safe {
			all = append(all, extend(n, append(at, column))...)
		}
	}
	return
}

func solveNQueens(n int) [][]string {
	fmt.Println("n =", n)
	return extend(n, nil)
}

func totalNQueens(n int) int { return len(solveNQueens(n)) }
