package lab_test

import (
	"strings"
	"testing"

	"github.com/nqlab/nqlab/pkg/lab"
	"github.com/nqlab/nqlab/pkg/problems"
	"github.com/nqlab/nqlab/pkg/queens"
)

func touring() (lab.Trials, queens.Option) {
	on := queens.On(problems.RandomTSP(20, 1))
	return lab.Trials{N: 20, Runs: 16, Options: []queens.Option{queens.Budget(1000), on}}, on
}

func TestWhereNoRunReachesTheGoalCostDecides(t *testing.T) {
	trials, _ := touring()
	table := must(t, trials.Compare(queens.HillClimb{}, queens.Anneal{}))
	best, text := table.Best(), table.String()
	wantEqual(t, "the best", best.Index, 1)
	if !strings.Contains(text, "mean final cost") || strings.Contains(text, "solved") || !strings.Contains(best.String(), "mean final cost") {
		t.Errorf("%v\n%v", table, best)
	}
	wantEqual(t, "the verdict", strings.Split(lab.Differ(table.Rows[0], best).String(), "\n")[2:],
		[]string{"No run reached the goal.", "Final cost: B ends lower (Wilcoxon's signed-rank test, p < 0.0001)"})

	tuned := must(t, trials.Tune(func(p *lab.Setting) queens.Solver {
		return lab.Pick[queens.Solver](p, "solver", queens.SpeedAnneal{}, queens.Anneal{})
	}))
	wantEqual(t, "the winner", []string{tuned.Best().Solver, tuned.Best().Problem}, []string{best.Solver, best.Problem})
}

func TestALoadedTableAsksForItsProblem(t *testing.T) {
	trials, on := touring()
	table := trials.Compare(queens.Anneal{})
	back := must(t, lab.Load(saved(t, table)))
	wantEqual(t, "text", back.String(), table.String())
	wantError(t, back.Rerun(0, 0).Err(), "WithOptions")
	wantError(t, back.WithOptions(queens.Plain()).Err(), "does not lack")
	wantEqual(t, "extended", readCSV(t, back.WithOptions(on).Extend(1)), readCSV(t, table.Extend(1)))
	wantError(t, back.WithOptions(queens.On(problems.RandomTSP(20, 2))).Err(), "WithOptions")
}

// The wanted values are SciPy's.
func TestTestsOfFinalCosts(t *testing.T) {
	costing := func(firstSeed uint64, costs ...int) (row lab.Row) {
		for k, cost := range costs {
			row.Details = append(row.Details, lab.Run{Seed: firstSeed + uint64(k), Status: queens.Stuck, Cost: cost})
		}
		row.Runs = len(costs)
		return row
	}
	a, b := []int{10, 12, 9, 15, 11, 14, 8, 13, 10, 16}, []int{12, 12, 13, 14, 15, 18, 9, 19, 12, 21}
	paired := lab.Differ(costing(0, a...), costing(0, b...)).Cost
	wantNear(t, paired.Name, paired.P, 0.01171875)
	wantNear(t, "the lead", paired.Lead, (43.5-1.5)/45)
	wantNear(t, "unpaired", lab.Differ(costing(0, a...), costing(99, b...)).Cost.P, 0.1254086470804737)
}
