package cells_test

import "testing"

func TestInitIsForALibrarysSettings(t *testing.T) {
	play(t, `
var primes []int
func fill() { primes = append(primes, 2) }
func init() { fill() }
=> !line 3: init runs at the start of every cell, so it cannot use the variable primes…
---
func init() {}
func init() {}
=> !line 2: a notebook has one init, and this cell has two…
---
func init() { panic("no") }
=> !panic: no
line 1…
---
func init() { log.SetFlags(0) }
func init_board(n int) []int { return make([]int, n) }
---
log.Print(init_board(2))
=> [0 0]
---
func init() { log.SetFlags(0); log.SetPrefix("> ") }
log.Print(1)
=> A notebook has one init. This one takes the place of that in cell [4].
> 1`)
}

func TestTheStandardLibrarysSettingsLast(t *testing.T) {
	play(t, `
var logged bytes.Buffer
log.SetOutput(&logged)
func quiet() { log.SetFlags(0) }
quiet()
log.SetPrefix("old ")
debug.SetGCPercent(321)
type Point struct{ X int }
gob.Register(Point{})
size := flag.Int("size", 5, "")
time.Local = time.FixedZone("here", 3600)
---
log.SetPrefix("new ")
gob.Register([]Point{})
flag.Set("size", "7");
---
log.Print("line")
zone, _ := time.Now().Zone()
fmt.Println(logged.String(), *size, debug.SetGCPercent(100), zone, gob.NewEncoder(io.Discard).Encode([]any{Point{}, []Point{}}))
=> new line
 7 321 here <nil>
---
size := flag.Int("size", 6, "")
slog.SetDefault(slog.New(slog.NewTextHandler(os.Stdout, &slog.HandlerOptions{ReplaceAttr: func(_ []string, a slog.Attr) slog.Attr {
	if a.Key == slog.TimeKey { return slog.Attr{} }
	return a
}})))
---
slog.Info(flag.Lookup("size").DefValue)
=> level=INFO msg=6`)
}

func TestASettingThatCannotLastFailsItsNextUser(t *testing.T) {
	play(t, `
file, _ := os.Create("log")
log.SetOutput(file)
signal.Ignore(syscall.SIGUSR1)
---
1
=> 1
---
log.Print(1)
=> !line 1: what log.SetOutput set in an earlier cell is gone: it holds an open file…%rm log.SetOutput
---
signal.Ignored(syscall.SIGUSR1)
=> !line 1: what signal.Ignore set in an earlier cell is gone…
---
%rm signal.Ignore
log.SetOutput(os.Stdout)
log.SetFlags(0)
log.Print(signal.Ignored(syscall.SIGUSR1))
=> false
---
log.Default().SetPrefix("x");
---
log.Print(1)
=> !line 1: what log.Default set in an earlier cell is gone…
---
unicode.Scripts["Mine"] = unicode.Latin
---
len(unicode.Scripts)
=> !line 1: what unicode.Scripts set in an earlier cell is gone…`)
}

func TestALibrarysOwnValuesStayThemselves(t *testing.T) {
	play(t, `
_, err := fs.Glob(os.DirFS("."), "[")
_, fileErr := filepath.Match("[", "a")
logger, sum, table := log.Default(), crc32.NewIEEE(), unicode.Categories["Lu"]
pattern := regexp.MustCompile(´^.\pL+$´)
---
fmt.Println(errors.Is(err, path.ErrBadPattern), errors.Is(err, filepath.ErrBadPattern), fileErr == filepath.ErrBadPattern, logger == log.Default(), pattern.MatchString("1a"))
=> true false true true true
---
sum.Sum32()
=> !line 1: sum is gone: it holds a checksum…
---
table == unicode.Upper
=> !line 1: table is gone: it points into a library's own variables…`)
}
