package queenstest

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/nqlab/nqlab/internal/search/driver"
	"github.com/nqlab/nqlab/internal/search/stray"
	"github.com/nqlab/nqlab/pkg/queens"
)

const budget = 5000

// CheckSolver checks that a solver runs without error on small boards, under both metrics; gives the same result for
// the same seed, with and without [queens.Plain]; stops at a budget and on cancellation; and leaves [queens.Fixed]
// queens alone, or refuses them by returning an error. It also checks that the solver does something, but not that it is good.
//
// It finds a solver that uses its Search from other goroutines, and a climb that weighs its moves on a copy of the
// board, where no budget counts them. For a solver of other problems, pass [On].
func CheckSolver(solver queens.Solver, opts ...Option) error {
	var err error
	if stray.Watch(context.Background(), func(ctx context.Context) { err = checkSolver(ctx, solver, opts) }) {
		return errors.New("the solver uses its Search from another goroutine, where the end of the run would crash the program: " +
			"call its methods only from the goroutine that calls Run, and let lab.Trials use the other cores")
	}
	return err
}

func checkSolver(ctx context.Context, solver queens.Solver, opts []Option) error {
	const seeds = 4
	return forEachCase(solver, seeds, opts, func(c config, n int, seed uint64) error {
		subject := queens.Measure([]queens.Metric{queens.Surplus, queens.Attacks}[seed%2])
		if c.problem != nil {
			subject = *c.problem
		}
		solve := func(more ...queens.Option) queens.Result {
			r := queens.SolveContext(ctx, n, solver, append([]queens.Option{queens.Seed(seed), subject, queens.Budget(budget)}, more...)...)
			r.Elapsed = 0
			return r
		}
		// A stray goroutine shows when a budget ends in it. That comes first, before its races spoil a longer run.
		for _, small := range []int64{1, 2, 10, 50} {
			solve(queens.Budget(small))
		}
		r := solve()
		if err := checkResult(r, budget); err != nil {
			return err
		}
		if r.Evals == 0 && n > 3 {
			return errors.New("the solver weighed nothing: begin with s.Start, s.Clear or s.Score. For a function that makes a board of its own, use queens.BoardFunc")
		}
		if !reflect.DeepEqual(r, solve()) {
			return errNotRepeatable
		}
		if !reflect.DeepEqual(r, solve(queens.Plain())) {
			return errors.New("the result changes with Plain, which must change only the time")
		}
		for _, small := range []int64{0, 1, r.Evals / 2} {
			if err := checkResult(solve(queens.Budget(small)), small); err != nil {
				return fmt.Errorf("with Budget(%d): %w", small, err)
			}
		}
		if c.problem != nil { // where all moves may well lower the cost, so that uncounted work does not show
			return checkCanceled(ctx, solver, n, subject)
		}
		if err := checkFixed(ctx, solver, n, seed); err != nil {
			return err
		}
		if n == slices.Max(c.sizes) && seed == seeds-1 {
			if err := checkCounted(ctx, solver, n); err != nil {
				return err
			}
		}
		return checkCanceled(ctx, solver, n, subject)
	})
}

// checkCounted looks at the first steps from random starts. A solver that weighs through Search pays for some moves
// that it does not make, or makes some that raise the cost. One that does neither has weighed them elsewhere.
func checkCounted(ctx context.Context, solver queens.Solver, n int) error {
	const enough, mostRuns = 200, 200
	var evals, falls, level int64
	for seed := uint64(0); seed < mostRuns && evals < enough; seed++ {
		r := queens.SolveContext(ctx, n, solver, queens.Seed(seed), queens.Budget(int64(n)))
		if r.Method != queens.ByMoves || r.EvalsUnknown || len(r.Trace) == 0 {
			return nil
		}
		evals += r.Evals - int64(1+r.Restarts)
		for i, p := range r.Trace[1:] {
			switch before := r.Trace[i]; {
			case p.Try != before.Try:
			case p.Cost < before.Cost:
				falls++
			case p.Cost == before.Cost:
				level++
			}
		}
	}
	if evals < enough || falls+level < evals-evals/50 || falls < evals/5 {
		return nil
	}
	return fmt.Errorf("%d of %d evaluations were moves that lowered or kept the cost, so the solver must weigh moves on a copy of the board. "+
		"That work is not counted, and escapes the Budget: weigh each move with s.Try", falls+level, evals)
}

func checkResult(r queens.Result, budget int64) error {
	cost := r.Board.Surplus
	if r.Metric == queens.Attacks {
		cost = r.Board.Attacks
	}
	switch {
	case r.Err() != nil:
		return r.Err()
	case r.Evals > budget:
		return fmt.Errorf("%d evaluations passed the budget of %d", r.Evals, budget)
	case r.Problem != "": // which the run has recounted
	case (r.Status == queens.Solved) != r.Board.Solved():
		return fmt.Errorf("the status is %v, but the board is [%v]", r.Status, r.Board)
	case r.Board != nil && r.Cost != cost():
		return fmt.Errorf("the cost is given as %d, but the board [%v] has %d", r.Cost, r.Board, cost())
	}
	return nil
}

func checkFixed(ctx context.Context, solver queens.Solver, n int, seed uint64) error {
	rng := seeded(n, seed)
	row, col := rng.IntN(n), rng.IntN(n)
	var refusal error
	watched := queens.SolverFunc(func(s *queens.Search) error {
		refusal = solver.Run(s)
		return refusal
	})
	fixed := queens.Fixed(row, col)
	r := queens.SolveContext(ctx, n, queens.Named(queens.Label(solver), watched), queens.Seed(seed), queens.Budget(budget), fixed)
	if refusal != nil || strings.Contains(r.Reason, driver.ReverseWithFixed) {
		return nil
	}
	if err := checkResult(r, budget); err != nil {
		return fmt.Errorf("with %v: %w", fixed, err)
	}
	if r.Board != nil && r.Board[row] != col {
		return fmt.Errorf("with %v: that queen is not on the board [%v]", fixed, r.Board)
	}
	if r.Status == queens.NoSolution && n <= 8 {
		solutions := slices.Collect(queens.Solutions(n))
		if i := slices.IndexFunc(solutions, func(b queens.Board) bool { return b[row] == col }); i >= 0 {
			return fmt.Errorf("with %v: the solver says that there is no solution, but [%v] is one", fixed, solutions[i])
		}
	}
	return nil
}

func checkCanceled(ctx context.Context, solver queens.Solver, n int, subject queens.Option) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	cancelsFirst := queens.SolverFunc(func(s *queens.Search) error {
		cancel()
		return solver.Run(s)
	})
	// A short run may finish before it next looks at the context; a long one must not run on.
	const generous = 10_000_000
	if r := queens.SolveContext(ctx, n, cancelsFirst, subject, queens.Budget(generous)); r.Status == queens.OutOfBudget || r.Status == queens.Invalid {
		return fmt.Errorf("after cancellation the run ended as %v: %s", r.Status, r.Reason)
	}
	return nil
}
