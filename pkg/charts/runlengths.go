package charts

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/go-echarts/go-echarts/v2/opts"

	"github.com/nqlab/nqlab/internal/words"
	"github.com/nqlab/nqlab/pkg/lab"
	"github.com/nqlab/nqlab/pkg/queens"
)

// maxBands is how many curves can have a band before the bands hide each other.
const maxBands = 4

// RunLengths draws the run-length distribution of each row, or over several instances of each setting, up to 40: the share
// of its runs that were solved within a number of evaluations, on a logarithmic axis. A curve further left is faster;
// one that ends higher is surer. For a problem without a goal, pass a table with a target, such as t.Within(0.01).
//
// Up to four curves get bands. A tooltip is true of every curve at that point; of more than eight, it lists the highest
// and the lowest. A solver whose evaluations are unknown gets no curve, and the subtitle says so.
func RunLengths(t *lab.Table) *Chart {
	t, entries, unknown, err := timedEntries(t, maxListedRows)
	if err != nil {
		return failed("RunLengths", err)
	}
	if onlyCostTells(t) && t.TargetText() == "" {
		return failedf("RunLengths", "no run reached the goal of %s: choose a target, as in t.Within(0.01), or see charts.MedianCost", problemOf(t))
	}
	c := newRunLengths("Share of runs solved within a number of evaluations", "Runs solved", t, unknown)
	// Runs on different instances share their seeds, and so are not the independent draws that a band needs.
	banded := len(entries) <= maxBands && len(entries[0].rows) == 1
	for k, corners := range distributions(entries) {
		runs := len(entries[k].runs())
		var shares, lows, highs []point
		for _, s := range corners {
			low, high := lab.Wilson(s.solved, runs)
			shares = append(shares, append(s.point(runs), percent(low, 1), percent(high, 1)))
			lows, highs = stepTo(lows, float64(s.evals), round(100*low, 3)), stepTo(highs, float64(s.evals), round(100*high, 3))
		}
		line, interval := curve(k, entries[k].name, shares), ""
		if line.Step = "end"; len(entries[k].rows) == 1 {
			interval = "; 95% interval {4} to {5}"
		}
		c.add(line, fmt.Sprintf("{3} solved ({2} of %s%s)", words.Count(runs, "run"), interval))
		if banded {
			c.add(band(entries[k].name, lows, highs), "")
		}
	}
	if banded {
		c.remark("bands: 95% intervals")
	}
	return c
}

var strokes = []struct {
	name  string
	style opts.LineStyle
}{
	{"solid", opts.LineStyle{Width: 2.5, Type: "solid"}}, {"dashed", opts.LineStyle{Width: 2.5, Type: "dashed"}},
	{"dotted", opts.LineStyle{Width: 2.5, Type: "dotted"}}, {"thin", opts.LineStyle{Width: 1, Type: "solid"}},
}

// RunLengthsWithin draws [RunLengths] at several qualities: for each gap, such as 0.01, when the runs came within
// that share of the best value known. See [lab.Table.Within]. It takes up to eight settings, each in its colour, and
// four gaps, each with its kind of line. A single setting may have eight gaps.
func RunLengthsWithin(t *lab.Table, gaps ...float64) *Chart {
	t, entries, unknown, err := timedEntries(t, paletteSize)
	if err != nil {
		return failed("RunLengthsWithin", err)
	}
	most := len(strokes)
	if len(entries) == 1 {
		most = paletteSize
	}
	if len(gaps) == 0 || len(gaps) > most {
		return failedf("RunLengthsWithin", "it was given %s, and takes from 1 to %d, as in RunLengthsWithin(t, 0.01, 0.05)", words.Count(len(gaps), "gap"), most)
	}
	var all []entry
	var qualities, key []string
	for g, gap := range gaps {
		_, aimed, _, err := timedEntries(t.Within(gap), paletteSize)
		if err != nil {
			return failed("RunLengthsWithin", err)
		}
		all, qualities = append(all, aimed...), append(qualities, "within "+setting(100*gap)+"%")
		if len(entries) > 1 {
			key = append(key, strokes[g].name+": "+qualities[g])
		}
	}
	c := newRunLengths("Share of runs that came near the best", "Runs", t, unknown)
	c.remark(strings.Join(key, "; "))
	for i, corners := range distributions(all) {
		k, g, runs := i%len(entries), i/len(entries), len(all[i].runs())
		var shares []point
		for _, s := range corners {
			shares = append(shares, s.point(runs))
		}
		line := curve(g, distinct(qualities)[g], shares)
		if len(entries) > 1 {
			line = curve(k, entries[k].name, shares)
			line.LineStyle = new(strokes[g].style)
		}
		line.Step = "end"
		c.add(line, fmt.Sprintf("{3} %s ({2} of %s)", qualities[g], words.Count(runs, "run")))
	}
	c.showLegend()
	return c
}

// timedEntries returns t without the rows whose evaluations are unknown, its entries, and a remark that names those rows.
func timedEntries(t *lab.Table, limit int) (known *lab.Table, entries []entry, unknown string, err error) {
	t = lab.Join(t)
	if err = checkRuns(t); err == nil {
		known, unknown, err = withKnownEvals(t)
	}
	if err == nil {
		entries, err = entriesOf(known, limit)
	}
	return known, entries, unknown, err
}

func newRunLengths(title, axis string, t *lab.Table, remark string) *Chart {
	c := newTableChart(title, t)
	c.remark(remark)
	*c.x() = opts.XAxis{Type: "log", Name: "Evaluations"}
	*c.y() = opts.YAxis{Type: "value", Name: axis, Min: 0, Max: 100, AxisLabel: percentLabels()}
	return c
}

// distributions returns the corners of each entry's curve.
func distributions(entries []entry) [][]solvedCount {
	shortest, longest := int64(math.MaxInt64), int64(1)
	var runs [][]lab.Run
	for k, e := range entries {
		runs = append(runs, e.runs())
		for _, run := range runs[k] {
			shortest, longest = min(shortest, max(run.Evals, 1)), max(longest, run.Evals)
		}
	}
	if longest < 2*shortest { // Runs all alike, as backtracking's are, would leave the curves no width.
		shortest, longest = max(shortest/2, 1), 2*longest
	}
	return solvedWithin(runs, shortest, longest, max(30, min(80, 160/len(entries))))
}

type solvedCount struct {
	evals  int64
	solved int
}

func (s solvedCount) point(runs int) point {
	share := float64(s.solved) / float64(runs)
	return point{float64(s.evals), round(100*share, 4), s.solved, percent(share, 1)}
}

// solvedWithin returns the corners of each row's distribution from one effort to another. All rows are counted
// at the same efforts, so a tooltip, which stands at a corner of one curve, is true of the others too.
func solvedWithin(rows [][]lab.Run, from, to int64, steps int) [][]solvedCount {
	efforts, corners := make([][]int64, len(rows)), make([][]solvedCount, len(rows))
	for k, runs := range rows {
		for _, run := range runs {
			if run.Status == queens.Solved {
				efforts[k] = append(efforts[k], max(run.Evals, 1))
			}
		}
		slices.Sort(efforts[k])
		corners[k] = []solvedCount{{from, 0}}
	}
	far := round(math.Pow(float64(to)/float64(from), 2/float64(steps)), 6)
	for evals := from; ; {
		next := to
		for k, all := range efforts {
			solved, _ := slices.BinarySearch(all, evals+1)
			if evals == to || solved > corners[k][len(corners[k])-1].solved {
				corners[k] = append(corners[k], solvedCount{evals, solved})
			}
			if solved < len(all) {
				// A corner is due after one step in share, or before a gap in effort, so that a long tail shows.
				near, _ := slices.BinarySearch(all, int64(math.Ceil(far*float64(evals))))
				next = min(next, all[max(solved, min(near, solved+(len(all)+steps-1)/steps)-1)])
			}
		}
		if evals == to {
			return corners
		}
		evals = next
	}
}
