package charts

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	echarts "github.com/go-echarts/go-echarts/v2/charts"
	"github.com/go-echarts/go-echarts/v2/opts"

	"github.com/nqlab/nqlab/internal/words"
	"github.com/nqlab/nqlab/pkg/lab"
)

const (
	maxDots         = 5000
	maxPairsOfRuns  = 600
	versusSize      = 420
	diagonalCorners = 32
)

// Scatter draws your own numbers as dots, up to 5,000, in a colour and a shape for each series.
func Scatter(series ...Series) *Chart {
	c, names := ownChart("Scatter", series)
	if c.err != nil {
		return c
	}
	total := 0
	for _, s := range series {
		total += len(s.Y)
	}
	if err := tooMany("points", total, maxDots); err != nil {
		return failed("Scatter", err)
	}
	c.plot.Trigger, c.x().Scale, c.y().Scale = "item", opts.Bool(true), opts.Bool(true)
	for k, s := range series {
		var points []point
		for i := range s.Y {
			points = append(points, s.point(i))
		}
		c.add(dots(k, names[k], points), "({0}, {1})")
	}
	return c
}

func dots(k int, name string, points []point) echarts.SingleSeries {
	marked := markedCurve(k, name, nil)
	return echarts.SingleSeries{
		Type: "scatter", Name: name, Data: points, Symbol: marked.Symbol, SymbolSize: marked.SymbolSize, ItemStyle: &opts.ItemStyle{Opacity: opts.Float(0.7)},
	}
}

// Diagonal adds the line on which x equals y to a chart of [Scatter] or [Lines], and so gives both axes one range.
func (c *Chart) Diagonal() *Chart {
	return c.edit("Diagonal", func() error {
		low, high := math.Inf(1), math.Inf(-1)
		for _, s := range c.plot.MultiSeries {
			points, _ := s.Data.([]point)
			for _, p := range points {
				for _, coordinate := range p[:2] {
					if v, ok := coordinate.(float64); ok {
						low, high = min(low, v), max(high, v)
					}
				}
			}
		}
		if c.layout != plotLayout || c.x().Type == "category" || c.y().Type == "category" || low > high {
			return errors.New("both axes must hold numbers")
		}
		// With corners it is true even if only one axis is logarithmic.
		var line []point
		for i := range diagonalCorners + 1 {
			v := low + (high-low)*float64(i)/diagonalCorners
			if low > 0 {
				v = low * math.Pow(high/low, float64(i)/diagonalCorners)
			}
			line = append(line, point{round(v, ownDigits), round(v, ownDigits)})
		}
		c.add(echarts.SingleSeries{Type: "line", Data: line, Symbol: "none", LineStyle: &opts.LineStyle{Color: muted, Width: 1.5, Type: "dashed"}}, "")
		return nil
	})
}

// Versus draws one setting of a table against another, with the diagonal on which they do equally well. x and y count
// the settings from 0, in the table's order: Versus(t, 0, 1) takes the first two solvers that were given to Compare.
//
// A dot is two runs with the same seed, up to 600 pairs; on more than eight instances, it is the means on one instance.
// It shows their final values or, where all runs were solved, their evaluations.
func Versus(t *lab.Table, x, y int) *Chart {
	t = lab.Join(t)
	a, b, err := pairOf(t, x, y)
	if err != nil {
		return failed("Versus", err)
	}
	m := OfCost
	if !slices.ContainsFunc(slices.Concat(a.rows, b.rows), func(r lab.Row) bool { return r.Solved < r.Runs || r.EvalsUnknown }) {
		m = OfEvals
	}
	q, samples := m.mean(t), m.samples(t)
	c := newTableChart(q.axis+", one setting against another", t)
	c.remark(q.remark)
	c.width, c.height, c.plot.Trigger = versusSize+200, versusSize, "item"
	*c.x(), *c.y() = q.xAxis(), q.yAxis()
	c.Axes(a.name, b.name)

	byRun := len(a.rows) <= paletteSize
	var means []point
	sides := map[int]int{} // how many dots favour x (1), y (-1) and neither
	dot := func(u, v float64, what string) point {
		sides[cmp.Compare(q.merit(u), q.merit(v))]++
		if m == OfEvals {
			u, v = max(u, 1), max(v, 1)
		}
		return q.at(u, v, fmt.Sprintf("%s\n%s: %s\n%s: %s", what, a.name, q.text(u), b.name, q.text(v)))
	}
	names := distinct(instanceLabels(a.rows))
	for i, r := range a.rows {
		j := slices.IndexFunc(b.rows, func(other lab.Row) bool { return other.Instance == r.Instance })
		us, vs := samples[a.places[i]], samples[b.places[j]]
		if us == nil || vs == nil {
			return failedf("Versus", "a run on %s never filled the board, so it has no value: see charts.Success", names[i])
		}
		if !byRun {
			means = append(means, dot(us.Mean(), vs.Mean(), names[i]))
			continue
		}
		var pairs []point
		for k := range min(len(us), len(vs), maxPairsOfRuns/len(a.rows)) {
			if r.Details[k].Seed != b.rows[j].Details[k].Seed {
				return failedf("Versus", "%s and %s ran with different seeds, so their runs make no pairs: give both to one Compare", a.name, b.name)
			}
			pairs = append(pairs, dot(us[k], vs[k], fmt.Sprint("seed ", r.Details[k].Seed)))
		}
		c.add(dots(i, names[i], pairs), "{2}")
	}
	noun := "pair"
	if !byRun {
		c.add(dots(0, "", means), "{2}")
		noun = "instance"
	}
	c.remark(fmt.Sprintf("of %s, %s is better in %d and %s in %d", words.Count(sides[1]+sides[0]+sides[-1], noun), a.name, sides[1], b.name, sides[-1]))
	return c.Diagonal()
}

func pairOf(t *lab.Table, x, y int) (a, b entry, err error) {
	if err := checkRuns(t); err != nil {
		return a, b, err
	}
	entries, err := bySetting(t)
	if err != nil {
		return a, b, err
	}
	if x == y || min(x, y) < 0 || max(x, y) >= len(entries) {
		return a, b, fmt.Errorf("%d and %d are not two of the table's %s, which count from 0", x, y, words.Count(len(entries), "setting"))
	}
	return entries[x], entries[y], nil
}
