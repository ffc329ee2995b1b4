package charts

import (
	"fmt"
	"math"

	"github.com/go-echarts/go-echarts/v2/opts"

	"github.com/nqlab/nqlab/internal/words"
	"github.com/nqlab/nqlab/pkg/lab"
)

// Ranking draws [lab.Table.Ranking] for up to 40 settings: their mean ranks over the instances, the best
// at the top, with a frame round each group in which no pair can be told apart.
func Ranking(t *lab.Table) *Chart {
	ranking := t.Ranking()
	if err := ranking.Err(); err != nil {
		return failed("Ranking", err)
	}
	if err := tooMany("settings", len(ranking.Rows), maxListedRows); err != nil {
		return failed("Ranking", err)
	}
	var names, labels []string
	var ranks, frames []point
	for k, s := range ranking.Rows {
		names, labels = append(names, s.Solver), append(labels, fmt.Sprintf("%.2f", s.MeanRank))
		tip := "mean rank " + labels[k]
		if finite(s.MeanGap) {
			tip += ", mean gap " + words.Amount(100*s.MeanGap) + "%"
		}
		if k > 0 {
			tip += fmt.Sprintf("\nagainst the first: %d won, %d lost, %s", s.Wins[0], ranking.Rows[0].Wins[k], pText(s.P[0]))
		}
		ranks = append(ranks, at(s.MeanRank, float64(k), tip))
	}
	for _, group := range ranking.Groups() {
		frames = append(frames, point{ranks[group[0]][0], group[0], ranks[group[1]][0], group[1]})
	}

	c := newChart("Mean rank over "+words.Count(ranking.Instances, "instance"), "")
	if !math.IsNaN(ranking.P) && len(names) > 2 {
		c.remark("Friedman's test: " + pText(ranking.P))
	}
	if frames != nil {
		c.remark("framed: cannot be told apart (sign tests, Holm, 5%)")
	} else if len(names) > 1 {
		c.remark("every setting is told apart from the next (sign tests, Holm, 5%)")
	}
	ends := &opts.AxisLabel{ShowMinLabel: opts.Bool(false), ShowMaxLabel: opts.Bool(false)}
	c.setList(opts.XAxis{Type: "value", Name: "Mean rank (1 is the best)", Min: 0.5, Max: float64(len(names)) + 0.5, MinInterval: 1, AxisLabel: ends}, distinct(names), labels)
	c.add(shape("groups", "", bar, frames), "")
	c.add(withID(above, listDots(ranks)), "{2}")
	return c
}

func pText(p float64) string {
	if p < 0.001 {
		return "p < 0.001"
	}
	return fmt.Sprintf("p = %.3f", p)
}
