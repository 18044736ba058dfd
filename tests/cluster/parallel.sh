#!/usr/bin/env bash
# Runs the GNU parallel recipe, with shards that are killed, lost, cut short and failing.
set -euo pipefail
# shellcheck source-path=SCRIPTDIR source=common.sh
source "$(dirname "$0")/common.sh"
trap 'rm -rf "$work"' EXIT
export PARALLEL_HOME=$work

"$recipes/parallel.sh" 4 run --sshlogin : -- "$input" > first 2> first.log &
kill_shard_2
wait $! && fail "the run with a killed shard succeeded"
[[ ! -s first ]] || fail "the run with a killed shard printed a count"
grep -q 'shard 2/4 \(was killed by signal 9\|exited with 137\)' first.log || fail "the kill is not named: $(< first.log)"

shards_run() { grep -o '[0-9]/4' run/joblog | sort | xargs; }
[[ $("$recipes/parallel.sh" 4 run --sshlogin : -- "$input") == "$expected" ]] || fail "the total is wrong"
[[ $(shards_run) == '1/4 2/4 2/4 3/4 4/4' ]] || fail "not just shard 2 ran again"
grep -q '"nqueens_shard":3' run/1.jsonl || fail "a new folder is not in format 3"

rm run/1.jsonl
truncate -s -5 run/4.jsonl
[[ $("$recipes/parallel.sh" 4 run -- "$input") == "$expected" ]] || fail "the total is wrong after a loss"
[[ $(shards_run) == '1/4 1/4 2/4 2/4 3/4 4/4 4/4' ]] || fail "not just the lost results were redone"

refused 'another count' "$recipes/parallel.sh" 4 run -- -n 8
refused 'absent.in: no such file' "$recipes/parallel.sh" 2 bad -- absent.in
refused 'exited with 127' env NQUEENS=./absent "$recipes/parallel.sh" 2 uninstalled -- -n 8
mkdir bare
ln -s "$(command -v bash)" bare
refused 'GNU parallel is not installed' env PATH="$work/bare" "$recipes/parallel.sh" 2 none -- -n 8

begin_in_format_1 old
refused 'release cfa477d' "$recipes/parallel.sh" 3 old -- -n 12
echo "GNU parallel: killed and lost shards were redone, failures were explained, and the total is $expected"
