package charts_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/nqlab/nqlab/pkg/charts"
	"github.com/nqlab/nqlab/pkg/lab"
	"github.com/nqlab/nqlab/pkg/queens"
)

// designed returns a table of 48 settings, in which a run is solved just if a > 1, and takes 10·b evaluations.
func designed() *lab.Table {
	table := tableOf()
	for i := range 48 {
		values := []int{i % 4, i / 4 % 4, i / 16}
		evals := int64(10 * (values[1] + 1))
		if values[0] <= 1 {
			evals = -evals
		}
		r := rowOf("mine", 0, evals, evals)
		for _, k := range []int{2, 1, 0} {
			r.Parameters = append(r.Parameters, lab.Parameter{Name: "abc"[k : k+1], Value: float64(values[k]), IsNumber: true})
		}
		table.Rows = append(table.Rows, r)
	}
	return table
}

func TestEffectsPutTheParameterThatMattersFirst(t *testing.T) {
	p := plotOf(t, charts.Effects(designed()))
	equal(t, "parameters", p.names(), []string{"a", "c", "b"})
	equal(t, "averages", [][]float64{p.find(t, "a").column(1), p.find(t, "c").column(1)}, [][]float64{{0, 0, 100, 100}, {50, 50, 50}})
	equal(t, "the best at each c", p.Series[5].column(1), []float64{100, 100, 100})
	near(t, "an interval from two seeds, however many settings", p.Series[1].column(1)[:2], []float64{0, 65.76})
	equal(t, "Success of so many rows", plotOf(t, charts.Success(designed())), p)

	solved := designed().Where(func(r lab.Row) bool { return r.Solved > 0 })
	equal(t, "evaluations, where all runs were solved", plotOf(t, charts.Effects(solved)).Series[0].column(1), []float64{10, 20, 30, 40})
	unsolved := designed().Where(func(r lab.Row) bool { return r.Solved == 0 })
	contains(t, charts.Effects(unsolved).String(), "Mean final cost")
}

func TestARaceIsDrawnFromTheRunsThatAllSettingsHad(t *testing.T) {
	design := func(p *lab.Setting) queens.Solver {
		return queens.HillClimb{Sideways: lab.Pick(p, "sideways", 0, 1, 9), Neighborhood: lab.Pick(p, "move", queens.Swap, queens.Slide)}
	}
	raced, explored := lab.Trials{N: 8, Runs: 64}.Tune(design), lab.Trials{N: 8, Runs: 8}.Explore(design)
	cells := func(table *lab.Table) (tips []any) {
		for _, cell := range plotOf(t, charts.HeatmapOf(table, "sideways", "move")).Series[0].Data {
			tips = append(tips, cell[5])
		}
		slices.SortFunc(tips, func(a, b any) int { return strings.Compare(a.(string), b.(string)) })
		return tips
	}
	equal(t, "cells", cells(raced), cells(explored))
	contains(t, charts.Heatmap(raced).String(), "the first 8 runs of each setting")
}

func TestAHeatMapOfAnyPair(t *testing.T) {
	p := plotOf(t, charts.HeatmapOf(designed(), "c", "a"))
	equal(t, "cells", len(p.Series[0].Data), 12)
	for _, cell := range p.Series[0].Data {
		equal(t, "label", cell[2], any([]string{"0%", "0%", "100%", "100%"}[int(cell[1].(float64))]))
	}
	contains(t, charts.HeatmapOf(designed(), "c", "d").String(), `vary: ["c" "b" "a"]`)
}

func TestParallelLinesEndAtTheirOutcome(t *testing.T) {
	p := plotOf(t, charts.Parallel(designed()))
	equal(t, "axes", p.XAxis[0].Data, []string{"c", "b", "a", "Runs solved"})
	near(t, "the first of the best lines", p.Series[1].column(1)[:4], []float64{0.025, 0.025, 0.692, 1})
	ends := p.Series[len(p.Series)-1].Data
	equal(t, "the last end", ends[47][1:3], []any{1.0, "c = 2, b = 3, a = 3"})
}

func TestBoxesAndMeans(t *testing.T) {
	table := tableOf(rowOf("a", 0, 4, 1, -100, 3, 2))
	p := plotOf(t, charts.Boxes(table, charts.OfEvals))
	var parts [][]float64
	for _, s := range p.Series {
		parts = append(parts, s.column(0))
	}
	equal(t, "whiskers, box, outliers and median", parts, [][]float64{{1, 4}, {2, 4}, {100}, {3}})
	contains(t, p.Series[3].Data[0][2].(string), "lowest 1: seed 0, t.Rerun(0, 1)", "highest 100: seed 0, t.Rerun(0, 2)")
	equal(t, "the outlier's tooltip", p.Series[2].Data[0][2], any("100: seed 0, t.Rerun(0, 2)"))
	equal(t, "mean cost", plotOf(t, charts.Mean(table, charts.OfCost)).Series[0].Data[0][2], any("0.4 (95% interval 0 to 1.51; 5 runs)"))
	contains(t, charts.Mean(table, charts.OfTime).String(), "the times are unknown")
	contains(t, charts.Boxes(table, 9).String(), "the measure 9")
	contains(t, charts.Mean(lab.Trials{Runs: 2}.Scale([]int{6, 8}, queens.Tabu{}), charts.OfTime).HTML(), `"timed":true`)
}

func TestABandOnOwnNumbers(t *testing.T) {
	line := func() *charts.Chart { return charts.Lines(charts.XY("a", []int{8, 16}, []int{2, 4})) }
	equal(t, "outline", plotOf(t, line().Band("a", []float64{1, 3}, []float64{5, 6})).Series[1].Data, [][]any{{8.0, 5.0}, {16.0, 6.0}, {16.0, 3.0}, {8.0, 1.0}})
	contains(t, line().Band("b", nil, nil).String(), `no series "b"`)
	contains(t, line().Band("a", []float64{1}, []float64{5, 6}).String(), "1 lows and 2 highs")
	contains(t, line().Band("a", []float64{1, 7}, []float64{5, 6}).String(), "from 7 to 6")
}

func TestFactorsNearOneAreSpreadOut(t *testing.T) {
	p := plotOf(t, charts.Success(sweepOf(rowOf("", 0.9, 1), rowOf("", 0.99, 1), rowOf("", 0.99999, 1))))
	equal(t, "places", p.Series[0].column(0), []float64{0, 1, 2})
	equal(t, "labels", p.XAxis[0].Data, []string{"0.9", "0.99", "0.99999"})
}

func TestAPictureNamesEveryCurve(t *testing.T) {
	table := lab.Trials{N: 6, Runs: 2}.Grid(lab.Linear("starting temperature", 1, 4, 4), lab.Linear("half-life", 1, 4, 4), func(_, _ float64) queens.Solver { return queens.Tabu{} })
	picture, _ := partsOf(t, charts.RunLengths(table).HTML())
	equal(t, "names", strings.Count(textOf(t, picture), "starting temperature = "), 16)
	equal(t, "a pager", strings.Contains(picture, ">1/"), false)
}
