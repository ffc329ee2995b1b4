package lab_test

import (
	"bytes"
	"encoding/gob"
	"errors"
	"io"
	"strings"
	"testing"

	"github.com/nqlab/nqlab/internal/cell/edition"
	"github.com/nqlab/nqlab/pkg/lab"
	"github.com/nqlab/nqlab/pkg/queens"
)

// editable stands in for the kernel: its fields are the editions of the reader's solver and problem.
type editable struct{ solver, problem string }

func notebook(t *testing.T) *editable {
	code := &editable{"s1", "p1"}
	edition.Lookup = func(values []any) string {
		switch value := values[0].(type) {
		case []queens.Option:
			return code.problem
		case queens.Solver:
			if queens.Label(value) == "mine" {
				return code.solver
			}
		}
		return ""
	}
	t.Cleanup(func() { edition.Lookup = nil })
	return code
}

var (
	mine    = queens.Named("mine", queens.SolverFunc(queens.Anneal{}.Run))
	onFirst = queens.On(queens.CostFunc(func(x []int) int { return 1 + x[0] }))
)

func mineAt(n int) *lab.Table {
	return lab.Trials{N: n, Runs: 2, Options: []queens.Option{onFirst, queens.Budget(20)}}.Compare(mine)
}

func TestAnEditEndsATablesRuns(t *testing.T) {
	for word, edit := range map[string]func(*editable){
		"the code of mine has changed":                 func(code *editable) { code.solver = "s2" },
		"the code of the problem CostFunc has changed": func(code *editable) { code.problem = "p2" },
	} {
		code := notebook(t)
		table := must(t, lab.Join(mineAt(5), mineAt(6)).Top(1))
		must(t, table.Extend(1))
		edit(code) // though its runs would be the same
		_, curves := table.Curves(0, 1)
		for _, err := range []error{
			table.Extend(1).Err(), table.Complete().Err(), table.Rerun(0, 0).Err(), curves, table.WriteCurves(io.Discard), table.Within(0).Err(), table.Attainment().Err(),
		} {
			wantError(t, err, word)
			wantError(t, err, "run the cell that made the table again")
		}
	}
}

func TestJoinKeepsEditionsApart(t *testing.T) {
	code := notebook(t)
	before := mineAt(5)
	code.solver = "s2"
	wantError(t, lab.Join(before, mineAt(6)).Err(), "different code as the solver mine")
	wantEqual(t, "side by side", identities(must(t, lab.Join(before, mineAt(5)))), []string{"CostFunc: mine", "CostFunc: mine #2"})
	code.problem = "p2"
	wantError(t, lab.Join(before, mineAt(5)).Err(), "different code as the problem CostFunc")
}

func TestAStoredTableKnowsItsEditions(t *testing.T) {
	code := notebook(t)
	var stream bytes.Buffer
	decoded := new(lab.Table)
	if err := errors.Join(gob.NewEncoder(&stream).Encode(mineAt(5)), gob.NewDecoder(&stream).Decode(decoded)); err != nil {
		t.Fatal(err)
	}
	for _, back := range []*lab.Table{decoded, lab.Load(saved(t, mineAt(5)))} {
		for now, word := range map[editable]string{{"s1", "p1"}: "", {"", ""}: "", {"s2", "p1"}: "WithSolvers", {"s1", "p2"}: "WithOptions"} {
			*code = now
			if err := back.WithOptions(onFirst).WithSolvers(mine).Extend(1).Err(); word != "" {
				wantError(t, err, word+": ")
			} else if err != nil {
				t.Errorf("under %v: %v", now, err)
			}
		}
	}
}

func TestATableThatNoLongerRepeatsItsRunsSaysSo(t *testing.T) {
	changed := must(t, loadText(t, strings.Replace(version1, `"OutOfBudget",1,5`, `"OutOfBudget",2,5`, 1)))
	_, curves := changed.Curves(0, 2)
	for _, err := range []error{changed.Extend(1).Err(), changed.Rerun(0, 0).Err(), changed.Rerun(0, 0, queens.Record()).Err(), curves} {
		wantError(t, err, "cannot repeat its runs")
	}
	if r := changed.Rerun(0, 1, queens.Budget(3)); r.Status != queens.OutOfBudget {
		t.Errorf("a run that does repeat, under another budget: %v", r)
	}
}
