package lab

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/nqlab/nqlab/internal/cell/edition"
	"github.com/nqlab/nqlab/pkg/queens"
)

// WithSolvers returns a stored table with the reader's own solvers put back, so that their rows can run again.
// A row takes the first solver that has its label and repeats its runs. A solver that no row takes is an error.
func (t *Table) WithSolvers(solvers ...queens.Solver) *Table {
	if t = t.copied(); t.Rows == nil {
		return t
	}
	labels, taken := make([]string, len(solvers)), make([]bool, len(solvers))
	for k, solver := range solvers {
		labels[k] = queens.Label(solver)
	}
	for i, r := range t.Rows {
		for k, solver := range solvers {
			if r.origin == nil || labels[k] != r.origin.label || edited(r.origin.edition, solver) {
				continue
			}
			o := *r.origin
			o.solver, o.edition = solver, edition.Of(solver)
			if r.runsAs(&o) {
				t.Rows[i].origin, t.made[i].origin, taken[k] = &o, &o, true
				break
			}
		}
	}
	if k := slices.Index(taken, false); k >= 0 {
		return failure(fmt.Errorf("WithSolvers: no row has the label %q and the runs of that solver: "+
			"pass it as it was when the table was made, and call WithOptions first if an option is missing", labels[k]))
	}
	return t
}

func (r Row) runsAs(o *origin) bool {
	r.origin = o
	return canRun(r) == nil && r.checkRepeats(context.Background()) == nil
}

// WithInstances is [Table.WithOptions] for the problems of instances, such as those that the experiment was given.
func (t *Table) WithInstances(instances ...Instance) *Table {
	var problems []queens.Option
	for _, instance := range instances {
		for _, option := range instance.Options {
			if isCode(option.Data()) {
				problems = append(problems, option)
			}
		}
	}
	return t.WithOptions(problems...)
}

// WithOptions returns a stored table with those options of its experiment put back that a file cannot hold:
// [queens.On] and [queens.Optimize]. An option that the table does not lack is an error,
// and so is another problem under the same label.
func (t *Table) WithOptions(options ...queens.Option) *Table {
	if t = t.copied(); t.Rows == nil {
		return t
	}
	lacked, taken := make([]bool, len(options)), make([]bool, len(options))
	mended := map[*conditions]*conditions{}
	for _, rows := range grouped(t.Rows, Row.conditions) {
		c := rows[0].conditions()
		for k, option := range options {
			for _, place := range slices.Sorted(maps.Keys(c.lost)) {
				if c.lost[place].String() != option.String() {
					continue
				}
				lacked[k] = true
				if with := c.with(place, option); with.poses(c, rows) {
					c, taken[k] = with, true
				}
			}
		}
		mended[rows[0].conditions()] = c
	}
	if k := slices.Index(lacked, false); k >= 0 {
		return failure(fmt.Errorf("WithOptions: the table does not lack %v", options[k]))
	}
	if k := slices.Index(taken, false); k >= 0 {
		return failure(fmt.Errorf("WithOptions: %v does not give the table's runs: pass the problem as it was when the table was made. "+
			"If it is that, a solver has changed, and the table cannot repeat its runs", options[k]))
	}
	for i, r := range t.Rows {
		if r.origin != nil {
			o := *r.origin
			o.shared = mended[o.shared]
			t.Rows[i].origin, t.made[i].origin = &o, &o
		}
	}
	return t
}

// with returns a copy of c, with a lost option put back.
func (c *conditions) with(place int, option queens.Option) *conditions {
	with := *c
	with.options, with.lost = slices.Clone(c.options), maps.Clone(c.lost)
	with.options[place] = option
	if delete(with.lost, place); len(with.lost) == 0 {
		with.lost = nil
		if with.examine(); c.mark == "" {
			with.mark = "" // it stays an old table
		}
	}
	return &with
}

// poses reports whether c has the problem that rows ran on, as far as can be told.
func (c *conditions) poses(stored *conditions, rows []Row) bool {
	if c.lost != nil {
		return true
	}
	if stored.mark != "" {
		return c.mark == stored.mark && c.maximize == stored.maximize && !edited(stored.edition, c.options)
	}
	// An old file has no mark. Its runs tell, unless it lacks their solvers too.
	rows = slices.DeleteFunc(slices.Clone(rows), func(r Row) bool { return r.origin.solver == nil })
	return len(rows) == 0 || slices.ContainsFunc(rows, func(r Row) bool {
		o := *r.origin
		o.shared = c
		return r.runsAs(&o)
	})
}
