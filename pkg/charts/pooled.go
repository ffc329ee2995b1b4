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

// A design is the settings of a table by their parameters, ready to be averaged over any of them.
type design struct {
	entries    []entry // the first row of each has all its parameters
	parameters []parameter
	runs       int       // how many of each row's first runs count: as many as all have, which keeps a race fair
	raced      bool      // the best of so few runs is mostly luck, so only the winner is singled out
	winner     []lab.Row // of the race, on fresh seeds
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

// designOf reads t's parameters, with the solver among them if it varies by itself.
// A setting stands for its rows on all instances, unless n is to be a parameter too.
func designOf(t *lab.Table, withN bool) (d design, err error) {
	if err := checkRuns(t); err != nil {
		return d, err
	}
	d = design{runs: math.MaxInt, raced: hasRace(t)}
	entries := byRow(t)
	if !withN {
		if entries, err = bySetting(t); err != nil {
			return d, err
		}
	}
	solvers, winner := seriesVary(t), t.Winner()
	for _, e := range entries {
		e.rows = slices.Clone(e.rows)
		r := &e.rows[0]
		r.Parameters = slices.Clip(shownParameters(*r))
		if solvers {
			r.Parameters = append(r.Parameters, lab.Parameter{Name: "solver", Label: r.Name()})
		}
		if withN {
			r.Parameters = append(r.Parameters, lab.Parameter{Name: "n", Value: float64(r.N), IsNumber: true})
		}
		if d.raced && !r.Raced { // the winner has rows in the race too
			if !withN && d.winner == nil && isWinner(winner, *r) {
				d.winner = e.rows
			}
			continue
		}
		d.entries, d.runs = append(d.entries, e), min(d.runs, fewestRuns(e.rows))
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
	value.Log = false // it is no part of the value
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
	value.Log = false
	return slices.Index(p.values, value)
}

// chart returns an empty chart of q, whose subtitle says which runs count, and how the winner of a race did.
func (d design) chart(q quantity, title string, t *lab.Table) *Chart {
	c := q.newChart(title, t)
	if differ(t.Rows, func(r lab.Row) int { return r.Runs }) {
		c.remark("the first " + words.Count(d.runs, "run") + " of each setting")
	}
	if d.winner != nil {
		c.remark(winnerSign + " the winner: " + d.fresh(q).label + " on fresh seeds")
	}
	return c
}

// fresh estimates q for the winner of a race. Where that has no value, its label is the winner's success rate.
func (d design) fresh(q quantity) estimate {
	e := q.ofAll(d.winner)
	if math.IsNaN(e.value) {
		rate := successRate.ofAll(d.winner)
		e.label, e.tip = rate.label+" solved", rate.tip
	}
	return e
}

// pool estimates q over some settings together.
func (d design) pool(q quantity, entries ...entry) estimate {
	var rows []lab.Row
	for _, e := range entries {
		rows = append(rows, e.rows...)
	}
	over := words.Count(len(entries), "setting") + " × "
	if len(rows) > len(entries) {
		over += words.Count(len(entries[0].rows), "instance") + " × "
	}
	return q.pool(rows, d.runs, over+words.Count(d.runs, "run"))
}
