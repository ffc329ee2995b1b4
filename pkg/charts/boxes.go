package charts

import (
	"fmt"
	"slices"
	"sort"

	echarts "github.com/go-echarts/go-echarts/v2/charts"
	"github.com/go-echarts/go-echarts/v2/opts"

	"github.com/nqlab/nqlab/internal/words"
	"github.com/nqlab/nqlab/pkg/lab"
)

// maxOutliers is how many runs are marked beyond each whisker.
const maxOutliers = 8

// singleRuns is the id of a series whose points the script gives a tooltip each, apart from their row's.
const singleRuns = "runs"

// Boxes draws a box plot of a measure for each row, or over several instances for each setting, up to 40: the quartiles,
// the median, and whiskers to the last runs within one and a half boxes. The furthest runs beyond are marked.
// Tooltips give the seeds of those and of the extremes, and the calls that repeat them.
//
// Eight runs are marked on each side.
func Boxes(t *lab.Table, m Measure) *Chart {
	t = lab.Join(t)
	if err := m.check(t); err != nil {
		return failed("Boxes", err)
	}
	entries, err := entriesOf(t, maxListedRows)
	if err != nil {
		return failed("Boxes", err)
	}
	q, samples := m.mean(t), m.samples(t)
	var boxes, whiskers, medians, outliers []point
	var labels []string
	for i, e := range entries {
		if slices.ContainsFunc(e.places, func(place int) bool { return samples[place] == nil }) {
			labels = append(labels, "unknown")
			continue
		}
		var s lab.Sample
		for _, place := range e.places {
			s = append(s, samples[place]...)
		}
		y := float64(i)
		runAt := func(x float64) string {
			place := e.places[slices.IndexFunc(e.places, func(place int) bool { return slices.Contains(samples[place], x) })]
			return q.text(x) + ": " + runText(t, place, slices.Index(samples[place], x))
		}
		slices.Sort(s)
		low, median, high := s.Quantile(0.25), s.Median(), s.Quantile(0.75)
		first, _ := slices.BinarySearch(s, low-1.5*(high-low))
		end := sort.Search(len(s), func(k int) bool { return s[k] > high+1.5*(high-low) })
		boxes, whiskers = append(boxes, q.at(low, y), q.at(high, y), gap), append(whiskers, q.at(min(s[first], low), y), q.at(max(s[end-1], high), y), gap)
		below, above := slices.Compact(slices.Clone(s[:first])), slices.Compact(slices.Clone(s[end:]))
		for _, x := range slices.Concat(below[:min(len(below), maxOutliers)], above[max(0, len(above)-maxOutliers):]) {
			outliers = append(outliers, q.at(x, y, runAt(x)))
		}
		labels = append(labels, q.text(median))
		medians = append(medians, q.at(median, y, fmt.Sprintf("median %s (middle half %s to %s; %s)\nlowest %s\nhighest %s",
			q.text(median), q.text(low), q.text(high), words.Count(len(s), "run"), runAt(s[0]), runAt(s[len(s)-1]))))
		if q.scale == logScale && s[0] <= 0 {
			q.scale = costScale
		}
	}
	c := q.newListChart([...]string{"Evaluations", capitalized(q.axis), "Time"}[m]+" of each run", t, entries, labels)
	c.remark("boxes: the middle half of the runs; at the right: medians")
	c.add(whiskerLines(whiskers), "")
	c.add(echarts.SingleSeries{Type: "line", Data: boxes, Symbol: "none", LineStyle: &opts.LineStyle{Color: bar, Width: 16}}, "")
	c.add(echarts.SingleSeries{Id: singleRuns, Type: "scatter", Data: append([]point{}, outliers...), SymbolSize: 8, ItemStyle: &opts.ItemStyle{Color: muted}}, "{2}")
	c.add(echarts.SingleSeries{Id: above, Type: "scatter", Data: medians, Symbol: "rect", SymbolSize: []int{3, 18}, ItemStyle: &opts.ItemStyle{Color: ink, Opacity: opts.Float(1)}}, "{2}")
	return c
}

// runText names a run by its seed, and by the call that makes it again.
// A part of a table, such as its Top, counts its rows anew, and the reader may hold either.
func runText(t *lab.Table, place, run int) string {
	r := t.Rows[place]
	text := fmt.Sprintf("seed %d, t.Rerun(%d, %d)", r.Details[run].Seed, r.Index, run)
	if r.Index != place {
		text += fmt.Sprintf(" on the whole table (row %d of this part)", place)
	}
	return text
}
