#!/usr/bin/env bash
# Counts in K shards with GNU parallel, one on each core, and prints the merged counts.
# After a stop, a failed shard or a lost result, run the same command again: it does only what is missing.
#
#   parallel.sh K FOLDER [PARALLEL-OPTION...] -- COUNT-ARGUMENT...
#   parallel.sh 256 n22 -- -n 22
#   parallel.sh 256 big --sshlogin :,alpha,beta --basefile big.in -- big.in
#
# Every host needs nqueens on its PATH, or at the path in NQUEENS. The results come back to FOLDER.
set -euo pipefail
usage() { echo "usage: $0 K FOLDER [PARALLEL-OPTION...] -- COUNT-ARGUMENT..." >&2 && exit 2; }
[[ $# -ge 4 && $1 =~ ^[1-9][0-9]*$ ]] || usage
shards=$1 folder=$2 nqueens=${NQUEENS:-nqueens} options=() arguments=()
shift 2
while [[ $# -gt 0 && $1 != -- ]]; do options+=("$1") && shift; done
[[ $# -ge 2 ]] || usage
shift

if [[ $(parallel --version 2> /dev/null) != 'GNU parallel'* ]]; then
  echo "GNU parallel is not installed; on Debian and Ubuntu, install the package \"parallel\"" >&2
  exit 2
fi
# shellcheck source-path=SCRIPTDIR source=claim.sh
source "$(dirname "$0")/claim.sh"
claim "$folder" "$shards" "$@"

# Says how shard $1 ended, from the job log, and what it printed.
explain() {
  awk -F '\t' -v shard="$1/$shards" 'index($9, " --shard " shard " ") { code = $7; signal = $8 } END {
    print "shard " shard (code == "" ? " did not run" : signal ? " was killed by signal " signal : " exited with " code)
  }' "$folder/joblog"
  [[ ! -s $folder/$1.jsonl.err ]] || sed 's/^/  /' "$folder/$1.jsonl.err"
}

missing=$(missing_shards "$folder" "$shards")
if [[ $missing ]]; then
  # Each argument is an input source of its own, so that parallel quotes it. {1//} is the I of I/K.
  for argument in "$@"; do arguments+=(::: "$argument"); done
  touch "$folder/joblog"
  # What counts is the results, so they are looked at whatever parallel returns.
  parallel --joblog "+$folder/joblog" --results "$folder/{1//}.jsonl" ${options[@]+"${options[@]}"} \
    "$(printf %q "$nqueens")" count --quiet --threads 1 --shard {} \
    :::: <(for shard in $missing; do echo "$shard/$shards"; done) "${arguments[@]}" > /dev/null || true
  missing=$(missing_shards "$folder" "$shards")
fi
if [[ $missing ]]; then
  for shard in $(head -n 3 <<< "$missing"); do explain "$shard"; done >&2
  echo "$(($(wc -l <<< "$missing"))) of $shards shards failed; run the same command again to retry them" >&2
  exit 1
fi
"$nqueens" merge "$folder"
