package lab

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/nqlab/nqlab/internal/cell/edition"
	"github.com/nqlab/nqlab/pkg/queens"
)

// Table is the outcome of an experiment. If anything went wrong, [Table.Err] says why, and the table has no rows
// unless it was only interrupted.
type Table struct {
	Rows   []Row // one for each instance and setting
	Metric queens.Metric

	// Times is how long each row's runs took, added up. Times are all that differs between equal calls.
	Times []time.Duration

	err    error
	made   []record // by row, unless the reader has sorted or removed Rows: see recordsOf
	crew   crew     // for further runs
	timed  bool
	racing int // the Runs of a Tune that has no winner yet
}

var errNoTable = errors.New("this Table is empty: make it with a method of lab.Trials, such as Compare")

func failure(err error) *Table { return &Table{err: err} }

// Err reports a bad setting, a solver that failed, or an interruption, for which it wraps the error of the context.
// Runs that end unsolved are no error.
func (t *Table) Err() error {
	switch {
	case t != nil && t.err != nil:
		return t.err
	case t == nil || len(t.Rows) == 0:
		return errNoTable
	}
	return nil
}

// enter adds a row without runs for each instance and candidate.
func (t *Table) enter(instances []*conditions, candidates []candidate, runs int) {
	rows, origins := make([]Row, len(candidates)), make([]origin, len(candidates))
	for i, c := range candidates {
		rows[i], origins[i] = c.row(instances), origin{solver: c.solver, label: queens.Label(c.solver), edition: edition.Of(c.solver)}
	}
	for _, shared := range instances {
		for i, r := range rows {
			o := origins[i]
			o.shared, r.Parameters = shared, slices.Clone(r.Parameters)
			t.add(r, record{origin: &o, planned: runs})
		}
	}
	t.nameInstances()
}

// row returns c's row, without runs or an instance.
func (c candidate) row(instances []*conditions) Row {
	plain := queens.Label(c.solver)
	r := Row{Solver: plain, Parameters: c.parameters, kind: c.kind}
	// A setting has one label on all instances, so it says what depends on a problem only if all are problems.
	if !slices.ContainsFunc(instances, func(c *conditions) bool { return c.problem == "" }) {
		r.Solver = queens.LabelFor(c.solver, instances[0].options...)
	}
	if r.kind == "" {
		r.rename(r.Solver + strings.TrimPrefix(r.Label(solverParameter), plain)) // with the number of a repeat
	}
	return r
}

// add appends a row, with what its origin says of it.
func (t *Table) add(r Row, m record) {
	c := m.origin.shared
	r.Index, r.origin, r.N, r.Problem, r.Objective, r.Maximize = len(t.Rows), m.origin, c.n, c.problem, c.objective, c.maximize
	t.Rows, t.Times, t.made = append(t.Rows, r), append(t.Times, m.total), append(t.made, m)
}

// copied returns a table like t that may be changed. It has no rows if t failed, though an interruption is passed on.
func (t *Table) copied() *Table {
	if t == nil || len(t.Rows) == 0 {
		return failure(t.Err())
	}
	return t.with(t.Rows)
}

// checked is copied for work that an interrupted table does not allow.
func (t *Table) checked() *Table {
	if err := t.Err(); err != nil {
		return failure(err)
	}
	return t.copied()
}

// with returns a table of some of t's rows.
func (t *Table) with(rows []Row) *Table {
	part := *t
	part.Rows, part.made, part.Times = slices.Clone(rows), t.recordsOf(rows), make([]time.Duration, len(rows))
	for i, r := range rows {
		part.Times[i] = part.made[i].total
		if r.Instance == "" {
			part.Rows[i].Instance = r.conditions().name
		}
	}
	return &part
}

// Where returns the table of those rows that keep accepts. t is unchanged. If there is none, that is an error.
func (t *Table) Where(keep func(Row) bool) *Table {
	if keep == nil {
		return failure(errors.New("the function given to Where is nil"))
	}
	if t = t.checked(); t.err != nil {
		return t
	}
	if t = t.with(slices.DeleteFunc(t.Rows, func(r Row) bool { return !keep(r) })); len(t.Rows) == 0 {
		return failure(errors.New("Where kept no row"))
	}
	return t
}

// row returns the row that a method was given the number of.
func (t *Table) row(method string, row int) (Row, error) {
	if err := t.Err(); err != nil {
		return Row{}, err
	}
	if row < 0 || row >= len(t.Rows) {
		return Row{}, fmt.Errorf("%s was given row %d: it must be from 0 to %d", method, row, len(t.Rows)-1)
	}
	return t.Rows[row], nil
}

// where says which instance and setting a row has, to begin a message.
func (t *Table) where(r Row) string {
	parts := r.parameterTexts()
	if t.namesInstances() {
		parts = append(parts, "instance = "+r.Instance)
	} else if len(t.byInstance()) > 1 {
		parts = append(parts, fmt.Sprint("n = ", r.N))
	}
	return at(parts)
}
