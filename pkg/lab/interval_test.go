package lab_test

import (
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/nqlab/nqlab/pkg/lab"
	"github.com/nqlab/nqlab/pkg/problems"
	"github.com/nqlab/nqlab/pkg/queens"
)

func TestMeanIntervalIsStudents(t *testing.T) {
	for freedom, want := range map[int]float64{ // SciPy's t.ppf(0.975, freedom)
		1: 12.706204736174694, 2: 4.302652729749462, 3: 3.1824463052837078, 9: 2.262157162798205, 30: 2.0422724563012378,
		200: 1.9718962236339088, 201: 1.971836506779859, 5000: 1.9604385517065073,
	} {
		s := make(lab.Sample, freedom+1)
		s[0] = float64(len(s)) // the mean and its standard error are 1
		_, high := s.MeanInterval()
		wantNear(t, "the quantile", high-1, want)
	}
	if low, _ := (lab.Sample{3}).MeanInterval(); !math.IsNaN(low) {
		t.Errorf("one value has the interval %v", low)
	}
}

// Small experiments are drawn from a large one, whose own figures are then the truth.
func TestPrintedIntervalsCover(t *testing.T) {
	budget := []queens.Option{queens.Budget(2000)}
	others := lab.Problems(problems.RandomTSP(15, 1), problems.RandomKnapsack(30, 1), problems.RandomColoring(20, 3, 38, 1))
	populations := must(t, lab.Join(
		lab.Trials{N: 8, Runs: 1500}.Compare(queens.HillClimb{}, queens.HillClimb{Sideways: 100}, queens.Anneal{}, queens.Tabu{},
			queens.MinConflicts{}, queens.Genetic{}, queens.Restart{Solver: queens.HillClimb{}}, speed(10)),
		lab.Trials{N: 20, Runs: 1500}.Compare(queens.LasVegas{Prefix: 10}), // a heavy tail
		lab.Trials{Instances: others, Runs: 400, Options: budget}.Compare(queens.HillClimb{}, queens.Anneal{}),
	))
	measures := []struct {
		name     string
		truth    func(lab.Row) float64
		interval func(lab.Row) (low, high float64)
	}{
		{"rate", func(r lab.Row) float64 { return r.Rate }, func(r lab.Row) (_, _ float64) { return lab.Wilson(r.Solved, r.Runs) }},
		{"mean value", func(r lab.Row) float64 { return r.Values().Mean() }, lab.Row.ValueInterval},
		{"mean evaluations", func(r lab.Row) float64 { return r.Evals().Mean() }, func(r lab.Row) (_, _ float64) { return r.Evals().EffortInterval() }},
		{"expected evaluations", lab.Row.ExpectedEvals, lab.Row.ExpectedEvalsInterval},
	}
	const experiments = 500
	rng := rand.New(rand.NewPCG(1, 2))
	for _, m := range measures {
		for _, runs := range []int{2, 4, 5, 7, 10, 20, 50} {
			allPrinted, allMissed, worst := 0, 0, 0
			for _, population := range populations.Rows {
				truth, missed := m.truth(population), 0
				for range experiments {
					if low, high := m.interval(drawn(population, runs, rng)); !math.IsNaN(low) {
						if allPrinted++; truth < low || truth > high {
							missed++
						}
					}
				}
				if 100*missed > 11*experiments { // a few runs have only a few outcomes, so no interval covers evenly
					t.Errorf("the %s of %d runs: %d of %d intervals miss that of %v", m.name, runs, missed, experiments, population)
				}
				allMissed, worst = allMissed+missed, max(worst, missed)
			}
			t.Logf("%s, %d runs: %d of %d intervals miss; at worst %d of %d", m.name, runs, allMissed, allPrinted, worst, experiments)
			if 100*allMissed > 6*allPrinted || runs >= 10 && allPrinted < 5*experiments {
				t.Errorf("the %s of %d runs: %d of %d intervals miss", m.name, runs, allMissed, allPrinted)
			}
		}
	}
}

func drawn(population lab.Row, runs int, rng *rand.Rand) lab.Row {
	row := lab.Row{Runs: runs, Details: make([]lab.Run, runs)}
	for k := range row.Details {
		if row.Details[k] = population.Details[rng.IntN(population.Runs)]; row.Details[k].Status == queens.Solved {
			row.Solved++
		}
	}
	return row
}

func TestAnIntervalThatWouldNotHoldIsNotPrinted(t *testing.T) {
	table := must(t, lab.Trials{Instances: lab.Problems(problems.RandomTSP(5, 1)), Runs: 3}.Compare(queens.Anneal{}))
	if text := table.String() + table.Rows[0].String(); !strings.Contains(text, "too few or too alike") || strings.Contains(text, "(95%") || strings.Contains(text, "NaN") {
		t.Error(text)
	}
}

// The wanted values are SciPy's.
func TestTestsOfRanksAreExactForSmallSamples(t *testing.T) {
	var a, b, halves, steps []float64
	for i := range 100 {
		a, b, halves, steps = append(a, float64(i*37%101)), append(b, float64(i*53%89+12)), append(halves, float64(i)+0.5), append(steps, float64(8*i)+20.5)
	}
	valued := func(firstSeed uint64, values []float64) lab.Row {
		row := lab.Row{Problem: "f", Objective: true, Runs: len(values)}
		for k, value := range values {
			row.Details = append(row.Details, lab.Run{Seed: firstSeed + uint64(k), Status: queens.Stuck, Value: value})
		}
		return row
	}
	for _, c := range []struct {
		what string
		a, b lab.Row
		p    float64
	}{
		{"five pairs", valued(0, halves[:5]), valued(0, steps[:5]), 0.0625},
		{"sixty pairs", valued(0, a[:60]), valued(0, b[:60]), 0.15478134356346376},
		{"ten against ten", valued(0, a[:10]), valued(999, steps[:10]), 0.43587217735824557},
		{"three against a hundred", valued(0, a[:3]), valued(999, halves), 0.46960435620946445},
		{"sixty against sixty", valued(0, a[:60]), valued(999, b[:60]), 0.18679656648591936},
	} {
		wantNear(t, c.what, lab.Differ(c.a, c.b).Cost.P, c.p)
		wantNear(t, c.what+", the other way round", lab.Differ(c.b, c.a).Cost.P, c.p)
	}
}
