#!/usr/bin/env bash
# Runs the library's tests for 64-bit Arm under QEMU, and compares what it stores with this machine's bytes.
# Any arguments go to `cargo test`.
set -euo pipefail
cd "$(dirname "$0")/../.."
source scripts/cross.sh
need qemu-aarch64:qemu-user aarch64-linux-gnu-gcc:gcc-aarch64-linux-gnu
arm=aarch64-unknown-linux-gnu
use_target $arm

# A plain core, because QEMU's default has pointer authentication, which is slow to emulate.
export QEMU_CPU=cortex-a72 QEMU_LD_PREFIX=/usr/aarch64-linux-gnu
# The first needs the speed of a real CPU. The second takes minutes here.
skipped=(a_small_input_starts_no_thread every_thread_count)
CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER=qemu-aarch64 \
  cross_cargo $arm test --lib --test library --test released_api "$@" -- "${skipped[@]/#/--skip=}"

cargo build --locked
here=("$PWD/target/debug/nqueens") emulated=(qemu-aarch64 "$PWD/target/$arm/debug/nqueens")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# Writes into the current folder all that users store, with the command in the arguments.
store() {
  local format shard
  for format in "${formats[@]}"; do
    "$@" gen --format "$format" --seed 7 > "$format.in"
  done
  "$@" gen --size 20..30 --density 0.8 --solvable --boards 5 > solvable.in
  "$@" gen --suite --size 4..10 --save suite.zip > /dev/null
  "$@" gen --size 10..15 --density 0.1 --boards 12 > boards.in
  "$@" gen --size 17 --density 0.2 --boards 1 >> boards.in
  "$@" gen --size 26 --density 0.72 --boards 1 >> boards.in
  for shard in 1 2 3; do
    "$@" --shard $shard/3 boards.in > "$shard.jsonl"
  done
}
mapfile -t formats < <(make --no-print-directory formats)
mkdir "$scratch"/{here,arm}
(cd "$scratch/here" && store "${here[@]}")
(cd "$scratch/arm" && store "${emulated[@]}")
diff --recursive "$scratch/here" "$scratch/arm"
echo "Arm and $(uname -m) wrote the same bytes in $(find "$scratch/arm" -type f -size +0 | wc -l) files"
