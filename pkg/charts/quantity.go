package charts

import (
	"fmt"
	"math"
	"slices"

	"github.com/go-echarts/go-echarts/v2/opts"

	"github.com/nqlab/nqlab/internal/words"
	"github.com/nqlab/nqlab/pkg/lab"
	"github.com/nqlab/nqlab/pkg/queens"
)

// An estimate is a quantity measured on some runs. Its value is NaN where it is unknown, and so
// are low and high where the runs are too few for a 95% interval.
type estimate struct {
	value, low, high float64
	short, label     string // for a heat map's cell, and beside a bar
	tip              string
}

func (e estimate) hasInterval() bool { return finite(e.low) && finite(e.high) }

// A scale is how a quantity is drawn.
type scale int

const (
	percentScale scale = iota
	logScale
	costScale  // linear, and never below 0
	gapScale   // the same, in per cent
	valueScale // linear, of any sign and size
)

// A quantity is something that can be estimated for every row of a table.
type quantity struct {
	title, axis string
	remark      string
	scale       scale
	maximize    bool // more is better
	digits      int  // that tell its values apart, if those are more than usual
	text        func(value float64) string
	of          func(lab.Row) estimate
	// ratio gives run k's part in two sums, whose quotient is the quantity of several rows together.
	ratio func(r lab.Row, k int) (top, bottom float64)
	timed bool
}

func isSolved(run lab.Run) float64 {
	if run.Status == queens.Solved {
		return 1
	}
	return 0
}

var successRate = quantity{
	title: "Share of runs solved", axis: "Runs solved", scale: percentScale, maximize: true,
	text:  func(value float64) string { return percent(value/100, 1) },
	ratio: func(r lab.Row, k int) (float64, float64) { return 100 * isSolved(r.Details[k]), 1 },
	of: func(r lab.Row) estimate {
		return estimate{
			value: 100 * r.Rate, low: 100 * r.Low, high: 100 * r.High,
			short: percent(r.Rate, 0), label: percent(r.Rate, 1), tip: solvedText(r),
		}
	},
}

var effort = quantity{
	title: "Expected evaluations to a solution", axis: "Evaluations", scale: logScale, text: words.Amount,
	ratio: func(r lab.Row, k int) (float64, float64) {
		if r.EvalsUnknown {
			return math.NaN(), 1
		}
		return float64(r.Details[k].Evals), isSolved(r.Details[k])
	},
	of: func(r lab.Row) estimate {
		value := r.ExpectedEvals()
		if r.EvalsUnknown {
			return estimate{value: value, short: "?", label: "unknown", tip: "evaluations unknown; " + solvedText(r)}
		}
		if !finite(value) {
			return estimate{value: math.NaN(), short: "–", label: "none solved", tip: solvedText(r)}
		}
		low, high := r.ExpectedEvalsInterval()
		return estimate{
			value: max(value, 1), low: max(low, 1), high: max(high, 1), short: compact(value), label: words.Amount(value),
			tip: fmt.Sprintf("%s evaluations (%s; %s of %s solved)",
				words.Amount(value), intervalText(low, high, words.Amount), words.Number(r.Solved), words.Count(r.Runs, "run")),
		}
	},
}

// telling returns the quantity that tells t's settings apart: the rate, unless no run was solved, or every run.
// Costs and evaluations cannot be averaged over instances, so where the rows are pooled, gaps or ranks stand in for them.
func telling(t *lab.Table, pooled bool) quantity {
	allSolved := !slices.ContainsFunc(t.Rows, func(r lab.Row) bool { return r.Solved < r.Runs || r.EvalsUnknown })
	switch {
	case !allSolved && !noneSolved(t):
		return successRate
	case pooled && differ(t.Rows, rowInstance) && (allSolved || !severalProblems(t)):
		return meanRank(t)
	case allSolved:
		return effort
	}
	return OfCost.mean(t)
}

// orCost returns q, or the final cost where q would say nothing.
func (q quantity) orCost(t *lab.Table) quantity {
	if onlyCostTells(t) {
		return OfCost.mean(t)
	}
	return q
}

func noneSolved(t *lab.Table) bool {
	return !slices.ContainsFunc(t.Rows, func(r lab.Row) bool { return r.Solved > 0 })
}

func intervalText(low, high float64, text func(float64) string) string {
	if !finite(low) || !finite(high) {
		return "too few runs for an interval"
	}
	return "95% interval " + text(low) + " to " + text(high)
}

func (q quantity) estimate(value, low, high float64, over string) estimate {
	e := estimate{value: value, low: low, high: high, short: q.short(value), label: q.text(value)}
	e.tip = fmt.Sprintf("%s (%s; %s)", e.label, intervalText(low, high, q.text), over)
	return e
}

func (q quantity) short(value float64) string {
	switch {
	case q.scale == percentScale:
		return percent(value/100, 0)
	case q.timed || q.scale == gapScale || q.scale == valueScale:
		return q.text(value)
	}
	return compact(value)
}

// merit makes more better.
func (q quantity) merit(value float64) float64 {
	switch {
	case q.maximize:
		return value
	case q.scale == logScale:
		return -math.Log(value)
	}
	return -value
}

// at is the function of that name, with all the digits that q needs.
func (q quantity) at(x, y float64, more ...any) point {
	return append(point{q.round(x, 6), q.round(y, 6)}, more...)
}

func (q quantity) round(v float64, usual int) float64 { return round(v, max(usual, q.digits+1)) }

// newChart returns an empty chart of q over t.
func (q quantity) newChart(title string, t *lab.Table) *Chart {
	c := newTableChart(title, t)
	c.remark(q.remark)
	c.timed = q.timed
	return c
}

func (q quantity) yAxis() opts.YAxis {
	switch q.scale {
	case percentScale:
		return opts.YAxis{Type: "value", Name: q.axis, Min: 0, Max: 100, AxisLabel: percentLabels()}
	case logScale:
		return opts.YAxis{Type: "log", Name: q.axis}
	case gapScale:
		return opts.YAxis{Type: "value", Name: q.axis, AxisLabel: percentLabels()}
	}
	return opts.YAxis{Type: "value", Name: q.axis, Scale: opts.Bool(true)}
}

func (q quantity) xAxis() opts.XAxis {
	y := q.yAxis()
	return opts.XAxis{Type: y.Type, Name: y.Name, Min: y.Min, Max: y.Max, Scale: y.Scale, AxisLabel: y.AxisLabel}
}
