# shellcheck shell=bash
# Shared by the recipes.

# claim FOLDER K COUNT-ARGUMENT...
# Ties the folder to one count, so that the finished shards of another are never taken for its own.
claim() {
  local folder=$1 argument wanted
  shift
  wanted=$(for argument in "$@"; do
    printf '%s\n' "$argument"
    if [[ -f $argument ]]; then cksum < "$argument"; fi
  done)
  mkdir -p "$folder"
  if grep -rqs --include '*.jsonl' '^{"nqueens_shard":[12],' "$folder"; then
    echo "$folder was begun in shard format 1 or 2; finish it with release cfa477d, or use a new folder" >&2
    exit 2
  fi
  [[ -e $folder/claim ]] || printf '%s\n' "$wanted" > "$folder/claim"
  if [[ $(< "$folder/claim") != "$wanted" ]]; then
    echo "$folder holds the shards of another count; use a new folder" >&2
    exit 2
  fi
}

# missing_shards FOLDER K
# Prints the number of each shard whose result is absent, or does not end in a whole trailer.
missing_shards() {
  local shard trailer='"checksum":"[0-9a-f]{64}"\}'
  for shard in $(seq "$2"); do
    [[ -s $1/$shard.jsonl && $(tail -n 1 "$1/$shard.jsonl" | tr -d '\0') =~ $trailer ]] || echo "$shard"
  done
}
