package charts

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/nqlab/nqlab/internal/words"
	"github.com/nqlab/nqlab/pkg/lab"
)

// A design is the rows of a table by their parameters, ready to be averaged over any of them.
type design struct {
	rows       []lab.Row
	parameters []parameter
	runs       int // how many of each row's first runs count: as many as all have, which keeps a race fair
}

// A parameter has the values that it takes: numbers in order, and then the others as they came.
type parameter struct {
	name   string
	values []lab.Parameter
	labels []string
}

const (
	maxParameters = 12
	maxValues     = 200 // of one parameter
)

// designOf reads t's parameters, with n and the series among them if they vary by themselves.
func designOf(t *lab.Table) (design, error) {
	if err := checkRuns(t, math.MaxInt); err != nil {
		return design{}, err
	}
	d := design{runs: math.MaxInt}
	raced := slices.ContainsFunc(t.Rows, func(r lab.Row) bool { return r.Raced })
	sizes, solvers := differ(t.Rows, rowN), seriesVary(t)
	for _, r := range t.Rows {
		if raced && !r.Raced {
			continue // the winner has a row in the race too
		}
		r.Parameters = slices.Clip(shownParameters(r))
		if solvers {
			r.Parameters = append(r.Parameters, lab.Parameter{Name: "solver", Label: r.Name()})
		}
		if sizes {
			r.Parameters = append(r.Parameters, lab.Parameter{Name: "n", Value: float64(r.N), IsNumber: true})
		}
		d.rows, d.runs = append(d.rows, r), min(d.runs, r.Runs)
		for _, p := range r.Parameters {
			if err := d.note(p); err != nil {
				return d, err
			}
		}
	}
	d.parameters = slices.DeleteFunc(d.parameters, func(p parameter) bool { return len(p.values) < 2 })
	if len(d.parameters) == 0 {
		return d, errors.New("the table varies no parameter: make it with Trials.Explore, or draw it with charts.Success")
	}
	for i := range d.parameters {
		d.parameters[i].sort()
	}
	return d, nil
}

// seriesVary reports whether two rows differ in their series and in nothing else.
func seriesVary(t *lab.Table) bool {
	series := map[string]string{}
	for _, r := range t.Rows {
		setting := fmt.Sprint(r.N, shownParameters(r))
		if other, seen := series[setting]; seen && other != r.Name() {
			return true
		}
		series[setting] = r.Name()
	}
	return false
}

func (d *design) note(value lab.Parameter) error {
	i := slices.IndexFunc(d.parameters, func(p parameter) bool { return p.name == value.Name })
	if i < 0 {
		i, d.parameters = len(d.parameters), append(d.parameters, parameter{name: value.Name})
	}
	p := &d.parameters[i]
	if !slices.Contains(p.values, value) {
		p.values = append(p.values, value)
	}
	return cmp.Or(tooMany("parameters", len(d.parameters), maxParameters), tooMany("values of "+p.name, len(p.values), maxValues))
}

func (p *parameter) sort() {
	place := func(value lab.Parameter) float64 {
		if value.IsNumber {
			return value.Value
		}
		return math.Inf(1)
	}
	slices.SortStableFunc(p.values, func(a, b lab.Parameter) int { return cmp.Compare(place(a), place(b)) })
	var numbers []float64
	for _, value := range p.values {
		if value.IsNumber {
			numbers = append(numbers, value.Value)
		} else {
			p.labels = append(p.labels, value.Label)
		}
	}
	p.labels = distinct(append(settingLabels(numbers), p.labels...))
}

// in returns which of p's values r has, or -1 if it has no such parameter.
func (p parameter) in(r lab.Row) int {
	value, _ := r.Parameter(p.name)
	return slices.Index(p.values, value)
}

// chart returns an empty chart of t, whose subtitle says which runs count.
func (d design) chart(title string, t *lab.Table) *Chart {
	c := newTableChart(title, t)
	if differ(t.Rows, func(r lab.Row) int { return r.Runs }) {
		c.remark("the first " + words.Count(d.runs, "run") + " of each setting")
	}
	return c
}

// pool estimates q over some rows together. Their runs share seeds, so the interval counts a seed, and not a run, as a draw.
func (d design) pool(q quantity, rows []lab.Row) estimate {
	tops, bottoms := make(lab.Sample, d.runs), make(lab.Sample, d.runs)
	for _, r := range rows {
		for k := range d.runs {
			top, bottom := q.ratio(r, k)
			tops[k], bottoms[k] = tops[k]+top, bottoms[k]+bottom
		}
	}
	value := tops.Mean() / bottoms.Mean()
	over := words.Count(len(rows), "setting") + " × " + words.Count(d.runs, "run")
	if !finite(value) {
		return estimate{value: math.NaN(), short: "–", tip: "unknown (" + over + ")"}
	}
	for k := range tops {
		tops[k] -= value * bottoms[k]
	}
	_, reach := tops.MeanInterval()
	low, high := q.around(value, max(0, reach)/bottoms.Mean(), d.runs, d.runs*len(rows))
	return q.estimate(value, low, high, over)
}
