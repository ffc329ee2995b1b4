package queens_test

import (
	"encoding/json"
	"flag"
	"math"
	"os"
	"path/filepath"
	"testing"

	"pgregory.net/rapid"

	"github.com/nqlab/nqlab/pkg/lab"
	"github.com/nqlab/nqlab/pkg/queens"
)

func TestMain(m *testing.M) {
	// Defaults, which the command line still overrides.
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": "400", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
	m.Run()
}

// everySolver has each solver, and each of its rules and operators, at least once. All accept every n from 1.
var everySolver = []queens.Solver{
	queens.Backtrack{},
	queens.Backtrack{Prune: queens.ForwardCheck},
	queens.Backtrack{Prune: queens.FewestFirst},
	queens.LasVegas{},
	queens.LasVegas{Prefix: 1},
	queens.LasVegas{Prefix: 1, Commit: true},
	queens.HillClimb{},
	queens.HillClimb{Rule: queens.FirstImprovement},
	queens.HillClimb{Rule: queens.FirstImprovement, Sideways: 5},
	queens.HillClimb{Rule: queens.FirstChoice},
	queens.HillClimb{Rule: queens.Stochastic},
	queens.HillClimb{RandomTies: true},
	queens.HillClimb{Neighborhood: queens.Slide},
	queens.HillClimb{Neighborhood: queens.Slide, Rule: queens.FirstImprovement},
	queens.HillClimb{Neighborhood: queens.Slide, Rule: queens.FirstChoice, Sideways: 5},
	queens.HillClimb{Neighborhood: queens.Slide, Sideways: 100},
	queens.Restart{Solver: queens.HillClimb{}},
	queens.Restart{Solver: queens.HillClimb{Rule: queens.FirstImprovement}, Tries: 3, Cutoff: 90},
	queens.Restart{Solver: queens.LasVegas{Prefix: 1}, Cutoff: 200},
	queens.Restart{Solver: queens.Genetic{Population: 6}, Cutoff: 50},
	queens.Restart{Solver: queens.Restart{Solver: queens.Anneal{}, Cutoff: 40}, Cutoff: 100},
	queens.SpeedAnneal{},
	queens.SpeedAnneal{Speed: 100},
	queens.SpeedAnneal{Speed: 10, GiveUp: true},
	queens.Anneal{},
	queens.Anneal{Neighborhood: queens.Slide},
	queens.Anneal{Schedule: queens.Geometric{Start: 2, Factor: 0.99}},
	queens.Anneal{Schedule: queens.Linear{Start: 1, Steps: 1000, Floor: 0.1}},
	queens.Anneal{Schedule: queens.Logarithmic{Start: 2}},
	queens.MinConflicts{},
	queens.MinConflicts{Noise: new(0.0)},
	queens.Tabu{},
	queens.Tabu{Tenure: new(0)},
	queens.Beam{},
	queens.Beam{Width: 3, Neighborhood: queens.Slide, Sideways: 2},
	queens.Genetic{},
	queens.Genetic{Population: 1},
	queens.Genetic{Population: 7, Generations: 20, Selection: queens.Roulette{}, Crossover: queens.OX{}, Elite: new(0)},
	queens.Genetic{Population: 9, Selection: queens.Rank{Pressure: 1.5}, Crossover: queens.CX{}, Mutation: queens.InversionMutation{}, Elite: new(3)},
	queens.Genetic{Population: 21, RepeatColumns: true, Selection: queens.Roulette{Ceiling: 28}, CrossoverRate: new(0.5)},
	queens.Genetic{Population: 12, RepeatColumns: true, Crossover: queens.Uniform{}},
	queens.MIMIC{Population: 30},
	queens.MIMIC{Population: 12, Keep: 4, Generations: 20, Noise: new(0.1), RepeatColumns: true},
	queens.ExactCover{},
	queens.Greedy{},
	chain(queens.Greedy{}, queens.MinConflicts{}),
	chain(queens.HillClimb{Neighborhood: queens.Slide}, queens.HillClimb{Neighborhood: queens.Swap, Sideways: 3}),
	chain(queens.Genetic{Population: 6, Generations: 3}, queens.Restart{Solver: queens.Tabu{}, Tries: 1, Cutoff: 300}),
	queens.Iterated{Solver: queens.HillClimb{}},
	queens.Iterated{Solver: chain(queens.Greedy{}, queens.Beam{Width: 2}), Kick: 1},
	queens.Tabu{Neighborhood: queens.Slide},
	queens.Genetic{Population: 5, Mutation: queens.PlaceMutation{}, Improve: queens.HillClimb{Rule: queens.FirstImprovement}},
	queens.Restart{Solver: queens.Genetic{Population: 4, RepeatColumns: true, Improve: queens.HillClimb{Neighborhood: queens.Slide}}, Cutoff: 700},
}

func chain(solvers ...queens.Solver) queens.Solver { return queens.Chain{Solvers: solvers} }

func readVectors[T any](t *testing.T, name string) []T {
	t.Helper()
	data, err := os.ReadFile(filepath.Join("testdata", name))
	if err != nil {
		t.Fatal(err)
	}
	var vectors []T
	if err := json.Unmarshal(data, &vectors); err != nil || len(vectors) == 0 {
		t.Fatalf("%s: %d vectors, %v", name, len(vectors), err)
	}
	return vectors
}

// recount works out a cost from its definition, pair by pair.
func recount(b queens.Board, metric queens.Metric) int {
	attacks, surplus := 0, 0
	for _, slope := range []int{-1, 0, 1} {
		for j := range b {
			earlier := 0
			for i := range j {
				if b[j]-b[i] == slope*(j-i) {
					earlier++
				}
			}
			attacks, surplus = attacks+earlier, surplus+min(earlier, 1)
		}
	}
	if metric == queens.Attacks {
		return attacks
	}
	return surplus
}

func traceCosts(r queens.Result) []int {
	var costs []int
	for _, p := range r.Trace {
		costs = append(costs, p.Cost)
	}
	return costs
}

func untimed(r queens.Result) queens.Result {
	r.Elapsed = 0
	return r
}

func oneRow(t *testing.T, trials lab.Trials, solver queens.Solver) lab.Row {
	t.Helper()
	table := trials.Compare(solver)
	if err := table.Err(); err != nil {
		t.Fatal(err)
	}
	return table.Rows[0]
}

// wantShare allows four standard errors, and half a unit of the published figure's last digit.
func wantShare(t *testing.T, what string, hits, of int, want float64) {
	t.Helper()
	got := float64(hits) / float64(of)
	if tolerance := 4*math.Sqrt(want*(1-want)/float64(of)) + 0.0005; math.Abs(got-want) > tolerance {
		t.Errorf("%s: %.4f of %d, want %.4f ± %.4f", what, got, of, want, tolerance)
	}
}

// wantMean allows four standard errors, and the rounding of the published figure.
func wantMean(t *testing.T, what string, sample lab.Sample, want, rounding float64) {
	t.Helper()
	low, high := sample.MeanInterval()
	if tolerance := high - low + rounding; !(math.Abs(sample.Mean()-want) <= tolerance) {
		t.Errorf("%s: mean %.3f, want %.3f ± %.3f", what, sample.Mean(), want, tolerance)
	}
}

// problem is a size with options, drawn for a property test.
type problem struct {
	n      int
	metric queens.Metric
	budget int64
	fixed  []queens.Square
	opts   []queens.Option
}

func drawProblem(t *rapid.T, largest int) problem {
	p := problem{
		n:      rapid.IntRange(1, largest).Draw(t, "n"),
		metric: rapid.SampledFrom([]queens.Metric{queens.Surplus, queens.Attacks}).Draw(t, "metric"),
		budget: rapid.OneOf(rapid.Int64Range(0, 300), rapid.Just(int64(1500))).Draw(t, "budget"),
	}
	p.opts = []queens.Option{queens.Seed(rapid.Uint64().Draw(t, "seed")), queens.Measure(p.metric), queens.Budget(p.budget)}
candidates:
	for range rapid.SampledFrom([]int{0, 0, 1, 3, 20}).Draw(t, "fixed") {
		q := queens.Square{Row: rapid.IntRange(0, p.n-1).Draw(t, "row"), Col: rapid.IntRange(0, p.n-1).Draw(t, "col")}
		for _, other := range p.fixed {
			if rows, cols := q.Row-other.Row, q.Col-other.Col; rows == 0 || cols == 0 || rows == cols || rows == -cols {
				continue candidates
			}
		}
		p.fixed, p.opts = append(p.fixed, q), append(p.opts, queens.Fixed(q.Row, q.Col))
	}
	return p
}

func (p problem) solve(solver queens.Solver, more ...queens.Option) queens.Result {
	return untimed(queens.Solve(p.n, solver, append(p.opts[:len(p.opts):len(p.opts)], more...)...))
}
