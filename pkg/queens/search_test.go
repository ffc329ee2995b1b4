package queens_test

import (
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/nqlab/nqlab/pkg/queens"
)

// What Search promises to a solver written outside the package, and against one.

func mine(run func(s *queens.Search)) queens.Solver {
	return queens.Named("mine", queens.SolverFunc(func(s *queens.Search) error {
		run(s)
		return nil
	}))
}

func TestMisuseNamesTheSolverTheSeedAndTheCause(t *testing.T) {
	for word, run := range map[string]func(*queens.Search){
		"TrySwap needs a call of Start": func(s *queens.Search) { s.TrySwap(1, 2) },
		"Safe needs a call of Clear":    func(s *queens.Search) { s.Start(queens.Swap); s.Safe(1, 2) },
		"Swap needs a call of Start":    func(s *queens.Search) { s.Start(queens.Swap); s.Clear(); s.Swap(1, 2) },
		"row 12":                        func(s *queens.Search) { s.Start(queens.Swap); s.Swap(1, 12) },
		"column -1":                     func(s *queens.Search) { s.Start(queens.Slide); s.Slide(1, -1) },
		"whose queen is Fixed":          func(s *queens.Search) { s.Start(queens.Swap); s.TrySwap(1, 0) },
		"Lift was given row 0":          func(s *queens.Search) { s.Clear(); s.Lift(0) },
		"has no queen":                  func(s *queens.Search) { s.Clear(); s.Lift(1) },
		"attacked square (1, 1)":        func(s *queens.Search) { s.Clear(); s.Place(1, 1) },
		"Lift it first":                 func(s *queens.Search) { s.Clear(); s.Place(1, 5); s.Place(1, 7) },
		"must have 11":                  func(s *queens.Search) { s.Score(queens.Board{0}) },
		"repeats a column":              func(s *queens.Search) { s.Score(make(queens.Board, 11)) },
		"has column 64":                 func(s *queens.Search) { s.Score(slices.Repeat(queens.Board{64}, 11)) },
		"no individuals":                func(s *queens.Search) { s.Score() },
		"NaN":                           func(s *queens.Search) { s.Note("heat", math.NaN()) },
		"index out of range":            func(s *queens.Search) { _ = s.Rows()[99] },
	} {
		wantInvalid(t, queens.Solve(12, mine(run), queens.Seed(77), queens.Fixed(0, 0)), "mine", "seed 77", word)
	}
	failing := queens.SolverFunc(func(*queens.Search) error { return errors.New("no luck") })
	wantInvalid(t, queens.Solve(8, failing), "no luck")
	wantInvalid(t, queens.Solve(8, queens.Restart{Solver: mine(func(*queens.Search) { panic([]int{1}) }), Cutoff: 5}), "mine", "panicked", "[1]")
}

type offBoard struct{ by int }

func (o offBoard) Mutate(b queens.Board, _ *rand.Rand) { b[0] += o.by }

func TestBadChildrenAreReportedNotScored(t *testing.T) {
	for _, by := range []int{1, 64, -64, 1 << 40} {
		wantInvalid(t, queens.Solve(20, queens.Genetic{Mutation: offBoard{by}}), "offBoard", "individual")
	}
	negative := queens.ScheduleFunc(func(step int64, _ int) float64 { return 1.5 - float64(step) })
	wantInvalid(t, queens.Solve(20, queens.Anneal{Schedule: negative}), "temperature -0.5 at step 2")
}

func TestASolverCannotCheat(t *testing.T) {
	forge := mine(func(s *queens.Search) {
		s.Start(queens.Swap)
		copy(s.Board(), queens.Solve(20, queens.Tabu{}).Board)
		clear(s.Rows())
	})
	if r := queens.Solve(20, forge); r.Status != queens.Stuck || r.Board.Solved() {
		t.Errorf("writing to a copy: %v", r)
	}

	for name, step := range map[string]func(*queens.Search){
		"unweighed moves": func(s *queens.Search) { s.Swap(0, 1) },
		"starts":          func(s *queens.Search) { s.Start(queens.Swap) },
		"clearing":        func(s *queens.Search) { s.Clear() },
	} {
		stubborn := mine(func(s *queens.Search) {
			s.Start(queens.Swap)
			for range 1000 {
				func() {
					defer func() { _ = recover() }()
					step(s)
				}()
			}
		})
		if r := queens.Solve(20, stubborn, queens.Budget(10)); r.Status != queens.OutOfBudget || r.Evals != 10 || r.Moves+int64(r.Restarts) > 11 {
			t.Errorf("%s, recovering from the end: %v", name, r)
		}
	}

	other := mine(func(s *queens.Search) { s.Start(queens.Swap); s.TrySwap(0, 1); s.Swap(2, 3) })
	if r := queens.Solve(20, other); r.Evals != 3 {
		t.Errorf("weighing one move paid for another: %v", r)
	}
}

func TestAFalseProofIsRefused(t *testing.T) {
	lazy := queens.SolverFunc(func(s *queens.Search) error { s.Clear(); return s.Exhausted() })
	wantInvalid(t, queens.Solve(8, lazy), "but they do")
	local := queens.SolverFunc(func(s *queens.Search) error { s.Start(queens.Swap); return s.Exhausted() })
	if r := queens.Solve(20, local, queens.Fixed(0, 0)); r.Status != queens.Stuck {
		t.Error(r)
	}
}

func TestWeighingAllocatesNothing(t *testing.T) {
	allocations := -1.0
	queens.Solve(50, mine(func(s *queens.Search) {
		s.Start(queens.Swap)
		allocations = testing.AllocsPerRun(100, func() { s.TrySwap(3, 7); s.TrySlide(3, 7); s.Try(s.RandomMove()) })
	}))
	if allocations != 0 {
		t.Errorf("%v allocations", allocations)
	}
}

func TestShuffledAndRandomMovesAreTheNeighborhood(t *testing.T) {
	for _, h := range []queens.Neighborhood{queens.Swap, queens.Slide} {
		var listed, shuffled []queens.Move
		drawn := map[queens.Move]int{}
		const draws = 30_000
		queens.Solve(6, mine(func(s *queens.Search) {
			s.Start(h)
			for range s.ShuffledMoves() { // leaves the deck disturbed, and made for another board
				break
			}
			s.Make(s.RandomMove())
			listed, shuffled = slices.Collect(s.Moves()), slices.Collect(s.ShuffledMoves())
			for range draws {
				drawn[s.RandomMove()]++
			}
		}), queens.Fixed(2, 2))
		inOrder := slices.SortedFunc(slices.Values(shuffled), func(a, b queens.Move) int { return 10*(a.Row-b.Row) + a.To - b.To })
		if len(listed) != map[queens.Neighborhood]int{queens.Swap: 10, queens.Slide: 25}[h] || !slices.Equal(inOrder, listed) || slices.Equal(shuffled, listed) || len(drawn) != len(listed) {
			t.Fatalf("%v: listed %v, shuffled %v, drawn %v", h, listed, shuffled, drawn)
		}
		for _, m := range listed {
			wantShare(t, h.String(), drawn[m], draws, 1/float64(len(listed)))
		}
	}
}

func TestRulesChooseWithTheirProbabilities(t *testing.T) {
	start := queens.Board{0, 1, 2, 4, 3, 6, 5}
	gains, top := map[string]int{}, 0
	for j := range start {
		for i := range j {
			b := slices.Clone(start)
			b[i], b[j] = b[j], b[i]
			if gain := start.Surplus() - b.Surplus(); gain > 0 {
				gains[b.String()], top = gain, max(top, gain)
			}
		}
	}
	for solver, weight := range map[queens.HillClimb]func(gain int) int{
		{Rule: queens.Stochastic}:  func(gain int) int { return gain },
		{Rule: queens.FirstChoice}: func(int) int { return 1 },
		{RandomTies: true}:         func(gain int) int { return gain / top },
	} {
		const runs = 6000
		chosen, total := map[string]int{}, 0
		for seed := range uint64(runs) {
			b := slices.Clone(start)
			for _, change := range queens.Solve(7, solver, queens.From(start), queens.Seed(seed), queens.Record()).Steps[1].Changes {
				b[change.Row] = change.Col
			}
			chosen[b.String()]++
		}
		for _, gain := range gains {
			total += weight(gain)
		}
		for board, gain := range gains {
			wantShare(t, solver.String()+" to "+board, chosen[board], runs, float64(weight(gain))/float64(total))
		}
	}
}

func TestABeamOfOneIsASteepestClimb(t *testing.T) {
	for seed := range uint64(50) {
		beam, climb := queens.Solve(15, queens.Beam{Width: 1}, queens.Seed(seed)), queens.Solve(15, queens.HillClimb{}, queens.Seed(seed))
		if !slices.Equal(beam.Board, climb.Board) {
			t.Fatalf("%v\n%v", beam, climb)
		}
	}
}

func TestThinningKeepsTheEndsAndTheExtremes(t *testing.T) {
	for _, moves := range []int64{1, 2047, 2048, 2049, 2050, 2052, 4096, 4097, 100_003} {
		var costs []int
		r := queens.Solve(30, mine(func(s *queens.Search) {
			for s.Start(queens.Swap); ; s.Make(s.RandomMove()) {
				costs = append(costs, s.Cost())
				s.Note("cost", float64(s.Cost()))
			}
		}), queens.Budget(moves+1))
		kept, last := traceCosts(r), r.Trace[len(r.Trace)-1]
		if len(kept) > 2052 || len(kept) < min(len(costs), 1024) || r.Trace[0].Move != 0 || last.Move != moves ||
			slices.Min(kept) != slices.Min(costs) || slices.Max(kept) != slices.Max(costs) || len(r.Notes[0].Samples) != len(kept) {
			t.Errorf("%d moves: %d points, ending at %+v", moves, len(kept), last)
		}
		for i, p := range r.Trace {
			if p.Cost != costs[p.Move] || (i > 0 && p.Move <= r.Trace[i-1].Move) || r.Notes[0].Samples[i].Value != float64(p.Cost) {
				t.Fatalf("%d moves: point %d is %+v", moves, i, p)
			}
		}
	}
}
