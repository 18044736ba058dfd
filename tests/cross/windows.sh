#!/usr/bin/env bash
# Builds the tests for Windows and runs them under Wine. Any arguments go to `cargo test`.
set -euo pipefail
cd "$(dirname "$0")/../.."
source scripts/cross.sh
use_wine
use_target $windows

# The linter sees the code for Windows only when it is told the target.
cross_cargo $windows clippy --all-targets -- -D warnings

programs=$cross/programs
mkdir -p "$programs"
build() {
  local name=$1
  shift
  cat "$@" | rustc -O --edition 2021 --target $windows -C linker=x86_64-w64-mingw32-gcc "${target_flags[@]}" \
    -o "$programs/$name.exe" -
}
build planted tests/programs/planted.rs
build lister tests/programs/lister.rs
build submission src/engine/lowbit/kernel.rs src/submission/main.rs
x86_64-w64-mingw32-gcc -o "$programs/windows.exe" tests/programs/windows.c

# Grading a source needs compilers that run on Windows themselves. Without them, the tests name what they skip.
tools=$cross/tools
if [[ ! -f $tools/python.exe ]] && command -v micromamba > /dev/null; then
  micromamba create -q -y -p "$tools" --platform win-64 -c conda-forge m2w64-gcc python=3.12
fi
unset NQUEENS_TEST_ALL_LANGUAGES CC CXX PYTHON JAVA_HOME
# If Wine's server crashes, every Windows process hangs without a word.
runner=(timeout --verbose --foreground 30m "${wine[@]}")
WINEPATH="Z:$tools;Z:$tools/Library/mingw-w64/bin" NQUEENS_TEST_PROGRAMS=Z:$programs \
  CARGO_TARGET_X86_64_PC_WINDOWS_GNU_RUNNER=${runner[*]} cross_cargo $windows test --tests "$@" -- --include-ignored --skip natural_bugs
