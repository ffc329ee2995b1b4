package lab_test

import (
	"math"
	"slices"
	"testing"

	"github.com/nqlab/nqlab/pkg/lab"
	"github.com/nqlab/nqlab/pkg/problems"
	"github.com/nqlab/nqlab/pkg/queens"
)

func TestReachingIsTheExperimentWithThatGoal(t *testing.T) {
	for _, maximize := range []bool{false, true} {
		run := func(goal *float64, runs int) *lab.Table {
			optimize := queens.Optimize(queens.Objective{Func: weight, Maximize: maximize, Values: 2, Goal: goal})
			return must(t, lab.Trials{N: 30, Runs: runs, Options: []queens.Option{optimize, queens.Budget(150)}}.
				Compare(queens.Anneal{}, queens.HillClimb{}, queens.Tabu{}, queens.Restart{Solver: queens.HillClimb{Rule: queens.FirstChoice}, Cutoff: 30}))
		}
		whole := run(nil, 10)
		goal := whole.Rows[1].Values().Median()
		cut := must(t, whole.Reaching(goal))
		for what, got := range map[string]*lab.Table{"cut": cut, "cut twice": whole.Within(0.5).Reaching(goal), "extended": run(nil, 4).Reaching(goal).Extend(6)} {
			for i, want := range run(&goal, 10).Rows {
				wantEqual(t, what+": "+want.Solver, must(t, got).Rows[i].Details, want.Details)
			}
		}
		wantEqual(t, "solved before and after", []int{whole.Rows[1].Solved, cut.Rows[1].Solved}, []int{0, 5})
	}
}

func TestWithinIsAShareOfEachInstancesBest(t *testing.T) {
	trials := tours()
	trials.Instances[0].Best = new(100.0)
	whole := must(t, trials.Compare(queens.Anneal{}, queens.HillClimb{}))
	for _, table := range []*lab.Table{whole.Within(0.29), whole.Within(1).Within(0.29)} {
		for i, r := range must(t, table).Rows {
			best := slices.Min(slices.Concat(whole.Rows[i/2*2].Values(), whole.Rows[i/2*2+1].Values()))
			if i < 2 {
				best = 100
			}
			target, _ := r.Target()
			wantNear(t, "the target", target, 1.29*best)
			wantEqual(t, "solved", r.Solved, len(slices.DeleteFunc(whole.Rows[i].Values(), func(x float64) bool { return x > target })))
		}
	}
	wantEqual(t, "two qualities", identities(lab.Join(whole.Within(0), whole.Within(0.05)))[6], "a tour of 12 cities: annealing (cooled over the budget), target = within 5% of the best")
	wantError(t, whole.Within(-1).Err(), "0 or more")
	wantError(t, whole.Reaching(math.NaN()).Err(), "finite")
	wantError(t, lab.Trials{N: 8, Runs: 3}.Compare(queens.Tabu{}).Reaching(-1).Err(), "ended at its problem's goal")
}

func TestTheRankingFollowsTheTarget(t *testing.T) {
	trials := tours()
	trials.Options = []queens.Option{queens.Budget(20_000)}
	table := trials.Compare(queens.Named("patient", queens.Anneal{}), queens.Named("quick", queens.HillClimb{Rule: queens.FirstChoice}))
	rough := table.Within(0.5).Ranking() // which every run reaches
	wantEqual(t, "the leaders", []string{table.Ranking().Rows[0].Solver, rough.Rows[0].Solver}, []string{"patient", "quick"})
	wantEqual(t, "its ranks", rough.Rows[0].Ranks, []float64{1, 1, 1})
}

func TestPlacingQueensReachesATargetOnlyWithAFullBoard(t *testing.T) {
	table := must(t, lab.Trials{N: 8, Runs: 1}.Compare(queens.Backtrack{}))
	wantEqual(t, "runs", table.Reaching(3).Rows[0].Details, table.Rows[0].Details)
	wantEqual(t, "corners", table.Attainment(3, 0).Rows[0].Evals, []int64{876})
}

func TestAttainmentCountsPairsOfARunAndATarget(t *testing.T) {
	const budget = 80
	trials := lab.Trials{Instances: lab.Problems(problems.RandomTSP(8, 1), problems.RandomTSP(9, 2)), Runs: 3, Options: []queens.Option{queens.Budget(budget)}}
	table, targets := must(t, trials.Compare(queens.Tabu{}, queens.HillClimb{Rule: queens.FirstChoice})), []float64{3500, 1, 4200, 3000}
	attainment := table.Attainment(targets...)
	for setting, curve := range attainment.Rows {
		area := 0.0
		for evals := int64(1); evals <= budget; evals++ {
			share := 0.0
			for pair := range 2 * 3 * len(targets) {
				if table.Rerun(setting+2*(pair%2), pair/2%3, queens.Budget(evals)).Value <= targets[pair/6] {
					share += 1.0 / 24
				}
			}
			corners, _ := slices.BinarySearch(curve.Evals, evals+1)
			wantNear(t, "a share", append([]float64{0}, curve.Shares...)[corners], share)
			area += share / budget
		}
		if wantNear(t, "the area", curve.Area, area); area < 0.1 {
			t.Errorf("the targets are too hard to test: the area is %v", area)
		}
	}
	byDefault := table.Attainment()
	if last := byDefault.Rows[0].Shares; byDefault.Targets != 51 || last[0] > 0.1 || last[len(last)-1] < 0.3 {
		t.Errorf("%v\n%v", byDefault, last)
	}
}
