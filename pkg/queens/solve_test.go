package queens_test

import (
	"bytes"
	"context"
	"encoding/gob"
	"encoding/json"
	"errors"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/nqlab/nqlab/pkg/lab"
	"github.com/nqlab/nqlab/pkg/queens"
)

func wantInvalid(t *testing.T, r queens.Result, words ...string) {
	t.Helper()
	if r.Status != queens.Invalid || r.Err() == nil {
		t.Errorf("want Invalid with %q: %v", words, r)
		return
	}
	for _, word := range words {
		if !strings.Contains(r.Err().Error(), word) {
			t.Errorf("%q does not mention %q", r.Err(), word)
		}
	}
}

func TestBadSettingsAreNamed(t *testing.T) {
	nan := math.NaN()
	for _, c := range []struct {
		solver queens.Solver
		word   string
	}{
		{nil, "nil"}, {(*queens.HillClimb)(nil), "nil"}, {queens.SolverFunc(nil), "nil"}, {queens.Named("x", nil), "Named"},
		{queens.Backtrack{Prune: 9}, "Prune"},
		{queens.LasVegas{Prefix: -1}, "Prefix"}, {queens.LasVegas{Prefix: 9}, "Prefix"},
		{queens.HillClimb{Rule: -1}, "Rule"}, {queens.HillClimb{Neighborhood: 9}, "Neighborhood"}, {queens.HillClimb{Sideways: -1}, "Sideways"},
		{queens.Restart{}, "Solver"}, {queens.Restart{Solver: queens.Tabu{}, Tries: -1}, "Tries"}, {queens.Restart{Solver: queens.Tabu{}, Cutoff: -1}, "Cutoff"},
		{queens.Restart{Solver: queens.SpeedAnneal{Speed: -1}}, "Speed"},
		{queens.SpeedAnneal{Speed: nan}, "Speed"}, {queens.SpeedAnneal{Speed: math.Inf(1)}, "Speed"},
		{queens.Anneal{Schedule: queens.Geometric{Factor: 0.9}}, "Start"}, {queens.Anneal{Schedule: &queens.Geometric{Start: 1, Factor: 1.1}}, "Factor"},
		{queens.Anneal{Schedule: queens.Linear{Start: 1}}, "Steps"}, {queens.Anneal{Schedule: queens.Logarithmic{Start: nan}}, "Start"},
		{queens.Anneal{Schedule: queens.ScheduleFunc(nil)}, "Schedule"},
		{queens.MinConflicts{Noise: new(1.5)}, "Noise"}, {queens.Tabu{Tenure: new(-1)}, "Tenure"},
		{queens.Beam{Width: -1}, "Width"}, {queens.Beam{Width: math.MaxInt}, "Width"}, {queens.Beam{Sideways: -1}, "Sideways"},
		{queens.Genetic{Population: -1}, "Population"}, {queens.Genetic{Population: math.MaxInt}, "Population"}, {queens.Genetic{Generations: -1}, "Generations"},
		{queens.Genetic{MutationRate: &nan}, "MutationRate"}, {queens.Genetic{CrossoverRate: new(2.0)}, "CrossoverRate"}, {queens.Genetic{Elite: new(100)}, "Elite"},
		{queens.Genetic{Selection: queens.Tournament{Size: -1}}, "Size"}, {queens.Genetic{Selection: queens.Rank{Pressure: 3}}, "Pressure"},
		{queens.Genetic{Selection: queens.Roulette{Ceiling: -1}}, "Ceiling"},
		{queens.Genetic{Crossover: queens.OnePoint{}}, "RepeatColumns"}, {queens.Genetic{Mutation: queens.SlideMutation{}}, "RepeatColumns"},
		{queens.Genetic{Crossover: queens.Uniform{}}, "RepeatColumns"},
		{queens.MIMIC{Population: -1}, "Population"}, {queens.MIMIC{Keep: 201}, "Keep"}, {queens.MIMIC{Noise: &nan}, "Noise"}, {queens.MIMIC{Generations: -1}, "Generations"},
		{queens.Genetic{Crossover: queens.CX{}, RepeatColumns: true}, "RepeatColumns"},
	} {
		for _, n := range []int{1, 2, 8} { // a board that ends at once must not hide the mistake
			wantInvalid(t, queens.Solve(n, c.solver), c.word)
		}
	}
}

func TestBadOptionsAreNamed(t *testing.T) {
	for _, c := range []struct {
		opts []queens.Option
		word string
	}{
		{[]queens.Option{{}}, "Option"},
		{[]queens.Option{queens.Budget(-1)}, "Budget"},
		{[]queens.Option{queens.Measure(5)}, "Measure"},
		{[]queens.Option{queens.From(nil)}, "From"},
		{[]queens.Option{queens.From(queens.Board{0, 1, 2, 4})}, "column 4"},
		{[]queens.Option{queens.From(queens.Board{0, 1, 1, 2})}, "repeats a column"},
		{[]queens.Option{queens.From(queens.Board{0, 1, 2, 3}), queens.Fixed(0, 1)}, "Fixed(0, 1)"},
		{[]queens.Option{queens.Fixed(4, 0)}, "off the board"},
		{[]queens.Option{queens.Fixed(0, 0), queens.Fixed(0, 2)}, "attack"},
		{[]queens.Option{queens.Fixed(0, 1), queens.Fixed(3, 1)}, "attack"},
		{[]queens.Option{queens.Fixed(0, 0), queens.Fixed(2, 2)}, "attack"},
		{[]queens.Option{queens.Fixed(0, 3), queens.Fixed(2, 1)}, "attack"},
	} {
		wantInvalid(t, queens.Solve(4, queens.HillClimb{}, c.opts...), c.word)
	}
	start := queens.From(queens.Board{0, 1, 2, 3})
	for _, solver := range []queens.Solver{queens.Backtrack{}, queens.Restart{Solver: queens.LasVegas{Prefix: 1}}, queens.SolverFunc(func(*queens.Search) error { return nil })} {
		wantInvalid(t, queens.Solve(4, solver, start), "From")
	}
	var noContext context.Context
	wantInvalid(t, queens.SolveContext(noContext, 4, queens.Tabu{}), "context")
	wantInvalid(t, queens.Result{}, "no run made it")
}

func TestSizes(t *testing.T) {
	for _, solver := range everySolver {
		for _, n := range []int{math.MinInt, 0, 100_001, 20_000_001, 100_000_000, math.MaxInt} {
			wantInvalid(t, queens.Solve(n, solver), "n is")
		}
		if r := queens.Solve(1, solver); r.Status != queens.Solved {
			t.Error(r)
		}
		for n := 2; n <= 3; n++ {
			if r := queens.Solve(n, solver); (r.Status != queens.Stuck && r.Status != queens.NoSolution) || r.Evals > 100 {
				t.Error(r)
			}
		}
		if r := queens.Solve(1000, solver, queens.Budget(300)); r.Err() != nil {
			t.Error(r)
		}
	}
	wantInvalid(t, queens.Solve(5001, queens.SpeedAnneal{}), "5000")
}

func TestFromStartsTheFirstTryOnlyAndIsNotModified(t *testing.T) {
	start := queens.Board{0, 1, 2, 3, 4, 5, 6, 7, 8, 9}
	r := queens.Solve(10, queens.Restart{Solver: queens.HillClimb{}, Tries: 3, Cutoff: 1}, queens.From(start))
	if costs := traceCosts(r); len(costs) != 3 || costs[0] != 9 || costs[1] == 9 || r.Restarts != 2 || r.Evals != 3 || !slices.IsSorted(start) {
		t.Errorf("costs %v, start [%v]: %v", costs, start, r)
	}
	solution := queens.Board{1, 3, 0, 2}
	if r := queens.Solve(4, queens.Genetic{}, queens.From(solution), queens.Fixed(1, 3)); r.Evals != 1 || !slices.Equal(r.Board, solution) {
		t.Errorf("a population did not begin with From: %v", r)
	}
}

func TestSolversMeetTheSameStarts(t *testing.T) {
	starts := func(solver queens.Solver) (costs []int) {
		trace := queens.Solve(200, queens.Restart{Solver: solver, Tries: 6, Cutoff: 50}, queens.Seed(0)).Trace
		for _, p := range slices.CompactFunc(trace, func(a, b queens.Point) bool { return a.Try == b.Try }) {
			costs = append(costs, p.Cost)
		}
		return costs
	}
	if climbing, annealing := starts(queens.HillClimb{}), starts(queens.Anneal{}); len(climbing) != 6 || !slices.Equal(climbing, annealing) {
		t.Errorf("the tries began at costs %v and %v", climbing, annealing)
	}
}

func TestZeroMeansZero(t *testing.T) {
	if r := queens.Solve(30, queens.SpeedAnneal{}, queens.Budget(500)); r.Moves != 499 {
		t.Errorf("speed 0 refused a swap: %v", r)
	}
	r := queens.Solve(30, queens.Genetic{Population: 20, Generations: 200, MutationRate: new(0.0), CrossoverRate: new(0.0)})
	if last := r.Trace[len(r.Trace)-1]; r.Cost != r.Trace[0].Cost || last.Mean != float64(r.Cost) || r.Evals != 201*20 {
		t.Errorf("without mutation or crossover the first best should take over, but the end is %+v: %v", last, r)
	}
	rises := func(elite int) bool {
		costs := traceCosts(queens.Solve(30, queens.Genetic{Population: 10, Generations: 100, Elite: &elite}))
		return !slices.IsSortedFunc(costs, func(a, b int) int { return b - a })
	}
	if !rises(0) || rises(1) || rises(3) {
		t.Error("the best cost of a generation must rise without an elite, and only then")
	}
	trapped := func(solver queens.Solver) int {
		return 200 - oneRow(t, lab.Trials{N: 6, Runs: 200, Options: []queens.Option{queens.Budget(20_000)}}, solver).Solved
	}
	if without, with := trapped(queens.MinConflicts{Noise: new(0.0)}), trapped(queens.MinConflicts{}); without == 0 || with > 0 {
		t.Errorf("%d runs are trapped without noise and %d with it", without, with)
	}
	if without, with := trapped(queens.Tabu{Tenure: new(0)}), trapped(queens.Tabu{}); without == 0 || with > 0 {
		t.Errorf("%d runs are trapped without memory and %d with it", without, with)
	}
}

func TestCancellation(t *testing.T) {
	past, cancel := context.WithDeadline(t.Context(), time.Unix(0, 0))
	defer cancel()
	if r := queens.SolveContext(past, 8, queens.HillClimb{}); r.Status != queens.Canceled || !errors.Is(r.Err(), context.DeadlineExceeded) {
		t.Error(r)
	}
	// None of these could finish, and the last two spend their time inside a single call.
	for _, solver := range []queens.Solver{queens.Backtrack{}, queens.SpeedAnneal{}, queens.Genetic{}, queens.HillClimb{}, queens.HillClimb{Neighborhood: queens.Slide}} {
		n := 2000
		if _, climbs := solver.(queens.HillClimb); climbs {
			n = 100_000
		}
		ctx, cancel := context.WithCancel(t.Context())
		time.AfterFunc(10*time.Millisecond, cancel)
		if r := queens.SolveContext(ctx, n, solver, queens.Plain(), queens.Budget(math.MaxInt64)); r.Status != queens.Canceled || !errors.Is(r.Err(), context.Canceled) {
			t.Error(r)
		}
	}
}

func TestResultsSurviveJSONAndGob(t *testing.T) {
	for _, r := range []queens.Result{
		queens.Solve(12, queens.Anneal{}, queens.Record(), queens.Fixed(0, 1), queens.Measure(queens.Attacks), queens.Seed(math.MaxUint64)),
		queens.Solve(12, queens.Genetic{Generations: 2}), queens.Solve(3, queens.Backtrack{}), queens.Solve(0, nil),
	} {
		text, err := json.Marshal(r)
		var fromJSON, fromGob queens.Result
		var stream bytes.Buffer
		err = errors.Join(err, json.Unmarshal(text, &fromJSON), gob.NewEncoder(&stream).Encode(r), gob.NewDecoder(&stream).Decode(&fromGob))
		if err != nil || !reflect.DeepEqual(r, fromJSON) || !reflect.DeepEqual(r, fromGob) || !bytes.Contains(text, []byte(`"Status":"`+r.Status.String())) {
			t.Errorf("%v did not survive (%v): %s", r, err, text)
		}
	}
	if err := json.Unmarshal([]byte(`{"Status":"Won"}`), new(queens.Result)); err == nil {
		t.Error("an unknown status was read")
	}
}

type tuned struct {
	Noise  *float64
	Inner  queens.Solver
	Hook   func()
	Next   *tuned
	hidden *int
}

func (tuned) Run(*queens.Search) error { return nil }

type unlabelled struct{ queens.Tabu }

func (unlabelled) String() string { panic("no name") }

func TestAStringMethodThatPanicsSpoilsOnlyTheLabel(t *testing.T) {
	if r := queens.Solve(8, unlabelled{}); r.Status != queens.Solved || !strings.Contains(r.Solver, "no name") {
		t.Error(r)
	}
}

func TestLabelsAreDistinctAndHoldNoAddress(t *testing.T) {
	loop := &tuned{Noise: new(0.5), Inner: queens.Tabu{}, Hook: func() {}, hidden: new(1)}
	if got, want := queens.Label(loop), "tuned (Noise 0.5, Inner tabu search, Hook func, Next nil)"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	loop.Next = loop
	seen := map[string]bool{}
	for _, solver := range append(everySolver, loop, queens.Restart{Solver: loop}, queens.Anneal{Schedule: queens.ScheduleFunc(nil)}) {
		label := queens.Label(solver)
		if seen[label] || strings.Contains(label, "0x") || strings.Contains(label, "%!") {
			t.Errorf("the label %q repeats, or is garbled", label)
		}
		seen[label] = true
	}
}
