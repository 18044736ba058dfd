#!/usr/bin/env bash
# Submits K shards as a Slurm job array, and a merge that waits for it. Prints the merge's job number.
# The counts appear in FOLDER/counts. If they do not, FOLDER/merge.log says why; run the same
# command again, and it submits only the shards that are missing.
#
#   slurm.sh K FOLDER COUNT-ARGUMENT...
#   SBATCH_PARTITION=long SBATCH_TIMELIMIT=4:00:00 slurm.sh 1000 n23 -n 23
#
# The nodes must share the current folder, and have nqueens on the PATH or at the path in NQUEENS.
set -euo pipefail
[[ $# -ge 3 && $1 =~ ^[1-9][0-9]*$ ]] || { echo "usage: $0 K FOLDER COUNT-ARGUMENT..." >&2 && exit 2; }
shards=$1 folder=$2 nqueens=${NQUEENS:-nqueens} after=()
shift 2
# A site may keep our environment from the jobs, PATH included, so the scripts spell out all they need.
nqueens=$(command -v "$nqueens" || echo "$nqueens")

# shellcheck source-path=SCRIPTDIR source=claim.sh
source "$(dirname "$0")/claim.sh"
claim "$folder" "$shards" "$@"
missing=$(missing_shards "$folder" "$shards" | paste -s -d , -)

# script NAME: writes the job script whose commands are on standard input.
script() {
  { printf '#!/bin/bash\nnqueens=%q folder=%q shards=%q\n' "$nqueens" "$folder" "$shards" && cat; } > "$folder/$1"
}
# A result gets its final name only when it is whole.
script shard.sh << 'END'
result=$folder/$SLURM_ARRAY_TASK_ID
"$nqueens" count --threads "${SLURM_CPUS_PER_TASK:-1}" --shard "$SLURM_ARRAY_TASK_ID/$shards" "$@" > "$result.part" &&
  mv "$result.part" "$result.jsonl"
END
script merge.sh << 'END'
"$nqueens" merge "$folder"/*.jsonl > "$folder/counts.part" && mv "$folder/counts.part" "$folder/counts"
END

if [[ $missing ]]; then
  array=$(sbatch --parsable --job-name nqueens-shard --array "$missing" --output "$folder/%a.log" \
    "$folder/shard.sh" ${format[@]+"${format[@]}"} "$@")
  # After any ending, not just a good one: the merge then lists what is missing.
  after=(--dependency "afterany:${array%;*}")
fi
sbatch --parsable --job-name nqueens-merge ${after[@]+"${after[@]}"} --output "$folder/merge.log" "$folder/merge.sh"
