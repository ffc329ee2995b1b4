package charts

import (
	"math"
	"slices"

	"github.com/go-echarts/go-echarts/v2/opts"

	"github.com/nqlab/nqlab/pkg/lab"
)

const (
	maxSweptRows     = 1000
	maxMatrixColumns = 8
)

// Success draws the share of runs solved, with its 95% interval: as a bar for each solver compared,
// as curves over a swept parameter or n, for a grid as a [Heatmap], or for more than 40 other settings as [Effects].
// Instances of different sizes make curves over n, and others a heat map, or above eight settings an average.
// On a problem whose goal no run reached, this, Heatmap and [Effort] draw the mean of [OfCost].
//
// It takes 1,000 rows as curves, and 40 instances as a heat map. A swept axis is logarithmic if its Log says so, and
// values such as 0, 1, 10, 100 or 0.9, 0.99, 0.999 are spaced evenly.
func Success(t *lab.Table) *Chart {
	t = lab.Join(t)
	if err := checkRuns(t); err != nil {
		return failed("Success", err)
	}
	return successRate.orCost(t).draw("Success", t)
}

// Heatmap draws the share of runs solved over the two parameters of a table, for up to 900 settings.
func Heatmap(t *lab.Table) *Chart {
	t = lab.Join(t)
	if err := checkRuns(t); err != nil {
		return failed("Heatmap", err)
	}
	if isGrid(t) {
		return successRate.orCost(t).draw("Heatmap", t)
	}
	d, err := designOf(t, false)
	if len(d.parameters) == 1 && scales(t) {
		d, err = designOf(t, true)
	}
	if err != nil || len(d.parameters) != 2 {
		return failedf("Heatmap", "the table does not vary just two parameters: make it with Trials.Grid, choose two with charts.HeatmapOf, or draw it with charts.Success")
	}
	return successRate.orCost(t).drawPair("Heatmap", t, d, d.parameters[0], d.parameters[1])
}

// Effort draws the expected evaluations to a solution, failed runs included, on a logarithmic axis and with
// their 95% interval: as a dot for each solver compared, as curves over n or a swept parameter, or for a grid
// as a heat map. See [lab.Row.ExpectedEvals].
func Effort(t *lab.Table) *Chart {
	t = lab.Join(t)
	if err := checkRuns(t); err != nil {
		return failed("Effort", err)
	}
	if onlyCostTells(t) {
		return effort.orCost(t).draw("Effort", t)
	}
	known, unknown, err := withKnownEvals(t)
	if err != nil {
		return failed("Effort", err)
	}
	if noneSolved(known) {
		return failedf("Effort", "no run was solved, so the effort to a solution is unknown: raise the budget, or see charts.FinalCosts")
	}
	c := effort.draw("Effort", t)
	c.remark(unknown)
	return c
}

// draw takes its form from the table.
func (q quantity) draw(function string, t *lab.Table) *Chart {
	c, err := q.drawInForm(t)
	if err != nil {
		return failed(function, err)
	}
	return c
}

func (q quantity) drawInForm(t *lab.Table) (*Chart, error) {
	if isGrid(t) {
		return q.drawGrid(t)
	}
	if isSweep(t) {
		return q.drawCurves(t)
	}
	entries, err := entriesOf(t, maxListedRows)
	switch instances := len(entries[0].rows); {
	case err != nil && len(shownParameters(t.Rows[0])) > 0:
		return q.drawEffects(t)
	case err != nil:
		return nil, err
	case instances > 1 && instances <= maxListedRows && len(entries) <= maxMatrixColumns && !hasRace(t):
		return q.drawMatrix(t, entries), nil
	}
	return q.drawList(t, entries), nil
}

// lacksUnsolved reports whether a row of t has no estimate because none of its runs was solved.
func (q quantity) lacksUnsolved(t *lab.Table) bool {
	return slices.ContainsFunc(t.Rows, func(r lab.Row) bool { return q.of(r).short == "–" })
}

func (q quantity) drawCurves(t *lab.Table) (*Chart, error) {
	along := axesOf(t)[0]
	names, curves := curvesOf(t, along)
	if err := tooMany("rows", len(t.Rows), maxSweptRows); err != nil {
		return nil, err
	}
	if err := tooMany("solvers", len(curves), maxListedRows); err != nil {
		return nil, err
	}
	c := q.newChart(q.title+", by "+along.name, t)
	if slices.ContainsFunc(t.Rows, func(r lab.Row) bool { e := q.of(r); return finite(e.value) && e.hasInterval() }) {
		c.remark("bands: 95% intervals")
	}
	place := c.sweepAxis(t, along, q.scale == logScale)
	*c.y() = q.yAxis()
	for k, rows := range curves {
		var values []point
		var lows, highs [][]point // a stretch for each run of known intervals
		known := false
		for _, r := range rows {
			e, x := q.of(r), place(along.of(r))
			if math.IsNaN(e.value) {
				values, known = append(values, point{x, nil, e.tip}), false
				continue
			}
			if values = append(values, point{x, q.round(e.value, 4), e.tip}); !e.hasInterval() {
				known = false
				continue
			}
			if !known {
				lows, highs, known = append(lows, nil), append(highs, nil), true
			}
			last := len(lows) - 1
			lows[last], highs[last] = append(lows[last], point{x, q.round(e.low, 4)}), append(highs[last], point{x, q.round(e.high, 4)})
		}
		c.add(markedCurve(k, names[k], values), "{2}")
		for i := range lows {
			c.add(band(names[k], lows[i], highs[i]), "")
		}
	}
	if q.lacksUnsolved(t) {
		c.remark("no point where no run was solved")
	}
	return c, nil
}

// sweepAxis sets up the horizontal axis for t's parameter, and returns where on it a value goes.
func (c *Chart) sweepAxis(t *lab.Table, along axis, preferLog bool) (place func(x float64) float64) {
	values, labels := settingsOf(t, along.of)
	first, last := values[0], values[len(values)-1]
	axis := opts.XAxis{Type: "value", Name: oneLine(along.name), Scale: opts.Bool(true)}
	place = func(x float64) float64 { return round(x, ownDigits) }
	switch {
	case along.log && first > 0 && (preferLog || last >= 8*first):
		axis.Type = "log"
	case first == 0 && len(values) <= 15 && last >= 25*values[1], nearsOne(values):
		// Such as 0, 1, 10, 100: a linear axis would crowd them, and a logarithmic one has no zero.
		axis.Type, axis.Data = "category", labels
		place = func(x float64) float64 { return float64(slices.Index(values, x)) }
	case !slices.ContainsFunc(values, func(v float64) bool { return v != math.Trunc(v) }):
		axis.MinInterval = 1
	}
	*c.x() = axis
	return place
}

// nearsOne reports whether sorted values crowd below 1, as the factors 0.9, 0.99 and 0.999 do.
func nearsOne(values []float64) bool {
	below, _ := slices.BinarySearch(values, 1)
	return below > 1 && values[0] >= 0.5 && values[len(values)-1] <= 1 && 1-values[0] >= 20*(1-values[below-1])
}
