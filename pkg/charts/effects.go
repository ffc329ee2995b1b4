package charts

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"

	echarts "github.com/go-echarts/go-echarts/v2/charts"
	"github.com/go-echarts/go-echarts/v2/opts"

	"github.com/nqlab/nqlab/pkg/lab"
)

// Effects draws which parameter matters, and where it is best. For each value of each parameter it shows the average over
// all settings with that value, with its 95% interval, and the best of those settings; of a race, its winner instead.
// The parameter with the widest range comes first. It shows the share of runs solved; where none was, the mean of [OfCost];
// and where all were, the evaluations, or over several instances their ranks.
//
// It takes 12 parameters of 200 values. Of a race, the averages take the same first runs from every setting. The
// settings share their seeds, so an interval counts seeds and not runs. It uses Student's t or, for a rate, Wilson's
// formula with the number of independent runs that would vary as much.
func Effects(t *lab.Table) *Chart {
	t = lab.Join(t)
	if err := checkRuns(t); err != nil {
		return failed("Effects", err)
	}
	c, err := telling(t, true).drawEffects(t)
	if err != nil {
		return failed("Effects", err)
	}
	return c
}

// An effect is a quantity at each value of a parameter.
type effect struct {
	parameter
	averages []estimate
	bests    []float64
	span     float64
}

func (d design) effectOf(q quantity, p parameter) effect {
	groups := make([][]entry, len(p.values))
	for _, e := range d.entries {
		if i := p.in(e.rows[0]); i >= 0 {
			groups[i] = append(groups[i], e)
		}
	}
	e := effect{parameter: p}
	least, most := math.Inf(1), math.Inf(-1)
	for _, group := range groups {
		average := d.pool(q, group...)
		e.averages, e.bests = append(e.averages, average), append(e.bests, d.best(q, group))
		if !math.IsNaN(average.value) {
			least, most = min(least, q.merit(average.value)), max(most, q.merit(average.value))
		}
	}
	e.span = round(most-least, 6)
	return e
}

// best returns the best value that q has in one of the settings, or NaN.
func (d design) best(q quantity, entries []entry) float64 {
	best := math.NaN()
	for _, e := range entries {
		if value := d.pool(q, e).value; !d.raced && cmp.Less(q.merit(best), q.merit(value)) {
			best = value
		}
	}
	return best
}

// withBest adds the best of some settings to the tooltip of their average.
func (q quantity) withBest(tip string, best float64) string {
	if math.IsNaN(best) {
		return tip
	}
	return tip + "\nbest setting: " + q.text(best)
}

func (q quantity) drawEffects(t *lab.Table) (*Chart, error) {
	d, err := designOf(t, false)
	if err != nil {
		return nil, err
	}
	var effects []effect
	var names []string
	for _, p := range d.parameters {
		effects = append(effects, d.effectOf(q, p))
	}
	slices.SortStableFunc(effects, func(a, b effect) int { return cmp.Compare(b.span, a.span) })
	for _, e := range effects {
		names = append(names, e.name)
	}

	c := d.chart(q, q.title+", by each parameter", t)
	var labels []string
	intervals := ""
	for k, name := range distinct(names) {
		if k > 0 {
			labels = append(labels, "")
		}
		averages, whiskers, bests := effects[k].points(q, len(labels))
		if labels = append(labels, effects[k].labels...); len(whiskers) > 0 {
			intervals = " with 95% intervals"
		}
		c.add(markedCurve(k, name, averages), "{2}")
		c.add(echarts.SingleSeries{Type: "line", Name: name, Data: whiskers, Symbol: "none", LineStyle: &opts.LineStyle{Width: 1.5}}, "")
		c.add(echarts.SingleSeries{Type: "scatter", Name: name, Data: bests, Symbol: "rect", SymbolSize: []int{min(16, 300/len(averages)+2), 3}}, "")
	}
	if d.raced {
		c.remark("averages" + intervals)
	} else {
		c.remark("averages" + intervals + "; dashes: the best setting")
	}
	if d.winner != nil {
		c.add(winnerMarks(d.winnerPoints(q, effects)), "{2}")
	}
	c.showLegend()
	*c.x(), *c.y() = opts.XAxis{Type: "category", Data: labels, AxisLabel: everyLabel()}, q.yAxis()
	return c, nil
}

// points returns what to draw of e, whose first value has the place first on the axis.
func (e effect) points(q quantity, first int) (averages, whiskers, bests []point) {
	whiskers, bests = []point{}, []point{}
	for i, average := range e.averages {
		x := float64(first + i)
		if math.IsNaN(average.value) {
			averages = append(averages, point{x, nil, average.tip})
			continue
		}
		averages = append(averages, q.at(x, average.value, q.withBest(average.tip, e.bests[i])))
		if average.hasInterval() {
			whiskers = append(whiskers, q.at(x, average.low), q.at(x, average.high), gap)
		}
		if !math.IsNaN(e.bests[i]) {
			bests = append(bests, q.at(x, e.bests[i]))
		}
	}
	return averages, whiskers, bests
}

// winnerPoints stand at each of the winner's values, as high as it came on fresh seeds, or else on the average.
func (d design) winnerPoints(q quantity, effects []effect) (points []point) {
	fresh, first := d.fresh(q), 0
	for _, e := range effects {
		if i := e.in(d.winner[0]); i >= 0 {
			y := fresh.value
			if math.IsNaN(y) {
				y = e.averages[i].value
			}
			if finite(y) {
				points = append(points, q.at(float64(first+i), y, "the winner, on fresh seeds: "+fresh.tip))
			}
		}
		first += len(e.values) + 1
	}
	return points
}

// HeatmapOf draws a heat map over any two parameters of a table, of what [Effects] would show. A cell is the average
// over all other parameters; to hold those fixed instead, choose the rows with [lab.Table.Where].
//
// One name may be "n". It takes 900 pairs of values.
func HeatmapOf(t *lab.Table, x, y string) *Chart {
	t = lab.Join(t)
	withN := t.Err() == nil && (x == "n" || y == "n") && scales(t)
	d, err := designOf(t, withN)
	if err != nil {
		return failed("HeatmapOf", err)
	}
	var pair []parameter
	var known []string
	for _, p := range d.parameters {
		known = append(known, p.name)
	}
	for _, name := range []string{x, y} {
		i := slices.Index(known, name)
		if i < 0 || x == y {
			return failedf("HeatmapOf", "%q and %q are not two of the parameters that vary: %q", x, y, known)
		}
		pair = append(pair, d.parameters[i])
	}
	return telling(t, !withN).drawPair("HeatmapOf", t, d, pair[0], pair[1])
}

func (q quantity) drawPair(function string, t *lab.Table, d design, x, y parameter) *Chart {
	cellOf := func(r lab.Row) [2]int { return [2]int{x.in(r), y.in(r)} }
	groups := map[[2]int][]entry{}
	for _, e := range d.entries {
		if cell := cellOf(e.rows[0]); min(cell[0], cell[1]) >= 0 {
			groups[cell] = append(groups[cell], e)
		}
	}
	if len(groups) == 0 {
		return failedf(function, "no setting has both %q and %q", x.name, y.name)
	}
	if err := tooMany("pairs of values", len(groups), maxHeatCells); err != nil {
		return failed(function, err)
	}
	var cells []heatCell
	for _, at := range slices.SortedFunc(maps.Keys(groups), func(a, b [2]int) int { return slices.Compare(a[:], b[:]) }) {
		e := d.pool(q, groups[at]...)
		if len(groups[at]) > 1 {
			e.tip = q.withBest(e.tip, d.best(q, groups[at]))
		}
		if d.winner != nil && cellOf(d.winner[0]) == at {
			e.short, e.tip = winnerSign+" "+e.short, e.tip+"\nthe winner, on fresh seeds: "+d.fresh(q).tip
		}
		cells = append(cells, heatCell{at[0], at[1], e})
	}
	c := d.chart(q, fmt.Sprintf("%s, by %s and %s", q.title, x.name, y.name), t)
	if len(cells) < len(d.entries) {
		c.remark("averages over the other parameters")
	}
	q.addCells(c, x, y, cells)
	return c
}
