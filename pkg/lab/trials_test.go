package lab_test

import (
	"bytes"
	"context"
	"encoding/gob"
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/nqlab/nqlab/pkg/lab"
	"github.com/nqlab/nqlab/pkg/queens"
)

func speed(x float64) queens.Solver { return queens.SpeedAnneal{Speed: x, GiveUp: true} }

func must(t *testing.T, table *lab.Table) *lab.Table {
	t.Helper()
	if err := table.Err(); err != nil {
		t.Fatal(err)
	}
	return table
}

func TestTablesDoNotDependOnTheWorkers(t *testing.T) {
	run := func(workers, runs int) []lab.Row {
		return must(t, lab.Trials{N: 9, Runs: runs, Seed: 5, Workers: workers}.Compare(queens.HillClimb{}, queens.Anneal{}, queens.LasVegas{Prefix: 4})).Rows
	}
	want := run(1, 301)
	for _, workers := range []int{0, 2, 7, 2000} {
		if !reflect.DeepEqual(run(workers, 301), want) {
			t.Errorf("%d workers give other rows than one", workers)
		}
	}
	if !slices.Equal(run(0, 10)[1].Details, want[1].Details[:10]) {
		t.Error("more runs changed the first ones")
	}
}

func TestSeedsAreDistinctSharedAndFitASpreadsheet(t *testing.T) {
	seen := map[uint64]bool{}
	for _, seed := range []uint64{0, 1, 2, math.MaxUint64} {
		rows := must(t, lab.Trials{N: 4, Runs: 500, Seed: seed}.Compare(queens.HillClimb{}, queens.Tabu{})).Rows
		for k, run := range rows[0].Details {
			if seen[run.Seed] || run.Seed >= 1e15 || run.Seed != rows[1].Details[k].Seed {
				t.Fatalf("experiment %d, run %d has seed %d", seed, k, run.Seed)
			}
			seen[run.Seed] = true
		}
	}
}

func TestRowsAddUpTheirRunsAndEachCanBeHadAgain(t *testing.T) {
	options := []queens.Option{queens.Budget(60), queens.Measure(queens.Attacks), queens.Fixed(0, 3)}
	table := must(t, lab.Trials{N: 8, Runs: 40, Options: options}.Sweep(lab.Values("speed", 1, 50), speed))
	for i, row := range table.Rows {
		solved, costs := 0, map[int]int{}
		for k, run := range row.Details {
			r := table.Rerun(i, k, queens.Record())
			if again := (lab.Run{Seed: r.Seed, Status: r.Status, Cost: r.Cost, Moves: r.Moves, Evals: r.Evals, Restarts: r.Restarts, Value: r.Value}); again != run || len(r.Trace) == 0 || len(r.Steps) == 0 {
				t.Fatalf("row %d, run %d is %+v, but again: %v", i, k, run, r)
			}
			if costs[r.Cost]++; r.Board.Solved() {
				solved++
			}
		}
		if row.Runs != 40 || row.Solved != solved || row.Rate != float64(solved)/40 || !reflect.DeepEqual(row.FinalCosts, costs) || !(row.Low < row.Rate && row.Rate < row.High) {
			t.Errorf("%v: want %d solved and costs %v", row, solved, costs)
		}
	}
	if table.Metric != queens.Attacks || table.Times[1] <= 0 {
		t.Errorf("metric %v, times %v", table.Metric, table.Times)
	}
	for _, r := range []queens.Result{table.Rerun(2, 0), table.Rerun(0, -1), new(lab.Table).Rerun(0, 0)} {
		if r.Err() == nil {
			t.Errorf("a run that does not exist: %v", r)
		}
	}
}

func TestRowsComeInTheOrderGiven(t *testing.T) {
	trials := lab.Trials{N: 8, Runs: 1}
	endless := func(x float64) queens.Solver { return queens.SpeedAnneal{Speed: x} }
	beam := func(x, y float64) queens.Solver { return queens.Beam{Width: int(x), Sideways: int(y)} }
	from := func(start float64) func(float64) queens.Solver {
		return func(x float64) queens.Solver {
			return queens.Anneal{Schedule: queens.Geometric{Start: start, Factor: x, Floor: 0.1}}
		}
	}
	mine := func(x float64) queens.Solver { return queens.Named(fmt.Sprint("mine at ", x), speed(x)) }
	for want, table := range map[string]*lab.Table{
		"8: tabu search|8: tabu search #2": trials.Compare(queens.Tabu{}, queens.Tabu{}),
		"8: speed annealing (gives up), x = 3|8: speed annealing (gives up), x = 1|8: speed annealing, x = 3|8: speed annealing, x = 1":       trials.Sweep(lab.Values("x", 3, 1), speed, endless),
		"8: annealing (Start 1), x = 0.5|8: annealing (Start 1), x = 0.9|8: annealing (Start 2.5), x = 0.5|8: annealing (Start 2.5), x = 0.9": trials.Sweep(lab.Values("x", 0.5, 0.9), from(1), from(2.5)),
		"8: solver, x = 1|8: solver, x = 2|8: labelled, x = 1|8: labelled, x = 2":                                                             trials.Sweep(lab.Values("x", 1, 2), mine, labelled),
		"8: beam search, w = 1, w #2 = 3|8: beam search, w = 1, w #2 = 4|8: beam search, w = 2, w #2 = 3|8: beam search, w = 2, w #2 = 4":     trials.Grid(lab.Values("w", 1, 2), lab.Values("w", 3, 4), beam),
		"9: tabu search|5: tabu search|9: annealing|5: annealing":                                                                             lab.Trials{Runs: 1}.Scale([]int{9, 5}, queens.Tabu{}, queens.Anneal{}),
	} {
		wantEqual(t, "rows", strings.Join(identities(must(t, table)), "|"), want)
	}
}

func labelled(x float64) queens.Solver { return queens.Named(fmt.Sprint(x), speed(x)) }

func identities(table *lab.Table) (all []string) {
	for _, r := range table.Rows {
		all = append(all, r.Instance+": "+r.Setting())
	}
	return all
}

func TestAxes(t *testing.T) {
	for _, c := range []struct {
		axis lab.Axis
		want []float64
	}{
		{lab.Linear("x", 0, 1, 11), []float64{0, .1, .2, .3, .4, .5, .6, .7, .8, .9, 1}},
		{lab.Linear("x", 0.2, -0.1, 4), []float64{.2, .1, 0, -.1}},
		{lab.Log("x", 1, 4, 6).Whole(), []float64{1, 2, 3, 4}},
		{lab.Log("x", 1, 1000, 4), []float64{1, 10, 100, 1000}},
		{lab.Log("x", 64, 0.25, 5), []float64{64, 16, 4, 1, .25}},
	} {
		if !slices.Equal(c.axis.Values, c.want) {
			t.Errorf("got %v, want %v", c.axis.Values, c.want)
		}
	}
}

func TestBadRequestsAreRefusedWithTheirCause(t *testing.T) {
	ok, climb := lab.Trials{N: 8, Runs: 5}, queens.HillClimb{}
	wide := lab.Linear("x", 1, 2, 1000)
	for word, table := range map[string]*lab.Table{
		"Trials.Runs is 0":    lab.Trials{N: 8}.Compare(climb),
		"Trials.N is 0":       lab.Trials{Runs: 1}.Compare(climb),
		"Workers":             lab.Trials{N: 8, Runs: 1, Workers: -1}.Compare(climb),
		"limit is 10000000":   lab.Trials{N: 8, Runs: math.MaxInt}.Compare(climb, climb),
		"limit is 100000":     ok.Grid(wide, wide, nil),
		"no solver":           ok.Compare(),
		"solver 2 is nil":     ok.Compare(climb, nil),
		"makes solver 1":      ok.Sweep(wide, nil),
		"no values":           ok.Scale(nil, climb),
		"NaN":                 ok.Sweep(lab.Values("x", math.NaN()), speed),
		"above 0":             ok.Sweep(lab.Log("x", 0, 1, 3), speed),
		"count of":            ok.Sweep(lab.Linear("x", 0, 1, math.MaxInt), speed),
		"at speed = -1":       lab.Trials{N: 8, Runs: 3_000_000}.Sweep(lab.Values("speed", 1, 2, -1), speed),
		"at n = 0":            ok.Scale([]int{8, 0}, climb),
		"set Trials.Seed":     lab.Trials{N: 8, Runs: 5, Options: []queens.Option{queens.Seed(1)}}.Compare(climb),
		"this Table is empty": nil,
	} {
		if err := table.Err(); err == nil || !strings.Contains(err.Error(), word) || !strings.Contains(table.String(), word) || !strings.Contains(table.HTML(), word) {
			t.Errorf("want an error with %q, got %v", word, err)
		}
		if table.WriteCSV(new(bytes.Buffer)) == nil || table.Best().Runs != 0 || (table != nil && table.Rows != nil) {
			t.Errorf("%q: the table has contents", word)
		}
	}
}

func TestAPanicGivesTheSameMessageWithAnyWorkers(t *testing.T) {
	flaky := queens.Named("flaky", queens.SolverFunc(func(s *queens.Search) error {
		if s.Rand().IntN(50) == 0 {
			panic("oops")
		}
		return nil
	}))
	want := lab.Trials{N: 8, Runs: 5000, Workers: 1}.Compare(queens.HillClimb{}, flaky).Err()
	if want == nil || !strings.Contains(want.Error(), "flaky panicked at n=8 with seed ") {
		t.Fatal(want)
	}
	for range 20 {
		if got := (lab.Trials{N: 8, Runs: 5000, Workers: 8}).Compare(queens.HillClimb{}, flaky).Err(); got == nil || got.Error() != want.Error() {
			t.Fatalf("got %v, want %v", got, want)
		}
	}
}

func TestCancellationEndsTheExperiment(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	var runs atomic.Int64
	cancels := queens.SolverFunc(func(*queens.Search) error {
		if runs.Add(1) == 10 {
			cancel()
		}
		return nil
	})
	defer cancel()
	if err := (lab.Trials{N: 8, Runs: 100_000, Workers: 1}).WithContext(ctx).Compare(cancels).Err(); !errors.Is(err, context.Canceled) || runs.Load() != 10 {
		t.Errorf("%v after %d runs", err, runs.Load())
	}
}

func TestProgressRisesToTheTotal(t *testing.T) {
	var reports []int64
	trials := lab.Trials{N: 8, Runs: 1234}.WithProgress(func(done, total int64) { reports = append(reports, done-total) })
	must(t, trials.Compare(queens.HillClimb{}, queens.Tabu{}))
	if !slices.IsSorted(reports) || reports[len(reports)-1] != 0 {
		t.Errorf("runs short of the total: %v", reports)
	}
}

func TestBestAndCheapest(t *testing.T) {
	table := must(t, lab.Trials{N: 8, Runs: 500}.Compare(speed(1), speed(100), queens.Restart{Solver: speed(100), Cutoff: 10}, queens.Restart{Solver: speed(100)}))
	if best := table.Best(); best.Index != 3 {
		t.Errorf("the best is %v\n%v", best, table)
	}
	table.Rows = table.Rows[:3]
	if cheapest := table.Cheapest(); cheapest.Index != 1 {
		t.Errorf("the cheapest is %v\n%v", cheapest, table)
	}
}

func TestTablesSurviveGob(t *testing.T) {
	for _, table := range []*lab.Table{lab.Trials{N: 8, Runs: 20}.Sweep(lab.Log("speed", 1, 10, 2), speed), lab.Trials{}.Compare()} {
		var stream bytes.Buffer
		back := new(lab.Table)
		if err := errors.Join(gob.NewEncoder(&stream).Encode(table), gob.NewDecoder(&stream).Decode(back)); err != nil {
			t.Fatal(err)
		}
		if !reflect.DeepEqual(back.Rows, table.Rows) || back.String() != table.String() {
			t.Errorf("%v\ncame back as\n%v", table, back)
		}
		if table.Err() == nil && !reflect.DeepEqual(back.Extend(1).Rows, table.Extend(1).Rows) {
			t.Errorf("a stored table grows to\n%v", back.Extend(1))
		}
	}
}
