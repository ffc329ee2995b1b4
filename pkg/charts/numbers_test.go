package charts_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/nqlab/nqlab/pkg/charts"
)

func TestLines(t *testing.T) {
	tenth := 0.1
	c := charts.Lines(charts.XY("a", []int{8, 16}, []uint64{92, 14772512}), charts.Values("a", []float64{tenth + 0.2, 1.0000001}))
	p := plotOf(t, c.Title("Mine").Axes("n", "count"))
	equal(t, "names", p.names(), []string{"a", "a (2)"})
	equal(t, "whole numbers", p.Series[0].Data, [][]any{{8.0, 92.0}, {16.0, 14772512.0}})
	equal(t, "rounded numbers", p.Series[1].Data, [][]any{{0.0, 0.3}, {1.0, 1.0000001}})
	equal(t, "text", []string{p.Title.Text, p.XAxis[0].Name, p.YAxis[0].Name}, []string{"Mine", "n", "count"})

	p = plotOf(t, c.LogX().LogY())
	equal(t, "axes", p.XAxis[0].Type+p.YAxis[0].Type, "loglog")
	equal(t, "subtitle", p.Title.Subtext, "points with x ≤ 0 are left out")
}

func TestBars(t *testing.T) {
	p := plotOf(t, charts.Bars([]string{"x", "y"}, charts.Values("a", []int{3, -4})))
	equal(t, "labels", p.XAxis[0].Data, []string{"x", "y"})
	equal(t, "heights", p.Series[0].column(1), []float64{3, -4})

	p = plotOf(t, charts.Bars(nil, charts.XY("a", []float64{0.5, 1e6}, []int{3, 4})))
	equal(t, "labels from x", p.XAxis[0].Data, []string{"0.5", "1000000"})
}

func TestLinesOfOneColourDifferInTheLegend(t *testing.T) {
	const colours = 8
	for _, points := range []int{3, 100} { // with markers, and too many for them
		lines := slices.Repeat([]charts.Series{charts.Values("line", make([]int, points))}, 3*colours)
		seen := map[string]bool{}
		for k, s := range plotOf(t, charts.Lines(lines...)).Series {
			seen[fmt.Sprint(k%colours, s.Symbol)] = true
		}
		equal(t, fmt.Sprint("kinds of legend entry at ", points, " points"), len(seen), len(lines))
	}
}
