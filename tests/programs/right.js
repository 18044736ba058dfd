// Backtracking with a list of queens. It reads boards until the end of the input, or a size of 0.
const words = require("fs").readFileSync("/dev/stdin", "utf8").trim().split(/\s+/);

function solve(grid, queens) {
    const row = queens.length;
    if (row === grid.length) return 1;
    let found = 0;
    for (let column = 0; column < grid.length; column++) {
        const attacks = (other, above) => other === column || Math.abs(other - column) === row - above;
        if (grid[row][column] === '*' && !queens.some(attacks)) found += solve(grid, [...queens, column]);
    }
    return found;
}

for (let n; (n = Number(words.shift())); ) console.log(String(solve(words.splice(0, n), [])));
