#!/usr/bin/env bash
# Submits K shards as Slurm job arrays, and a merge that waits for them. Prints the merge's job number.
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

# arrays LIMIT: turns rising shard numbers into one line for each array: an offset, and its indices as ranges.
# A shard is the offset plus an index. Slurm takes only indices below LIMIT, and only 4,096 bytes of them.
arrays() {
  awk -v limit="$1" '
    function end_range() { list = list (list == "" ? "" : ",") first (last > first ? "-" last : "") }
    NR > 1 && $1 - offset == last + 1 && last + 1 < limit { last++; next }
    NR > 1 { end_range() }
    $1 - offset >= limit || length(list) > 4000 { if (NR > 1) print offset + 0, list; list = ""; offset = $1 }
    { first = last = $1 - offset }
    END { if (NR) { end_range(); print offset + 0, list } }'
}
# Where the site does not tell, Slurm's default holds.
limit=$(scontrol show config 2> /dev/null | awk '$1 == "MaxArraySize" { print $3 }') || true

# script NAME: writes the job script whose commands are on standard input.
script() {
  { printf '#!/bin/bash\nnqueens=%q folder=%q shards=%q\n' "$nqueens" "$folder" "$shards" && cat; } > "$folder/$1"
}
# A result gets its final name only when it is whole.
script shard.sh << 'END'
shard=$(($1 + SLURM_ARRAY_TASK_ID))
shift
result=$folder/$shard
"$nqueens" count --threads "${SLURM_CPUS_PER_TASK:-1}" --shard "$shard/$shards" "$@" > "$result.part" &&
  mv "$result.part" "$result.jsonl"
END
script merge.sh << 'END'
"$nqueens" merge "$folder" > "$folder/counts.part" && mv "$folder/counts.part" "$folder/counts"
END

while read -r offset indices; do
  log=$folder/%a.log
  [[ $offset == 0 ]] || log=$folder/$offset+%a.log
  array=$(sbatch --parsable --job-name nqueens-shard --array "$indices" --output "$log" \
    "$folder/shard.sh" "$offset" "$@" < /dev/null)
  # After any ending, not just a good one: the merge then lists what is missing.
  after=(--dependency "${after[1]:-afterany}:${array%;*}")
done < <(missing_shards "$folder" "$shards" | arrays "${limit:-1001}")
sbatch --parsable --job-name nqueens-merge ${after[@]+"${after[@]}"} --output "$folder/merge.log" "$folder/merge.sh"
