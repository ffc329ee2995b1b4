package charts_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"

	"github.com/nqlab/nqlab/pkg/charts"
	"github.com/nqlab/nqlab/pkg/lab"
	"github.com/nqlab/nqlab/pkg/queens"
)

// rowOf returns a row with a run for each effort. A negative effort is that of a run that got stuck at cost 2.
func rowOf(solver string, x float64, efforts ...int64) lab.Row {
	r := lab.Row{Solver: solver, N: 8, Runs: len(efforts), FinalCosts: map[int]int{}}
	if x != 0 {
		r.Parameters = []lab.Parameter{{Name: "speed", Value: x, IsNumber: true}}
	}
	for _, evals := range efforts {
		run := lab.Run{Status: queens.Stuck, Cost: 2, Evals: -evals}
		if evals > 0 {
			run = lab.Run{Status: queens.Solved, Evals: evals}
			r.Solved++
		}
		r.Details = append(r.Details, run)
		r.FinalCosts[run.Cost]++
	}
	r.Rate = float64(r.Solved) / float64(r.Runs)
	r.Low, r.High = lab.Wilson(r.Solved, r.Runs)
	return r
}

func tableOf(rows ...lab.Row) *lab.Table { return &lab.Table{Rows: rows} }

func sweepOf(rows ...lab.Row) *lab.Table {
	t := tableOf(rows...)
	for i := range rows {
		t.Rows[i].Solver = "mine"
	}
	return t
}

func near(t *testing.T, what string, got, want []float64) {
	t.Helper()
	equal(t, what, got, want, cmpopts.EquateApprox(1e-3, 0))
}

func TestSuccessBars(t *testing.T) {
	p := plotOf(t, charts.Success(tableOf(rowOf("a", 0, 1, 1, 1, -1), rowOf("a", 0, -1, -1, -1, -1))))
	equal(t, "names", p.YAxis[0].Data, []string{"a", "a (2)"})
	equal(t, "bars", p.Series[0].Data, [][]any{
		{75.0, 0.0, "75% solved (3 of 4 runs; 95% interval 30.1% to 95.4%)"},
		{0.0, 1.0, "0% solved (0 of 4 runs; 95% interval 0% to 49%)"},
	})
	near(t, "whiskers", p.Series[1].column(0), []float64{30.06, 95.44, 0, 48.99})
}

func TestARareOutcomeIsNotRoundedAway(t *testing.T) {
	ones := slices.Repeat([]int64{1}, 9999)
	failures := slices.Repeat([]int64{-1}, 9999)
	p := plotOf(t, charts.Success(tableOf(rowOf("a", 0, append(ones, -1)...), rowOf("b", 0, append(failures, 1)...))))
	equal(t, "labels", p.YAxis[1].Data, []string{"99.99%", "0.01%"})
}

func TestSuccessCurveIsInOrderWithinItsBand(t *testing.T) {
	p := plotOf(t, charts.Success(sweepOf(rowOf("", 2, 1, 1, 1, -1), rowOf("", 1, -1, -1, -1, -1))))
	equal(t, "axis", p.XAxis[0].Name, "speed")
	equal(t, "x", p.Series[0].column(0), []float64{1, 2})
	equal(t, "y", p.Series[0].column(1), []float64{0, 75})
	near(t, "band", p.Series[1].column(1), []float64{48.99, 95.44, 30.06, 0})
}

func TestSweepAxisSuitsItsValues(t *testing.T) {
	for want, axis := range map[string]lab.Axis{
		"value":    lab.Linear("k", 0, 4, 5),
		"log":      lab.Log("k", 1, 100, 3),
		"category": lab.Values("k", 0, 1, 10, 100),
	} {
		table := lab.Trials{N: 6, Runs: 3}.Sweep(axis, func(k float64) queens.Solver { return queens.HillClimb{Sideways: int(k)} })
		equal(t, "axis", plotOf(t, charts.Success(table)).XAxis[0].Type, want)
	}
}

func TestEffortCountsFailedRuns(t *testing.T) {
	rows := []lab.Row{rowOf("a", 1, 10, -30), rowOf("b", 2, -5, -5), rowOf("c", 3, 7, 7)}
	p := plotOf(t, charts.Effort(tableOf(rows...)))
	equal(t, "dots", p.Series[0].column(0), []float64{40, 7})
	equal(t, "labels", p.YAxis[1].Data, []string{"40", "none solved", "7"})

	p = plotOf(t, charts.Effort(sweepOf(rows...)))
	equal(t, "curve", p.Series[0].column(1), []float64{40, 7})
	equal(t, "the unsolved setting", p.Series[0].Data[1][1], nil)
	equal(t, "series, with too few runs for a band", len(p.Series), 1)

	many := slices.Repeat([]int64{9, 11}, 50)
	p = plotOf(t, charts.Effort(sweepOf(rowOf("", 1, many...), rows[1], rowOf("", 3, many...))))
	equal(t, "a curve, and a band on each side of the gap", len(p.Series), 3)
}

func TestEffortAgainstNHasLogAxes(t *testing.T) {
	table := lab.Trials{Runs: 2}.Scale([]int{6, 8}, queens.Backtrack{}, queens.MinConflicts{})
	p := plotOf(t, charts.Effort(table))
	equal(t, "axes", []string{p.XAxis[0].Name, p.XAxis[0].Type, p.YAxis[0].Type}, []string{"n", "log", "log"})
	equal(t, "names", p.names(), []string{table.Rows[0].Solver, table.Rows[2].Solver})
	near(t, "backtracking", p.Series[0].column(1), []float64{171, 876})
}

func TestHeatmapPutsEachSettingInItsCell(t *testing.T) {
	table := lab.Trials{N: 8, Runs: 4}.Grid(lab.Values("a", 5, 1), lab.Values("b", 1, 2, 3), func(a, b float64) queens.Solver {
		if a == 5 && b == 2 {
			return queens.Backtrack{}
		}
		return queens.Restart{Solver: queens.Backtrack{}, Tries: 1, Cutoff: 5}
	})
	p := plotOf(t, charts.Heatmap(table))
	equal(t, "axes", [][]string{p.XAxis[0].Data, p.YAxis[0].Data}, [][]string{{"1", "5"}, {"1", "2", "3"}})
	equal(t, "cells", len(p.Series[0].Data), 6)
	for _, cell := range p.Series[0].Data {
		want := []any{"0%", "#440154"}
		if cell[0] == 1.0 && cell[1] == 1.0 {
			want = []any{"100%", "#fde725"}
		}
		equal(t, "label and colour", cell[2:4], want)
	}
	equal(t, "effort", plotOf(t, charts.Effort(table)).Series[0].Data[1][2], any("876"))
}

func TestFinalCosts(t *testing.T) {
	row := rowOf("a", 0, 1, -1, -1, -1)
	p := plotOf(t, charts.FinalCosts(tableOf(row)))
	equal(t, "bins", p.XAxis[0].Data, []string{"0", "1", "2"})
	equal(t, "shares", p.Series[0].column(1), []float64{25, 0, 75})
	equal(t, "tooltip", p.Series[0].Data[2][2], any("75% (3 of 4 runs; 95% interval 30.1% to 95.4%)"))

	p = plotOf(t, charts.FinalCosts(tableOf(slices.Repeat([]lab.Row{row}, 7)...)))
	equal(t, "cells of the heat map", len(p.Series[0].Data), 14)

	row.FinalCosts = map[int]int{-1: 1, 0: 1, 10: 1, 61: 1}
	p = plotOf(t, charts.FinalCosts(tableOf(row)))
	equal(t, "wide bins", p.XAxis[0].Data, []string{"0", "1–10", "11–20", "21–30", "31–40", "41–50", "51–60", "61–70", "no board"})
	equal(t, "their shares", p.Series[0].column(1), []float64{25, 25, 0, 0, 0, 0, 0, 25, 25})
}

func TestRunLengths(t *testing.T) {
	s := plotOf(t, charts.RunLengths(tableOf(rowOf("a", 0, 100, 10, 100, -1000)))).Series[0]
	equal(t, "x", s.column(0), []float64{10, 10, 100, 1000})
	equal(t, "y", s.column(1), []float64{0, 25, 75, 75})
}

func TestThinnedRunLengthsAreTrueWhereverATooltipStands(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		efforts := rapid.SliceOfN(rapid.SliceOfN(rapid.Int64Range(1, 1e9), 200, 400), 2, 2).Draw(rt, "efforts")
		p := plotOf(t, charts.RunLengths(tableOf(rowOf("a", 0, efforts[0]...), rowOf("b", 0, efforts[1]...))))
		stands := append(p.find(t, "a").column(0), p.find(t, "b").column(0)...)
		for k, name := range []string{"a", "b"} {
			slices.Sort(efforts[k])
			xs, counts := p.find(t, name).column(0), p.find(t, name).column(2)
			for _, x := range stands {
				corner, _ := slices.BinarySearch(xs, x+1)
				if within, _ := slices.BinarySearch(efforts[k], int64(x)+1); within != int(counts[corner-1]) {
					rt.Fatalf("%d runs of %s took at most %v, but the chart says %v", within, name, x, counts[corner-1])
				}
			}
			if len(counts) > 250 {
				rt.Errorf("%d corners", len(counts))
			}
		}
	})
}

func TestAChartGivesTheTablesPercentages(t *testing.T) {
	row := rowOf("a", 0, append(slices.Repeat([]int64{5}, 397), -9, -9, -9)...)
	equal(t, "the row", row.RateText(), "99.3% (97.8–99.7%)")
	equal(t, "the bar", plotOf(t, charts.Success(tableOf(row))).Series[0].Data[0][2], any("99.3% solved (397 of 400 runs; 95% interval 97.8% to 99.7%)"))
	curve := plotOf(t, charts.RunLengths(tableOf(row))).Series[0].Data
	equal(t, "the curve's end", curve[len(curve)-1][3:], []any{"99.3%", "97.8%", "99.7%"})
}

func TestAxisLabelsTellSettingsApart(t *testing.T) {
	table := lab.Trials{N: 6, Runs: 1}.Grid(lab.Values("a", 0.9999, 0.99999, 1), lab.Linear("b", 1.1, 1.1001, 4), func(_, _ float64) queens.Solver { return queens.Tabu{} })
	p := plotOf(t, charts.Heatmap(table))
	equal(t, "labels", [][]string{p.XAxis[0].Data, p.YAxis[0].Data}, [][]string{{"0.9999", "0.99999", "1"}, {"1.1", "1.10003", "1.10007", "1.1001"}})
}

func TestWhatIsNoNumberMakesTheSeries(t *testing.T) {
	p := plotOf(t, charts.Success(lab.Trials{N: 6, Runs: 3}.Explore(func(p *lab.Setting) queens.Solver {
		return queens.SpeedAnneal{GiveUp: lab.Pick(p, "gives up", false, true), Speed: lab.Pick(p, "speed", 1.0, 10, 100)}
	})))
	equal(t, "curves", p.names(), []string{"gives up = false", "gives up = true"})
	equal(t, "axis", []string{p.XAxis[0].Name, p.XAxis[0].Type}, []string{"speed", "log"})
}

func TestMedianCostAgreesWithTheRuns(t *testing.T) {
	table := lab.Trials{N: 12, Runs: 15}.Compare(queens.HillClimb{Rule: queens.FirstImprovement}, queens.Anneal{})
	p := plotOf(t, charts.MedianCost(table))
	for row, r := range table.Rows {
		name := r.Solver
		for _, point := range p.find(t, name).Data {
			var lowest lab.Sample
			for run := range 15 {
				cost := math.MaxInt
				for _, step := range table.Rerun(row, run).Trace {
					if float64(step.Evals) <= point[0].(float64) {
						cost = min(cost, step.Cost)
					}
				}
				lowest = append(lowest, float64(cost))
			}
			equal(t, name, point[1:], []any{lowest.Median(), lowest.Quantile(0.25), lowest.Quantile(0.75)})
		}
		final := table.Rows[row].Sample(func(r lab.Run) float64 { return float64(r.Cost) })
		medians := p.find(t, name).column(1)
		equal(t, name+" at the end", medians[len(medians)-1], final.Median())
	}
}

func TestUnknownEvaluationsAreNotDrawnAsANumber(t *testing.T) {
	mine := queens.Named("mine", queens.BoardFunc(func(int, *rand.Rand) queens.Board { return queens.Board{1, 3, 0, 2} }))
	trials := lab.Trials{N: 4, Runs: 3}
	table := trials.Compare(mine, queens.Backtrack{})
	equal(t, "labels", plotOf(t, charts.Effort(table)).YAxis[1].Data, []string{"unknown", "26"})
	for _, draw := range []func(*lab.Table) *charts.Chart{charts.Effort, charts.RunLengths, charts.MedianCost} {
		p := plotOf(t, draw(table))
		contains(t, p.Title.Subtext, "the evaluations of mine are unknown")
		equal(t, "a curve of mine", slices.Contains(p.names(), "mine"), false)
		contains(t, draw(trials.Compare(mine)).String(), "the evaluations of mine are unknown: see charts.Success")
	}
	contains(t, charts.Cost(queens.Solve(4, mine)).String(), "are unknown")
	contains(t, charts.BoardOf(queens.Solve(4, mine)).String(), "solved, evaluations unknown")
}
