#!/usr/bin/env bash
# Fills data/ of a Kattis problem package with a sample and a suite, and installs `nqueens validate` as its
# input validator. The statement, problem.yaml and the submissions are yours to add.
#
#   kattis.sh PACKAGE [FLAG...]
#   kattis.sh holey --format holes
#   kattis.sh queens --format counted --size 4..12 --boards 20
#
# The flags are those that `gen` and `validate` share: --problem, --format, --size and --boards. SEED picks other tests.
# It needs nqueens on the PATH, or at the path in NQUEENS, and overwrites nothing.
set -euo pipefail
[[ $# -ge 1 && $1 != -* ]] || { echo "usage: $0 PACKAGE [--format NAME] [--size A..B] [--boards K]" >&2 && exit 2; }
package=$1
shift
nqueens=$(command -v "${NQUEENS:-nqueens}") || { echo "nqueens is not on the PATH; set NQUEENS" >&2 && exit 2; }
validator=$package/input_validators/nqueens
for folder in "$package/data/sample" "$package/data/secret" "$validator"; do
  if [[ -e $folder && -n $(find "$folder" \( -name '*.in' -o -name '*.ans' -o -name run \) -print -quit) ]]; then
    echo "$folder is already filled, so nothing was written" >&2
    exit 2
  fi
done

"$nqueens" gen "$@" --suite --seed "${SEED:-1}" --answer-extension ans --save "$package/data/secret"
rm -f "$package/data/secret/.nqueens"

# The sample is the first test that has a count above 1: small enough to read, and not a trivial case.
mkdir -p "$package/data/sample" "$validator"
sample=1
for ((test = 1; ; test++)); do
  [[ -e $package/data/secret/$test.ans ]] || break
  if grep -qvE '(^| )[01]$' "$package/data/secret/$test.ans"; then sample=$test && break; fi
done
for extension in in ans; do mv "$package/data/secret/$sample.$extension" "$package/data/sample/1.$extension"; done

# The tools skip a bare binary, and run a copy of this folder somewhere else. So it has both scripts, and its
# own nqueens. They append a test group's flags to `run`, and in `validate` a later flag overrides an earlier one.
cp "$nqueens" "$validator/nqueens"
cat > "$validator/build" << 'END'
#!/bin/sh
chmod +x "$(dirname "$0")/nqueens" "$(dirname "$0")/run"
END
flags=
[[ $# == 0 ]] || flags=$(printf ' %q' "$@")
cat > "$validator/run" << END
#!/bin/sh
exec "\$(dirname "\$0")/nqueens" validate --kattis$flags "\$@"
END
chmod +x "$validator/build" "$validator/run"
echo "moved test $sample to $package/data/sample, and installed $validator"
