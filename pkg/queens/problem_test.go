package queens_test

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/nqlab/nqlab/pkg/problems"
	"github.com/nqlab/nqlab/pkg/queens"
	"github.com/nqlab/nqlab/pkg/queens/queenstest"
)

func misplaced(x []int) (cost int) {
	for place, value := range x {
		cost += max(place-value, value-place)
	}
	return cost
}

func ExampleOn() {
	fmt.Println(queens.Solve(8, queens.HillClimb{}, queens.On(queens.CostFunc(misplaced))))
	// Output:
	// steepest climb on misplaced, n=8, seed 1: Solved after 8 moves, 225 evaluations
	// Best: 0 1 2 3 4 5 6 7
}

// digits wants every place to be 0. It has no shortcut.
type digits struct{ Base, Enough int }

func (d digits) Values() int { return d.Base }
func (d digits) Goal() int   { return d.Enough }
func (digits) Cost(x []int) (sum int) {
	for _, digit := range x {
		sum += digit
	}
	return sum
}

var (
	anyProblemSolvers = []queens.Solver{
		queens.HillClimb{}, queens.HillClimb{Rule: queens.FirstImprovement}, queens.HillClimb{Rule: queens.FirstChoice, Sideways: 3},
		queens.HillClimb{Rule: queens.Stochastic}, queens.HillClimb{Sideways: 3}, queens.Restart{Solver: queens.Anneal{}, Cutoff: 90},
		queens.Anneal{}, queens.Tabu{}, queens.Beam{Width: 3}, queens.Genetic{Population: 8}, queens.MIMIC{Population: 15},
		queens.Genetic{Population: 8, Selection: queens.Roulette{}},
		queens.Iterated{Solver: queens.HillClimb{Rule: queens.FirstImprovement}}, chain(queens.Genetic{Population: 4, Generations: 2}, queens.HillClimb{}),
		queens.Genetic{Population: 4, Mutation: queens.PlaceMutation{}, Improve: queens.HillClimb{}},
	}
	reversingSolvers = []queens.Solver{
		queens.HillClimb{Neighborhood: queens.Reverse}, queens.HillClimb{Neighborhood: queens.Reverse, Rule: queens.FirstChoice},
		queens.Anneal{Neighborhood: queens.Reverse}, queens.Beam{Width: 3, Neighborhood: queens.Reverse},
		queens.HillClimb{Neighborhood: queens.Insert}, queens.HillClimb{Neighborhood: queens.Insert, Rule: queens.FirstImprovement, Sideways: 2},
		queens.Tabu{Neighborhood: queens.Insert}, queens.Beam{Width: 2, Neighborhood: queens.Insert},
		queens.Iterated{Solver: chain(queens.HillClimb{Neighborhood: queens.Reverse}, queens.HillClimb{Neighborhood: queens.Insert})},
	}
)

func solversFor(p queens.Problem) []queens.Solver {
	if _, vector := p.(interface{ Values() int }); vector {
		return append(slices.Clone(anyProblemSolvers), queens.Genetic{Population: 8, Crossover: queens.Uniform{}, Mutation: queens.SlideMutation{}})
	}
	return slices.Concat(anyProblemSolvers, reversingSolvers, []queens.Solver{queens.SpeedAnneal{Speed: 10}})
}

func someProblems(n int, seed uint64) []queens.Problem {
	return []queens.Problem{
		problems.RandomTSP(n, seed), queens.CostFunc(misplaced), problems.RandomColoring(n, 3, n-1, seed), digits{Base: 11, Enough: n},
		problems.RandomFlowShop(n, 3, 1+seed%1000),
	}
}

func TestResultsOnProblemsAgreeWithTheirReplay(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		n, seed, budget := rapid.IntRange(1, 9).Draw(t, "n"), rapid.Uint64().Draw(t, "seed"), rapid.Int64Range(0, 300).Draw(t, "budget")
		p := rapid.SampledFrom(someProblems(n, seed)).Draw(t, "problem")
		for _, solver := range solversFor(p) {
			opts := []queens.Option{queens.On(p), queens.Seed(seed), queens.Budget(budget), queens.Record()}
			r, plain := queens.Solve(n, solver, opts...), queens.Solve(n, solver, append(opts, queens.Plain())...)
			if !equalResults(r, plain) {
				t.Fatal(cmp.Diff(plain, r))
			}
			x, best := make([]int, n), -1
			for _, step := range r.Steps {
				for _, change := range step.Changes {
					x[change.Row] = change.Col
				}
				if r.Values == 0 && len(slices.Compact(slices.Sorted(slices.Values(x)))) != n || step.Cost != p.Cost(x) {
					t.Fatalf("%s is at %v, with cost %d", r.Solver, x, step.Cost)
				}
				if best < 0 || step.Cost < best {
					best = step.Cost
				}
			}
			if best >= 0 { // a neighbour that was only weighed may be better
				best = min(best, r.Lows[len(r.Lows)-1].Cost)
			}
			text := strings.ToLower(r.String())
			if r.Err() != nil || r.Evals > budget || r.Cost != best || best >= 0 && p.Cost(r.Board) != best ||
				(r.Status == queens.Solved) != (best >= 0 && best <= r.Goal) || strings.Contains(text, "queen") || strings.Contains(text, "board") {
				t.Fatalf("the best cost seen is %d, but: %v", best, r)
			}
		}
	})
}

func TestSeededResultsOnProblemsNeverChange(t *testing.T) {
	var got strings.Builder
	pin := func(solver queens.Solver, opts ...queens.Option) {
		r := queens.Solve(14, solver, append(opts, queens.Budget(3000))...)
		fmt.Fprintf(&got, "%s %v: %s, cost %d, [%v]\n", r.Solver, opts, effort(r), r.Cost, r.Board)
	}
	for _, p := range []queens.Problem{problems.RandomTSP(14, 1), problems.RandomColoring(14, 3, 40, 1), problems.RandomKnapsack(14, 1)} {
		for _, solver := range solversFor(p) {
			pin(solver, queens.On(p))
		}
	}
	for _, solver := range reversingSolvers {
		pin(solver)
	}
	wantPinned(t, "testdata/pinned-problems.txt", got.String())
}

func TestDefaultsSuitTheProblem(t *testing.T) {
	circle := make([]problems.City, 20)
	for i := range circle {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / 20)
		circle[i] = problems.City{X: 1e6 * cos, Y: 1e6 * sin}
	}
	tour := problems.NewTSP(circle)
	tour.Target = 20 * (tour.Distance(0, 1) + 1)
	for _, c := range []struct {
		n       int
		p       queens.Problem
		solvers []queens.Solver
	}{
		{20, tour, []queens.Solver{queens.Anneal{}, queens.Tabu{}, queens.Genetic{}, queens.Genetic{Selection: queens.Roulette{}, Elite: new(50)}}},
		{30, problems.FourPeaks{}, []queens.Solver{queens.Genetic{}, queens.MIMIC{}}},
		{20, problems.FlipFlop{}, []queens.Solver{queens.Anneal{}, queens.Tabu{}, queens.MIMIC{}}},
		{4, digits{Base: 40}, []queens.Solver{queens.HillClimb{}, queens.Beam{}, queens.Genetic{}, queens.MIMIC{}}},
	} {
		for _, solver := range c.solvers {
			if r := queens.Solve(c.n, solver, queens.On(c.p)); r.Status != queens.Solved {
				t.Error(r)
			}
		}
	}
	if r := queens.Solve(12, queens.MIMIC{}); r.Status != queens.Solved {
		t.Error(r)
	}
	if r := queens.Solve(5, queens.Tabu{}, queens.On(problems.RandomTSP(5, 1))); r.Evals != 200_000 || !strings.Contains(r.Reason, "Give it a Budget") {
		t.Error(r)
	}
}

func TestTheDefaultCoolingIgnoresTheUnitOfCost(t *testing.T) {
	anneal := func(unit int) queens.Result {
		return queens.Solve(30, queens.Anneal{}, queens.Budget(2000), queens.On(queens.CostFunc(func(x []int) int { return unit * (1 + misplaced(x)) })))
	}
	if small, large := anneal(1), anneal(1<<10); small.Moves != large.Moves || !slices.Equal(small.Board, large.Board) {
		t.Errorf("%v\n%v", small, large)
	}
}

func TestEachEvaluationOfAProblemIsOneCallOfItsCost(t *testing.T) {
	for _, solver := range []queens.Solver{queens.HillClimb{RandomTies: true}, queens.Anneal{}, queens.Genetic{}, queens.MIMIC{}} {
		var calls int64
		r := queens.Solve(9, solver, queens.Budget(1000), queens.On(queens.CostFunc(func(x []int) int { calls++; return 1 + misplaced(x) })))
		// A move that was not the last one weighed is weighed again when it is made.
		if calls < r.Evals || calls > r.Evals+r.Moves {
			t.Errorf("%d calls: %v", calls, r)
		}
	}
}

func TestRouletteKeepsItsOddsOnAProblem(t *testing.T) {
	// Without crossover or mutation, the second generation's mean cost is that of the parents drawn.
	var first []float64
	p := queens.CostFunc(func(x []int) int { first = append(first, float64(1e6*(1+x[0]))); return 1e6 * (1 + x[0]) })
	r := queens.Solve(4, queens.Genetic{Population: 20_000, Generations: 1, Selection: queens.Roulette{}, CrossoverRate: new(0.0), MutationRate: new(0.0)}, queens.On(p))
	fitness := 0.0
	for _, cost := range first[:20_000] {
		fitness += 1 / (1 + cost)
	}
	if got, want := r.Trace[1].Mean, 20_000/fitness; math.Abs(got/want-1) > 0.02 {
		t.Errorf("the parents' mean cost is %v, want %v", got, want)
	}
}

func TestReverseWorksOnQueens(t *testing.T) {
	for _, solver := range reversingSolvers {
		if err := queenstest.CheckSolver(solver); err != nil {
			t.Errorf("%v: %v", solver, err)
		}
		wantInvalid(t, queens.Solve(8, solver, queens.Fixed(0, 0)), "Reverse cannot honour Fixed")
	}
}

type (
	wrongSignature  struct{ queens.CostFunc }
	pointerReceiver struct{ queens.CostFunc }
	wrongDelta      struct {
		queens.CostFunc
		delta int
	}
)

func (wrongSignature) Values() int64               { return 2 }
func (*pointerReceiver) Goal() int                 { return 2 }
func (w wrongDelta) SwapDelta([]int, int, int) int { return w.delta }

func TestWhatCannotApplyToAProblemSaysWhy(t *testing.T) {
	order, bits := queens.On(problems.RandomTSP(8, 1)), queens.On(problems.OneMax{})
	cost := func(f queens.CostFunc) queens.Option { return queens.On(f) }
	large := func(x []int) int { return 1000 + misplaced(x) }
	for _, solver := range []queens.Solver{queens.Backtrack{}, queens.LasVegas{Prefix: 2}, queens.MinConflicts{}, queens.Repair{}, queens.Greedy{}} {
		wantInvalid(t, queens.Solve(8, solver, bits), "N-Queens only")
	}
	for _, c := range []struct {
		word   string
		solver queens.Solver
		opts   []queens.Option
	}{
		{"nil", queens.Anneal{}, []queens.Option{cost(nil)}},
		{"out of range", queens.Anneal{}, []queens.Option{bits, queens.Fixed(0, 2)}},
		{"two values", queens.Anneal{}, []queens.Option{bits, queens.Fixed(0, 0), queens.Fixed(0, 1)}},
		{"repeat a value", queens.Anneal{}, []queens.Option{order, queens.Fixed(0, 0), queens.Fixed(1, 0)}},
		{"against Fixed(0, 1)", queens.Anneal{}, []queens.Option{bits, queens.Fixed(0, 1), queens.From(make([]int, 8))}},
		{"which is Fixed", mine(func(s *queens.Search) { s.Start(queens.Swap); s.TrySwap(0, 1) }), []queens.Option{order, queens.Fixed(1, 1)}},
		{"Measure", queens.Anneal{}, []queens.Option{queens.Measure(queens.Surplus), order}},
		{"repeats a value", queens.Anneal{}, []queens.Option{order, queens.From(make([]int, 8))}},
		{"values go from 0 to 1", queens.Anneal{}, []queens.Option{bits, queens.From(slices.Repeat([]int{2}, 8))}},
		{"length 1", queens.Anneal{}, []queens.Option{bits, queens.From([]int{0})}},
		{"its Len is 9", queens.Anneal{}, []queens.Option{queens.On(problems.RandomTSP(9, 1))}},
		{"its Values is 1", queens.Anneal{}, []queens.Option{queens.On(digits{Base: 1})}},
		{"its Goal is -1", queens.Anneal{}, []queens.Option{queens.On(digits{Base: 2, Enough: -1})}},
		{"must be Values() int", queens.Anneal{}, []queens.Option{queens.On(wrongSignature{misplaced})}},
		{"must be given a pointer", queens.Anneal{}, []queens.Option{queens.On(pointerReceiver{misplaced})}},
		{"is -3", queens.Anneal{}, []queens.Option{cost(func([]int) int { return -3 })}},
		{"from 0 to 10¹⁵", queens.Genetic{}, []queens.Option{cost(func([]int) int { return math.MinInt })}},
		{"with length 8 (in queens_test.TestWhatCannot", queens.Tabu{}, []queens.Option{cost(func(x []int) int { return x[8] })}},
		{"must only read", queens.Tabu{}, []queens.Option{cost(func(x []int) int { slices.Sort(x); return 1 })}},
		{"CheckProblem", queens.Anneal{}, []queens.Option{queens.On(wrongDelta{large, -1}), queens.Budget(300)}},
		{"CheckProblem", queens.Anneal{}, []queens.Option{queens.On(wrongDelta{large, -5000})}},
		{"a Slide would break", queens.Anneal{Neighborhood: queens.Slide}, []queens.Option{order}},
		{"only rearrange", queens.Beam{Neighborhood: queens.Reverse}, []queens.Option{bits}},
		{"only rearrange", queens.SpeedAnneal{}, []queens.Option{bits}},
		{"RepeatColumns is set", queens.MIMIC{RepeatColumns: true}, []queens.Option{order}},
		{"use OnePoint or Uniform", queens.Genetic{Crossover: queens.PMX{}}, []queens.Option{bits}},
		{"does not keep permutations", queens.Genetic{Crossover: queens.Uniform{}}, []queens.Option{order}},
		{"an individual has the value", queens.Genetic{Mutation: offBoard{9}}, []queens.Option{order}},
		{"the value 2", mine(func(s *queens.Search) { s.Start(queens.Slide); s.Slide(0, 2) }), []queens.Option{bits}},
		{"place 8", mine(func(s *queens.Search) { s.Start(queens.Swap); s.TrySwap(0, 8) }), []queens.Option{order}},
		{"Conflicts", mine(func(s *queens.Search) { s.Start(queens.Swap); s.Conflicts(0) }), []queens.Option{order}},
	} {
		wantInvalid(t, queens.Solve(8, c.solver, c.opts...), c.word)
	}
}

func TestAProblemTakesFromAFunctionAndCancellation(t *testing.T) {
	start := queens.Board{9, 0, 9}
	for _, solver := range []queens.Solver{queens.Anneal{}, queens.Genetic{}} {
		if r := queens.Solve(3, solver, queens.On(digits{Base: 10}), queens.From(start), queens.Budget(1)); !reflect.DeepEqual(r.Board, start) {
			t.Error(r)
		}
	}
	zeros := queens.IntsFunc(func(n int, _ *rand.Rand) []int { return make([]int, n) })
	if r := queens.Solve(3, zeros, queens.On(digits{Base: 10})); r.Status != queens.Solved {
		t.Error(r)
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	cancels := queens.CostFunc(func([]int) int { cancel(); return 1 })
	if r := queens.SolveContext(ctx, 4, queens.Anneal{}, queens.On(cancels)); r.Status != queens.Canceled || r.Evals > 1000 {
		t.Error(r)
	}
}
