# Editing a large file without moving it.
# shellcheck disable=SC2034,SC2154 # The libraries share their variables.

fs_has_offsets() {
  [ -n "${fs_offsets-}" ] ||
    fs_offsets=x$(printf 'a\nb\0\nc\nd\n' | grep -a -n -b -F -C 1 -e c 2>/dev/null | tr '\0\n' 0/)
  [ "$fs_offsets" = x2-2-b0/3:5:c/4-7-d/ ]
}

# fs_excerpts ROOT KEY TOKEN MIN MAX LIMIT CONTEXT [-e NEEDLE]...: the verdict, and for a file of
# over MIN bytes its record and checksum, its first KiB, and what grep prints with grep's status,
# each ended by the token. A file over MAX (if that is not `any`) is `LATER`.
fs_excerpts() {
  fs_token=$3 fs_budget=$5
  if ! { fs_resolve "$1" "$2" follow && fs_readable && fs_affordable; }; then fs_verdict "$fs_code"; return 1; fi
  fs_verdict ok
  [ "$fs_size" -gt "$4" ] && fs_settled && fs_has_offsets && fs_sum=$(cksum <"$fs_path") || return 0
  printf '%s\0%s\0' "$fs_records" "$fs_sum"
  head -c 1024 "$fs_path"
  printf %s "$fs_token"
  fs_limit=$6
  shift 6
  {
    grep -a -n -b -F -C "$@" "$fs_path"
    printf %s "$fs_token$?$fs_token"
  } 2>/dev/null | head -c "$fs_limit"
}

# fs_patch [OFFSET LENGTH FORMAT]...: prints the file with those parts replaced.
fs_patch() {
  fs_at=0
  while [ $# -gt 0 ]; do
    if [ "$1" = "$fs_at" ]; then
      :
    elif [ "$fs_at" = 0 ]; then
      head -c "$1" "$fs_path" || return
    else
      tail -c "+$((fs_at + 1))" "$fs_path" 2>/dev/null | head -c $(($1 - fs_at)) || return
    fi
    # shellcheck disable=SC2059 # It is a format.
    printf "$3" || return
    fs_at=$(($1 + $2))
    shift 3
  done
  tail -c "+$((fs_at + 1))" "$fs_path"
}

# fs_splice (the six of a save) SIZE [OFFSET LENGTH FORMAT]...
fs_splice() {
  fs_prepare "$1" "$2" "$3" "$4" "$5" "$6" && fs_make_tmp && fs_length=$7 && shift 7 &&
    (umask 077 && fs_patch "$@" >"$fs_tmp/new") && fs_commit fs_stage_upload "$fs_length" ''
  fs_report $?
}
