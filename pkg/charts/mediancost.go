package charts

import (
	"fmt"
	"math"
	"slices"
	"sort"

	"github.com/go-echarts/go-echarts/v2/opts"

	"github.com/nqlab/nqlab/internal/words"
	"github.com/nqlab/nqlab/pkg/lab"
	"github.com/nqlab/nqlab/pkg/queens"
)

const (
	maxMedianRows = 16
	maxMedianRuns = 200
)

// MedianCost draws, for each of up to 16 rows, the median of the best value that its runs had reached after a number
// of evaluations, in a band from the lower to the upper quartile. Over several instances, it draws each setting's gaps.
//
// A table holds no traces, so [lab.Table.Curves] makes the first 200 runs of each curve again.
func MedianCost(t *lab.Table) *Chart {
	t, entries, unknown, err := timedEntries(t, maxMedianRows)
	if err != nil {
		return failed("MedianCost", err)
	}
	o := outcomeOf(t)
	q, each := o.quantity(), max(2, maxMedianRuns/len(entries[0].rows))
	rows := make([][]lab.Curve, len(entries))
	var typicalEnds []float64
	end := 1.0
	for k, e := range entries {
		var evals lab.Sample
		if rows[k], evals, err = o.curves(t, e, each); err != nil {
			return failed("MedianCost", err)
		}
		typicalEnds, end = append(typicalEnds, evals.Median()), max(end, slices.Max(evals))
	}

	c := q.newChart("Median of the lowest cost so far", t)
	c.remark(unknown)
	c.remark("bands: the middle half of the runs")
	if slices.ContainsFunc(t.Rows, func(r lab.Row) bool { return r.Runs > each }) {
		c.remark(fmt.Sprintf("the first %d runs are drawn", each))
	}
	if o.gaps || o.objective {
		*c.y() = q.yAxis()
		c.Title("Median of the best value so far").Axes("Evaluations", "")
	} else {
		c.costAxis(t, rows)
	}
	logarithmic := end > 20*slices.Min(typicalEnds)
	if logarithmic {
		c.x().Type = "log"
	}
	efforts := spread(end, max(40, min(150, 400/len(rows))), logarithmic)
	for k, name := range namesOf(entries) {
		var medians, lows, highs []point
		for _, evals := range efforts {
			costs := costsAt(rows[k], evals)
			if costs == nil {
				continue
			}
			x, low, high := float64(evals), q.round(costs.Quantile(0.25), 6), q.round(costs.Quantile(0.75), 6)
			p := q.at(x, costs.Median(), low, high)
			if medians == nil || x == end || !slices.Equal(p[1:], medians[len(medians)-1][1:]) {
				medians, lows, highs = append(medians, p), stepTo(lows, x, low), stepTo(highs, x, high)
			}
		}
		line := curve(k, name, medians)
		if len(medians) == 1 {
			line = markedCurve(k, name, medians)
		}
		line.Step = "end"
		tip := "median {1} (middle half {2} to {3}; "
		if o.gaps {
			tip = "median {1}% (middle half {2}% to {3}%; "
		}
		c.add(line, tip+words.Count(len(rows[k]), "run")+")")
		c.add(band(name, lows, highs), "")
	}
	return c
}

// costAxis names the axes of a chart of plain costs, which count something else for backtracking.
func (c *Chart) costAxis(t *lab.Table, rows [][]lab.Curve) {
	name := func(runs []lab.Curve) string {
		return costName(queens.Result{Method: runs[0].Method, Metric: t.Metric, Problem: problemOf(t)})
	}
	c.Axes("Evaluations", name(rows[0]))
	if differ(rows, name) {
		c.Axes("", "Cost").remark("backtracking: queens still to place")
	}
	c.y().MinInterval = 1
	if problemOf(t) != "" {
		c.y().Scale = opts.Bool(true) // 0 may be far out of reach
	}
}

// curves makes the first runs of each of e's rows again. It returns their curves, with outcomes for values, and their evaluations.
func (o outcome) curves(t *lab.Table, e entry, runs int) (all []lab.Curve, evals lab.Sample, err error) {
	for i, r := range e.rows {
		curves, err := t.Curves(e.places[i], runs)
		if err != nil {
			return nil, nil, err
		}
		for _, curve := range curves {
			for k, low := range curve.Lows {
				curve.Lows[k].Value = o.of(r, low.Value)
			}
		}
		all, evals = append(all, curves...), append(evals, r.Evals()[:len(curves)]...)
	}
	return all, evals, nil
}

// costsAt returns each run's best value after so many evaluations, or nil if one of them had no board yet.
func costsAt(runs []lab.Curve, evals int64) lab.Sample {
	costs := make(lab.Sample, len(runs))
	for i, r := range runs {
		reached := sort.Search(len(r.Lows), func(k int) bool { return r.Lows[k].Evals > evals })
		if reached == 0 {
			return nil
		}
		costs[i] = r.Lows[reached-1].Value
	}
	return costs
}

// spread returns up to count whole numbers from 1 to end, in equal steps or equal ratios.
func spread(end float64, count int, logarithmic bool) []int64 {
	values := make([]int64, count)
	for i := range values {
		share := float64(i) / float64(count-1)
		v := end * share
		if logarithmic {
			v = math.Pow(end, share)
		}
		values[i] = max(1, int64(math.Round(round(v, 6))))
	}
	values[count-1] = int64(end)
	return slices.Compact(values)
}
