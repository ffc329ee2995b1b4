package lab

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/nqlab/nqlab/internal/cell/edition"
	"github.com/nqlab/nqlab/pkg/queens"
)

// origin is what a row needs to run again, in whichever table it ends up.
// It never changes once its table is made, and equal calls give equal ones.
type origin struct {
	solver  queens.Solver // nil if it was stored, and is the reader's own
	label   string        // the solver's own, which the row may have been renamed from
	edition string        // of the notebook's code in the solver
	shared  *conditions
	first   int64   // the number of the row's first seed
	target  *target // nil unless the runs were cut short at one
	unknown bool    // the table was stored without its seed and options
}

// seed scrambles the experiment's seed and the run's number with SplitMix64's finaliser.
// The result has at most 15 digits, which is what a spreadsheet keeps.
func (o *origin) seed(run int) uint64 {
	mix := func(z uint64) uint64 {
		z += 0x9e3779b97f4a7c15
		z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
		z = (z ^ z>>27) * 0x94d049bb133111eb
		return z ^ z>>31
	}
	return mix(mix(o.shared.seed)+uint64(o.first)+uint64(run)) % 1e15
}

// canRun says what keeps one of the rows from running as it did.
func canRun(rows ...Row) error {
	const remedy = "has changed since the table was made, and its runs would not match: run the cell that made the table again"
	problemEdited := perConditions(func(c *conditions) bool { return edited(c.edition, c.options) })
	for _, r := range rows {
		switch o := r.origin; {
		case o == nil || o.unknown:
			return fmt.Errorf("the table holds the numbers of %s but not the solver: make the table again, "+
				"or call queens.Solve(%d, solver, queens.Seed(run.Seed)) with the experiment's options", r.Solver, r.N)
		case o.solver == nil:
			return fmt.Errorf("%s is not a built-in solver, so the stored table lacks it: pass it to the table's WithSolvers", o.label)
		case len(o.shared.lost) > 0:
			first := slices.Min(slices.Collect(maps.Keys(o.shared.lost)))
			return fmt.Errorf("the option %v could not be stored: pass it to the table's WithOptions, or its instance to WithInstances", o.shared.lost[first])
		case edited(o.edition, o.solver):
			return fmt.Errorf("the code of %s %s", r.Solver, remedy)
		case problemEdited(r):
			return fmt.Errorf("the code of the problem %s %s", r.Problem, remedy)
		}
	}
	return nil
}

// edited reports whether the notebook's code in value is known not to be the recorded edition.
// A table that a notebook saved may be loaded by a program, which has no editions.
func edited(recorded string, value any) bool {
	if recorded == "" {
		return false
	}
	now := edition.Of(value)
	return now != "" && now != recorded
}

// solve makes a run of r, in full even if r has a target.
func (r Row) solve(ctx context.Context, seed uint64, more ...queens.Option) queens.Result {
	return queens.SolveContext(ctx, r.N, queens.Named(r.Solver, r.origin.solver), slices.Concat([]queens.Option{queens.Seed(seed)}, r.origin.shared.options, more)...)
}

// repeat makes one of r's runs again, and fails if it ends otherwise.
func (r Row) repeat(ctx context.Context, run Run) (queens.Result, error) {
	result := r.solve(ctx, run.Seed)
	if err := result.Err(); err != nil {
		return result, err
	}
	if !r.isRun(&result, run) {
		return result, fmt.Errorf("%s ran differently the second time with seed %d, so the table cannot repeat its runs: "+
			"the solver, the problem or nqlab's defaults have changed, or it has random numbers of its own. Make the table again", r.Solver, run.Seed)
	}
	return result, nil
}

func (r Row) isRun(result *queens.Result, run Run) bool {
	again, err := r.origin.target.cut(result)
	return err == nil && again == run
}

// witnesses returns the runs that best show whether r still runs as it did: the first, the worst and the longest.
// Of a problem in a file of version 1 it returns all, since solvers have changed on problems in ways that show in only some runs.
func (r Row) witnesses() []Run {
	if len(r.Details) == 0 || r.origin.shared.mark == "" {
		return r.Details
	}
	longest := 0
	for k, run := range r.Details {
		if run.Evals >= r.Details[longest].Evals {
			longest = k
		}
	}
	var runs []Run
	for _, k := range slices.Compact(slices.Sorted(slices.Values([]int{0, r.Worst(), longest}))) {
		runs = append(runs, r.Details[k])
	}
	return runs
}

// checkRepeats makes r's witnesses again.
func (r Row) checkRepeats(ctx context.Context) error {
	for _, run := range r.witnesses() {
		if _, err := r.repeat(ctx, run); err != nil {
			return err
		}
	}
	return nil
}

// checkStored makes sure that rows which were read back still run as they did, before new runs join them.
func (t *Table) checkStored() error {
	var stored []int
	for i, m := range t.made {
		if m.stored {
			stored = append(stored, i)
		}
	}
	if stored == nil {
		return nil
	}
	check := func(job int64) (time.Duration, error) {
		return time.Second, t.Rows[stored[job]].checkRepeats(t.crew.context())
	}
	err := t.crew.share(int64(len(stored)), func() worker { return check })
	if err != nil && t.crew.context().Err() != nil {
		return nil // no run will be added, and the table is to be kept as an interrupted one
	}
	for _, i := range stored {
		t.made[i].stored = false
	}
	return err
}

// Rerun makes one run of one row again, both counted from 0, and returns it in full, with its trace, even where
// [Table.Reaching] cut it short. More options, such as [queens.Record], are added to the experiment's.
//
// If the run cannot be repeated, because the code has changed or a stored table lacks it, the result is Invalid and says why.
func (t *Table) Rerun(row, run int, opts ...queens.Option) queens.Result {
	invalid := func(err error) queens.Result { return queens.Result{Cost: -1, Reason: err.Error()} }
	r, err := t.row("Rerun", row)
	if err != nil {
		return invalid(err)
	}
	if run < 0 || run >= len(r.Details) {
		return invalid(fmt.Errorf("Rerun was given run %d: it must be from 0 to %d", run, len(r.Details)-1))
	}
	if err := canRun(r); err != nil {
		return invalid(err)
	}
	result := r.solve(context.Background(), r.Details[run].Seed, opts...)
	if result.Err() == nil && !r.isRun(&result, r.Details[run]) { // as it need not be, with another Budget
		if _, err := r.repeat(context.Background(), r.Details[run]); err != nil {
			return invalid(err)
		}
	}
	return result
}

// Solver returns the solver of a row, to run on other instances: t.Solver(0) is the winner of [Trials.Tune].
// If the table lacks it, the solver returned fails, and says why.
func (t *Table) Solver(row int) queens.Solver {
	r, err := t.row("Solver", row)
	if err == nil && (r.origin == nil || r.origin.solver == nil) {
		err = canRun(r)
	}
	if err != nil {
		return queens.Named("no solver", missingSolver{err.Error()})
	}
	return r.origin.solver
}

type missingSolver struct{ reason string }

func (m missingSolver) Run(*queens.Search) error { return errors.New(m.reason) }
