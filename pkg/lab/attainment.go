package lab

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"

	"github.com/nqlab/nqlab/internal/drawing/table"
	"github.com/nqlab/nqlab/internal/words"
)

// An Attainment is the share of all pairs of a run and a target that each setting had reached, by evaluations.
// Every instance has the same weight. If it could not be made, [Attainment.Err] says why.
type Attainment struct {
	Rows               []Attained // one for each setting, in the table's order
	Evals              int64      // the end of the curves: the largest budget, or else the longest run
	Targets, Instances int        // Targets: on each instance
	// Failure is the text of Err.
	Failure string `json:",omitzero"`
}

// Attained is the curve of one setting.
type Attained struct {
	Solver string // as [Row.Setting] names it
	// The share is Shares[i] from Evals[i] on, and 0 before the first.
	Evals  []int64
	Shares []float64
	// Area is the mean share over all evaluations from the first to the last: 1 if every run reaches every target at once.
	// LogArea is the same on a logarithmic axis, where the early evaluations weigh more.
	Area, LogArea float64
}

// Attainment makes every run again, and notes when it reached each target.
//
// Without targets, each instance has 51. They begin at the value of a typical random board, come closer to the
// instance's Best in equal ratios until a thousandth of the way is left, and end with Best.
// After [Table.Reaching], its target takes the place of Best.
func (t *Table) Attainment(targets ...float64) *Attainment {
	a, err := t.attainment(targets)
	if err != nil {
		return &Attainment{Failure: err.Error()}
	}
	return a
}

func (t *Table) attainment(targets []float64) (*Attainment, error) {
	field, err := t.entries()
	if err != nil {
		return nil, err
	}
	if i := slices.IndexFunc(targets, func(x float64) bool { return !finite(x) }); i >= 0 {
		return nil, fmt.Errorf("Attainment was given the target %v: it must be a finite number", targets[i])
	}
	if err := canTrace(t.Rows...); err != nil {
		return nil, err
	}
	a := &Attainment{Instances: len(field[0]), Evals: 1}
	var ladders []Sample
	budget := perConditions((*conditions).budget)
	for _, rows := range t.copied().byInstance() {
		ladders = append(ladders, ladderOf(rows, targets))
		for _, r := range rows {
			a.Evals = max(a.Evals, budget(r), int64(r.Evals().Quantile(1)))
		}
	}
	a.Targets = len(ladders[0])
	for k, name := range namesOf(field) {
		gains := map[int64]float64{} // of share, by evaluation
		for i, r := range field[k] {
			weight := 1 / (float64(a.Instances) * float64(a.Targets) * float64(len(r.Details)))
			err := t.eachCurve(r, func(run int, c Curve) error {
				left := ladders[i]
				for _, low := range c.boards(r.Details[run]) {
					for ; len(left) > 0 && r.sign()*low.Value <= left[0]; left = left[1:] {
						gains[max(low.Evals, 1)] += weight
					}
				}
				return nil
			})
			if err != nil {
				return nil, err
			}
		}
		a.Rows = append(a.Rows, attained(name, gains, a.Evals))
	}
	return a, nil
}

// ladderOf returns the targets on the instance of rows, as costs, the easiest first.
func ladderOf(rows []Row, targets []float64) (ladder Sample) {
	const steps, closest = 50, 1e-3
	sign := rows[0].sign()
	for _, value := range targets {
		ladder = append(ladder, sign*value)
	}
	if ladder == nil {
		best := sign * bestOf(rows)
		if value, ok := rows[0].Target(); ok {
			best = sign * value
		}
		random, _ := rows[0].conditions().randomValues()
		way := sign*random.Median() - best
		if !(way > 0) { // there is no random board, or it is as good
			way = 0
		}
		for i := range steps {
			ladder = append(ladder, best+words.Round(way*math.Pow(closest, float64(i)/(steps-1)), 10))
		}
		ladder = append(ladder, best)
	}
	slices.Sort(ladder)
	slices.Reverse(ladder)
	return ladder
}

func attained(name string, gains map[int64]float64, end int64) Attained {
	curve, share := Attained{Solver: name, Evals: slices.Sorted(maps.Keys(gains))}, 0.0
	for _, evals := range curve.Evals {
		share += gains[evals]
		curve.Shares = append(curve.Shares, min(share, 1))
		curve.Area += gains[evals] * float64(end+1-evals) / float64(end)
		curve.LogArea += gains[evals] * (1 - math.Log(float64(evals))/math.Log(float64(end+1)))
	}
	return curve
}

// Err reports why there are no curves, such as that the table cannot repeat its runs.
func (a *Attainment) Err() error {
	switch {
	case a != nil && a.Failure != "":
		return errors.New(a.Failure)
	case a == nil || len(a.Rows) == 0:
		return errors.New("this Attainment is empty: make it with the Attainment method of a table")
	}
	return nil
}

// String returns each setting's areas and its last share as aligned text, or the error.
func (a *Attainment) String() string {
	if err := a.Err(); err != nil {
		return "Error: " + err.Error()
	}
	return a.drawn().String()
}

// HTML returns the same as an HTML element.
func (a *Attainment) HTML() string {
	if err := a.Err(); err != nil {
		return table.Paragraph("Error: " + err.Error())
	}
	return a.drawn().HTML()
}

func (a *Attainment) drawn() table.Table {
	drawn := plainTable([]string{"solver", "area", "area on a log axis", "reached at the end"})
	for _, curve := range a.Rows[:min(len(a.Rows), maxPrintedRows)] {
		last := 0.0
		if len(curve.Shares) > 0 {
			last = words.Round(curve.Shares[len(curve.Shares)-1], 10)
		}
		drawn.Rows = append(drawn.Rows, plainCells([]string{
			curve.Solver, strconv.FormatFloat(curve.Area, 'f', 3, 64), strconv.FormatFloat(curve.LogArea, 'f', 3, 64), words.Percent(last, 1),
		}))
	}
	if more := len(a.Rows) - maxPrintedRows; more > 0 {
		drawn.Notes = []string{"… and " + words.Count(more, "more row") + ": see Rows."}
	}
	drawn.Notes = append(drawn.Notes, fmt.Sprintf("%s, %s on each, %s.",
		words.Count(a.Instances, "instance"), words.Count(a.Targets, "target"), words.Count(a.Evals, "evaluation")))
	return drawn
}
