// The bit mask search. It reads boards until the end of the input, or a size of 0.
package main

import (
	"bufio"
	"fmt"
	"os"
)

func solve(rows []int, columns, left, right int) int {
	if len(rows) == 0 {
		return 1
	}
	found := 0
	for open := rows[0] &^ (columns | left | right); open != 0; open &= open - 1 {
		queen := open & -open
		found += solve(rows[1:], columns|queen, (left|queen)<<1, (right|queen)>>1)
	}
	return found
}

func main() {
	in := bufio.NewReader(os.Stdin)
	for {
		n := 0
		if fmt.Fscan(in, &n); n == 0 {
			return
		}
		rows := make([]int, n)
		for row := range rows {
			var line string
			fmt.Fscan(in, &line)
			for column, square := range line {
				if square == '*' {
					rows[row] |= 1 << column
				}
			}
		}
		fmt.Println(solve(rows, 0, 0, 0))
	}
}
