#!/usr/bin/env bash
# Counts in K shards with GNU parallel, one on each core, and prints the merged counts.
# After a stop or a failed shard, run the same command again: it does only what is missing.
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

# shellcheck source-path=SCRIPTDIR source=claim.sh
source "$(dirname "$0")/claim.sh"
claim "$folder" "$shards" "$@"

# Each argument is an input source of its own, so that parallel quotes it.
for argument in "$@"; do arguments+=(::: "$argument"); done
parallel --joblog "$folder/joblog" --resume-failed --results "$folder/{#}.jsonl" ${options[@]+"${options[@]}"} \
  "$(printf %q "$nqueens")" count --quiet --threads 1 --shard {} :::: <(seq -f "%g/$shards" "$shards") \
  "${arguments[@]}" > /dev/null || {
  echo "some shards failed; run the same command again to retry them" >&2
  exit 1
}
"$nqueens" merge "$folder"/*.jsonl
