# shellcheck shell=sh
# What a copy needs besides reading and writing files. Every path is absolute.

cli_make_folders() (
  umask 077
  exec mkdir "$@"
)

cli_set_mode() {
  chmod "$@"
}

# cli_make_link TEXT PATH: replaces a file or link, never a folder.
cli_make_link() {
  if [ ! -e "$2" ] && [ ! -L "$2" ]; then
    ln -s -- "$1" "$2"
  elif [ -d "$2" ] && [ ! -L "$2" ]; then
    printf '%s is a folder, so a link cannot replace it.\n' "$2" >&2
    return 1
  else
    set -- "$1" "$2" "${2%/*}/.champ-tmp.$$.link"
    ln -s -- "$1" "$3" || return
    # Left there, a link to a folder would be moved into.
    [ ! -d "$2" ] || rm -f "$2"
    mv -f "$3" "$2" || { rm -f "$3"; return 1; }
  fi
}

cli_real_folder() {
  cd -P "$1" 2>/dev/null && pwd -P && return
  printf '%s is not a folder that can be entered.\n' "$1" >&2
  return 1
}

# cli_pack FOLDER: the variables would change what GNU's and Apple's tar put in.
cli_pack() {
  unset TAR_OPTIONS
  cd "$1" && COPYFILE_DISABLE=1 tar -cf - .
}

# cli_unpack STAGE PATH: tar takes a stream that was cut between entries for whole, so the archive
# ends in an entry named `done`.
cli_unpack() {
  unset TAR_OPTIONS
  cli_stage=$1
  trap 'cli_discard; exit 1' HUP INT PIPE TERM
  mkdir -p "${1%/*}/" && cli_make_folders "$1" || return
  cd "$1" && tar -xpmf - && [ -f "done" ] && [ ! -e "$2" ] && [ ! -L "$2" ] && mv tree "$2"
  set -- $?
  cli_discard
  return "$1"
}

cli_discard() {
  cd / && rm -rf "$cli_stage" && return
  chmod -R u+rwx "$cli_stage" && rm -rf "$cli_stage"
} 2>/dev/null

cli_weigh() {
  cd "$1" && du -sk .
}
