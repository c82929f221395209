/** BSD `stat -f`, in Perl: it starts in a few milliseconds and has `lstat`. */
export const STAT = String.raw`
sub refuse { print STDERR "stat: $_[0]\n"; exit 1 }
my $format = '%d %i %Sp %l %Su %Sg %r %z "%Sa" "%Sm" "%Sc" "%SB" %k %b %#Xf %N';
my %option = (t => '%b %e %H:%M:%S %Y');
while (@ARGV && $ARGV[0] =~ /^-(.+)/s) {
  my $letters = $1;
  shift;
  last if $letters eq '-';
  while ($letters =~ s/^(.)//s) {
    my $letter = $1;
    if ($letter =~ /[ft]/) { $option{$letter} = length $letters ? $letters : shift; last }
    $letter =~ /[Lnq]/ or refuse "illegal option -- $letter";
    $option{$letter} = 1;
  }
}
$format = $option{f} // $format;
my $fine = $format =~ /F[amcB]/ && require Time::HiRes;
my %index = qw(d 0 i 1 p 2 l 3 u 4 g 5 r 6 z 7 Z 7 a 8 m 9 c 10 B 10 k 11 b 12);
my %types = (1, ['Fifo File', '|', 'p'], 2, ['Character Device', '', 'c'], 4, ['Directory', '/', 'd'],
  6, ['Block Device', '', 'b'], 8, ['Regular File', '', '-'], 10, ['Symbolic Link', '@', 'l'],
  12, ['Socket', '=', 's']);
my ($name, @stat, $number, $failed);

sub text {
  my ($as, $part, $datum, $value) = @_;
  my $mode = $stat[2];
  my $type = $types{$mode >> 12};
  return $name if $datum eq 'N';
  return require Cwd && Cwd::realpath($name) if $datum eq 'R';
  return $mode >> 12 == 10 ? ($as && ' -> ') . readlink $name : '' if $datum eq 'Y';
  return $part eq 'H' ? $type->[0] : $mode >> 12 == 8 && $mode & 0111 ? '*' : $type->[1] if $datum eq 'T';
  return getpwuid($value) // $value if $datum eq 'u';
  return getgrgid($value) // $value if $datum eq 'g';
  return '-' if $datum eq 'f';
  if ($datum =~ /[amcB]/) { require POSIX; return POSIX::strftime($option{t}, localtime $value) }
  $datum eq 'p' or refuse "%$as$datum: bad format";
  my @triples = map {
    my ($bits, $special) = ($mode >> 3 * $_, $mode & 01000 << $_);
    my $run = $special ? ($_ ? 'Ss' : 'Tt') : '-x';
    ($bits & 4 ? 'r' : '-') . ($bits & 2 ? 'w' : '-') . substr $run, $bits & 1, 1
  } 2, 1, 0;
  $part ? $triples[index 'HML', $part] : join '', $type->[2], @triples;
}

sub field {
  my ($layout, $precision, $as, $part, $datum) = @_;
  $datum =~ /[dipluZgrzamcBkbfvNRTY]/ or refuse "%$layout$as$part$datum: bad format";
  my $value = exists $index{$datum} ? $stat[$index{$datum}] : 0;
  return sprintf "%$layout$precision" . 's', text $as, $part, $datum, $value
    if $as eq 'S' || $datum =~ /[NRTY]/;
  if ($as eq 'F') {
    $datum =~ /[amcB]/ or refuse "%F$datum: bad format";
    my $digits = $precision ? substr $precision, 1 : 9;
    my ($whole, $fraction) = split /\./, sprintf '%.6f', $value;
    return $whole . ($digits ? '.' . substr $fraction . '0' x $digits, 0, $digits : '');
  }
  $value = { H => $value >> 12, M => $value >> 9 & 7, L => $value & 0777 }->{$part} if $part && $datum eq 'p';
  sprintf "%$layout$precision" . lc($as || ($datum eq 'p' ? 'O' : 'D')), $value;
}

for (@ARGV ? @ARGV : undef) {
  $name = $_ // '(stdin)';
  $number++;
  @stat = !defined ? stat STDIN : !$option{L} ? () : $fine ? Time::HiRes::stat($_) : stat;
  @stat = $fine ? Time::HiRes::lstat($name) : lstat $name unless @stat;
  if (!@stat) { print STDERR "stat: $name: stat: $!\n" unless $option{q}; $failed = 1; next }
  my $line = $format =~ s{%(?:([nt%@])|([-#+ 0]*\d*)(\.\d+)?([DOUXFS]?)([HML]?)(.?))}{
    $1 ? { n => "\n", t => "\t", '%' => '%', '@' => $number }->{$1} : field $2, $3, $4, $5, $6
  }gesr;
  print $line, $option{n} || $line =~ /\n\z/ ? '' : "\n";
}
exit $failed;
`;
