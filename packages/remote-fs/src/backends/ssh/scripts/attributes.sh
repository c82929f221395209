# Extended attributes and access lists, which a rename does not carry over.
# shellcheck disable=SC2034,SC2154 # The libraries share their variables.
# shellcheck disable=SC2217 # cp reaches its input through /proc.

# fs_can_carry: whether cp can copy them alone, into an open file. Old ones also emptied the file.
fs_can_carry() {
  if [ -z "${fs_carrier-}" ]; then
    fs_carrier=$(
      cp --version
      cp --attributes-only --preserve=xattr /dev/null /proc/self/fd/0 2>&1 </dev/null
      echo asked
    )
    case ${fs_carrier#'cp (GNU coreutils) '} in
      8.[23][0-9]*'same file'* | 9.*'same file'* | [1-9][0-9].*'same file'*) fs_carrier=yes ;;
    esac
  fi
  [ "$fs_carrier" = yes ]
} 2>/dev/null

# fs_carry_attributes: gives fs_staged those of fs_path. False if a rename would lose some.
fs_carry_attributes() {
  if fs_can_carry; then
    # Given its name, cp would bring back, empty, an entry that was deleted to break our lock.
    cp --attributes-only --preserve=mode,xattr "$fs_path" /proc/self/fd/0 <"$fs_staged" &&
      fs_new_mode=$fs_mode
  else
    ! { fs_may_need_acl && fs_has_acl "$fs_path" "$fs_staged"; }
  fi
} 2>/dev/null

# fs_have_attributes PATH...: one answer for many. Given this archive, tar reads no content.
fs_have_attributes() {
  fs_listing=$(TAR_OPTIONS='' tar --xattrs --xattrs-include='*' -Pcvvf /dev/null "$@") || return 0
  case $fs_nl$fs_listing in *"$fs_nl"-?????????'*'*) return 0 ;; esac
  return 1
}

# fs_may_need_acl: an access list grants at most the group bits of fs_mode, so one can matter only
# if those are more than everybody has. That spares most saves a fork.
fs_may_need_acl() {
  [ $((fs_mode >> 3 & ~fs_mode & 7)) != 0 ]
}

# fs_has_acl PATH...
fs_has_acl() {
  case $fs_nl$(ls -ldn "$@") in *"$fs_nl"-?????????+*) return 0 ;; esac
  return 1
}
