const n = require("fs").readFileSync("/dev/stdin").toString().trim();
let count = 0;
const q = [];
function go(row) {
  if (row === n) { count++; return; }
  for (let c = 0; c < n; c++) {
    if (q.some((x, r) => x === c || Math.abs(x - c) === row - r)) continue;
    q.push(c);
    go(row + 1);
    q.pop();
  }
}
go(0);
console.log(count);
