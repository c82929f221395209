/** BSD `ps`, in Perl, since procps cannot work once `/proc` has moved. Expects `$proc` to be set. */
export const PS = String.raw`
sub refuse { print STDERR "ps: $_[0]\n"; exit 1 }
sub slurp { open my $file, '<', "$proc/$_[0]" or return ''; local $/; <$file> }
my (%option, %pids, @columns);
while (@ARGV) {
  my $letters = shift =~ s/^-//r;
  while ($letters =~ s/^(.)//s) {
    my $letter = $1;
    $letter =~ /[Aacxwop]/ or refuse "illegal option -- $letter";
    $option{$letter} = 1;
    next unless $letter =~ /[op]/;
    my $value = length $letters ? $letters : shift;
    if ($letter eq 'p') { $pids{$_} = 1 for split /[ ,]/, $value; last }
    # On FreeBSD a heading runs to the end of the argument, commas included.
    my ($keywords, $heading) = split /=/, $value, 2;
    push @columns, map { [$_, uc] } split /[ ,]+/, $keywords;
    $columns[-1][1] = $heading if defined $heading;
    last;
  }
}
@columns = map { [$_, uc] } qw(pid tt stat time command) unless @columns;
my %numeric = map { $_, 1 } qw(pid ppid pgid uid sess rss vsz);
for (map { $_->[0] } @columns) {
  $numeric{$_} || /^(user|stat|state|u?comm|command|args|lstart|e?time|tty?)$/ or refuse "$_: keyword not found";
}
sub row { print join(' ', map { $numeric{$columns[$_][0]} ? sprintf '%5s', $_[$_] : $_[$_] } 0 .. $#_), "\n" }
sub clock { sprintf '%02d:%02d', $_[0] / 60, $_[0] % 60 }
row map { $_->[1] } @columns if grep { length $_->[1] } @columns;
my ($boot) = slurp('stat') =~ /^btime (\d+)/m;
my $shown;
opendir my $all, $proc;
for my $pid (sort { $a <=> $b } grep { /^\d+$/ } $option{p} && !$option{A} ? keys %pids : readdir $all) {
  my ($name, $rest) = slurp("$pid/stat") =~ /\((.*)\) (.*)/s or next;
  my @stat = split ' ', $rest;
  my $uid = (stat "$proc/$pid")[4];
  next unless $option{A} || $option{p} || ($option{a} || $uid == $>) && ($option{x} || $stat[4]);
  my $started = $boot + int $stat[19] / 100;
  my %value = (pid => $pid, ppid => $stat[1], pgid => $stat[2], uid => $uid, stat => $stat[0],
    state => $stat[0], comm => $name, ucomm => $name, rss => $stat[21] * 4, vsz => $stat[20] >> 10,
    lstart => scalar localtime $started, etime => clock(time - $started), tt => '??', tty => '??',
    time => clock(($stat[11] + $stat[12]) / 100),
    # macOS has no session id to show.
    sess => 0);
  row map {
    $value{$_->[0]} // ($_->[0] eq 'user' ? getpwuid($uid) // $uid
      : !$option{c} && slurp("$pid/cmdline") =~ s/\0$//r =~ tr/\0\n/  /r || $name)
  } @columns;
  $shown = 1;
}
exit !$shown;
`;
