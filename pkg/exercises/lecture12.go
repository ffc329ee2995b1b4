package exercises

import (
	"slices"

	"github.com/nqlab/nqlab/pkg/lab"
	"github.com/nqlab/nqlab/pkg/problems"
	"github.com/nqlab/nqlab/pkg/queens"
)

// MeanRanks checks "Mean ranks", of lecture 12.
func MeanRanks(meanRanks func(costs [][]float64) []float64) error {
	for _, c := range []struct {
		costs  [][]float64
		want   []float64
		advice string
	}{
		{[][]float64{{30, 10, 20}}, []float64{3, 1, 2}, "The lowest cost has rank 1."},
		{[][]float64{{1, 2}, {1, 2}, {1, 2}, {900, 100}}, []float64{1.25, 1.75}, "Rank each instance by itself, and take the mean of the ranks."},
		{[][]float64{{5, 5, 9}}, []float64{1.5, 1.5, 3}, "Equal costs share their ranks."},
	} {
		if got := meanRanks(slices.Clone(c.costs)); !slices.EqualFunc(got, c.want, near) {
			return hint("For the costs %v you give %v, and not %v. %s", c.costs, got, c.want, c.advice)
		}
	}
	rng := seeded()
	for range 50 {
		costs, solvers := make([][]float64, 1+rng.IntN(5)), 1+rng.IntN(5)
		want := make([]float64, solvers)
		for i := range costs {
			for range solvers {
				costs[i] = append(costs[i], float64(rng.IntN(4)))
			}
			sorted := slices.Sorted(slices.Values(costs[i]))
			for k, cost := range costs[i] {
				below, _ := slices.BinarySearch(sorted, cost)
				through, _ := slices.BinarySearch(sorted, cost+0.5)
				want[k] += float64(below+1+through) / 2 / float64(len(costs))
			}
		}
		if got := meanRanks(costs); !slices.EqualFunc(got, want, near) {
			return hint("For the costs %v you give %.3g, and not %.3g. Any number of solvers may tie.", costs, got, want)
		}
	}
	return nil
}

// GoodEnough checks "Good enough", of lecture 12.
func GoodEnough(reached func(run lab.Curve, best, gap float64) int64) error {
	run := lab.Curve{Lows: []lab.Low{{Evals: 1, Value: 400}, {Evals: 7, Value: 250}, {Evals: 30, Value: 210}}}
	for _, c := range []struct {
		gap    float64
		want   int64
		advice string
	}{
		{0.5, 7, "The target is 300: return the first evaluation at or below it."},
		{0.25, 7, "The target is 250, and a value equal to it counts."},
		{0.01, -1, "The target is 202, which the run never reaches."},
	} {
		if got := reached(run, 200, c.gap); got != c.want {
			return hint("A run has 400, 250 and 210 at the evaluations 1, 7 and 30. For a best of 200 and a gap of %v you give %d, and not %d. %s", c.gap, got, c.want, c.advice)
		}
	}
	t := lab.Trials{Instances: lab.Problems(problems.RandomTSP(15, 1)), Runs: 10}.Compare(queens.HillClimb{})
	curves, err := t.Curves(0, 10)
	if err != nil {
		return err
	}
	best := *t.Instances()[0].Best
	for _, gap := range []float64{0, 0.03, 0.3, 9} {
		for k, run := range t.Within(gap).Rows[0].Details {
			want := int64(-1)
			if run.Status == queens.Solved {
				want = run.Evals
			}
			if got := reached(curves[k], best, gap); got != want {
				return hint("For a climb on a tour, a best of %v and a gap of %v, you give %d, and not %d. Look at every one of the Lows.", best, gap, got, want)
			}
		}
	}
	return nil
}

// HeldOut checks "Tune here, test there", of lecture 12.
func HeldOut(heldOut func(trials lab.Trials, design func(*lab.Setting) queens.Solver, unseen []lab.Instance) *lab.Table) error {
	// Small tours have the time for a steepest climb, and large ones do not.
	small, large := lab.Problems(problems.RandomTSP(9, 1), problems.RandomTSP(9, 2)), lab.Problems(problems.RandomTSP(40, 3), problems.RandomTSP(50, 4))
	design := func(p *lab.Setting) queens.Solver {
		return lab.Pick[queens.Solver](p, "solver", queens.HillClimb{Rule: queens.FirstChoice}, queens.Restart{Solver: queens.HillClimb{}})
	}
	for _, sets := range [][2][]lab.Instance{{small, large}, {large, small}} {
		trials := lab.Trials{Instances: sets[0], Runs: 10, Options: []queens.Option{queens.Budget(600)}}
		winner, got := trials.Tune(design).Solver(0), heldOut(trials, design, sets[1])
		trials.Instances = sets[1]
		want := trials.Compare(winner)
		switch {
		case got.Err() != nil:
			return hint("Your table has an error: %v.", got.Err())
		case !slices.EqualFunc(got.Instances(), sets[1], func(a, b lab.Instance) bool { return a.N == b.N }):
			return hint("Your table is not on the unseen instances. Set the Instances of the trials to those.")
		case len(got.Rows) != len(want.Rows):
			return hint("Your table has %d rows. Run the winner alone, for a row on each unseen instance.", len(got.Rows))
		case got.Rows[0].Solver != want.Rows[0].Solver:
			return hint("The tuning's winner is the %s, and you test the %s. The unseen instances may have no part in choosing.", want.Rows[0].Solver, got.Rows[0].Solver)
		case got.Rows[0].Runs != trials.Runs || slices.Max(got.Rows[0].Evals()) > 600:
			return hint("That measures another task. Keep the Runs of the trials, and their Options, which hold the budget.")
		}
	}
	return nil
}
