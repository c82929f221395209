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
  cd -P "$1" && pwd -P
}
