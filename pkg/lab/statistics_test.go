package lab_test

import (
	"math"
	"slices"
	"testing"

	"github.com/nqlab/nqlab/pkg/lab"
	"github.com/nqlab/nqlab/pkg/queens"
)

// The wanted values are SciPy's and NumPy's.

func wantNear(t *testing.T, what string, got, want float64) {
	t.Helper()
	if !(math.Abs(got-want) < 1e-9) {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

func TestWilson(t *testing.T) {
	for _, c := range [][4]float64{{36, 200, 0.13294625859420173, 0.23911475028724888}, {20, 20, 0.8388748419471808, 1}, {0, 20, 0, 1 - 0.8388748419471808}, {0, 0, 0, 1}} {
		low, high := lab.Wilson(int(c[0]), int(c[1]))
		wantNear(t, "low", low, c[2])
		wantNear(t, "high", high, c[3])
	}
	if low, _ := lab.Wilson(3, 2); !math.IsNaN(low) {
		t.Errorf("3 of 2 gives %v", low)
	}
}

func TestSample(t *testing.T) {
	s := lab.Sample{9, 1, 4, 16, 25}
	for q, want := range map[float64]float64{0: 1, 0.1: 2.2, 0.5: 9, 0.9: 21.4, 1: 25} {
		wantNear(t, "a quantile", s.Quantile(q), want)
	}
	low, high := s.MeanInterval()
	wantNear(t, "low", low, 11-12.006319452467768)
	wantNear(t, "high", high, 11+12.006319452467768)
	if s[0] != 9 || !math.IsNaN(s.Quantile(1.1)) || !math.IsNaN(lab.Sample{}.Median()) {
		t.Error("the sample was sorted in place, or an undefined quantile is a number")
	}
}

// rowOf makes a row of runs with these evaluations, a negative count standing for an unsolved run.
func rowOf(firstSeed uint64, evals ...int64) lab.Row {
	row := lab.Row{Runs: len(evals)}
	for k, e := range evals {
		run := lab.Run{Seed: firstSeed + uint64(k), Status: queens.Stuck, Evals: -e}
		if e > 0 {
			run.Status, run.Evals = queens.Solved, e
			row.Solved++
		}
		row.Details = append(row.Details, run)
	}
	row.Rate = float64(row.Solved) / float64(row.Runs)
	return row
}

func outcomes(counts ...int) (evals []int64) {
	for i, count := range counts { // solved and unsolved in turn
		evals = append(evals, slices.Repeat([]int64{1 - 2*int64(i%2)}, count)...)
	}
	return evals
}

func TestSignificanceTests(t *testing.T) {
	unpaired := lab.Differ(rowOf(0, outcomes(36, 164)...), rowOf(1000, outcomes(60, 140)...)).Rate
	wantNear(t, unpaired.Name, unpaired.P, 0.006901754252850265)
	wantNear(t, "the lead", unpaired.Lead, -0.12)
	wantNear(t, "Fisher on rows of two sizes", lab.Differ(rowOf(0, outcomes(3, 7)...), rowOf(0, outcomes(19, 6)...)).Rate.P, 0.019624201182141376)

	paired := lab.Differ(rowOf(0, outcomes(3, 12, 20, 5)...), rowOf(0, outcomes(0, 3, 32, 5)...)).Rate
	wantNear(t, paired.Name, paired.P, 0.03515625)
	if unpaired.Name != "Fisher's exact test" || paired.Name != "McNemar's exact test" {
		t.Errorf("the tests are %q and %q", unpaired.Name, paired.Name)
	}

	effort := lab.Differ(rowOf(0, 3, 5, 5, 8, 13, 21, -1, 2), rowOf(0, 5, 9, 30, 40, -1, -1, -1, 22, 13)).Evals
	wantNear(t, effort.Name, effort.P, 0.04195804195804196)
	wantNear(t, "the lead", effort.Lead, 1-2*15.0/72)

	same := lab.Differ(rowOf(0, -1, -1), rowOf(0, -1, -1))
	if same.Rate.P != 1 || same.Evals.P != 1 || same.Err() != nil || lab.Differ(lab.Row{}, rowOf(0, 1)).Err() == nil {
		t.Errorf("equal rows: %v", same)
	}
}

func TestExpectedEvalsCountFailedRuns(t *testing.T) {
	row := rowOf(0, 10, -100, 30, -60)
	wantNear(t, "the expectation", row.ExpectedEvals(), 100)
	wantNear(t, "the median when solved", row.Only(queens.Solved).Evals().Median(), 20)
	if none := rowOf(0, -5).ExpectedEvals(); !math.IsInf(none, 1) || row.Runs != 4 || row.Details[1].Evals != 100 {
		t.Errorf("no run solved gives %v; the row is now %+v", none, row)
	}
}
