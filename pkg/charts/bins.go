package charts

import (
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/nqlab/nqlab/internal/words"
	"github.com/nqlab/nqlab/pkg/lab"
)

const maxCostBins = 12

// A bin is a column of a histogram of runs.
type bin struct {
	label string
	runs  func(lab.Row) int
}

func (b bin) shareOf(e entry) (runs int, share float64, tip string) {
	total := 0
	for _, r := range e.rows {
		runs, total = runs+b.runs(r), total+r.Runs
	}
	share, interval := float64(runs)/float64(total), ""
	if low, high := lab.Wilson(runs, total); len(e.rows) == 1 {
		interval = fmt.Sprintf("; 95%% interval %s to %s", percent(low, 1), percent(high, 1))
	}
	return runs, share, fmt.Sprintf("%s (%s of %s%s)", percent(share, 1), words.Number(runs), words.Count(total, "run"), interval)
}

// bins returns bins that hold each of t's runs once, and the name of their axis.
func (o outcome) bins(t *lab.Table) (bins []bin, axis string) {
	if o.gaps || o.objective {
		return o.binValues(t.Rows), o.name
	}
	lowest, axis := 0, metricName(t.Metric)+" on the run's best board (0: solved)"
	if problemOf(t) != "" {
		lowest, axis = lowestCost(t.Rows), o.name
	}
	for _, b := range binCosts(t.Rows, lowest) {
		bins = append(bins, bin{b.label(), b.runs})
	}
	return bins, axis
}

// binValues gives each value a bin if they are few. Else a bin goes from a round number up to, but not including, the next.
func (o outcome) binValues(rows []lab.Row) (bins []bin) {
	add := func(label string, holds func(float64) bool) {
		bins = append(bins, bin{label, func(r lab.Row) int {
			return len(slices.DeleteFunc(o.sample(r), func(v float64) bool { return !holds(v) }))
		}})
	}
	var all []float64
	for _, r := range rows {
		all = append(all, o.sample(r)...)
	}
	// Sums in another order differ in their last bits.
	tidy := func(v float64) float64 { return round(v, 12) }
	var values []float64
	for _, v := range all {
		if finite(v) {
			values = append(values, tidy(v))
		}
	}
	unfinished := len(values) < len(all)
	slices.Sort(values)
	if values = slices.Compact(values); len(values) <= maxCostBins && !o.gaps || len(values) <= 1 {
		for _, value := range values {
			add(o.edge(value), func(v float64) bool { return tidy(v) == value })
		}
	} else {
		low, high := values[0], values[len(values)-1]
		unit := math.Pow10(int(math.Floor(math.Log10((high - low) / 100))))
		width := unit * float64(roundStep(int(math.Ceil((high-low)/unit)), maxCostBins-2))
		for i := math.Floor(tidy(low / width)); tidy(i*width) <= high; i++ {
			from, to := tidy(i*width), tidy((i+1)*width)
			add(o.edge(from)+" to "+o.edge(to), func(v float64) bool { return from <= tidy(v) && tidy(v) < to })
		}
	}
	if unfinished {
		add("no board", func(v float64) bool { return !finite(v) })
	}
	return bins
}

func (o outcome) edge(value float64) string {
	if o.gaps {
		return valueText(value, 12) + "%"
	}
	return valueText(value, 12)
}

// A costBin holds the costs from one to another, inclusive. The cost -1 stands for a run that never filled the board.
type costBin struct{ from, to int }

func (b costBin) runs(r lab.Row) (total int) {
	for cost, runs := range r.FinalCosts {
		if cost >= b.from && cost <= b.to {
			total += runs
		}
	}
	return total
}

func (b costBin) label() string {
	switch {
	case b.from < 0:
		return "no board"
	case b.from == b.to:
		return fmt.Sprint(b.from)
	}
	return fmt.Sprintf("%d–%d", b.from, b.to)
}

func maxCost(r lab.Row) int {
	return slices.Max(append(slices.Collect(maps.Keys(r.FinalCosts)), 0))
}

func lowestCost(rows []lab.Row) int {
	lowest := maxCost(rows[0])
	for _, r := range rows {
		for cost := range r.FinalCosts {
			if cost >= 0 {
				lowest = min(lowest, cost)
			}
		}
	}
	return lowest
}

// binCosts covers the rows' costs from lowest up with bins of one width. The cost 0 has a bin to itself.
func binCosts(rows []lab.Row, lowest int) []costBin {
	highest, unfinished := 0, false
	for _, r := range rows {
		highest, unfinished = max(highest, maxCost(r)), unfinished || r.FinalCosts[-1] > 0
	}
	var bins []costBin
	width := roundStep(highest-lowest, maxCostBins)
	from := lowest - lowest%width
	if lowest == 0 {
		bins, from = []costBin{{0, 0}}, 1
	}
	for ; from <= highest; from += width {
		bins = append(bins, costBin{from, from + width - 1})
	}
	if unfinished {
		bins = append(bins, costBin{-1, -1})
	}
	return bins
}

// roundStep returns the least of 1, 2, 5, 10, 20 and so on that covers length in at most so many steps.
func roundStep(length, steps int) int {
	for power := 1; ; power *= 10 {
		for _, step := range []int{power, 2 * power, 5 * power} {
			if (length-1)/step < steps {
				return step
			}
		}
	}
}
