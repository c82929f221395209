# shellcheck shell=sh

cli_ping() { :; }

# Prints the system, the programs found, and then the state of each path given: one line each.
cli_survey() {
  uname -srm 2>/dev/null || echo unknown
  for cli_program in $1; do
    if command -v "$cli_program" >/dev/null 2>&1; then printf '%s ' "$cli_program"; fi
  done
  echo
  shift
  for cli_path; do
    if [ ! -e "$cli_path" ]; then echo missing
    elif [ ! -r "$cli_path" ]; then echo unreadable
    elif [ ! -w "$cli_path" ]; then echo read-only
    else echo writable
    fi
  done
}
