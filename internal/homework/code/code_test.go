package code

import (
	"fmt"
	"strings"
	"testing"
)

const (
	given = "type pair struct{ n int }\ncalls, cases := 0, []int{1}\nfunc want(n int) int { calls++; return n }"
	model = "func solve(n int) int {\n// BEGIN\nreturn n\n}"
	check = "nb.Exercise(\"\", func() error { return nb.Expect(solve(len(cases)) == want(1), problems.Name, rand.N) })"
)

// student returns what runs for the last of some cells, with ′ for the student's suffix.
func student(allowed Allowed, cells ...string) (text string, err error) {
	n := NewAssignment([]string{given}, []string{check}, []string{model}, "BEGIN", allowed).Start(cells)
	n.Lecturer(given, given)
	for _, cell := range cells {
		text, _, err = n.Student(cell)
	}
	return strings.ReplaceAll(text, n.studentName(""), "′"), err
}

func TestAStudentsNamesAreKeptApart(t *testing.T) {
	for _, cells := range [][]string{ // the last is what runs for the one before it
		{"func solve(n int) int { return want(n) }", "func solve(n int) int { return want(n) }"},
		{"func want(n int) int { return want(n - 1) }", "func want′(n int) int { return want′(n - 1) }"},
		{"func want() {}", "func f(want int) { _ = want }; want()", "func f(want int) { _ = want }; want′()"},
		{"problems := []any{problems.OneMax{}}; len(problems)", "problems′ := []any{problems.OneMax{}}; len(problems′)"},
		{"n := 1; x.n = pair{n: n}; _ = [][]int{{n: n}}", "n′ := 1; x.n = pair{n: n′}; _ = [][]int{{n′: n′}}"},
		{"type m map[int]int", "n := 1", "m{n: 2}", "m{n′: 2}"},
		{"import \"math/rand\"\nrand.Intn(2)", "import rand′ \"math/rand\"\nrand′.Intn(2)"},
		{"type pair struct{ n int }\nvar p pair", " \nvar p pair"},
		{"func (pair) String() string { return \"\" }", " "},
		{"cases[0] = calls", "cases′[0] = calls"},
		{"os := pair{}; os.Exit", "os′ := pair{}; os′.Exit"},
		{"%time len := 2\n%timeit -n 3 len + 1", "%time len′ := 2\n%timeit -n 3 len′ + 1"},
		{"%%\nlen := 2; _ = len", "%%\nlen := 2; _ = len"},
		{"type t int; func (t) Save() {}; t(0).Save()", "type t int; func (t) Save′() {}; t(0).Save′()"},
		{"ok := a && // so\n!b", "ok := a &&  \n/**/!b"},
		{"s := `a\n!b`", "s := (\"a\\n\" +\n\"!b\")"},
		{"queens.Solve?", ""},
	} {
		last := len(cells) - 1
		if got, err := student(nil, cells[:last]...); got != cells[last] || err != nil {
			t.Errorf("%q runs as %q, %v", cells[:last], got, err)
		}
	}
}

func TestOnlyComputingIsAllowedUnlessTheAssignmentSaysMore(t *testing.T) {
	for _, c := range []struct{ cell, refusal, allow string }{
		{"os.Exit(0)", "uses os.Exit", "os"},
		{"func f() { { os := 1; _ = os }; os. /**/ Exit(0) }", "uses os.Exit", "os.Exit"},
		{"os := os.Args", "uses os.Args", "os"},
		{"x := map[any]int{os.Stdout: 1}", "uses os.Stdout", "os"},
		{"import fmt \"os/exec\"\nfmt.Command(\"\")", `imports "os/exec"`, "os/exec"},
		{"import fmt \"runtime\"\nfmt.Goexit()", "uses fmt.Goexit", "runtime"},
		{"import _ \"embed\"", `imports "embed"`, "embed"},
		{"unsafe.Pointer(nil)", "uses unsafe.Pointer", "unsafe"},
		{"reflect.DeepEqual(1, reflect.ValueOf(1))", "uses reflect.ValueOf", "reflect"},
		{"template.New(\"\")", "uses template.New", "text/template"},
		{"// int f();\nimport \"C\"\nC.f()", "uses cgo", "cgo"},
		{"//go:noinline\nfunc f() {}", "compiler directive", "directives"},
		{"x := 1\n!echo 'a", "shell command", "shell"},
		{"/* */ %env A B", "command %env", "shell"},
		{"%%bash\necho a b", "command %%bash", "shell"},
		{"lab.Join().Save(\"entry.jsonl\")", "uses Save", "Save"},
		{"lab.Load(\"a\")", "uses lab.Load", "lab.Load"},
		{"import . \"fmt\"", "with a dot", ""},
		{"io.EOF = nil", "changes io.EOF", ""},
		{"func solve(int) int { calls = 0; return 0 }", "given variable calls", ""},
		{"Out[3]", "uses Out", ""},
		{"_nqCell.x()", "kernel's own name", ""},
		{"}\nfunc init() {", "closes nothing", ""},
		{"x := (", "line 1: syntax error", ""},
	} {
		if got, err := student(nil, c.cell); got != "" || !strings.Contains(fmt.Sprint(err), c.refusal) {
			t.Errorf("%q runs as %q, %v", c.cell, got, err)
		}
		if _, err := student(Allowed{c.allow}, c.cell); c.allow != "" && err != nil {
			t.Errorf("%q, with %s allowed: %v", c.cell, c.allow, err)
		}
	}
}

func FuzzNoCellBreaksTheReader(f *testing.F) {
	for _, seed := range []string{given, check, "%%\n}", "func", "func () (", "func (*) f() {}", "L: var (); x := `\n", "%time", "import ()", "type a b; type b a; a{x: {}}"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, cell string) {
		text, _ := student(nil, cell)
		for line := range strings.Lines(text) {
			if line = strings.TrimSpace(line); strings.HasPrefix(line, "!") || strings.HasPrefix(line, "%") && line != "%%" && !timing.MatchString(line) {
				t.Errorf("%q runs with the line %q", cell, line)
			}
		}
	})
}
