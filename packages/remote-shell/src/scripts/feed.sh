# Pours this lane's input into a FIFO that a command on another lane reads, and prints its path.
champ_feed() {
  champ_folder=$(mktemp -d "${TMPDIR:-/tmp}/champ-remote.XXXXXXXX") || return
  trap 'rm -rf "$champ_folder"' EXIT
  trap 'exit 1' TERM PIPE
  mkfifo "$champ_folder/input" || return
  echo "$champ_folder/input"
  # Opening waits for the command, which never comes if the link breaks first.
  { sleep 20 && kill -s TERM 0; } >/dev/null 2>&1 &
  exec >"$champ_folder/input"
  kill $!
  rm -rf "$champ_folder"
  # A command is free to leave its input unread.
  cat || :
}
