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
  [[ -e $folder/claim ]] || printf '%s\n' "$wanted" > "$folder/claim"
  if [[ $(< "$folder/claim") != "$wanted" ]]; then
    echo "$folder holds the shards of another count; use a new folder" >&2
    exit 2
  fi
}
