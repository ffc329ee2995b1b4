package carry

import (
	"context"
	"fmt"
	"math/rand/v2"
	"reflect"
	"testing"

	"github.com/nqlab/nqlab/pkg/charts"
	"github.com/nqlab/nqlab/pkg/lab"
	"github.com/nqlab/nqlab/pkg/queens"
)

func TestValuesOfThePublicPackagesComeBackWhole(t *testing.T) {
	solvers := []queens.Solver{
		queens.HillClimb{}, queens.Anneal{Schedule: queens.Logarithmic{}}, queens.Named("mine", queens.Tabu{}), queens.Backtrack{},
		queens.Restart{Solver: queens.LasVegas{}}, queens.Genetic{Selection: queens.Tournament{}, Crossover: queens.PMX{}},
	}
	trials := lab.Trials{N: 6, Runs: 3, Options: []queens.Option{queens.Budget(500), queens.Fixed(0, 1)}}
	compared := trials.Compare(queens.HillClimb{}, queens.Named("mine", queens.Tabu{}))
	// The functions of a sweep may be closures, which its table must not keep.
	sweep := trials.Sweep(lab.Values("x", 1, 2), func(x float64) queens.Solver { return queens.LasVegas{Prefix: int(x) * trials.N / 6} })
	climb, tree := queens.Solve(8, queens.HillClimb{}, queens.Record()), queens.Solve(5, queens.Backtrack{}, queens.Record())
	counts, err := queens.Count(context.Background(), 6)
	if err != nil || compared.Err() != nil || sweep.Err() != nil {
		t.Fatal(err, compared.Err(), sweep.Err())
	}
	_, parseErr := queens.Parse("1 x")

	for _, value := range []any{
		solvers, climb, tree, counts, parseErr, queens.Workers(2), queens.Base(1), queens.From(climb.Board),
		trials, trials.WithContext(context.Background()), compared, sweep, lab.Join(compared, compared), lab.Join(), compared.Best(),
		lab.Log("bad", 0, 1, 2),
	} {
		if got := carried(t, value); !reflect.DeepEqual(got, value) {
			t.Errorf("%#v came back as %#v", value, got)
		}
	}
	alike(t, sweep, func(t *lab.Table) any { return t.Rerun(1, 2).Evals })
	alike(t, queens.Solver(queens.BoardFunc(shuffled)), func(s queens.Solver) any { return queens.Solve(8, s).Board })

	for _, chart := range []*charts.Chart{
		charts.Cost(climb), charts.Board(climb.Board), charts.Replay(climb), charts.Landscape(climb.Board), charts.SearchTree(tree),
		charts.Success(sweep), charts.Effort(compared), charts.MedianCost(compared), charts.FinalCosts(compared), charts.RunLengths(compared),
		charts.Lines(charts.Values("y", []int{1, 2})), charts.Bars([]string{"a"}, charts.Values("y", []int{1})), charts.Heatmap(sweep),
	} {
		if got := carried(t, chart); !reflect.DeepEqual(got, chart) || fmt.Sprint(got) != fmt.Sprint(chart) {
			t.Errorf("%v came back as %v", chart, got)
		}
	}
}

func shuffled(n int, rng *rand.Rand) queens.Board { return rng.Perm(n) }
