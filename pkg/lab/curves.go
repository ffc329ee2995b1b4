package lab

import (
	"fmt"
	"slices"
	"time"

	"github.com/nqlab/nqlab/pkg/queens"
)

// A Curve is how the best value of a run improved.
type Curve struct {
	Method queens.Method
	Lows   []Low // the first board, and each that was better than all before
}

// A Low is a new best of a run, with the counters at the evaluation that found it.
type Low struct {
	Move, Evals int64
	Cost        int     // the queens still to place, ByPlacing; under an Objective it only orders the values
	Value       float64 // the Objective's, or else the cost
	Try         int     // the restarts so far
}

// Curves makes the first runs of a row again, at most so many, and returns their curves.
// It uses the workers and the context of the table's experiment.
func (t *Table) Curves(row, runs int) ([]Curve, error) {
	r, err := t.row("Curves", row)
	if err != nil {
		return nil, err
	}
	if runs < 1 {
		return nil, fmt.Errorf("Curves was given %d runs: it must be at least 1", runs)
	}
	if err := canTrace(r); err != nil {
		return nil, err
	}
	r.Details = r.Details[:min(runs, len(r.Details))]
	var curves []Curve
	err = t.eachCurve(r, func(_ int, c Curve) error {
		curves = append(curves, c)
		return nil
	})
	if err != nil {
		return nil, err
	}
	return curves, nil
}

func canTrace(rows ...Row) error {
	if i := slices.IndexFunc(rows, func(r Row) bool { return r.EvalsUnknown }); i >= 0 {
		return fmt.Errorf("the evaluations of %s are unknown, so it has no curves: leave it out with Where", rows[i].Solver)
	}
	return canRun(rows...)
}

// eachCurve makes r's runs again, and hands their curves to use, in order.
func (t *Table) eachCurve(r Row, use func(run int, c Curve) error) error {
	const together = 1024 // runs, whose curves are in memory at once
	for first := 0; first < len(r.Details); first += together {
		curves := make([]Curve, min(together, len(r.Details)-first))
		trace := func(k int64) (time.Duration, error) {
			run := r.Details[first+int(k)]
			result, err := r.repeat(t.crew.context(), run)
			if err != nil {
				return 0, err
			}
			if curves[k] = curveOf(&result, run.Evals); len(curves[k].Lows) == 0 {
				return 0, errNoCurve(r.Solver)
			}
			return result.Elapsed, t.crew.context().Err()
		}
		if err := t.crew.share(int64(len(curves)), func() worker { return trace }); err != nil {
			return err
		}
		for k, c := range curves {
			if err := use(first+k, c); err != nil {
				return err
			}
		}
	}
	return nil
}

func errNoCurve(solver string) error {
	return fmt.Errorf("the run of %s has no trace: it was made with queens.NoTrace, or ended before its first board", solver)
}

// curveOf returns a run's curve as far as an evaluation.
func curveOf(r *queens.Result, end int64) Curve {
	c := Curve{Method: r.Method}
	for _, p := range r.Lows {
		if p.Evals <= end {
			c.Lows = append(c.Lows, Low{p.Move, p.Evals, p.Cost, r.ValueOf(p.Cost), p.Try})
		}
	}
	return c
}

// boards returns the lows of complete boards. A solver that places queens has at most one, at its end.
func (c Curve) boards(run Run) []Low {
	switch {
	case c.Method != queens.ByPlacing:
		return c.Lows
	case run.Cost < 0:
		return nil
	}
	return []Low{{run.Moves, run.Evals, run.Cost, run.Value, run.Restarts}}
}
