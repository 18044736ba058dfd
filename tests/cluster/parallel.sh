#!/usr/bin/env bash
# Runs the GNU parallel recipe, kills one shard midway, resumes, and checks the total.
set -euo pipefail
# shellcheck source-path=SCRIPTDIR source=common.sh
source "$(dirname "$0")/common.sh"
trap 'rm -rf "$work"' EXIT
export PARALLEL_HOME=$work

"$recipes/parallel.sh" 4 run --sshlogin : -- "$input" > first 2> first.log &
kill_shard_2
wait $! && fail "the run with a killed shard succeeded"
[[ ! -s first ]] || fail "the run with a killed shard printed a count"

[[ $("$recipes/parallel.sh" 4 run --sshlogin : -- "$input") == "$expected" ]] || fail "the total is wrong"
[[ $(cut -f 1 run/joblog | tail -n +2 | sort | xargs) == '1 2 2 3 4' ]] || fail "not just shard 2 ran again"
"$recipes/parallel.sh" 4 run -- -n 8 2> /dev/null && fail "another count reused the folder"
echo "GNU parallel: shard 2 was killed and resumed, and the total is $expected"
