package cells_test

import (
	"strings"
	"testing"
)

func TestTheLastExpressionIsDisplayed(t *testing.T) {
	play(t, `
x := 6
x * 7 // a comment
=> 42
---
x;
---
strconv.Atoi("12")
=> 12
---
fmt.Println("only this")
=> only this
---
os.Chdir(".")
---
x++
strconv.Atoi("twelve")
=> !strconv.Atoi: parsing "twelve": invalid syntax
---
text := ´
%d
!not a command´
len(text) + x
=> 25
---
fmt.Println(x > 0 &&
!false)
strings.ToUpper
=> true
func(string) string
---
x
x
=> !line 1: x (variable of type int) is not used…Only a cell's last expression is displayed…`)
}

func TestTiming(t *testing.T) {
	play(t, `
calls := 0
func f() (int, error) { calls++; return calls, nil }
%time a, _ := f()
b, _ := %time f()
for range 2 {
	%time f(); f()
}
%time a + b
=> CPU times: …Wall time: …Wall time: …Wall time: …Wall time: …Wall time: …
3
---
%timeit -n 5 -r 2 c, _ := f()
%timeit -n1 -r1 f()
=> … per loop (mean ± std. dev. of 2 runs, 5 loops each)
… per loop (mean ± std. dev. of 1 run, 1 loop each)
17
---
%%time
var d = c + 1
fmt.Println("inside")
d
=> inside
CPU times: …
17`)
}

func TestUnusedVariablesAndImportsAreNoError(t *testing.T) {
	play(t, `
import "os"
import "example.com/never/used"
func f(v any) {
	a := 1
	var b int
	for i, c := range "ab" {}
	if d := 1; true {}
	switch e := v.(type) { case int: g := 1 }
	select { case h := <-make(chan int): default: }
}
f(1)
for i := 0; false; {}
---
%%
unused := 1`)
}

func TestOldDeclarationsFailOnlyTheirUsers(t *testing.T) {
	play(t, `
type T struct{ old int }
---
func (t T) Old() int { return t.old }
func (t T) String() string { return fmt.Sprint(t.old) }
func use() int { return T{}.Old() }
func size() int { return 1 }
const (zero = iota; one; two)
---
type T struct{ fresh int }
func (t T) Fresh() int { return t.fresh }
var size = 5
var one = "one"
%%
fmt.Println(T{1}.Fresh(), size, one, two)
=> 1 5 one 2
---
use()
=> !cell [2], line 1: t.old undefined…T.Old no longer compiles. Declare it again, or drop it with %rm T.Old
---
fmt.Print(T{2})
=> !cell [2], line 2: t.old undefined…%rm T.String
---
%rm T.String
fmt.Print(T{2})
=> {2}`)
}

func TestACellCanBeAProgram(t *testing.T) {
	play(t, `
package main
import . "math"
var n = flag.Int("n", 0, "")
var calls = 0
%% -n=3
calls++
fmt.Print(*n, calls, Pi > 3)
=> 3 1 true
---
%% -n=4 "two words"
fmt.Print(*n, calls, len(flag.Args()))
=> 4 0 1
---
func main() { fmt.Print(os.Args[1:]) }
%args -x
=> [-x]
---
%%time
%%
return
=> CPU times: …
---
func TestCalls(t *testing.T) { t.Log("calls:", calls) }
%test
=> …calls: 0…PASS`)
}

func TestATypeLosesTheMethodsThatStoodBesideIt(t *testing.T) {
	play(t, `
type T struct{}
func (T) String() string { return "beside" }
---
func (T) Later() int { return 1 }
t := T{}
---
type T struct{}
fmt.Println(t, t.Later())
=> {} 1`)
}

func TestUsingANameChangesNothingElse(t *testing.T) {
	play(t, `
func draw(rng *rand.Rand) int { return rng.IntN(1) }
---
rand.Intn(8)
=> !…rand.IntN?
---
var mutation func(*rand.Rand) int = draw
mutation(rand.New(rand.NewPCG(1, 2)))
=> 0
---
import "math/rand"
rand.Intn(1)
=> 0`)
}

func TestAPanicInASolverNamesItsLine(t *testing.T) {
	play(t, `
func bad(n int, rng *rand.Rand) queens.Board {
	return []queens.Board{nil}[n]
}
---
queens.Solve(8, queens.BoardFunc(bad))
=> !…index out of range…(in bad, cell [1], line 2)
    return []queens.Board{nil}[n]
---
lab.Trials{N: 8, Runs: 2}.Compare(queens.SolverFunc(func(s *queens.Search) error {
	s.Start(queens.Swap)
	return []error{nil}[s.N()]
}))
=> !…index out of range…(line 3)
    return []error{nil}[s.N()]`)
}

func TestFilesBesideTheCellsCountAsUnderGoBuild(t *testing.T) {
	t.Parallel()
	s := newSession(t)
	const loud = "package main\nfunc init() { println(\"ran\") }\n"
	s.write("ignored.go", "//go:build ignore\n\n"+loud)
	s.write("other_windows.go", loud)
	if got := s.run("1"); got != "1\n" {
		t.Errorf("with files that go build leaves out, got %q", got)
	}
	s.write("name.txt", "Noether")
	s.write("room.go", "package main\nimport _ \"embed\"\n//go:embed name.txt\nvar name string\nvar lab = struct{ Room int }{floor() + 7}\n")
	if got := s.run("func floor() int { return 100 }\nfmt.Print(lab.Room, name)"); got != "107Noether" {
		t.Errorf("got %q", got)
	}
}

func TestInputIsAskedForLineByLine(t *testing.T) {
	t.Parallel()
	s := newSession(t)
	s.input = []string{"8 queens", "9"}
	if got := s.run("var a, b int\nvar word string\nfmt.Scan(&a, &word, &b)\nfmt.Print(a+b, word)"); got != "17queens" {
		t.Errorf("got %q", got)
	}
	s.run("lines := bufio.NewScanner(os.Stdin)")
	if s.input = []string{"a line"}; s.run("lines.Scan()\nlines.Text()") != "a line\n" {
		t.Error("a scanner of an earlier cell reads nothing")
	}
	if got := s.run("fmt.Scan(&a)"); !matches(got, "!this cell waits for input, and there is nobody to type it…") {
		t.Errorf("with nobody to ask, got %q", got)
	}
}

func TestMistakesNameTheirLineAndRemedy(t *testing.T) {
	t.Parallel()
	s := newSession(t)
	for text, want := range map[string]string{
		"%%\nf()\n%%\ng()":                 "line 3: a cell can have only one %% line…",
		"%% nb.Show(r)":                    "line 1: what follows %% on its line is the program's arguments…Delete the %%…",
		"%tmie f()":                        "line 1: %tmie is no command…%help…",
		"% ":                               "line 1: % is no command…",
		"%exec f":                          "line 1: %exec is no command of this kernel…Go (gonb).",
		"//gonb:%% -n=3":                   "line 1: //gonb has no effect in a cell…",
		"//go:embed data\nvar text string": "line 1: //go:embed has no effect in a cell…os.ReadFile.",
		"//go:debug panicnil=1\nx := 1":    "line 1: //go:debug has no effect in a cell…GODEBUG…",
		"//go:build ignore\nx := 1":        "line 1: //go:build has no effect in a cell…",
		"rand.Intn(8)":                     "line 1: undefined: rand.Intn…Did you mean rand.IntN?",
		"rand.NewSource(8)":                "line 1: undefined: rand.NewSource…write import \"math/rand\"",
		"HillClimb{}":                      "line 1: undefined: HillClimb…Did you mean queens.HillClimb?",
		"quens.Solve(8, nil)":              "line 1: undefined: quens…Did you mean queens?",
		"Println(1)":                       "line 1: undefined: Println…Did you mean fmt.Println?",
		"abs(-3)":                          "line 1: undefined: abs…math.Abs?…max(x, -x).",
		"total := 1\ntotla + 1":            "line 2: undefined: totla…Did you mean total?…",
		"elsewhere + 1":                    "line 1: undefined: elsewhere…run that cell first.",
		"print(queens.Board{0})":           "line 1: Go's print cannot show the content of a queens.Board…fmt.Println(…",
		"func mine(n int, rng *rand.Rand) queens.Board { return nil }\nqueens.Solve(8, mine)": "line 2: cannot use mine…queens.BoardFunc(mine).",
		"queens.HillClimb{Sideways=3}":   "line 1: syntax error: …takes a colon…",
		"b := []int{1}\nappend(b, 2)\nb": "line 2: append(b, 2) …write b = append(b, 2)",
		"func f() int\n{\n\treturn 1\n}": "line 1: syntax error: …the opening brace…",
		"if true\n{\n}":                  "line …: syntax error: …the opening brace…",
		"for i := range 3\n{\n}":         "line …: syntax error: …the opening brace…",
		"Out[99]":                        "line 1: undefined: Out[99]…latest 20 cells…",
		"x := 1\n# a comment":            "line 2: Go's comments start with //…",
		"%time\nf()":                     "line 1: %time and %timeit need a statement…%%time.",
		"x := 1\n%%time":                 "line 2: %%time and %%timeit belong on the first line…",
		"x := 1\n%%bash":                 "line 2: %%bash belongs on the first line…",
		"x := 1\n%%\nfmt.Print(x)":       "line 1: this cell is a program of its own…",
		"x := 1\nfor {\n\tx++\n":         "line 3: syntax error: …",
		"x := 1\n}":                      "line 2: syntax error: …",
		"s := \"é\"; queens.Solv(8)":     "line 1: undefined: queens.Solv…\n    s := \"é\"; queens.Solv(8)\n                     ^\nDid you mean queens.Solve?",
		"func f() int {\n\treturn\n}":    "line 2: not enough return values…",
		"fmt.Print(y)\ny := 1":           "line 1: undefined: y…A later line makes y. Move that line up.",
		"time := 1\ntime.Now()":          "line 2: time.Now undefined…The variable time hides Go's own time…",
		"import \"no/such\"\nsuch.F()":   "line 2: could not import no/such: …",
		"x, y = 1, 2":                    "line 1: undefined: x…write := in place of =…",
		"def f(x):\n    return x":        "line 1: syntax error: …func f(x int) int…",
		"for i in range(3):\n    f(i)":   "line 1: syntax error: …for i := range 10…",
		"import numpy as np":             "line 1: syntax error: …need no imports…",
		"xs := [1, 2, 3]":                "line 1: syntax error: …[]int{1, 2, 3}",
		"s := 'text'":                    "line 1: syntax error: …double quotes.",
		"init := 1":                      "line 1: at the top level, Go keeps the name init…another name.",
		"var init = 1":                   "line 1: at the top level, Go keeps the name init…",
		"1, 2":                           "line 1: syntax error: …nb.Show(a, b).",
		"done := True":                   "line 1: undefined: True…it is true.",
		"%time n := 1\nvar s string = n": "line 2: cannot use n (variable of type int) as string value…",
	} {
		got := s.run(text)
		if !matches(got, "!"+want) || strings.Contains(got, "_nq") || strings.Contains(got, s.library.Dir) || strings.Contains(got, "cell-") {
			t.Errorf("%s\ngave\n%s\nwant\n%s", text, got, want)
		}
	}
}
