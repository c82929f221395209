# Runs GNU find, named by `real`, if BSD find would understand the arguments.
: "${real:?}"

refuse() {
  printf 'find: %s\n' "$1" >&2
  exit 1
}

state=options
for word; do
  case $state:$word in
    options:-[HLP] | options:--) continue ;;
    options:-* | options:\( | options:!) refuse "illegal option -- $word" ;;
    options:*) state=primaries && continue ;;
    mode:/*) refuse "-perm: $word: illegal mode string" ;;
    type:*,*) refuse "-type: $word: unknown type" ;;
    value:* | mode:* | type:* | command:\; | braces:[+\;]) state=primaries && continue ;;
    command:{} | braces:{}) state=braces && continue ;;
    command:* | braces:*) state='command' && continue ;;
  esac
  case $word in
    -exec | -execdir | -ok | -okdir) state='command' ;;
    -perm) state=mode ;;
    -type) state='type' ;;
    -[acm]min | -[acm]time | -newer | -[ac]newer | -newer[acm][acmt] | -maxdepth | -mindepth) state=value ;;
    -name | -iname | -lname | -ilname | -path | -ipath | -wholename | -regex | -iregex) state=value ;;
    -user | -uid | -group | -gid | -inum | -links | -size | -samefile | -fstype) state=value ;;
    -a | -and | -o | -or | -not | -true | -false | -empty | -nouser | -nogroup) ;;
    -print | -print0 | -ls | -delete | -prune | -quit | -depth | -follow | -xdev | -mount) ;;
    -*) refuse "$word: unknown primary or operator" ;;
  esac
done
[ "$state" != options ] || refuse 'a path is required'
exec "$real" "$@"
