package kernel

import (
	"strings"
	"testing"
)

func TestWithImports(t *testing.T) {
	for _, c := range []struct {
		body, added string
		done        bool
	}{
		{`func f() { nb.Show(charts.Cost(queens.Misspelt)) }`, "charts nb queens", true},
		{`var t lab.Trials; var s = strings.ToUpper("queens.Solve")`, "lab", false},
		{`func f(queens T) { _ = queens.n }`, "", true},
		{`func f() { _ = lab.x }; var lab struct{ x int }`, "", true},
		{`import "example.com/charts"; var _ = charts.X`, "", false},
		{`import lab "example.com/other"; var _ = lab.X`, "", false},
		{`import ec "example.com/charts"; var _, _ = ec.Line{}, charts.Cost()`, "charts", false},
		{`func f() { queens. }`, "", false},
	} {
		want := "package main"
		for name := range strings.FieldsSeq(c.added) {
			want += `; import "` + Module + "/pkg/" + name + `"`
		}
		got, done := withImports([]byte("package main\n" + c.body))
		if string(got) != want+"\n"+c.body || done != c.done {
			t.Errorf("%s\nbecame %s\ndone: %t", c.body, got, done)
		}
	}
}
