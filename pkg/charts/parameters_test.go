package charts_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp/cmpopts"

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
			tips = append(tips, strings.Split(cell[5].(string), "\n")[0])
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
	lines := p.Series[0].Data
	equal(t, "lines", len(lines), 48)
	equal(t, "the first of the best lines", slices.Concat(lines[24][:2], lines[24][6:]), []any{3.0, 1.0, 0.025, 0.025, 0.692})
	equal(t, "the last one's setting", lines[47][4], any("c = 2, b = 3, a = 3"))
}

func TestChartsOfARaceSingleOutOnlyItsWinner(t *testing.T) {
	tuned := lab.Trials{N: 12, Runs: 60, Options: []queens.Option{queens.Budget(400)}}.Tune(func(p *lab.Setting) queens.Solver {
		return queens.Anneal{Schedule: queens.Geometric{Start: lab.Pick(p, "start", 0.1, 0.2, 0.3, 0.5, 1, 2, 3), Factor: lab.Pick(p, "factor", 0.5, 0.8, 0.9, 0.95, 0.99, 0.999)}}
	})
	winner := tuned.Winner()[0]
	for _, c := range []*charts.Chart{charts.Effects(tuned), charts.Success(tuned)} {
		p := plotOf(t, c)
		contains(t, p.Title.Subtext, "◆ the winner: "+strings.Replace(strings.Fields(winner.RateText())[0], ".0%", "%", 1)+" on fresh seeds")
		var at []string
		for _, mark := range p.find(t, "aboveWinner").Data {
			near(t, "the mark's height", []float64{mark[1].(float64)}, []float64{100 * winner.Rate})
			at = append(at, p.XAxis[0].Data[int(mark[0].(float64))])
		}
		equal(t, "the marked values", at, []string{winner.Label("start"), winner.Label("factor")}, cmpopts.SortSlices(strings.Compare))
		equal(t, "another setting is called best", strings.Contains(fmt.Sprint(p), "best setting"), false)
	}
	list := plotOf(t, charts.Success(tuned.Top(3)))
	near(t, "the mark in a list", list.find(t, "aboveWinner").column(0), []float64{100 * winner.Rate})
	contains(t, list.YAxis[0].Data[0], "on fresh seeds")
	for _, draw := range []func(*lab.Table) *charts.Chart{charts.Parallel, charts.Heatmap} {
		contains(t, fmt.Sprint(plotOf(t, draw(tuned)).Series), fmt.Sprintf("the winner, on fresh seeds: %s solved (%d of 60", strings.Replace(strings.Fields(winner.RateText())[0], ".0%", "%", 1), winner.Solved))
	}
}

func TestATooltipOfAPartRepeatsItsOwnRun(t *testing.T) {
	table := lab.Trials{N: 10, Runs: 20}.Sweep(lab.Linear("sideways", 0, 7, 8), func(k float64) queens.Solver { return queens.HillClimb{Sideways: int(k)} })
	top := table.Top(5)
	for place, median := range plotOf(t, charts.Boxes(top, charts.OfEvals)).find(t, "above").Data {
		_, highest, _ := strings.Cut(median[2].(string), "highest ")
		_, call, _ := strings.Cut(highest, "t.Rerun")
		var row, run int
		_, err := fmt.Sscanf(call, "(%d, %d)", &row, &run)
		must(t, err)
		again := table.Rerun(row, run)
		equal(t, "the run", []any{again.Solver, float64(again.Evals)}, []any{top.Rows[place].Solver, slices.Max(top.Rows[place].Evals())})
	}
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
	near(t, "mean cost", plotOf(t, charts.Mean(table, charts.OfCost)).Series[0].column(0), []float64{0.4})
	few := plotOf(t, charts.Mean(table, charts.OfEvals))
	equal(t, "a mean without an interval", few.Series[0].Data[0][2], any("22 (too few runs for an interval; 5 runs)"))
	equal(t, "it has whiskers", len(few.Series) > 1 || strings.Contains(few.Title.Subtext, "95%"), false)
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
