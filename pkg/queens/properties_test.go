package queens_test

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/nqlab/nqlab/pkg/queens"
	"github.com/nqlab/nqlab/pkg/queens/queenstest"
)

func TestBuiltInSolversPassQueenstest(t *testing.T) {
	for _, solver := range append(everySolver, queens.Repair{}) {
		if err := queenstest.CheckSolver(solver); err != nil {
			t.Errorf("%v: %v", solver, err)
		}
	}
}

// TestResultsAgreeWithTheirReplay rebuilds every board of a run, and recounts all that the result claims.
func TestResultsAgreeWithTheirReplay(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := drawProblem(t, 14)
		for _, solver := range everySolver {
			r := p.solve(solver, queens.Record())
			if r.Err() != nil || r.Evals > p.budget || (r.Status == queens.OutOfBudget && r.Evals != p.budget) {
				t.Fatalf("with a budget of %d: %v", p.budget, r)
			}
			if (r.Status == queens.Solved) != r.Board.Solved() || (r.Status == queens.Solved) != (r.Reason == "") {
				t.Fatalf("the status, the board and the reason disagree: %v", r)
			}
			checkReplay(t, p, r)
		}
	})
}

func checkReplay(t *rapid.T, p problem, r queens.Result) {
	board, best := slices.Repeat(queens.Board{-1}, p.n), -1
	var last queens.Point
	for _, step := range r.Steps {
		for _, change := range step.Changes {
			board[change.Row] = change.Col
		}
		for _, q := range p.fixed {
			if board[q.Row] != q.Col {
				t.Fatalf("%s moved the fixed queen %v: [%v]", r.Solver, q, board)
			}
		}
		cost := len(slices.DeleteFunc(slices.Clone(board), func(col int) bool { return col >= 0 }))
		if cost == 0 {
			if cost = recount(board, p.metric); best < 0 || cost < best {
				best = cost
			}
		}
		if step.Cost != cost || step.Move < last.Move || step.Evals < last.Evals {
			t.Fatalf("%s: step %+v after %+v, on [%v] of cost %d", r.Solver, step.Point, last, board, cost)
		}
		last = step.Point
	}
	if strings.Contains(r.Solver, "improved by") && best >= 0 { // a child's own climb is not replayed
		best = min(best, r.Lows[len(r.Lows)-1].Cost)
	}
	if r.Cost != best || (best >= 0) != (r.Board != nil) || (r.Board != nil && recount(r.Board, p.metric) != best) {
		t.Fatalf("the best board seen costs %d, but: %v", best, r)
	}
	if last.Move != r.Moves || last.Try != r.Restarts || (len(r.Steps) > 0 && r.Trace[len(r.Trace)-1] != last) {
		t.Fatalf("the last step is %+v, but: %v", last, r)
	}
}

func TestPlainChangesNothingButTheTime(t *testing.T) {
	shortcuts := []queens.Solver{
		queens.HillClimb{}, queens.Restart{Solver: queens.HillClimb{}, Tries: 2},
		queens.HillClimb{Rule: queens.FirstImprovement}, queens.HillClimb{Rule: queens.FirstImprovement, Sideways: 2},
	}
	quick := []queens.Solver{queens.Backtrack{Prune: queens.ForwardCheck}, queens.Backtrack{Prune: queens.FewestFirst}, queens.Genetic{Population: 20, Generations: 2}}
	rapid.Check(t, func(t *rapid.T) {
		p := drawProblem(t, rapid.SampledFrom([]int{10, 34, 70, 135}).Draw(t, "largest"))
		solver, budget := rapid.SampledFrom(shortcuts).Draw(t, "solver"), queens.Budget(1e6)
		if rapid.IntRange(0, 3).Draw(t, "quick") == 0 {
			solver, budget = rapid.SampledFrom(quick).Draw(t, "solver"), queens.Budget(50_000)
		}
		if fast, plain := p.solve(solver, budget), p.solve(solver, budget, queens.Plain()); !equalResults(fast, plain) {
			t.Fatal(cmp.Diff(plain, fast))
		}
	})
}

// TestPlainChangesNoDrawAndNoCharge holds the solvers that draw among the lowest moves, or slide, to their plain versions.
// Cut-offs fall inside scans, and the next try shows what was drawn before them.
func TestPlainChangesNoDrawAndNoCharge(t *testing.T) {
	solvers := []queens.Solver{
		queens.Tabu{}, queens.Tabu{Tenure: new(0)}, queens.Tabu{Tenure: new(1000)},
		queens.HillClimb{RandomTies: true}, queens.HillClimb{Sideways: 20}, queens.HillClimb{Neighborhood: queens.Slide},
		queens.HillClimb{Neighborhood: queens.Slide, RandomTies: true}, queens.HillClimb{Neighborhood: queens.Slide, Sideways: 20},
	}
	rapid.Check(t, func(t *rapid.T) {
		p := drawProblem(t, 1)
		for largest := rapid.SampledFrom([]int{10, 10, 34, 34, 70, 135}).Draw(t, "largest"); p.n <= largest/2; {
			p = drawProblem(t, largest)
		}
		solver, scans := rapid.SampledFrom(solvers).Draw(t, "solver"), int64(70)
		if rapid.IntRange(0, 5).Draw(t, "closed") == 0 {
			closeSquares(t, &p)
			scans = 3
		}
		if rapid.Bool().Draw(t, "crowded") && len(p.fixed) == 0 { // all on one diagonal, where Attacks gains most
			diagonal := make(queens.Board, p.n)
			for row := range diagonal {
				diagonal[row] = row
			}
			p.opts = append(p.opts, queens.From(diagonal))
		}
		moves := int64(p.n * p.n)
		if rapid.Bool().Draw(t, "restart") {
			solver = queens.Restart{Solver: solver, Cutoff: rapid.Int64Range(moves, 9*moves).Draw(t, "cutoff")}
		}
		run := func(opts ...queens.Option) (r queens.Result, work int64, nextDraw uint64) {
			r = p.solve(queens.SolverFunc(func(s *queens.Search) error {
				rng := s.Rand()
				defer func() {
					work, _ = queens.WorkOf(s)
					nextDraw = rng.Uint64()
				}()
				return solver.Run(s)
			}), append(opts, queens.Budget(scans*moves), queens.Record())...)
			return r, work, nextDraw
		}
		fast, fastWork, fastDraw := run()
		plain, plainWork, plainDraw := run(queens.Plain())
		if fast.Err() != nil || !equalResults(fast, plain) || fastWork != plainWork || fastDraw != plainDraw {
			t.Fatalf("%v: work %d for %d, next draw %d for %d\n%s", fast, fastWork, plainWork, fastDraw, plainDraw, cmp.Diff(plain, fast))
		}
	})
}

func equalResults(a, b queens.Result) bool { return reflect.DeepEqual(untimed(a), untimed(b)) }

// TestBulkCallsEqualTheirLoops mixes random moves of both kinds with the bulk calls, which must keep up with them.
func TestBulkCallsEqualTheirLoops(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := drawProblem(t, rapid.SampledFrom([]int{8, 20, 70}).Draw(t, "largest"))
		h := rapid.SampledFrom([]queens.Neighborhood{queens.Swap, queens.Slide}).Draw(t, "neighborhood")
		wander := func(best, first func(*queens.Search) (queens.Move, bool)) queens.Solver {
			return queens.Named("wander", queens.SolverFunc(func(s *queens.Search) error {
				s.Start(h)
				for rows := s.Rows(); ; {
					for _, find := range []func(*queens.Search) (queens.Move, bool){best, first} {
						if m, found := find(s); found {
							s.Make(m)
						}
					}
					m := s.RandomMove()
					s.Try(m)
					s.Make(m)
					s.Slide(rows[s.Rand().IntN(len(rows))], s.Rand().IntN(s.N()))
				}
			}))
		}
		loop := func(first bool) func(*queens.Search) (queens.Move, bool) {
			return func(s *queens.Search) (best queens.Move, found bool) {
				lowest := 0
				for m := range s.Moves() {
					if delta := s.Try(m); delta < lowest {
						if best, lowest = m, delta; first {
							break
						}
					}
				}
				return best, lowest < 0
			}
		}
		budget := queens.Budget(20_000)
		want := p.solve(wander(loop(false), loop(true)), budget)
		if got := p.solve(wander((*queens.Search).BestMove, (*queens.Search).FirstBetter), budget); got.Err() != nil || !equalResults(got, want) {
			t.Fatal(got, cmp.Diff(want, got))
		}
	})
}

func TestWeighingEqualsARecount(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := drawProblem(t, 12)
		var evals, moves int64
		r := p.solve(queens.SolverFunc(func(s *queens.Search) error {
			evals++
			s.Start(queens.Slide)
			for rows, rng := s.Rows(), s.Rand(); moves < 50; {
				i, j, col, after := rows[rng.IntN(len(rows))], rows[rng.IntN(len(rows))], rng.IntN(p.n), s.Board()
				weigh, move := func() int { return s.TrySlide(i, col) }, func() { s.Slide(i, col) }
				if rng.IntN(2) == 0 {
					after[i] = col
				} else {
					after[i], after[j] = after[j], after[i]
					weigh, move = func() int { return s.TrySwap(i, j) }, func() { s.Swap(i, j) }
				}
				evals++ // for the weighing or, without one, for the move
				if rng.IntN(2) == 0 && s.Cost()+weigh() != recount(after, p.metric) {
					return fmt.Errorf("from [%v] to [%v] is weighed wrongly", s.Board(), after)
				}
				moves++
				move()
			}
			return nil
		}), queens.Budget(1000))
		if r.Err() != nil || r.Evals != evals || r.Moves != moves {
			t.Fatalf("counted %d evaluations and %d moves, but: %v", evals, moves, r)
		}
	})
}

func TestNeighborsOfAnIndividualEqualARecount(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := drawProblem(t, 9)
		h := rapid.SampledFrom([]queens.Neighborhood{queens.Swap, queens.Slide}).Draw(t, "neighborhood")
		r := p.solve(queens.SolverFunc(func(s *queens.Search) error {
			individual := s.Individual(h)
			s.Score(individual)
			var boards []queens.Board
			var costs []int
			for b, cost := range s.Neighbors(individual) {
				boards, costs = append(boards, slices.Clone(b)), append(costs, cost)
			}
			size := len(individual)
			if want := size * (size - 1) / map[queens.Neighborhood]int{queens.Swap: 2, queens.Slide: 1}[h]; len(boards) != want || !slices.Equal(s.Score(boards...), costs) {
				return fmt.Errorf("%d neighbours of [%v] with costs %v, want %d", len(boards), individual, costs, want)
			}
			return nil
		}), queens.Budget(1000))
		if r.Err() != nil {
			t.Fatal(r)
		}
	})
}

func TestOnlyACompleteSearchAnswersNoSolution(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := drawProblem(t, 8)
		completes := false
		for b := range queens.Solutions(p.n) {
			completes = completes || !slices.ContainsFunc(p.fixed, func(q queens.Square) bool { return b[q.Row] != q.Col })
		}
		for _, solver := range everySolver {
			_, complete := solver.(queens.Backtrack)
			if complete = complete || solver == (queens.LasVegas{}) || solver == (queens.ExactCover{}); complete {
				want := map[bool]queens.Status{true: queens.Solved, false: queens.NoSolution}[completes]
				if r := p.solve(solver, queens.Budget(1e6)); r.Status != want {
					t.Fatalf("want %v: %v", want, r)
				}
			} else if r := p.solve(solver, queens.Budget(100)); r.Status == queens.NoSolution {
				t.Fatal(r)
			}
		}
	})
}
