package lab

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sort"
	"sync/atomic"
	"time"

	"github.com/nqlab/nqlab/internal/words"
	"github.com/nqlab/nqlab/pkg/queens"
)

// Extend returns the table with this many more runs a row. It makes only the new ones, and the result equals
// that of the longer experiment. t is unchanged. An interrupted table is completed first.
func (t *Table) Extend(runs int) *Table {
	t = t.copied()
	if t.Rows == nil {
		return t
	}
	total := float64(runs) * float64(len(t.Rows))
	for _, m := range t.made {
		total += float64(m.planned)
	}
	switch {
	case runs < 0:
		return failure(fmt.Errorf("Extend was given %d runs: it must be 0 or more", runs))
	case total > maxRuns:
		return failure(fmt.Errorf("Extend was given %d runs, which makes %.0f in all: the limit is %d", runs, total, maxRuns))
	}
	for _, r := range t.Rows {
		if err := r.checkWhole(); err != nil {
			return failure(err)
		}
	}
	if err := cmp.Or(canRun(t.Rows...), t.checkStored()); err != nil {
		return failure(err)
	}
	if t.err = nil; t.racing > 0 {
		if t = t.race(t.crew); t.err != nil {
			return t
		}
	}
	for i := range t.made {
		t.made[i].planned += runs
	}
	return t.grow(t.crew)
}

// Complete returns an interrupted table with the runs that it lacks, as if it had not been interrupted.
//
// The exception is a [Trials.Tune] that was still drawing settings, which races only those drawn.
func (t *Table) Complete() *Table { return t.Extend(0) }

// Finished returns the runs that an interrupted table holds, as a table without an error.
// Its rows may differ in their number of runs, and those without one are left out.
func (t *Table) Finished() *Table {
	if t = t.copied(); t.Rows == nil {
		return t
	}
	t.err, t.racing = nil, 0
	for i, r := range t.Rows {
		t.made[i].planned = len(r.Details)
	}
	if t = t.with(slices.DeleteFunc(t.Rows, func(r Row) bool { return r.Runs == 0 })); len(t.Rows) == 0 {
		return failure(errors.New("no run had finished"))
	}
	return t
}

// WithContext returns the table, whose [Table.Extend], [Table.Complete] and [Table.Curves] end with an error once ctx is done.
// Otherwise they follow the context of the experiment, unless that interrupted it.
func (t *Table) WithContext(ctx context.Context) *Table {
	t = t.copied()
	t.crew.ctx = ctx
	return t
}

// checkWhole makes sure that new runs would continue r's own.
func (r Row) checkWhole() error {
	for k, run := range r.Details {
		if r.origin != nil && run.Seed != r.origin.seed(k) {
			return fmt.Errorf("runs of %s were removed or reordered, so it cannot be extended: extend the table first", r.Solver)
		}
	}
	return nil
}

// interruption is the error of a table whose context was done before its runs were.
type interruption struct {
	Done, Planned int
	Deadline      bool
}

func (i *interruption) Error() string {
	cause := "was canceled"
	if i.Deadline {
		cause = "passed its deadline"
	}
	return fmt.Sprintf("the experiment %s after %s of %s, which the table keeps: Complete makes the rest, and Finished gives them as they are",
		cause, words.Number(i.Done), words.Count(i.Planned, "run"))
}

func (i *interruption) Unwrap() error {
	if i.Deadline {
		return context.DeadlineExceeded
	}
	return context.Canceled
}

// grow makes the runs that are planned and missing. It changes t, which must be new or copied,
// and returns it, or else a table with the failure.
func (t *Table) grow(c crew) *Table {
	jobs, solvers := t.missing(), make([]queens.Solver, len(t.Rows))
	for _, i := range jobs.rows {
		r, m := &t.Rows[i], &t.made[i]
		if len(m.times) == len(r.Details) && r.origin.target == nil { // else the earlier times are unknown, and the row has none
			m.times = lengthened(m.times, m.planned)
		}
		r.Details = lengthened(r.Details, m.planned)
		solvers[i] = queens.Named(r.Solver, r.origin.solver) // which spares each run the making of the label
	}
	unseen := make([]atomic.Bool, len(t.Rows))
	err := c.share(jobs.total, func() worker {
		ctx, options := c.context(), []queens.Option(nil)
		return func(job int64) (time.Duration, error) {
			i, fromEnd := jobs.at(job)
			row := &t.Rows[i]
			run := len(row.Details) - fromEnd
			seed := row.origin.seed(run)
			if options = append(options[:0], queens.Seed(seed)); row.origin.target == nil {
				options = append(options, queens.NoTrace())
			}
			options = append(options, row.origin.shared.options...)
			r := queens.SolveContext(ctx, row.N, solvers[i], options...)
			if job == 0 {
				t.Metric = r.Metric
			}
			if err := r.Err(); err != nil {
				return 0, fmt.Errorf("%s%w", t.where(*row), err)
			} else if r.Seed != seed {
				return 0, errors.New("Trials.Options holds a Seed, which would make all runs the same: set Trials.Seed")
			}
			if r.EvalsUnknown {
				unseen[i].Store(true)
			}
			if times := t.made[i].times; len(times) == len(row.Details) {
				times[run] = r.Elapsed
			}
			var err error
			row.Details[run], err = row.origin.target.cut(&r)
			return r.Elapsed, err
		}
	})
	deadline := errors.Is(err, context.DeadlineExceeded)
	if err != nil && !deadline && !errors.Is(err, context.Canceled) {
		return failure(err)
	}
	for _, i := range jobs.rows {
		t.Rows[i].EvalsUnknown = t.Rows[i].EvalsUnknown || unseen[i].Load()
		t.addUp(i)
	}
	if t.crew = (crew{workers: c.workers, ctx: c.ctx}); err != nil {
		stop := &interruption{Deadline: deadline}
		for i, r := range t.Rows {
			stop.Done, stop.Planned = stop.Done+r.Runs, stop.Planned+t.made[i].planned
		}
		t.err, t.crew.ctx = stop, nil
	}
	return t
}

// lengthened returns a copy of s, since another table may share it.
func lengthened[T any](s []T, length int) []T {
	longer := make([]T, length)
	copy(longer, s)
	return longer
}

// addUp sums up row i as far as the first run that was not made.
func (t *Table) addUp(i int) {
	r, m := &t.Rows[i], &t.made[i]
	if gap := slices.IndexFunc(r.Details, func(run Run) bool { return run.Status == queens.Invalid }); gap >= 0 {
		r.Details, m.times = slices.Clone(r.Details[:gap]), slices.Clone(m.times[:min(gap, len(m.times))])
	}
	r.summarize()
	m.total = 0
	for _, took := range m.times {
		m.total += took
	}
	t.Times[i] = m.total
}

// backlog numbers the missing runs round by round, a round holding one run of each row that still lacks one.
// Going across the rows finds a bad setting in the last one at once, and keeps the estimate of the time left fair.
type backlog struct {
	rows    []int // those that lack runs, the one that lacks most first
	lacking []int // by row
	stages  []stage
	total   int64
}

// A stage is the rounds in which the same rows take part.
type stage struct {
	firstJob         int64
	firstRound, rows int
}

func (t *Table) missing() backlog {
	b := backlog{lacking: make([]int, len(t.Rows))}
	for i, r := range t.Rows {
		if b.lacking[i] = t.made[i].planned - len(r.Details); b.lacking[i] > 0 {
			b.rows = append(b.rows, i)
		}
	}
	slices.SortStableFunc(b.rows, func(i, j int) int { return b.lacking[j] - b.lacking[i] })
	round := 0
	for last, row := range slices.Backward(b.rows) {
		if rounds := b.lacking[row] - round; rounds > 0 {
			b.stages = append(b.stages, stage{b.total, round, last + 1})
			b.total, round = b.total+int64(rounds)*int64(last+1), round+rounds
		}
	}
	return b
}

// at returns a job's row, and which run it is, counting back from the row's end.
func (b *backlog) at(job int64) (row, fromEnd int) {
	s := b.stages[sort.Search(len(b.stages), func(k int) bool { return b.stages[k].firstJob > job })-1]
	place := int(job - s.firstJob)
	row = b.rows[place%s.rows]
	return row, b.lacking[row] - s.firstRound - place/s.rows
}
