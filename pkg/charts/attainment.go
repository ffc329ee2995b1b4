package charts

import (
	"fmt"
	"slices"

	"github.com/go-echarts/go-echarts/v2/opts"

	"github.com/nqlab/nqlab/internal/words"
	"github.com/nqlab/nqlab/pkg/lab"
)

// Attainment draws [lab.Table.Attainment] for up to 40 settings: the share of all pairs of a run and a target that
// had been reached after a number of evaluations. The legend gives each curve's area, which is that share's mean.
func Attainment(t *lab.Table) *Chart {
	t = lab.Join(t)
	if err := checkRuns(t); err != nil {
		return failed("Attainment", err)
	}
	t, unknown, err := withKnownEvals(t)
	if err != nil {
		return failed("Attainment", err)
	}
	entries, err := bySetting(t)
	if err == nil {
		err = tooMany("settings", len(entries), maxListedRows)
	}
	if err != nil {
		return failed("Attainment", err)
	}
	a := t.Attainment()
	if err := a.Err(); err != nil {
		return failed("Attainment", err)
	}
	c := newTableChart("Share of targets reached within a number of evaluations", t)
	c.remark(unknown)
	c.remark(words.Count(a.Targets, "target") + separator + "areas: on a linear axis")
	*c.x() = opts.XAxis{Type: "log", Name: "Evaluations"}
	*c.y() = opts.YAxis{Type: "value", Name: "Targets reached", Min: 0, Max: 100, AxisLabel: percentLabels()}
	var names []string
	for _, row := range a.Rows {
		names = append(names, fmt.Sprintf("%s (area %.3f)", row.Solver, row.Area))
	}
	efforts := spread(float64(a.Evals), max(40, min(150, 500/len(names))), true)
	for k, name := range distinct(names) {
		var shares []point
		for _, evals := range efforts {
			share := 0.0
			if corners, _ := slices.BinarySearch(a.Rows[k].Evals, evals+1); corners > 0 {
				share = round(a.Rows[k].Shares[corners-1], 4)
			}
			shares = append(shares, at(float64(evals), 100*share))
		}
		line := curve(k, name, shares)
		line.Step = "end"
		c.add(line, "{1}%")
	}
	c.showLegend()
	return c
}
