# shellcheck shell=bash disable=SC2034
# Moves to a temporary folder that has its own copy of the binary, so that only our shards get killed.
root=$(cd "$(dirname "$0")/../.." && pwd)
recipes=$root/docs/recipes
work=$(mktemp -d)
cp "${CARGO_TARGET_DIR:-$root/target}/release/nqueens" "$work"
cd "$work" || exit
export NQUEENS=$work/nqueens

# Open 19 takes long enough to be killed midway. Its count is published.
input='open $ board.in'
expected=4968057848
printf '19\n0\n' > "$input"

fail() {
  echo "FAILED: $*" >&2
  exit 1
}

# Waits up to two minutes for a command to succeed.
eventually() {
  for _ in $(seq 2400); do
    "$@" && return
    sleep 0.05
  done
  fail "still not: $*"
}

kill_shard_2() {
  eventually pkill -KILL -f "^$NQUEENS count .*--shard 2/4 "
}

# Makes folder $1 as an earlier release left it after one of three shards.
begin_in_format_1() {
  mkdir "$1"
  printf '%s\n' 3 -n 12 > "$1/claim"
  cp "$root/fixtures/shards/v1/1.jsonl" "$1"
}

# refused WORDS COMMAND...: the command must fail, and say these words.
refused() {
  "${@:2}" > /dev/null 2> refused.log && fail "no failure with: $1"
  grep -q "$1" refused.log || fail "no \"$1\" in: $(< refused.log)"
}
