// Both of LeetCode's functions, with a debugging line.
var solveNQueens = function (n) {
    console.log("n =", n);
    let partial = [[]];
    const columns = [...Array(n).keys()];
    for (const row of columns) {
        const isSafe = (queens, c) => queens.every((q, r) => q !== c && Math.abs(q - c) !== row - r);
        partial = partial.flatMap(queens => columns.filter(c => isSafe(queens, c)).map(c => [...queens, c]));
    }
    return partial.map(queens => queens.map(c => ".".repeat(c) + "Q" + ".".repeat(n - 1 - c)));
};

var totalNQueens = n => solveNQueens(n).length;
