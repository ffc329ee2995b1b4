package charts

import (
	"math"

	echarts "github.com/go-echarts/go-echarts/v2/charts"
	"github.com/go-echarts/go-echarts/v2/opts"

	"github.com/nqlab/nqlab/internal/words"
	"github.com/nqlab/nqlab/pkg/lab"
)

const maxListedRows = 40

// drawList gives each entry a line of the chart, which leaves room for long names.
func (q quantity) drawList(t *lab.Table, entries []entry) *Chart {
	var values, whiskers, winners []point
	var labels []string
	winner := t.Winner()
	for i, entry := range entries {
		e, y := q.ofAll(entry.rows), float64(i)
		if entry.rows[0].Raced {
			e.label += " in " + words.Count(entry.rows[0].Runs, "run")
		}
		if labels = append(labels, e.label); math.IsNaN(e.value) {
			continue
		}
		values = append(values, q.at(e.value, y, e.tip))
		if e.hasInterval() {
			whiskers = append(whiskers, q.at(e.low, y), q.at(e.high, y), gap)
		}
		if hasRace(t) && isWinner(winner, entry.rows[0]) {
			winners = append(winners, q.at(e.value, y))
		}
	}
	c := q.newListChart(q.title, t, entries, labels)
	marks := echarts.SingleSeries{Type: "bar", Data: values, BarWidth: "55%", BarMaxWidth: "44", ItemStyle: &opts.ItemStyle{Color: bar}}
	if q.scale != percentScale { // A bar's length means nothing on an axis without a zero.
		marks = listDots(values)
	}
	c.add(marks, "{2}")
	if whiskers != nil {
		c.remark("whiskers: 95% intervals")
		c.add(whiskerLines(whiskers), "")
	}
	if winners != nil {
		c.remark(winnerSign + " the winner")
		c.add(winnerMarks(winners), "")
	}
	return c
}

// newListChart returns an empty chart with a line for each entry, between its name and its label.
func (q quantity) newListChart(title string, t *lab.Table, entries []entry, labels []string) *Chart {
	c := q.newChart(title, t)
	c.setList(q.xAxis(), namesOf(entries), labels)
	return c
}

func namesOf(entries []entry) (names []string) {
	for _, e := range entries {
		names = append(names, e.name)
	}
	return names
}

func (c *Chart) setList(x opts.XAxis, names, labels []string) {
	c.fitRows(len(names))
	c.plot.Tooltip.AxisPointer = &opts.AxisPointer{Type: "shadow", Axis: "y"}
	*c.x(), *c.y() = x, listAxis(names)
	c.plot.ExtendYAxis(listAxis(labels))
}

func listDots(values []point) echarts.SingleSeries {
	return echarts.SingleSeries{Type: "scatter", Data: values, SymbolSize: 15, ItemStyle: &opts.ItemStyle{Color: blue, Opacity: opts.Float(1)}}
}

const winnerSign = "◆"

func winnerMarks(points []point) echarts.SingleSeries {
	return echarts.SingleSeries{
		Id: above + "Winner", Type: "scatter", Data: points, Symbol: "diamond", SymbolSize: 17, ItemStyle: &opts.ItemStyle{Color: ink, Opacity: opts.Float(1)},
	}
}

func whiskerLines(ends []point) echarts.SingleSeries {
	return echarts.SingleSeries{
		Type: "line", Data: ends, Symbol: "rect", SymbolSize: []int{2, 14},
		ItemStyle: &opts.ItemStyle{Color: ink}, LineStyle: &opts.LineStyle{Color: ink, Width: 2},
	}
}

func listAxis(labels []string) opts.YAxis {
	axis := opts.YAxis{Type: "category", Data: labels, Inverse: opts.Bool(true), AxisLabel: everyLabel()}
	axis.AxisLabel.Color = ink
	return axis
}

// fitRows sets the height for so many lines of text. Up to eleven fit the default height.
func (c *Chart) fitRows(rows int) {
	const frame, tight, roomy = 120, 20, 45
	c.height = max(minHeight, frame+tight*rows, min(defaultHeight, frame+roomy*rows))
}
