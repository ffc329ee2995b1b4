// Package lab runs solvers many times, on every core, and reports what happened with its uncertainty.
//
//	t := lab.Trials{N: 16, Runs: 200}.Compare(queens.HillClimb{}, queens.Anneal{})
//	fmt.Println(t)
//
// A [Table] depends on the settings alone, never on the number of workers. Work longer than a second shows
// a progress bar in a notebook; elsewhere the package is silent unless asked with [Trials.WithProgress].
package lab

import (
	"context"
	"errors"
	"fmt"

	"github.com/nqlab/nqlab/pkg/queens"
)

// Trials describes an experiment. One table holds at most 100,000 rows and 10,000,000 runs, at 64 bytes a run.
type Trials struct {
	N, Runs int
	// Seed chooses the experiment's random numbers. Run k's own seed depends on this and k alone,
	// so all solvers meet the same starts, and more Runs extend an experiment without changing its first ones.
	Seed    uint64
	Workers int             // zero: every core
	Options []queens.Option // for every run: Budget, Measure, Fixed

	// Instances take the place of N. The table has a row for each instance and setting, the setting varying fastest.
	Instances []Instance
	// Total limits the evaluations of the whole experiment; zero for no limit. [Trials.Tune] plans its race to fit.
	// Any other experiment is refused if the budgets of its runs add up to more.
	Total int64

	ctx      context.Context
	progress func(done, total int64)
}

// WithContext returns t, to be interrupted once ctx is done. The table then has an error, and keeps its finished runs.
func (t Trials) WithContext(ctx context.Context) Trials {
	t.ctx = ctx
	return t
}

// WithProgress returns t, calling report with the runs finished about ten times a second and once at the end,
// always from the goroutine that started the experiment. [Trials.Tune] counts each of its stages from 0.
func (t Trials) WithProgress(report func(done, total int64)) Trials {
	t.progress = report
	return t
}

const (
	maxRows    = 100_000
	maxRuns    = 10_000_000
	maxWorkers = 4096
)

func (t Trials) crew() crew { return crew{t.Workers, t.ctx, t.progress} }

// run makes the runs of each candidate on each instance.
func (t Trials) run(candidates []candidate) *Table {
	if err := t.check(float64(len(candidates))); err != nil {
		return failure(err)
	}
	instances, err := t.conditions()
	if err != nil {
		return failure(err)
	}
	if t.Total > 0 {
		budget, err := budgetOf(instances)
		if err != nil {
			return failure(err)
		}
		if most := budget * float64(len(candidates)*t.Runs); most > float64(t.Total) {
			return failure(fmt.Errorf("the runs may take %.0f evaluations, and Trials.Total is %d: lower Runs or the Budget, or use Tune", most, t.Total))
		}
	}
	table := new(Table)
	table.enter(instances, candidates, t.Runs)
	return table.grow(t.crew())
}

// check refuses an experiment of so many settings before anything is made for it.
func (t Trials) check(settings float64) error {
	switch rows := settings * float64(max(1, len(t.Instances))); {
	case rows == 0:
		return errors.New("there is no solver to run: pass at least one")
	case t.Runs < 1:
		return fmt.Errorf("Trials.Runs is %d: it must be at least 1", t.Runs)
	case t.Workers < 0 || t.Workers > maxWorkers:
		return fmt.Errorf("Trials.Workers is %d: it must be from 1 to %d, or 0 for every core", t.Workers, maxWorkers)
	case len(t.Instances) == 0 && t.N < 1:
		return fmt.Errorf("Trials.N is %d: it must be at least 1, unless there are Instances", t.N)
	case t.Total < 0:
		return fmt.Errorf("Trials.Total is %d: it must be a number of evaluations, or 0 for no limit", t.Total)
	case rows > maxRows:
		return fmt.Errorf("the table would have %.0f rows: the limit is %d", rows, maxRows)
	case rows*float64(t.Runs) > maxRuns:
		return fmt.Errorf("Trials.Runs is %d, which makes %.0f runs in all: the limit is %d", t.Runs, rows*float64(t.Runs), maxRuns)
	}
	return nil
}
