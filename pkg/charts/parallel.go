package charts

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	echarts "github.com/go-echarts/go-echarts/v2/charts"
	"github.com/go-echarts/go-echarts/v2/opts"

	"github.com/nqlab/nqlab/pkg/lab"
)

const (
	maxParallelRows = 300
	maxAxisLabels   = 9
)

// Parallel draws each setting as a line through its values, on an upright axis for each parameter, to what [Effects]
// would show of it. Better lines are brighter, and lie on top; in a live chart, a line lights up under the pointer.
// It takes 300 settings: see [lab.Table.Top].
func Parallel(t *lab.Table) *Chart {
	t = lab.Join(t)
	d, err := designOf(t, false)
	if err == nil {
		err = tooMany("rows", len(d.entries), maxParallelRows)
	}
	if err != nil {
		return failed("Parallel", err)
	}
	q := telling(t, true)
	type line struct {
		row    lab.Row
		colour string
		estimate
	}
	var lines []line
	for _, e := range d.entries {
		outcome := q.ofAll(e.rows)
		if d.raced {
			outcome = d.pool(q, e)
		}
		lines = append(lines, line{row: e.rows[0], estimate: outcome})
	}
	slices.SortStableFunc(lines, func(a, b line) int { return cmp.Compare(q.merit(a.value), q.merit(b.value)) })
	if d.winner != nil {
		fresh := d.fresh(q)
		fresh.tip = "the winner, on fresh seeds: " + fresh.tip
		lines = append(lines, line{d.winner[0], ink, fresh})
	}
	if lines = slices.DeleteFunc(lines, func(l line) bool { return math.IsNaN(l.value) }); len(lines) == 0 {
		return failedf("Parallel", "each row has a run that never filled the board")
	}
	byMerit := func(a, b line) int { return cmp.Compare(q.merit(a.value), q.merit(b.value)) }
	worst, best := slices.MinFunc(lines, byMerit), slices.MaxFunc(lines, byMerit)

	c := d.chart(q, q.title+", setting by setting", t)
	c.remark("brighter is better")
	var trails, winners []point
	for _, l := range lines {
		share := 1.0
		if best.value != worst.value {
			share = round((q.merit(l.value)-q.merit(worst.value))/(q.merit(best.value)-q.merit(worst.value)), 3)
		}
		shade, _ := heat(share)
		if trails = append(trails, d.trail(l.row, share, cmp.Or(l.colour, shade), l.tip)); l.colour != "" {
			winners = append(winners, point{len(d.parameters), share})
		}
	}
	c.add(shape("trails", "", muted, trails), "{4}\n{5}")
	names := c.addParallelAxes(d.parameters, worst.label, best.label)
	if winners != nil {
		c.add(winnerMarks(winners), "")
	}
	c.plot.Trigger = "item"
	*c.x() = opts.XAxis{Type: "category", Data: distinct(append(names, q.axis)), AxisLabel: everyLabel(), AxisLine: &opts.AxisLine{Show: opts.Bool(false)}}
	*c.y() = opts.YAxis{Type: "value", Show: opts.Bool(false), Min: -0.05, Max: 1.05}
	return c
}

// trail returns a setting's line as shapes.js draws it. share is its merit, from 0 to 1.
func (d design) trail(r lab.Row, share float64, colour, tip string) point {
	var setting []string
	heights := make([]any, len(d.parameters))
	for k, p := range d.parameters {
		if i := p.in(r); i >= 0 {
			// Lines part a little by merit, or the best would hide all that share their values.
			heights[k], setting = round(p.height(i)+0.05*(share-0.5), 3), append(setting, p.name+" = "+p.labels[i])
		}
	}
	return append(point{len(d.parameters), share, colour, share, oneLine(strings.Join(setting, ", ")), tip}, heights...)
}

// height is where value i is on p's axis. Values are evenly spaced, so that 0.9, 0.99 and 0.999 stand apart.
func (p parameter) height(i int) float64 { return float64(i) / float64(len(p.values)-1) }

// addParallelAxes draws an axis for each parameter and one for the outcome, and returns the parameters' names.
func (c *Chart) addParallelAxes(parameters []parameter, worst, best string) (names []string) {
	var axes, values []point
	for k, p := range parameters {
		names = append(names, p.name)
		for i, label := range p.labels {
			if !p.values[i].IsNumber || i%((len(p.labels)-1)/maxAxisLabels+1) == 0 {
				values = append(values, at(float64(k), p.height(i), label))
			}
		}
	}
	last := len(parameters)
	for k := range last + 1 {
		axes = append(axes, point{k, -0.04}, point{k, 1.04}, gap)
	}
	c.add(echarts.SingleSeries{Type: "line", Data: axes, Symbol: "none", LineStyle: &opts.LineStyle{Color: muted, Width: 1}}, "")
	for i, points := range [][]point{values, {{last, 0, worst}, {last, 1, best}}} {
		label := &opts.Label{Show: opts.Bool(true), Position: []string{"left", "right"}[i], Formatter: "{@[2]}", BackgroundColor: paper}
		c.add(echarts.SingleSeries{Id: fmt.Sprint(above, i), Type: "scatter", Data: points, SymbolSize: 4, ItemStyle: &opts.ItemStyle{Color: muted, Opacity: opts.Float(1)}, Label: label}, "")
	}
	return names
}
