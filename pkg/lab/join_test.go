package lab_test

import (
	"strings"
	"testing"

	"github.com/nqlab/nqlab/pkg/lab"
	"github.com/nqlab/nqlab/pkg/queens"
)

func TestAJoinedRowKeepsItsSolverAndSettings(t *testing.T) {
	own := queens.Named("own", queens.SolverFunc(queens.Tabu{}.Run))
	table := must(t, lab.Trials{N: 8, Runs: 5}.Sweep(lab.Values("speed", 1, 50), speed))
	other := must(t, lab.Trials{N: 12, Runs: 5, Seed: 3, Options: []queens.Option{queens.Budget(70)}}.Compare(queens.MinConflicts{}, own))
	joined := must(t, lab.Join(table, other))
	for i, row := range joined.Rows {
		for k, run := range row.Details {
			if r := joined.Rerun(i, k); r.Solver != row.Solver || r.Evals != run.Evals || r.Cost != run.Cost || row.Index != i {
				t.Errorf("run %d of %v was %+v, but again: %v", k, row, run, r)
			}
		}
	}
	if !strings.Contains(joined.String(), "\nown ") || joined.Times[3] != other.Times[1] {
		t.Error(joined)
	}
}

func TestJoinRefusesWhatCannotShareATable(t *testing.T) {
	surplus := lab.Trials{N: 6, Runs: 1}.Compare(queens.Tabu{})
	attacks := lab.Trials{N: 6, Runs: 1, Options: []queens.Option{queens.Measure(queens.Attacks)}}.Compare(queens.Tabu{})
	for word, table := range map[string]*lab.Table{"no table": lab.Join(), "same queens.Measure": lab.Join(surplus, attacks), "empty": lab.Join(surplus, nil)} {
		wantError(t, table.Err(), word)
	}
}

func TestJoinedSweepsOfOneSolverMakeOneSeries(t *testing.T) {
	trials, low, high := lab.Trials{N: 6, Runs: 2}, lab.Values("speed", 1, 2), lab.Values("speed", 3, 4)
	first := trials.Sweep(low, speed)
	wantEqual(t, "text", lab.Join(first, trials.Sweep(high, speed)).String(), trials.Sweep(lab.Linear("speed", 1, 4, 4), speed).String())
	trials.Options = []queens.Option{queens.Budget(9)}
	wantEqual(t, "a repeat, and other options", identities(lab.Join(first, first, trials.Sweep(low, speed))), []string{
		"6: speed annealing (gives up), speed = 1, options = none", "6: speed annealing (gives up), speed = 2, options = none",
		"6: speed annealing (gives up) #2, speed = 1, options = none", "6: speed annealing (gives up) #2, speed = 2, options = none",
		"6: speed annealing (gives up), speed = 1, options = Budget(9)", "6: speed annealing (gives up), speed = 2, options = Budget(9)",
	})
}
