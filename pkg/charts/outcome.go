package charts

import (
	"math"
	"slices"
	"strconv"

	"github.com/nqlab/nqlab/internal/words"
	"github.com/nqlab/nqlab/pkg/lab"
)

// An outcome is the form in which a table's final values are drawn. On one instance they
// are drawn as they are. Those of several have no common scale, so they become gaps.
type outcome struct {
	name      string // of an axis
	noun      string // the same, within a title
	remark    string
	objective bool // values may be fractions, or negative
	gaps      bool // in per cent
	maximize  bool
	digits    int // that tell the values apart; 0 for costs and gaps, which need no more than usual
	text      func(float64) string
	of        func(r lab.Row, value float64) float64
}

func outcomeOf(t *lab.Table) outcome {
	first := t.Rows[0]
	o := outcome{name: "Final cost", noun: "final cost", text: words.Amount, of: func(_ lab.Row, value float64) float64 { return value }}
	switch {
	case severalProblems(t):
		return gapsOf(t)
	case first.Objective:
		o.name, o.noun, o.remark = oneLine(first.Problem), oneLine(first.Problem), direction(first.Maximize)
		var values []float64
		for _, r := range t.Rows {
			values = append(values, r.Values()...)
		}
		o.objective, o.maximize, o.digits = true, first.Maximize, digitsFor(values)
		o.text = func(value float64) string { return valueText(value, o.digits) }
	}
	return o
}

// gapsOf measures how far a value is behind its instance's best, as a share of that best.
// A best of 0 has no shares, and then the unit is the way from the best to the worst run.
func gapsOf(t *lab.Table) outcome {
	o := outcome{name: "Gap to the best", noun: "gap to the best", gaps: true, text: func(gap float64) string { return words.Amount(gap) + "%" }}
	bests, units := map[string]float64{}, map[string]float64{}
	for _, instance := range t.Instances() {
		if instance.Best != nil {
			bests[instance.Name], units[instance.Name] = *instance.Best, math.Abs(*instance.Best)
		}
	}
	behind := func(r lab.Row, value float64) float64 {
		if r.Maximize {
			return bests[r.Instance] - value
		}
		return value - bests[r.Instance]
	}
	if slices.ContainsFunc(t.Rows, func(r lab.Row) bool { return units[r.Instance] == 0 }) {
		o.remark = "100%: an instance's worst run"
		clear(units)
		for _, r := range t.Rows {
			for _, value := range r.Values() {
				if finite(value) {
					units[r.Instance] = max(units[r.Instance], behind(r, value))
				}
			}
		}
	}
	o.of = func(r lab.Row, value float64) float64 {
		if units[r.Instance] == 0 { // all its runs ended alike
			return behind(r, value)
		}
		return 100 * behind(r, value) / units[r.Instance]
	}
	return o
}

// sample returns the outcome of each of r's runs, which is infinite for one without a board.
func (o outcome) sample(r lab.Row) lab.Sample {
	values := r.Values()
	for k, value := range values {
		values[k] = o.of(r, value)
	}
	return values
}

func direction(maximize bool) string {
	if maximize {
		return "higher is better"
	}
	return "lower is better"
}

// digitsFor returns how many significant digits show a hundredth of the values' range.
func digitsFor(values []float64) int {
	const least, most = 4, 12
	values = slices.DeleteFunc(slices.Clone(values), func(v float64) bool { return !finite(v) })
	if len(values) == 0 || slices.Min(values) == slices.Max(values) {
		return ownDigits
	}
	low, high := slices.Min(values), slices.Max(values)
	return min(most, max(least, 3+int(math.Floor(math.Log10(max(-low, high)/(high-low))))))
}

// valueText writes a value of an objective, with so many digits or all of its whole part.
func valueText(value float64, digits int) string {
	switch size := math.Abs(value); {
	case size == 0:
		return "0"
	case size < 1e-4 || size >= 1e15:
		return strconv.FormatFloat(value, 'g', digits, 64)
	case size >= math.Pow10(digits-1) || value == math.Trunc(value):
		return words.Number(int64(math.Round(value)))
	}
	return strconv.FormatFloat(words.Round(value, digits), 'f', -1, 64)
}
