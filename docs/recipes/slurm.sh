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
export NQUEENS=${NQUEENS:-nqueens} SHARDS=$1 FOLDER=$2
shift 2

# shellcheck source-path=SCRIPTDIR source=claim.sh
source "$(dirname "$0")/claim.sh"
claim "$FOLDER" "$SHARDS" "$@"

missing='' after=()
for shard in $(seq "$SHARDS"); do
  [[ -e $FOLDER/$shard.jsonl ]] || missing+=${missing:+,}$shard
done

# A result gets its final name only when it is whole.
cat > "$FOLDER/shard.sh" << 'END'
#!/bin/sh
result=$FOLDER/$SLURM_ARRAY_TASK_ID
"$NQUEENS" count --threads "${SLURM_CPUS_PER_TASK:-1}" --shard "$SLURM_ARRAY_TASK_ID/$SHARDS" "$@" > "$result.part" &&
  mv "$result.part" "$result.jsonl"
END
cat > "$FOLDER/merge.sh" << 'END'
#!/bin/sh
"$NQUEENS" merge "$FOLDER"/*.jsonl > "$FOLDER/counts.part" && mv "$FOLDER/counts.part" "$FOLDER/counts"
END

if [[ $missing ]]; then
  array=$(sbatch --parsable --job-name nqueens-shard --array "$missing" --output "$FOLDER/%a.log" "$FOLDER/shard.sh" "$@")
  # After any ending, not just a good one: the merge then lists what is missing.
  after=(--dependency "afterany:${array%;*}")
fi
sbatch --parsable --job-name nqueens-merge ${after[@]+"${after[@]}"} --output "$FOLDER/merge.log" "$FOLDER/merge.sh"
