// Backtracking with arrays. It reads boards until the end of the input, or a size of 0.
program queens;
var
  n, row, count: longint;
  grid: array[1..16] of string;
  column, down, up: array[-32..32] of boolean;

procedure place(row: longint);
var c: longint;
begin
  if row > n then inc(count)
  else for c := 1 to n do
    if (grid[row][c] = '*') and not (column[c] or down[row + c] or up[row - c]) then
    begin
      column[c] := true; down[row + c] := true; up[row - c] := true;
      place(row + 1);
      column[c] := false; down[row + c] := false; up[row - c] := false;
    end;
end;

begin
  while not seekeof do
  begin
    readln(n);
    if n = 0 then break;
    for row := 1 to n do readln(grid[row]);
    count := 0;
    place(1);
    writeln(count);
  end;
end.
