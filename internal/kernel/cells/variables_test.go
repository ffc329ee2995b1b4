package cells_test

import (
	"maps"
	"strings"
	"testing"
)

func TestVariablesLast(t *testing.T) {
	play(t, `
xs := []int{1, 2, 3}
tail, p := xs[1:], &xs[0]
func double() { for i := range xs { xs[i] *= 2 } }
var (
	a = 1
	b = a + 1
)
unused := 0
---
double()
tail[0]++
fmt.Println(xs, *p, b)
xs := fmt.Sprint(len(tail))
=> !line 1: this uses xs, which has two types in this cell…
---
double()
tail[0]++
q := &a
a := a + 10
b := strconv.Itoa(b) + "!"
fmt.Println(xs, *p, *q, a, b)
=> [2 5 6] 2 1 11 2!
---
var ratio float64
r := &ratio
ratio, c := 3, 4
list := list.New()
list.PushBack(b)
fmt.Println(*r/2, c, *q, a)
=> 1.5 4 1 11
---
ratio, d := "text", list.Front().Value
fmt.Println(ratio, d, *r)
=> text 2! 3
---
%%
a++
fmt.Println(a, xs)
local := 1
_ = local
=> 12 [2 5 6]
---
fmt.Println(a, local)
=> !line 1: undefined: local…ended with the cell that made it, which has a %% line…
---
func a() string { return "a function" }
fmt.Println(a())
=> a function`)
}

func TestAnyDataIsCarried(t *testing.T) {
	play(t, `
type node struct { next *node; value any }
type Pair[K, V any] struct { k K; v V }
func (p Pair[K, V]) String() string { return fmt.Sprint(p.k, "→", p.v) }
func hidden() any { type secret struct{ n int }; return secret{7} }
ring := &node{value: Pair[string, *big.Int]{"big", big.NewInt(5)}}
ring.next = ring
rng := rand.New(rand.NewPCG(1, 2))
twin := rand.New(rand.NewPCG(1, 2))
rng.Int(); twin.Int()
second := twin.Int()
err := fmt.Errorf("reading: %w", io.EOF)
plain := errors.New("plain")
step := 2
next := func(n int) int { return n + step }
funcs := map[string]any{"upper": strings.ToUpper, "less": cmp.Less[int], "hidden": hidden, "method": time.Duration.String}
now, secret := time.Now(), hidden()
zone := now.Location().String()
---
step = 10
fmt.Println(ring.next == ring, ring.value, rng.Int() == second, errors.Is(err, io.EOF), err, plain, next(1), secret)
fmt.Println(funcs["upper"].(func(string) string)("a"), funcs["less"].(func(int, int) bool)(1, 2), now.Location() == time.Local, time.Since(now) > 0)
=>
true big→5 true true reading: EOF plain 11 {7}
A true true true
---
fmt.Println(plain, next(2), funcs["method"].(func(time.Duration) string)(time.Second))
=> plain 12 1s`)
}

func TestWhatIsNotCarriedSaysSo(t *testing.T) {
	play(t, `
type T struct{ a int }
func counter() func() int { n := 0; return func() int { n++; return n } }
ch, count, t, order := make(chan int, 1), counter(), T{1}, binary.BigEndian
var boxed any = t
func drain() int { return <-ch }
ch <- count()
fmt.Println(drain(), order)
=> 1 BigEndian
---
fmt.Println(drain())
=> !line 1: ch is gone: it holds a channel…make ch again…
---
count()
=> !line 1: count is gone: it holds a closure…
---
order
=> !line 1: order is gone: it has a type, binary.bigEndian, that another cell cannot name…
---
type T struct{ b string }
ch = make(chan int, 1)
ch <- 2
fmt.Println(drain())
=> 2
---
t.a
=> !line 1: t is gone: its type, T, was removed or declared again in another shape…Run the cell that makes t again.
---
fmt.Println(boxed)
=> !boxed is gone: …another shape…
---
huge := make([]byte, 1<<30+1)
t := T{"new"}
=> huge ends with this cell: it takes more than 1 GiB.
---
fmt.Println(t, len(huge))
=> !line 1: huge is gone: it takes more than 1 GiB…`)
}

func TestAVarIsInitialisedOnceInTheOrderTyped(t *testing.T) {
	play(t, `
calls := 0
func next() int { calls++; fmt.Print("*"); return calls }
var zebra, n = next(), 5
var (
	apple = next()
	twice = 2 * n
)
var secret, start = rand.Int(), time.Now()
seen, clock := secret, start.UnixNano()
=> **
---
n = 10
fmt.Println(zebra, apple, twice, secret == seen, start.UnixNano() == clock)
=> 1 2 10 true true
---
fmt.Println(area(2))
var pi = 3.14
func area(r float64) float64 { return pi * r * r }
=> !line 1: undefined: pi…A later line makes pi…
---
type Disc struct{}
func (Disc) String() string { return fmt.Sprint(e) }
fmt.Println(func() float64 { return e }())
var e = 2.7
=> !panic: …If a later line of this cell makes e, move that line up.
---
var done = make(chan bool)
---
close(done)
=> !line 1: done is gone: it holds a channel…
---
const limit = 3
func get() int { return limit }
---
limit := limit * 2
fmt.Print(limit, get())
=> !line 2: this uses limit, which has two meanings in this cell…
---
limit := limit * 2
---
fmt.Print(limit, get())
=> 6 6`)
}

func TestScopesAreThoseOfOneProgram(t *testing.T) {
	play(t, `
var getters []func() int
round := 0
again:
square := round * round
getters = append(getters, func() int { return square })
if round++; round < 3 { goto again }
fmt.Println(getters[0](), getters[1](), getters[2]())
=> 0 1 4
---
var inner any
{ type Op struct{ n int }; inner = Op{1} }
type Op struct{ n int }
var outer any = Op{2}
yes := true
flags := []bool{
!yes,
}
---
_, innerIs := inner.(Op)
_, outerIs := outer.(Op)
fmt.Printf("%v %v %T %v %v", innerIs, outerIs, inner, flags, square)
=> false true main.Op [false] 4
---
func twin() any { type Op struct{ n int }; return Op{3} }
inner = twin()
---
inner
=> !line 1: inner is gone: it holds a value of type Op, and several types have that name…`)
}

func TestOutHoldsWhatACellDisplayed(t *testing.T) {
	play(t, `
list := []int{1, 2}
list
=> [1 2]
---
list[0] = 7
strconv.Atoi("5")
=> 5
---
Out[1][1] = 9
Out[1][0] + Out[2]
=> 6
---
fmt.Println(Out[1], Out[3], list)
make(chan int) != nil
=> [1 2] 6 [7 2]
true
---
type Big struct{ data []byte }
func (Big) String() string { return "big" }
Big{make([]byte, 33<<20)}
=> big
---
Out[5]
=> !line 1: Out[5] is gone: it takes more than 32 MiB…
---
Out := []string{"mine"}
---
Out[0]
=> mine`)
}

func TestStatementsThatEndedKeepTheirEffect(t *testing.T) {
	const interrupt = `exec.Command("sh", "-c", "sleep 0.1; kill -INT $PPID").Start()` + "\n"
	play(t, `
n, seen := 1, map[int]bool{}
for i := range 5 { seen[i] = true; _ = 1 / (2 - i) }
late := 1
=> !panic: runtime error: integer divide by zero
line 2
    for i := range 5 { seen[i] = true; _ = 1 / (2 - i) }
---
late
=> !line 1: undefined: late…
---
fmt.Print(len(seen))
n++
os.Exit(3)
=> 3!exit status 3
The program ended before it could save its variables. They are as they were before this cell.
---
for n = 0; ; n++ { if n == 5 { os.Exit(0) } }
=> !The program ended before it could save its variables. They are as they were before this cell.
---
func down(n int) int { return down(n+1) + 1 }
debug.SetMaxStack(1 << 20)
n++
down(0)
=> !fatal error: stack overflow
line 1, in down…needs a case in which it stops.…as they were before this cell.
---
n++
rounds := 0
`+interrupt+`for { rounds++; seen[rounds%10] = true }
=> !The cell was stopped…
---
func wait() { n++; time.Sleep(time.Hour) }
`+interrupt+`wait()
=> !The cell was stopped…
---
fmt.Print(n, rounds > 0, len(seen))
=> 3 true 10
---
func churn() { for i := 0; ; i++ { seen[i%1000]= i%3 == 0; n++ } }
`+interrupt+`made := []int{1, 2}
churn()
=> !…The line that was running could change n, seen. These are as they were before this cell.
---
fmt.Print(made, n, len(seen))
=> [1 2] 3 10`)
}

func TestACellPaysOnlyForWhatItUses(t *testing.T) {
	t.Parallel()
	s := newSession(t)
	s.run("big, small, table := make([]int, 10), 1, queens.Solve(4, queens.Backtrack{})\nfunc size() int { return len(big) }")
	for text, want := range map[string]int{"1": 0, "small": 1, "small + size()": 2, "big := []int{1}\nsize()": 0} {
		program, err := s.compile(text + ";")
		must(t, err)
		if loads := strings.Count(program.Text, ".Stored{"); loads != want || strings.Count(program.Text, "pkg/queens") > 0 {
			t.Errorf("%q loads %d variables, want %d:\n%s", text, loads, want, program.Text)
		}
	}
}

func TestAStoppedExperimentKeepsItsFinishedRuns(t *testing.T) {
	play(t, `
type Stopper struct{}
func (Stopper) Run(s *queens.Search) error {
	if calls++; calls == 4 { syscall.Kill(os.Getpid(), syscall.SIGINT); time.Sleep(500 * time.Millisecond) }
	return queens.HillClimb{}.Run(s)
}
calls := 0
t := lab.Trials{N: 8, Runs: 50, Workers: 1}.Compare(Stopper{})
calls = -1
=> The table has the runs that had finished…!The cell was stopped…
---
fmt.Print(calls >= 4, t.Err() != nil, t.Finished().Rows[0].Runs < 50, t.Complete().Rows[0].Runs)
=> true true true 50`)
}

func TestOnlyWhatHasChangedIsWritten(t *testing.T) {
	t.Parallel()
	s := newSession(t)
	s.run("table, n := map[int][]int{1: make([]int, 100_000)}, 1")
	before := s.notebook.Files()
	if got := s.run("len(table[1]) + n;"); got != "" || !maps.Equal(s.notebook.Files(), before) {
		t.Errorf("reading gave %q, and changed the files from %v to %v", got, before, s.notebook.Files())
	}

	const fillDisk = "syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 10_000, Max: 10_000})\n"
	got := s.run(fillDisk + "n, table[1][0] = 2, 2\nlater := 3")
	if !matches(got, "!The variables could not be saved: file too large. They are as they were before this cell.") {
		t.Errorf("a failed write gave %q", got)
	}
	if got := s.run("fmt.Print(n, table[1][0])"); got != "1 0" {
		t.Errorf("after a failed write, got %q", got)
	}
}
