var n, i: longint; ans: int64;
    g: array[1..20] of string;
    a, b, c: array[-40..40] of boolean;
procedure dfs(r: longint);
var j: longint;
begin
  if r > n then
  begin
    inc(ans);
    exit;
  end;
  { try the columns }
  for j := 2 to n do
    if (g[r][j] = '*') and not (a[j] or b[r + j] or c[r - j]) then
    begin
      a[j] := true; b[r + j] := true; c[r - j] := true;
      dfs(r + 1);
      a[j] := false; b[r + j] := false; c[r - j] := false;
    end;
end;
begin
  readln(n);
  for i := 1 to n do readln(g[i]);
  dfs(1);
  writeln(ans);
end.
