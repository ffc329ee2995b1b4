package queenstest

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/nqlab/nqlab/pkg/queens"
)

const budget = 5000

// CheckSolver checks that a solver runs without error on small boards, under both metrics; gives the same result for
// the same seed, with and without [queens.Plain]; stops at a budget and on cancellation; and leaves [queens.Fixed]
// queens alone, or refuses them by returning an error. It also checks that the solver does something, but not that it is good.
func CheckSolver(solver queens.Solver, opts ...Option) error {
	return forEachCase(solver, 4, opts, func(_ config, n int, seed uint64) error {
		metric := []queens.Metric{queens.Surplus, queens.Attacks}[seed%2]
		solve := func(more ...queens.Option) queens.Result {
			r := queens.Solve(n, solver, append([]queens.Option{queens.Seed(seed), queens.Measure(metric), queens.Budget(budget)}, more...)...)
			r.Elapsed = 0
			return r
		}
		r := solve()
		if err := checkResult(r, budget); err != nil {
			return err
		}
		if r.Evals == 0 && n > 3 {
			return errors.New("the solver weighed nothing: begin with s.Start, s.Clear or s.Score")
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
		if err := checkFixed(solver, n, seed); err != nil {
			return err
		}
		return checkCanceled(solver, n)
	})
}

func checkResult(r queens.Result, budget int64) error {
	cost := r.Board.Surplus()
	if r.Metric == queens.Attacks {
		cost = r.Board.Attacks()
	}
	switch {
	case r.Err() != nil:
		return r.Err()
	case r.Evals > budget:
		return fmt.Errorf("%d evaluations passed the budget of %d", r.Evals, budget)
	case (r.Status == queens.Solved) != r.Board.Solved():
		return fmt.Errorf("the status is %v, but the board is [%v]", r.Status, r.Board)
	case r.Board != nil && r.Cost != cost:
		return fmt.Errorf("the cost is given as %d, but the board [%v] has %d", r.Cost, r.Board, cost)
	}
	return nil
}

func checkFixed(solver queens.Solver, n int, seed uint64) error {
	rng := seeded(n, seed)
	row, col := rng.IntN(n), rng.IntN(n)
	var refusal error
	watched := queens.SolverFunc(func(s *queens.Search) error {
		refusal = solver.Run(s)
		return refusal
	})
	fixed := queens.Fixed(row, col)
	r := queens.Solve(n, queens.Named(queens.Label(solver), watched), queens.Seed(seed), queens.Budget(budget), fixed)
	if refusal != nil {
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

func checkCanceled(solver queens.Solver, n int) error {
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	cancelsFirst := queens.SolverFunc(func(s *queens.Search) error {
		cancel()
		return solver.Run(s)
	})
	// A short run may finish before it next looks at the context; a long one must not run on.
	const generous = 10_000_000
	if r := queens.SolveContext(ctx, n, cancelsFirst, queens.Budget(generous)); r.Status == queens.OutOfBudget || r.Status == queens.Invalid {
		return fmt.Errorf("after cancellation the run ended as %v: %s", r.Status, r.Reason)
	}
	return nil
}
