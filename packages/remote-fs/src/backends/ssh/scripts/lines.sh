# Ranges of lines, cut where the file is.
# shellcheck disable=SC2034,SC2154 # The libraries share their variables.

# fs_slices RANGES: each START:COUNT, where no COUNT means to the end, then the token.
fs_slices() {
  for fs_range in $1; do
    fs_count=${fs_range#*:}
    if [ -n "$fs_count" ]; then
      tail -n "+${fs_range%:*}" "$fs_path" | head -n "$fs_count" | head -c "$fs_limit"
    else
      tail -n "+${fs_range%:*}" "$fs_path" | head -c "$fs_limit"
    fi
    printf %s "$fs_token"
  done
}

# The parts of one answer, each ended by the token: the first KiB, the last byte, the slices, and
# the count of newlines with the hash. Counting reads the whole file, so it runs beside the rest.
fs_cut() {
  {
    fs_totals=$(
      { wc -l <"$fs_path" || echo failed; } &
      if [ "$fs_size" -le "$fs_hash_bytes" ] && fs_can_hash; then
        fs_sum=$($fs_hasher <"$fs_path")
        printf '#%.64s\n' "$fs_sum"
      fi
      {
        head -c 1024 "$fs_path"
        printf %s "$fs_token"
        tail -c 1 "$fs_path"
        printf %s "$fs_token"
        fs_slices "$1" 2>/dev/null
      } >&3
      wait
    )
  } 3>&1
  printf %s "$fs_totals$fs_token"
}

# fs_lines ROOT TOKEN BUDGET LIMIT HASH_BYTES [KEY RANGES]...: for each key a verdict, the record,
# `whole` and the bytes or `cut` and its parts, and the record again. A file that would take the
# bytes scanned past BUDGET (if that is not `any`) is `LATER`.
fs_lines() {
  fs_enter "$1"
  fs_token=$2 fs_budget=$3 fs_limit=$4 fs_hash_bytes=$5
  shift 5
  while [ $# -gt 0 ]; do
    if fs_locate "$1" follow && fs_readable && fs_affordable; then
      fs_verdict ok
      # Below this size the forks of cutting cost more than the bytes do.
      if [ "$fs_size" -le 16384 ]; then
        printf '%s\0whole\0' "$fs_records"
        cat "$fs_path" || fs_inode=
        printf %s "$fs_token"
      else
        printf '%s\0cut\0' "$fs_records"
        [ "$fs_size" -gt "$fs_hash_bytes" ] || fs_can_hash
        fs_cut "$2"
      fi
      if [ -n "$fs_inode" ] && fs_settled; then fs_stat "$fs_path"; else fs_records=; fi
      printf '%s\0' "$fs_records"
    else
      fs_verdict "$fs_code"
    fi
    shift 2
  done
}
