package cells_test

import (
	"fmt"
	"strings"
	"testing"
)

// A keptUse is one way to use nb.Keep. In its code, c prints a star to show that a value is being computed.
type keptUse struct {
	name         string
	setup, use   string // statements or declarations; an expression
	first        string // what the use prints when nothing is stored
	edit, second string // and what it prints after the edit
}

var keptUses = []keptUse{
	{"a variable", "n1 := 8", "keep(func() int { return c(n1) })", "*8", "n1 = 9", "*9"},
	{"a variable that is made again", "n2 := 8", `nb.Keep("k", func() any { return c(n2) })()`, "*8", `n2 := "x"`, "*x"},
	{"a constant", "const k3 = 1", "keep(func() int { return c(k3) })", "*1", "const k3 = 2", "*2"},
	{"a constant after an iota", "const (a4 = iota; b4)", "keep(func() int { return c(b4) })", "*1", "const (z4 = iota; a4; b4)", "*2"},
	{"a named function", "func f5() int { return c(1) }", "keep(f5)", "*1", "func f5() int { return c(2) }", "*2"},
	{"a function at a remove", "func f6() int { return g6() }\nfunc g6() int { return 1 }", "keep(func() int { return c(f6()) })", "*1", "func g6() int { return 2 }", "*2"},
	{"a variable that a function reads", "n7 := 1\nfunc f7() int { return n7 }", "keep(func() int { return c(f7()) })", "*1", "n7++", "*2"},
	{"an element", "s8 := []int{1}", "keep(func() int { return c(s8[0]) })", "*1", "s8[0] = 2", "*2"},
	{"a copy into a board", "b9 := make(queens.Board, 4)", "keep(func() int { return c(b9.Attacks()) })", "*6", "copy(b9, queens.Board{1, 3, 0, 2});", "*0"},
	{"a map", `m10 := map[string]int{"a": 1, "b": 2, "c": 3}`, "keep(func() int { return c(len(m10)) })", "*3", `delete(m10, "a")`, "*2"},
	{"through a pointer", "n11 := 1\np11 := &n11", "keep(func() int { return c(n11) })", "*1", "*p11 = 2", "*2"},
	{"through a method", "type T12 struct{ n int }\nfunc (t *T12) Add() { t.n++ }\nvar t12 T12", "keep(func() int { return c(t12.n) })", "*0", "t12.Add()", "*1"},
	{"a field of the settings", "t13 := lab.Trials{N: 4, Runs: 2}", "keep(func() int { return c(t13.Compare(queens.Tabu{}).Rows[0].Runs) })", "*2", "t13.Runs = 3", "*3"},
	{
		"a method behind an interface", "type T14 struct{}\nfunc (T14) String() string { return \"a\" }\nvar s14 fmt.Stringer = T14{}",
		"keep(func() string { return c(s14.String()) })", "*a", `func (T14) String() string { return "b" }`, "*b",
	},
	{
		"a solver as a parameter", `type T15 struct{}
func (T15) Run(s *queens.Search) error { return nil }
func f15(s queens.Solver) bool { return nb.Keep(queens.Label(s), func() bool { return c(queens.Solve(4, s).Status == queens.Solved) })() }`,
		"f15(T15{})", "*false", "func (T15) Run(s *queens.Search) error { return queens.Backtrack{}.Run(s) }", "*true",
	},
	{"a method that fmt finds", "type T16 int", "keep(func() string { return c(fmt.Sprint(T16(1))) })", "*1", `func (T16) String() string { return "one" }`, "*one"},
	{
		"a parameter that is passed in part", "func f17(t lab.Trials) int { return nb.Keep(\"k\", func() int { return c(t.Runs) }, t.N)() }\nn17 := 10",
		"f17(lab.Trials{N: 8, Runs: n17})", "*10", "n17 = 99", "*99",
	},
	{
		"a loop's variable", "func f18(to int) (sum int) { for i := range to { sum += nb.Keep(\"k\", func() int { return c(i) })() }; return }\nn18 := 3",
		"f18(n18)", "***3", "n18 = 4", "*6",
	},
	{"an input alone", "n20 := 1", `nb.Keep("k", func() int { return c(20) }, n20)()`, "*20", "n20++", "*20"},
	{"a function in a variable", "f22 := func() int { return c(1) }", "keep(f22)", "*1", "f22 = func() int { return c(2) }", "*2"},
	{"a library's function in a variable", "f23 := strings.ToUpper", `keep(func() string { return c(f23("Go")) })`, "*GO", "f23 = strings.ToLower", "*go"},
	{"a generic function", "func f24[T any](v T) T { return v }", "keep(func() int { return c(f24(1)) })", "*1", "func f24[T any](T) (zero T) { return }", "*0"},
	{"a seeded source", "seed25 := uint64(1)", "keep(func() int { return c(rand.New(rand.NewPCG(seed25, 2)).IntN(1)) })", "*0", "seed25++", "*0"},
	{"an option", "o26 := []queens.Option{queens.Seed(1)}", "keep(func() int { return c(len(queens.Solve(4, queens.Tabu{}, o26...).Board)) })", "*4", "o26[0] = queens.Seed(2)", "*4"},
	{"the value's type", "type T27 struct{ A int }", "keep(func() T27 { return c(T27{A: 1}) })", "*{1}", "type T27 struct{ A, B int }", "*{1 0}"},
	{
		"an embedded type's method", "type I28 struct{}\nfunc (I28) N() int { return 1 }\ntype T28 struct{ I28 }\nvar v28 interface{ N() int } = T28{}",
		"keep(func() int { return c(v28.N()) })", "*1", "func (I28) N() int { return 2 }", "*2",
	},
	{
		"a local closure", "func f29(n int) int { add := func() int { return n + 1 }; return nb.Keep(\"k\", func() int { return c(add()) })() }\nn29 := 1",
		"f29(n29)", "*2", "n29 = 2", "*3",
	},
	{
		"a generic type's method", "type T30[V any] struct{ v V }\nfunc (T30[V]) String() string { return \"a\" }\nvar v30 any = T30[int]{}",
		"keep(func() string { return c(fmt.Sprint(v30)) })", "*a", `func (T30[V]) String() string { return "b" }`, "*b",
	},
	{
		"a variable that a method reads", "n31 := 1\ntype T31 struct{}\nfunc (T31) String() string { return fmt.Sprint(n31) }\nvar v31 any = T31{}",
		"keep(func() string { return c(fmt.Sprint(v31)) })", "*1", "n31++", "*2",
	},
	{"the room behind a slice", "all32 := []int{1, 2}\ns32 := all32[:1]", "keep(func() int { return c(s32[:2][1]) })", "*2", "all32[1] = 3", "*3"},

	// These edits are no reason to compute again.
	{"a comment", "func f40() int { return c(40) }", "keep(f40)", "*40", "// f40 is forty.\nfunc f40() int {\n\treturn c(40) // still\n}", "40"},
	{"another variable", "n41, m41 := 41, 1", "keep(func() int { return c(n41) })", "*41", "m41++", "41"},
	{"the same value again", "n42 := []int{42}", "keep(func() int { return c(n42[0]) })", "*42", "n42 := []int{6 * 7}", "42"},
	{"a solver's board", "b43 := queens.Solve(6, queens.Tabu{}).Board", "keep(func() int { return c(len(b43)) })", "*6", "b43 = queens.Solve(6, queens.Tabu{}).Board", "6"},
}

// All the uses share their cells, since each cell costs a build.
func TestAKeptValueIsComputedWhenItCouldDiffer(t *testing.T) {
	t.Parallel()
	setup := `func c[T any](value T) T { fmt.Print("*"); return value }
func keep[T any](f func() T) T { return nb.Keep("k", f)() }
`
	var uses, edits string
	for _, u := range keptUses {
		setup, edits = setup+u.setup+"\n", edits+u.edit+"\n"
		uses += fmt.Sprintf("fmt.Println(%s)\n", u.use)
	}
	s := newSession(t)
	quietly := func(cell string) {
		t.Helper()
		if got := s.run(cell); got != "" {
			t.Fatal(got)
		}
	}
	check := func(when, cell string, want func(keptUse) string) {
		t.Helper()
		printed := s.run(cell)
		lines := strings.Split(printed, "\n")
		if len(lines) != len(keptUses)+1 {
			t.Fatalf("%s:\n%s", when, printed)
		}
		for i, u := range keptUses {
			if lines[i] != want(u) {
				t.Errorf("%s, %s: got %q, want %q", u.name, when, lines[i], want(u))
			}
		}
	}
	stored := func(u keptUse) string { return strings.TrimLeft(u.first, "*") }

	check("at first", setup+uses, func(u keptUse) string { return u.first })
	check("in the next cell", uses, stored)
	s.restart()
	quietly(setup)
	check("after a restart", uses, stored)
	quietly(edits)
	check("after the edit", uses, func(u keptUse) string { return u.second })
	check("in a cell with %%", "%%\n"+uses, func(u keptUse) string { return strings.TrimLeft(u.second, "*") })
}

func TestAValueThatIsReadBackEqualsTheFirst(t *testing.T) {
	const use = `
v := nb.Keep("v", build)()
v.nodes[0].n, v.shared.n = 9, 8
fmt.Println(v.nodes[1].n, root.n, v.empty == nil, cap(v.room), *v.zero, v.f(1), v.table.Extend(1).Rows[0].Runs)
`
	const declarations = `
type node struct{ n int }
type value struct { nodes []*node; shared *node; empty, room []int; zero *float64; f func(int) int; table *lab.Table }
root := &node{1}
func mine(n int, rng *rand.Rand) queens.Board { return rng.Perm(n) }
func build() value {
	fmt.Print("*")
	one := &node{}
	return value{[]*node{one, one}, root, []int{}, make([]int, 1, 5), new(0.0), func(n int) int { return -n }, lab.Trials{N: 4, Runs: 2}.Compare(queens.BoardFunc(mine))}
}`
	play(t, declarations+use+`=> *9 8 false 5 0 -1 3
---
restart
---`+declarations+use+`=> 9 8 false 5 0 -1 3
---
get := nb.Keep("list", func() []int { fmt.Print("*"); return []int{3, 1} })
slices.Sort(get())
get()
=> *[3 1]
---
get()
=> !line 1: get is gone: it holds a closure…
---
rng, twin, list := rand.New(rand.NewPCG(1, 2)), rand.New(rand.NewPCG(1, 2)), []int{1, 2}
for range 2 {
	fmt.Print(nb.Keep("draw", func() int { return rng.Int() })() == twin.Int(), " ")
	fmt.Print(&nb.Keep("part", func() []int { return list[1:] })()[0] == &list[1], " ")
}
nb.Keep("file", func() bool { return lab.Load("absent").Err() != nil })()
=> true true true true true
…the function changes a variable…shares a slice with list…uses lab.Load…`)
}

func TestADamagedOrFailedValueIsNotUsed(t *testing.T) {
	const use = `nb.Keep("text", func() string { fmt.Print("*"); return "abcdef" })()` + "\n"
	play(t, use+`=> *abcdef
---
paths, _ := filepath.Glob(".nqlab-kept/*")
sound, _ := os.ReadFile(paths[0])
for _, damaged := range [][]byte{nil, sound[:len(sound)-2], bytes.Replace(sound, []byte("abcdef"), []byte("abcdeg"), 1)} {
	os.WriteFile(paths[0], damaged, 0o600)
	for range 2 {
		fmt.Print(nb.Keep("text", func() string { fmt.Print("*"); return "abcdef" })(), " ")
	}
}
=> *abcdef abcdef *abcdef abcdef *abcdef abcdef …is damaged; computing the value again
---
for range 2 {
	nb.Keep("failed", func() []*lab.Table { fmt.Print("*"); return []*lab.Table{lab.Trials{N: -1, Runs: 1}.Compare(queens.Tabu{})} })()
	nb.Keep("channel", func() chan int { fmt.Print("*"); return make(chan int) })()
}
=> ****…the value carries an error…the value holds a channel…
---
syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 10_000, Max: 10_000})
var writers sync.WaitGroup
for range 8 {
	writers.Go(func() { fmt.Print(nb.Keep("shared", func() int { return 7 })()) })
}
writers.Wait()
fmt.Print(len(nb.Keep("large", func() []byte { return make([]byte, 20_000) })()))
paths, _ = filepath.Glob(".nqlab-kept/*")
fmt.Print(" ", len(paths))
=> 7777777720000 2…not kept…file too large`)
}

func TestATableNeverMixesTwoVersionsOfTheCode(t *testing.T) {
	const grow = "fmt.Println(t.Extend(1).Err() == nil, t.Rerun(0, 0).Err() == nil, u.Extend(1).Err() == nil)\n"
	play(t, `
weight, calls := 1, new(atomic.Int64)
func cost(x []int) int { calls.Add(1); return weight }
func helper(n int) int { return n }
t := lab.Trials{N: 6, Runs: 2, Options: []queens.Option{queens.On(queens.CostFunc(cost)), queens.Budget(20)}}.Compare(queens.Anneal{})
u := lab.Trials{N: 4, Runs: 2}.Compare(queens.BoardFunc(func(n int, rng *rand.Rand) queens.Board { return rng.Perm(helper(n)) }))
---
// Only a comment is new.
func cost(x []int) int { calls.Add(1); return weight }
`+grow+`=> true true true
---
weight = 2
`+grow+`=> false false true
---
weight = 1
func helper(n int) int { return n + 0 }
`+grow+`=> true true false
---
func cost(x []int) int { return 1000 }
`+grow+`=> false false false`)
}

func TestWhereTheKeyCannotBeWholeTheValueIsComputedAgain(t *testing.T) {
	t.Parallel()
	s := newSession(t)
	got := s.run(`func adder(n int) func() int { return func() int { return n } }
type T struct{}
func (T) One() int { return 1 }
ch, add := make(chan int, 3), adder(1)
file, _ := os.Create("data")
for range 2 {
	fmt.Print(nb.Keep("file", func() int { data, _ := os.ReadFile("data"); return len(data) })())
	fmt.Print(nb.Keep("environment", func() int { return len(os.Getenv("SIZE")) })())
	fmt.Print(nb.Keep("channel", func() int { return len(ch) })())
	fmt.Print(nb.Keep("open file", func() int64 { at, _ := file.Seek(0, io.SeekCurrent); return at })())
	fmt.Print(nb.Keep("closure", func() int { return add() })())
	fmt.Print(nb.Keep("method", T{}.One)(), " ")
	file.WriteString("ab"); os.Setenv("SIZE", "abc"); ch <- 1; add = adder(2)
}`)
	const notKept = `"): computed again, and not kept: the function `
	if !matches(got, "000011 231221 "+strings.Join([]string{
		"…file" + notKept + "uses os.ReadFile…let the function use the variable",
		"environment" + notKept + "uses os.Getenv",
		"channel" + notKept + "reads ch, which holds a chan",
		"open file" + notKept + "reads file, which holds an open file",
		"closure" + notKept + "reads add, which is or holds a closure",
		"method" + notKept + "is or holds a closure…",
	}, "…")) {
		t.Error(got)
	}
}
