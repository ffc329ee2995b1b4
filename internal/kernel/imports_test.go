package kernel

import (
	"strings"
	"testing"
)

func TestWithImports(t *testing.T) {
	for body, want := range map[string][]string{
		`func f() { nb.Show(charts.Cost(queens.Misspelt)) }`:                  {"charts", "nb", "queens"},
		`var t lab.Trials; var s = fmt.Sprint("queens.Solve")`:                {"lab"},
		`func f(queens T) { _ = queens.n }`:                                   nil,
		`func f() { _ = lab.x }; var lab struct{ x int }`:                     nil,
		`import "example.com/charts"; var _ = charts.X`:                       nil,
		`import lab "example.com/other"; var _ = lab.X`:                       nil,
		`import ec "example.com/charts"; var _, _ = ec.Line{}, charts.Cost()`: {"charts"},
		`func f() { queens. }`:                                                nil,
	} {
		clause := "package main"
		for _, name := range want {
			clause += `; import "` + Module + "/pkg/" + name + `"`
		}
		got := string(withImports([]byte("package main\n" + body)))
		if gotClause, gotBody, _ := strings.Cut(got, "\n"); gotClause != clause || gotBody != body {
			t.Errorf("%s\nbecame %s", body, got)
		}
	}
}
