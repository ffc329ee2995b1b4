package lab_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"sync/atomic"
	"testing"

	"github.com/nqlab/nqlab/pkg/lab"
	"github.com/nqlab/nqlab/pkg/queens"
)

// hill is a design whose chance to solve 4 queens peaks where every parameter is two thirds of the way along its values.
func hill(values, parameters int, runs *atomic.Int64) func(*lab.Setting) queens.Solver {
	shares := lab.Linear("", 0, 1, values).Values
	return func(p *lab.Setting) queens.Solver {
		chance := 0.9
		for _, name := range []string{"a", "b", "c", "d"}[:parameters] {
			chance *= 1 - math.Abs(lab.Pick(p, name, shares...)-2.0/3)
		}
		return queens.Named(fmt.Sprint(chance), queens.BoardFunc(func(_ int, rng *rand.Rand) queens.Board {
			if runs.Add(1); rng.Float64() < chance {
				return queens.Board{1, 3, 0, 2}
			}
			return nil
		}))
	}
}

func TestTuneFindsTheBestWithAFractionOfTheRuns(t *testing.T) {
	var runs atomic.Int64
	table := must(t, lab.Trials{N: 4, Runs: 100}.Tune(hill(4, 3, &runs)))
	best, total := table.Best(), 0
	wantEqual(t, "the winner", settingsOf(table)[:2], slices.Repeat([]string{"0.666667 0.666667 0.666667"}, 2))
	for _, r := range table.Rows {
		total += r.Runs
	}
	if best.Index != 0 || best.Runs != 100 || best.Raced || len(table.Rows) != 65 || total != int(runs.Load()) || total > 64*100*3/10 {
		t.Errorf("%d runs were made, and the table has %d:\n%v", runs.Load(), total, table)
	}
	longer := must(t, table.Extend(50))
	for _, run := range longer.Best().Details {
		if slices.ContainsFunc(longer.Rows[1].Details, func(raced lab.Run) bool { return raced.Seed == run.Seed }) {
			t.Fatalf("the seed %d is not fresh", run.Seed)
		}
	}
}

func TestTuneSamplesASpaceTooLargeToList(t *testing.T) {
	var runs atomic.Int64
	tune := func(workers int) *lab.Table {
		return must(t, lab.Trials{N: 4, Runs: 160, Workers: workers}.Tune(hill(100, 4, &runs)))
	}
	table := tune(1)
	// One setting in a thousand has a chance above 0.74.
	if chance, _ := strconv.ParseFloat(table.Best().Solver, 64); chance < 0.74 || len(table.Rows) != 241 {
		t.Errorf("the winner of %d rows is %v", len(table.Rows), table.Best())
	}
	wantEqual(t, "with more workers", settingsOf(tune(5)), settingsOf(table))
}

func TestTuneJudgesNoSettingOnAFewRuns(t *testing.T) {
	for runs, first := range map[int]int{2: 2, 10: 10, 20: 10, 32: 8, 100: 7} {
		table := must(t, lab.Trials{N: 4, Runs: runs}.Tune(hill(4, 2, new(atomic.Int64))))
		wantEqual(t, fmt.Sprint("the fewest of ", runs, " runs"), table.Rows[len(table.Rows)-1].Runs, first)
	}
}

func cooling(p *lab.Setting) queens.Solver {
	return queens.Anneal{Schedule: queens.Geometric{Start: lab.Pick(p, "start", 1e5, 1e4, 1e3, 100), Factor: lab.Pick(p, "factor", 1, 0.9999, 0.99)}}
}

func TestTuneFindsOneSettingForAllInstances(t *testing.T) {
	trials := tours()
	trials.Runs = 12
	table := must(t, trials.Tune(cooling))
	winner := table.Winner()
	wantEqual(t, "rows, and the winner's", []int{len(table.Rows), len(winner)}, []int{3 * 13, 3})
	for i, r := range winner {
		wantEqual(t, "a fresh row", []any{r.Setting(), r.Instance, r.Runs, r.Raced}, []any{table.Best().Setting(), table.Instances()[i].Name, 12, false})
	}
	if explored := trials.Explore(cooling).Ranking(); !slices.ContainsFunc(explored.Rows[:2], func(s lab.Standing) bool { return s.Solver == table.Best().Setting() }) {
		t.Errorf("the winner is %v, of\n%v", table.Best(), explored)
	}
	wantEqual(t, "its solver", queens.Label(table.Solver(0)), table.Best().Solver)
	wantError(t, trials.Compare(table.Solver(99)).Err(), "Solver was given row 99")
	wantError(t, table.Ranking().Err(), "the rows of a race")
}

func TestTuneKeepsWithinItsTotal(t *testing.T) {
	trials := tours()
	trials.Runs = 100
	for _, total := range []int64{20_000, 60_000, 200_000} {
		trials.Total = total
		spent := 0.0
		for _, r := range must(t, trials.Tune(cooling)).Rows {
			spent += float64(r.Runs) * r.Evals().Mean()
		}
		if spent > float64(total) || spent < 0.5*float64(total) {
			t.Errorf("of %d evaluations, %v were spent", total, spent)
		}
	}
	wantError(t, trials.Explore(cooling).Err(), "Trials.Total is 200000")
	trials.Total = 1000
	wantError(t, trials.Tune(cooling).Err(), "the smallest race")
	wantError(t, lab.Trials{N: 8, Runs: 9, Total: 1000}.Tune(cooling).Err(), "add a queens.Budget")
}
