package lab

import (
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/nqlab/nqlab/internal/words"
	"github.com/nqlab/nqlab/pkg/queens"
)

// A target is a goal that was chosen after the runs.
type target struct {
	Value float64 `json:"value"`
	Best  float64 `json:"best"` // known on the instance before its runs were cut short
	Text  string  `json:"text"`
}

// Reaching returns the same runs as if value had been the goal: a run that reached it is Solved, and ends at that
// evaluation. It makes those runs again to find out where, so it takes up to as long as the experiment did.
func (t *Table) Reaching(value float64) *Table {
	if !finite(value) {
		return failure(fmt.Errorf("Reaching was given %v: it must be a finite number", value))
	}
	return t.aimed("at "+valueText(value, 12)+" or better", func(_, _ float64) float64 { return value })
}

// Within is [Table.Reaching] for each instance's Best, worsened by a share of its size: 0.01 for 1%.
func (t *Table) Within(gap float64) *Table {
	if !finite(gap) || gap < 0 {
		return failure(fmt.Errorf("Within was given %v: it must be a share of 0 or more, such as 0.01 for 1%%", gap))
	}
	return t.aimed("within "+valueText(100*gap, 12)+"% of the best", func(best, sign float64) float64 {
		return best + sign*words.Round(gap*math.Abs(best), 14) // rounded, so that 29% of 100 is 29
	})
}

// Target returns the value that [Table.Reaching] or [Table.Within] made the row's goal, if one did.
func (r Row) Target() (value float64, ok bool) {
	if r.origin == nil || r.origin.target == nil {
		return 0, false
	}
	return r.origin.target.Value, true
}

// TargetText describes the target that all rows have, as in "within 1% of the best". It is empty if they share none.
func (t *Table) TargetText() string {
	if t == nil || len(grouped(t.Rows, Row.targetText)) != 1 || t.Rows[0].targetText() == ownGoal {
		return ""
	}
	return t.Rows[0].targetText()
}

const ownGoal = "the goal"

func (r Row) targetText() string {
	if _, ok := r.Target(); ok {
		return r.origin.target.Text
	}
	return ownGoal
}

// aimed gives each instance the target that value makes of its best, and cuts the runs short there.
func (t *Table) aimed(text string, value func(best, sign float64) float64) *Table {
	if t = t.checked(); t.err != nil {
		return t
	}
	targets := map[string]*target{}
	for _, rows := range t.byInstance() {
		best := bestOf(rows)
		if !finite(best) {
			return failure(fmt.Errorf("no run on the instance %s had a complete board, so none can reach a target", rows[0].Instance))
		}
		targets[rows[0].Instance] = &target{value(best, rows[0].sign()), best, text}
	}
	if err := canTrace(t.Rows...); err != nil {
		return failure(err)
	}
	type place struct{ row, run int32 }
	var again []place
	before := slices.Clone(t.Rows)
	for i, r := range before {
		o := *r.origin
		o.target = targets[r.Instance]
		t.Rows[i].origin, t.Rows[i].Details = &o, slices.Clone(r.Details)
		t.made[i], t.Times[i] = record{origin: &o, planned: len(r.Details), stored: t.made[i].stored}, 0
		for k, run := range r.Details {
			if run.Status == queens.Solved || r.costOf(run) <= r.sign()*o.target.Value { // any other stays as it is
				again = append(again, place{int32(i), int32(k)})
			}
		}
	}
	cut := func(job int64) (time.Duration, error) {
		r, k := &t.Rows[again[job].row], again[job].run
		result, err := before[again[job].row].repeat(t.crew.context(), r.Details[k])
		if err == nil {
			r.Details[k], err = r.origin.target.cut(&result)
		}
		return result.Elapsed, err
	}
	if err := t.crew.share(int64(len(again)), func() worker { return cut }); err != nil {
		return failure(err)
	}
	for i := range t.Rows {
		t.Rows[i].summarize()
	}
	return t
}

// cut returns a run as it would have ended with the target as its goal. A nil target leaves it whole.
func (goal *target) cut(r *queens.Result) (Run, error) {
	run := runOf(r)
	if goal == nil {
		return run, nil
	}
	if run.Cost >= 0 && len(r.Lows) == 0 {
		return run, errNoCurve(r.Solver)
	}
	for _, low := range curveOf(r, r.Evals).boards(run) {
		if r.Maximize && low.Value >= goal.Value || !r.Maximize && low.Value <= goal.Value {
			if low.Cost == run.Cost && run.Status == queens.Solved {
				return run, nil // the goal that it had
			}
			return Run{r.Seed, queens.Solved, low.Cost, low.Move, low.Evals, low.Try, low.Value}, nil
		}
	}
	if run.Status == queens.Solved {
		return run, fmt.Errorf("a run of %s ended at its problem's goal, with %v, so whether it would have reached %v is unknown: "+
			"choose an easier target, or run the experiment with a harder goal", r.Solver, run.Value, goal.Value)
	}
	return run, nil
}
