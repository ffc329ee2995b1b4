package charts

import (
	"github.com/go-echarts/go-echarts/v2/opts"

	"github.com/nqlab/nqlab/internal/words"
	"github.com/nqlab/nqlab/pkg/lab"
)

// maxHistogramRows is how many rows get bars: more are drawn as a heat map.
const maxHistogramRows = 6

// FinalCosts draws how the runs ended: for each row, the share of its runs at each final cost, where 0 is a solution,
// or at each value of an objective. Over several instances, it draws each setting's gaps. A wide range is binned.
// More than six rows, up to 40, are drawn as a heat map.
func FinalCosts(t *lab.Table) *Chart {
	t = lab.Join(t)
	if err := checkTable(t); err != nil {
		return failed("FinalCosts", err)
	}
	entries, err := entriesOf(t, maxListedRows)
	if err != nil {
		return failed("FinalCosts", err)
	}
	o := outcomeOf(t)
	bins, axis := o.bins(t)
	names := namesOf(entries)
	var labels []string
	for _, bin := range bins {
		labels = append(labels, bin.label)
	}
	for i, r := range t.Rows {
		total := 0
		for _, bin := range bins {
			total += bin.runs(r)
		}
		if total != r.Runs {
			return failedf("FinalCosts", "row %d (%s) has %s, but %d final costs", i, r.Solver, words.Count(r.Runs, "run"), total)
		}
	}
	c := o.quantity().newChart("Where the runs ended", t)
	*c.x() = opts.XAxis{Type: "category", Name: axis, Data: labels, AxisLabel: everyLabel()}

	var cells []point
	for k, e := range entries {
		var bars []point
		for i, bin := range bins {
			runs, share, tip := bin.shareOf(e)
			bars = append(bars, point{i, round(100*share, 4), tip, percent(share, 0)})
			if fill, text := heat(share); runs > 0 {
				cells = append(cells, point{i, k, percent(share, 0), fill, text, tip})
			}
		}
		if len(entries) <= maxHistogramRows {
			s := verticalBars(names[k], bars)
			if len(entries)*len(bins) <= maxLabelledBars {
				s.Label = &opts.Label{Show: opts.Bool(true), Position: "top", Formatter: "{@[3]}"}
			}
			c.add(s, "{2}")
		}
	}
	if len(entries) <= maxHistogramRows {
		*c.y() = opts.YAxis{Type: "value", Name: "Share of runs", AxisLabel: percentLabels()}
		c.plot.Tooltip.AxisPointer = &opts.AxisPointer{Type: "shadow"}
		return c
	}
	*c.y() = listAxis(names)
	c.fitRows(len(names))
	c.addHeatScale("0%", "100%", false)
	c.add(shape("tiles", "", "", cells), "{y}\n{x}\n{5}")
	return c
}
