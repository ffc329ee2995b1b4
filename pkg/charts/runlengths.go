package charts

import (
	"fmt"
	"math"
	"slices"

	"github.com/go-echarts/go-echarts/v2/opts"

	"github.com/nqlab/nqlab/internal/words"
	"github.com/nqlab/nqlab/pkg/lab"
	"github.com/nqlab/nqlab/pkg/queens"
)

// maxBands is how many curves can have a band before the bands hide each other.
const maxBands = 4

// RunLengths draws the run-length distribution of each row, up to 40: the share of its runs that were solved
// within a number of evaluations, on a logarithmic axis. A curve further left is faster; one that ends higher is surer.
func RunLengths(t *lab.Table) *Chart {
	if err := checkRuns(t, maxListedRows); err != nil {
		return failed("RunLengths", err)
	}
	shortest, longest := int64(math.MaxInt64), int64(1)
	for _, r := range t.Rows {
		for _, run := range r.Details {
			shortest, longest = min(shortest, max(run.Evals, 1)), max(longest, run.Evals)
		}
	}
	if longest < 2*shortest { // Runs all alike, as backtracking's are, would leave the curves no width.
		shortest, longest = max(shortest/2, 1), 2*longest
	}

	c := newTableChart("Share of runs solved within a number of evaluations", t)
	*c.x() = opts.XAxis{Type: "log", Name: "Evaluations"}
	*c.y() = opts.YAxis{Type: "value", Name: "Runs solved", Min: 0, Max: 100, AxisLabel: percentLabels()}
	for k, name := range rowNames(t) {
		r := t.Rows[k]
		var shares, lows, highs []point
		for _, s := range solvedWithin(r, shortest, longest, max(30, min(80, 160/len(t.Rows)))) {
			low, high := lab.Wilson(s.solved, r.Runs)
			x := float64(s.evals)
			shares = append(shares, point{x, round(100*float64(s.solved)/float64(r.Runs), 4), s.solved, round(100*low, 3), round(100*high, 3)})
			lows, highs = stepTo(lows, x, round(100*low, 3)), stepTo(highs, x, round(100*high, 3))
		}
		line := curve(k, name, shares)
		line.Step = "end"
		c.add(line, fmt.Sprintf("{1}%% solved ({2} of %s; 95%% interval {3}%% to {4}%%)", words.Count(r.Runs, "run")))
		if len(t.Rows) <= maxBands {
			c.add(band(name, lows, highs), "")
		}
	}
	if len(t.Rows) <= maxBands {
		c.remark("bands: 95% intervals")
	}
	return c
}

type solvedCount struct {
	evals  int64
	solved int
}

// solvedWithin returns the corners of a row's distribution from one effort to another. It skips a corner
// only if it is near the last one kept both in share and in effort, by one part in steps, so a long tail shows.
func solvedWithin(r lab.Row, from, to int64, steps int) []solvedCount {
	var efforts []int64
	for _, run := range r.Details {
		if run.Status == queens.Solved {
			efforts = append(efforts, max(run.Evals, 1))
		}
	}
	slices.Sort(efforts)
	corners := []solvedCount{{from, 0}}
	far := round(math.Pow(float64(to)/float64(from), 2/float64(steps)), 6)
	for i, evals := range efforts {
		isLast := i == len(efforts)-1
		if !isLast && efforts[i+1] == evals {
			continue
		}
		kept := corners[len(corners)-1]
		// The corner before a wide gap is kept too, or the gap would be drawn at too low a share.
		if isLast || (i+1-kept.solved)*steps >= len(efforts) || float64(efforts[i+1]) >= far*float64(kept.evals) {
			corners = append(corners, solvedCount{evals, i + 1})
		}
	}
	if corners[len(corners)-1].evals < to {
		corners = append(corners, solvedCount{to, len(efforts)})
	}
	return corners
}
