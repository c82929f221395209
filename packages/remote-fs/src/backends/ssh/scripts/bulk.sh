# Many small saves for a few forks in all, and one for each folder. Whatever is out of the ordinary
# is left untouched, for the client to save alone.
#
# A new file waits in a private folder beside its place, and `ln` gives it its name, which can
# replace nothing. An existing one is locked as usual, except that the lock's entry is a folder that
# holds the content under the file's own name, so that one `mv` commits many.
#
# For file N: fs_tN is its path, fs_sN the staged one, fs_cN the content, and fs_iN its folder's
# number, `ln` or `mv`, its size and mode. For folder N: fs_dN is its path.
# shellcheck disable=SC2034,SC2154 # The libraries share their variables.

# fs_write_many ROOT TOKEN FOLDERS [KEY APPROVED]... [FOLDER NAME EXPECT SIZE MODE FORMAT]...: for
# each file its access and record, or one empty field.
fs_write_many() {
  fs_enter "$1"
  fs_token=$$.$2 fs_folders=$3 fs_count=0 fs_d=0 fs_kept=0
  fs_all='' fs_plain='' fs_setgid='' fs_ours='' fs_locks='' fs_todo_list=''
  shift 3
  while [ $((fs_d += 1)) -le "$fs_folders" ]; do
    fs_bulk_folder "$1" "$2"
    shift 2
  done
  [ -z "$fs_all" ] || eval "mkdir -p $fs_all"
  while [ $# -gt 0 ]; do
    fs_bulk_plan "$1" "$2" "$3" "$4" "$5" "$6"
    shift 6
  done
  [ -z "$fs_plain" ] || eval "mkdir -m 700 $fs_plain"
  [ -z "$fs_setgid" ] || eval "mkdir -m 2700 $fs_setgid"
  fs_bulk_stage && fs_bulk_check && fs_bulk_commit
  fs_bulk_tidy
  fs_f=0
  while [ $((fs_f += 1)) -le "$fs_count" ]; do
    eval "fs_path=\$fs_t$fs_f fs_record=\$fs_saved$fs_f"
    if [ -z "$fs_record" ]; then printf '\0'; continue; fi
    if [ -w "$fs_path" ]; then fs_code=w; else fs_code=r; fi
    printf '%s\0%x %s\0' "$fs_code" "${fs_record%% *}" "${fs_record#* }"
  done
} 2>/dev/null

# fs_upload_many TOKEN: the same, with the quoted arguments on standard input, which bash reads far
# faster than a request. They are parsed only if all of them came.
fs_upload_many() {
  fs_ours='' fs_locks=''
  trap 'fs_bulk_tidy; exit 1' HUP INT PIPE TERM
  fs_words=$(cat)
  case $fs_words in *" #$1") eval "fs_write_many $fs_words" ;; *) return 1 ;; esac
}

fs_bulk_tidy() {
  [ -z "$fs_ours" ] || eval "rm -rf $fs_ours"
  [ -z "$fs_locks" ] || eval "rmdir $fs_locks"
  fs_ours='' fs_locks=''
} 2>/dev/null

fs_bulk_folder() {
  eval "fs_d$fs_d= fs_made$fs_d= fs_ln$fs_d= fs_mv$fs_d="
  fs_locate "$1" follow && fs_approved "$2" || return
  eval "fs_d$fs_d=\${fs_path%/}/"
  [ -d "$fs_path" ] || fs_all="$fs_all \"\$fs_d$fs_d\""
}

# fs_bulk_make PATH: has a private folder made in fs_folder.
fs_bulk_make() {
  fs_keep "$1"
  if [ -g "$fs_folder" ]; then fs_setgid=$fs_setgid$fs_ref; else fs_plain=$fs_plain$fs_ref; fi
}

fs_bulk_plan() {
  eval "fs_folder=\$fs_d$1 fs_made=\$fs_made$1 fs_saved$((fs_count += 1))="
  fs_path=$fs_folder$2 fs_lock=$fs_folder.champ-lock.$2
  if [ -z "$fs_folder" ] || [ -L "$fs_path" ]; then return; fi
  if [ ! -e "$fs_path" ]; then
    fs_how=ln fs_staged=$fs_folder.champ-tmp.$fs_token.$1
    if [ -z "$fs_made" ]; then
      fs_bulk_make "$fs_staged"
      fs_ours=$fs_ours$fs_ref
      eval "fs_made$1=yes"
    fi
  elif [ -z "$3" ] && [ -f "$fs_path" ] && [ -w "$fs_path" ] && [ ! -e "$fs_lock" ] && [ ! -L "$fs_lock" ]; then
    fs_how=mv fs_staged=$fs_lock/$fs_token.$fs_count
    fs_bulk_make "$fs_lock"
    fs_locks=$fs_locks$fs_ref
    fs_bulk_make "$fs_staged"
    fs_ours=$fs_ours$fs_ref
  else
    return
  fi
  eval "fs_t$fs_count=\$fs_path fs_s$fs_count=\$fs_staged/\$2 fs_c$fs_count=\$6 fs_i$fs_count='$1 $fs_how $4 $5'"
  fs_todo_list="$fs_todo_list $fs_count"
}

# fs_bulk_file N: sets fs_path, fs_staged, fs_d, fs_how, fs_length and fs_final.
fs_bulk_file() {
  eval "fs_path=\$fs_t$1 fs_staged=\$fs_s$1; set -- \$fs_i$1"
  fs_d=$1 fs_how=$2 fs_length=$3 fs_final=${4-}
}

fs_bulk_stage() {
  fs_staged_list='' fs_all=''
  for fs_f in $fs_todo_list; do
    fs_bulk_file "$fs_f"
    eval "printf \"\$fs_c$fs_f\" >\"\$fs_staged\"" || continue
    if [ "$fs_how" = mv ]; then
      set -- "${fs_staged%/*/*}"/*
      [ "$#$1" = "1${fs_staged%/*}" ] || continue
      fs_all="$fs_all \"\$fs_t$fs_f\""
    fi
    fs_staged_list="$fs_staged_list $fs_f" fs_all="$fs_all \"\$fs_s$fs_f\""
  done
  [ -n "$fs_all" ] && eval "fs_stat $fs_all"
}

# Checks each length, and that a rename keeps all that a file has. Then sets the modes.
fs_bulk_check() {
  fs_split_records
  fs_r=0 fs_acls='' fs_ready='' fs_modes=''
  for fs_f in $fs_staged_list; do
    fs_bulk_file "$fs_f"
    fs_old=
    [ "$fs_how" = ln ] || eval "fs_old=\$fs_r$((fs_r += 1))"
    eval "fs_new=\$fs_r$((fs_r += 1))"
    fs_fields "$fs_new"
    [ "$fs_size" = "$fs_length" ] || continue
    fs_new_mode=$fs_mode fs_new_owner=$fs_owner
    if [ -n "$fs_old" ]; then
      fs_fields "$fs_old"
      [ "$fs_type $fs_links $fs_owner $((!(fs_mode & 146)))" = "8 1 $fs_new_owner 0" ] || continue
      if fs_may_need_acl; then
        [ -n "$fs_acls" ] || if eval "fs_has_acl $fs_all"; then fs_acls=some; else fs_acls=none; fi
        [ "$fs_acls" = none ] || continue
      fi
    fi
    fs_final=${fs_final:-$fs_mode}
    if [ "$fs_final" != "$fs_new_mode" ]; then
      case "$fs_modes " in *" $fs_final "*) ;; *) fs_modes="$fs_modes $fs_final"; eval "fs_m$fs_final=" ;; esac
      eval "fs_m$fs_final=\$fs_m$fs_final' \"\$fs_s$fs_f\"'"
    fi
    eval "fs_$fs_how$fs_d=\$fs_$fs_how$fs_d' \"\$fs_s$fs_f\"' fs_c$fs_f=\"$((32768 | fs_final)) \${fs_new#* }\""
    fs_ready="$fs_ready $fs_f"
  done
  for fs_final in $fs_modes; do
    eval "fs_all=\$fs_m$fs_final"
    eval "fs_chmod $fs_final $fs_all" || return
  done
}

fs_bulk_commit() {
  fs_d=0 fs_waited=0
  while [ $((fs_d += 1)) -le "$fs_folders" ]; do
    eval "fs_folder=\$fs_d$fs_d fs_new=\$fs_ln$fs_d fs_old=\$fs_mv$fs_d"
    [ -z "$fs_new" ] || eval "ln $fs_new \"\$fs_folder\""
    [ -z "$fs_old" ] || eval "mv -f $fs_old \"\$fs_folder\" && fs_mv$fs_d=moved"
  done
  for fs_f in $fs_ready; do
    fs_bulk_file "$fs_f"
    if [ "$fs_how" = mv ]; then
      eval "[ \"\$fs_mv$fs_d\" = moved ]" || continue
    else
      # A writer that found the name free before `ln` may be about to take it.
      while [ -e "${fs_path%/*}/.champ-lock.${fs_staged##*/}" ] && [ "$fs_waited" -lt 100 ]; do
        fs_nap
        fs_waited=$((fs_waited + fs_nap))
      done
      # shellcheck disable=SC3013 # Every sh has -ef.
      [ "$fs_staged" -ef "$fs_path" ] || continue
    fi
    eval "fs_saved$fs_f=\$fs_c$fs_f"
  done
}
