package cells_test

import (
	"os/exec"
	"regexp"
	"testing"
)

var compiledFunction = regexp.MustCompile(`(?m)^(.+) STEXT `)

// Each of these would cost every such cell a fifth of its time.
func TestACellPaysOnlyForItsOwnCode(t *testing.T) {
	t.Parallel()
	s := newSession(t)
	program, err := s.compile("r := queens.Solve(8, queens.Tabu{})\nc := charts.Cost(r)\nt := lab.Trials{N: 8, Runs: 2}.Compare(queens.Anneal{})\nc = charts.Success(t)")
	must(t, err)
	s.write("cell.go", program.Text)
	inModule := func(args ...string) string {
		cmd := exec.Command("go", args...)
		cmd.Dir, cmd.Env = s.library.Dir, s.place.Env
		output, err := cmd.CombinedOutput()
		must(t, err)
		return string(output)
	}

	functions := compiledFunction.FindAllStringSubmatch(inModule("build", "-gcflags=-S", "-o", t.TempDir()), -1)
	if len(functions) == 0 {
		t.Error("the compiler lists no function")
	}
	expected := regexp.MustCompile(`^main\.|^type:|^sync/atomic\.`) // the last through os.Stdout
	for _, function := range functions {
		if !expected.MatchString(function[1]) {
			t.Errorf("the cell compiles %.200s: keep methods of generic types out of reach of what it uses", function[1])
		}
	}

	if heavy := regexp.MustCompile(`(?m)^(net|golang.org/x/sys/unix)$`).FindString(inModule("list", "-deps")); heavy != "" {
		t.Errorf("the cell links %s", heavy)
	}
	if s.library.Request(t.Context(), program).Key == "" {
		t.Error("what charts imports counts as the reader's, so the program is not kept")
	}
}

func TestTheStagesStartNoProcessAndOpenNoSocket(t *testing.T) {
	t.Parallel()
	linked, err := exec.Command("go", "list", "-deps", ".", "../source", "../assist").Output()
	must(t, err)
	if found := regexp.MustCompile(`(?m)^(net|os/exec)$`).Find(linked); found != nil {
		t.Errorf("they import %s", found)
	}
}
