package queenstest_test

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/nqlab/nqlab/pkg/problems"
	"github.com/nqlab/nqlab/pkg/queens"
	"github.com/nqlab/nqlab/pkg/queens/queenstest"
)

type (
	crossover func(child, a, b queens.Board, rng *rand.Rand)
	mutation  func(b queens.Board, rng *rand.Rand)
	selection func(costs []int, rng *rand.Rand) int
)

func (f crossover) Cross(child, a, b queens.Board, rng *rand.Rand) { f(child, a, b, rng) }
func (f mutation) Mutate(b queens.Board, rng *rand.Rand)           { f(b, rng) }
func (f selection) Select(costs []int, rng *rand.Rand) int         { return f(costs, rng) }

func ExampleCheckCrossover() {
	fmt.Println(queenstest.CheckCrossover(queens.PMX{}))
	fmt.Println(queenstest.CheckCrossover(queens.OnePoint{}))
	// Output:
	// <nil>
	// at n=8 with seed 0: the parents [3 2 4 7 6 1 0 5] and [2 1 5 0 4 7 3 6] gave the child [3 2 5 0 4 7 3 6]: rows 0 and 6 both have column 3, so it is no permutation
}

func climbOnACopy(s *queens.Search) error {
	s.Start(queens.Swap)
	for {
		best, lowest := queens.Move{}, s.Board().Attacks()
		for m := range s.Moves() {
			b := s.Board()
			if b[m.Row], b[m.To] = b[m.To], b[m.Row]; b.Attacks() < lowest {
				best, lowest = m, b.Attacks()
			}
		}
		if best == (queens.Move{}) {
			return nil
		}
		s.Make(best)
	}
}

func TestASolverThatSwapsAttackedQueensBlindlyPasses(t *testing.T) {
	err := queenstest.CheckSolver(queens.SolverFunc(func(s *queens.Search) error {
		for s.Start(queens.Swap); ; {
			m := s.RandomMove()
			for tries := 0; tries < 50 && s.Conflicts(m.Row)*s.Conflicts(m.To) == 0; tries++ {
				m = s.RandomMove()
			}
			s.Make(m)
		}
	}))
	if err != nil {
		t.Error(err)
	}
}

func TestEachFaultIsFoundAndNamed(t *testing.T) {
	shared := rand.New(rand.NewPCG(1, 1)) // stands for the global source
	solver := func(run queens.SolverFunc) error { return queenstest.CheckSolver(run) }
	cross := func(f crossover) error { return queenstest.CheckCrossover(f) }
	mutate := func(f mutation) error { return queenstest.CheckMutation(f) }
	pick := func(f selection) error { return queenstest.CheckSelection(f) }
	cool := func(f queens.ScheduleFunc) error { return queenstest.CheckSchedule(f) }
	for i, c := range []struct {
		word string
		err  error
	}{
		{"nil", queenstest.CheckSolver(nil)},
		{"Sizes", queenstest.CheckSolver(queens.Tabu{}, queenstest.Sizes(0))},
		{"weighed nothing", solver(func(*queens.Search) error { return nil })},
		{"panicked", solver(func(*queens.Search) error { panic("oops") })},
		{"different results", solver(func(s *queens.Search) error {
			for s.Start(queens.Swap); ; {
				s.Swap(shared.IntN(s.N()), shared.IntN(s.N()))
			}
		})},
		{"take rows from Rows", solver(func(s *queens.Search) error {
			for s.Start(queens.Swap); ; {
				s.Swap(s.Rand().IntN(s.N()), s.Rand().IntN(s.N()))
			}
		})},
		{"says that there is no solution", solver(func(s *queens.Search) error {
			if len(s.Rows()) == s.N() {
				return queens.Backtrack{}.Run(s)
			}
			s.Clear()
			return s.Exhausted()
		})},
		{"another goroutine", solver(func(s *queens.Search) error {
			for s.Start(queens.Swap); ; s.Make(s.RandomMove()) {
				var wg sync.WaitGroup
				wg.Go(func() { s.Try(s.RandomMove()) })
				wg.Wait()
			}
		})},
		{"another goroutine", solver(func(s *queens.Search) error {
			done := make(chan error)
			go func() { done <- queens.Anneal{}.Run(s) }()
			return <-done
		})},
		{"copy of the board", solver(climbOnACopy)},
		{"copy of the board", queenstest.CheckSolver(queens.SolverFunc(climbOnACopy), queenstest.Sizes(8))},
		{"were changed", cross(func(child, a, _ queens.Board, _ *rand.Rand) { slices.Reverse(a); copy(child, a) })},
		{"row 7 was not given", cross(func(child, a, _ queens.Board, _ *rand.Rand) { copy(child, a[1:]) })},
		{"no permutation", cross(queens.OnePoint{}.Cross)},
		{"different results", cross(func(child, a, b queens.Board, _ *rand.Rand) { queens.PMX{}.Cross(child, a, b, shared) })},
		{"at n=1 with seed 0: it panicked", mutate(func(b queens.Board, _ *rand.Rand) { b[0], b[1] = b[1], b[0] })},
		{"never changed", mutate(func(queens.Board, *rand.Rand) {})},
		{"no permutation", mutate(queens.SlideMutation{}.Mutate)},
		{"different results", mutate(func(b queens.Board, _ *rand.Rand) { queens.SwapMutation{}.Mutate(b, shared) })},
		{"no index", pick(func(costs []int, _ *rand.Rand) int { return len(costs) })},
		{"were changed", pick(func(costs []int, _ *rand.Rand) int { slices.Sort(costs); return 0 })},
		{"favours the unfit", pick(func(costs []int, _ *rand.Rand) int { return slices.Index(costs, slices.Max(costs)) })},
		{"divide by zero", pick(func(costs []int, _ *rand.Rand) int { return costs[0] / (2 * slices.Max(costs)) })},
		{"step 0 is +Inf", cool(func(step int64, _ int) float64 { return 1 / math.Log(float64(step+1)) })},
		{"different results", cool(func(int64, int) float64 { return shared.Float64() })},
	} {
		if c.err == nil || !strings.Contains(c.err.Error(), c.word) {
			t.Errorf("case %d: want an error with %q, got %v", i, c.word, c.err)
		}
	}
}

// onePlusOne is the (1+1) evolutionary algorithm on bits.
func onePlusOne(s *queens.Search) error {
	parent := s.Individual(queens.Natural)
	for cost := s.Score(parent)[0]; ; {
		child := slices.Clone(parent)
		flipBits{}.Mutate(child, s.Rand())
		if childCost := s.Score(child)[0]; childCost <= cost {
			parent, cost = child, childCost
		}
	}
}

type flipBits struct{ stray int }

func (f flipBits) Mutate(b queens.Board, rng *rand.Rand) {
	for i := range b {
		if rng.IntN(len(b)) == 0 {
			b[i] = 1 - b[i] + f.stray
		}
	}
}

func TestChecksOnAGivenProblem(t *testing.T) {
	bits := queenstest.On(20, queens.On(problems.OneMax{}))
	weights := queenstest.On(9, queens.Optimize(queens.Objective{Func: func(x []int) float64 { return -0.5 * float64(x[0]) }, Values: 2}))
	for _, on := range []queenstest.Option{bits, weights} {
		if err := errors.Join(queenstest.CheckSolver(queens.SolverFunc(onePlusOne), on), queenstest.CheckMutation(flipBits{}, on),
			queenstest.CheckMutation(queens.PlaceMutation{}, on), queenstest.CheckCrossover(queens.Uniform{}, on)); err != nil {
			t.Error(err)
		}
	}
	for word, err := range map[string]error{
		"a value from 0 to 1": queenstest.CheckMutation(flipBits{stray: 1}, bits),
		"N-Queens only":       queenstest.CheckSolver(queens.MinConflicts{}, bits),
		"On was given Seed":   queenstest.CheckSolver(queens.Anneal{}, queenstest.On(8, queens.Seed(1))),
	} {
		if err == nil || !strings.Contains(err.Error(), word) {
			t.Errorf("want %q, got %v", word, err)
		}
	}
}
