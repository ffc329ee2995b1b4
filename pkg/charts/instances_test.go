package charts_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/nqlab/nqlab/pkg/charts"
	"github.com/nqlab/nqlab/pkg/lab"
	"github.com/nqlab/nqlab/pkg/problems"
	"github.com/nqlab/nqlab/pkg/queens"
)

// valued is an objective whose values are shift + scale × a whole number from 1 up, of which less is better.
func valued(scale, shift float64) queens.Option {
	return queens.Optimize(queens.Objective{Name: "merit", Maximize: scale < 0, Func: func(x []int) float64 {
		return shift + scale*float64(1+queens.Board(x).Attacks()+x[0])
	}})
}

func climbs(p *lab.Setting) queens.Solver {
	return queens.HillClimb{Sideways: lab.Pick(p, "sideways", 0, 9), Rule: lab.Pick(p, "rule", queens.Steepest, queens.FirstChoice)}
}

func chartsOfATable() map[string]func(*lab.Table) *charts.Chart {
	return map[string]func(*lab.Table) *charts.Chart{
		"Success": charts.Success, "Effort": charts.Effort, "Heatmap": charts.Heatmap, "Effects": charts.Effects, "Parallel": charts.Parallel,
		"FinalCosts": charts.FinalCosts, "MedianCost": charts.MedianCost, "Ranking": charts.Ranking, "Attainment": charts.Attainment,
		"Mean":             func(t *lab.Table) *charts.Chart { return charts.Mean(t, charts.OfCost) },
		"Boxes":            func(t *lab.Table) *charts.Chart { return charts.Boxes(t, charts.OfCost) },
		"Versus":           func(t *lab.Table) *charts.Chart { return charts.Versus(t, 0, 3) },
		"RunLengths":       func(t *lab.Table) *charts.Chart { return charts.RunLengths(t.Within(0.5)) },
		"RunLengthsWithin": func(t *lab.Table) *charts.Chart { return charts.RunLengthsWithin(t, 0, 1) },
	}
}

// If any chart compared raw values across instances, the unit of one instance would show in it.
func TestNoChartDependsOnTheUnitOfAnInstance(t *testing.T) {
	table := func(scale float64) *lab.Table {
		instances := []lab.Instance{{Name: "a", Options: []queens.Option{valued(1, 0)}}, {Name: "b", N: 11, Options: []queens.Option{valued(scale, 0)}}}
		return lab.Trials{N: 9, Runs: 12, Instances: instances, Options: []queens.Option{queens.Budget(150)}}.Explore(climbs)
	}
	plain := table(1)
	for _, scale := range []float64{1 << 20, -1.0 / 1024} {
		other := table(scale)
		for name, draw := range chartsOfATable() {
			equal(t, fmt.Sprint(name, " at a scale of ", scale), plotOf(t, draw(other)), plotOf(t, draw(plain)))
		}
	}
}

func TestAKnapsackAtThreeSizesDrawsFourCurves(t *testing.T) {
	var instances []lab.Instance
	for _, n := range []int{20, 40, 80} {
		instances = append(instances, lab.Instance{Name: fmt.Sprint(n, " items"), N: n, Options: []queens.Option{queens.Optimize(queens.Objective{
			Values: 2, Maximize: true, Func: func(x []int) (worth float64) {
				weight := 0
				for i, taken := range x {
					weight, worth = weight+taken*(1+i%7), worth+float64(taken*(1+i*i%11))
				}
				return worth - 20*float64(max(0, weight-2*n))
			},
		})}})
	}
	table := lab.Trials{Instances: instances, Runs: 5, Options: []queens.Option{queens.Budget(300)}}.
		Compare(queens.HillClimb{}, queens.Anneal{}, queens.Tabu{}, queens.Genetic{})
	p := plotOf(t, charts.Success(table))
	equal(t, "curves", len(p.names()), 4)
	for k, name := range p.names() {
		var gaps []float64
		for i, instance := range table.Instances() {
			gaps = append(gaps, 100*(1 - table.Rows[4*i+k].Values().Mean() / *instance.Best))
		}
		equal(t, "sizes", p.find(t, name).column(0), []float64{20, 40, 80})
		near(t, name, p.find(t, name).column(1), gaps)
	}
}

func TestAnObjectiveIsDrawnInItsOwnTerms(t *testing.T) {
	for _, form := range [][2]float64{{0.25, -50}, {-0.001, 1e6}, {1e-6, 0}} {
		objective := valued(form[0], form[1])
		same := func(what string, got, want []float64) {
			t.Helper()
			equal(t, fmt.Sprint(what, " of ", form), got, want, cmpopts.EquateApprox(0, math.Abs(form[0])/100))
		}
		r := queens.Solve(10, queens.HillClimb{}, objective)
		p := plotOf(t, charts.Cost(r))
		same("the end of a climb", p.Series[0].column(1)[len(p.Series[0].Data)-1:], []float64{r.Value})
		equal(t, "the axis", p.YAxis[0].Name, "merit")

		table := lab.Trials{N: 10, Runs: 9, Options: []queens.Option{objective, queens.Budget(150)}}.Explore(climbs)
		first, best := table.Rows[0], table.Best()
		same("a mean", plotOf(t, charts.Mean(table, charts.OfCost)).Series[0].column(1)[:1], []float64{first.Values().Mean()})
		same("a median", plotOf(t, charts.Boxes(table, charts.OfCost)).find(t, "above").column(0)[:1], []float64{first.Values().Median()})
		medians := plotOf(t, charts.MedianCost(table)).Series[0].column(1)
		same("the last median", medians[len(medians)-1:], []float64{first.Values().Median()})
		same("a side of Versus", plotOf(t, charts.Versus(table, 0, 1)).Series[0].column(0), first.Values())

		var brightest []string
		heat := plotOf(t, charts.Heatmap(table))
		for _, cell := range heat.Series[0].Data {
			if cell[3] == "#fde725" {
				brightest = append(brightest, heat.XAxis[0].Data[int(cell[0].(float64))]+heat.YAxis[0].Data[int(cell[1].(float64))])
			}
		}
		contains(t, strings.Join(brightest, " "), best.Label("sideways")+best.Label("rule"))
		for name, draw := range chartsOfATable() {
			if name != "Ranking" {
				contains(t, draw(table).String(), "merit")
			}
		}
	}
}

func TestManyValuesAreBinnedWithoutLoss(t *testing.T) {
	row := lab.Row{Solver: "a", N: 8, Problem: "merit", Objective: true, Runs: 100}
	for i := range 100 {
		row.Details = append(row.Details, lab.Run{Status: queens.Stuck, Value: float64(i-30) / 100})
	}
	p := plotOf(t, charts.FinalCosts(tableOf(row)))
	equal(t, "the first bins", p.XAxis[0].Data[:4], []string{"-0.3 to -0.2", "-0.2 to -0.1", "-0.1 to 0", "0 to 0.1"})
	equal(t, "shares", p.Series[0].column(1), slices.Repeat([]float64{10}, 10))
}

func tours(count int) *lab.Table {
	trials := lab.Trials{Runs: 3, Options: []queens.Option{queens.Budget(600)}}
	for seed := range uint64(count) {
		trials.Instances = append(trials.Instances, lab.Problems(problems.RandomTSP(20, seed))...)
	}
	return trials.Compare(queens.Restart{Solver: queens.HillClimb{}, Cutoff: 1}, queens.Anneal{}, queens.Named("twin", queens.Anneal{}))
}

func TestTheRankingFramesWhatCannotBeToldApart(t *testing.T) {
	p := plotOf(t, charts.Ranking(tours(10)))
	equal(t, "mean ranks", p.YAxis[1].Data, []string{"1.50", "1.50", "3.00"})
	equal(t, "frames", p.Series[0].Data, [][]any{{1.5, 0.0, 1.5, 1.0}})
	equal(t, "frames on three instances", plotOf(t, charts.Ranking(tours(3))).Series[0].Data, [][]any{{1.5, 0.0, 3.0, 2.0}})
	contains(t, charts.Ranking(nil).String(), "charts.Ranking: this Table is empty")
}

func TestTargetsOverInstances(t *testing.T) {
	table := tours(3)
	p, attained := plotOf(t, charts.Attainment(table)), table.Attainment()
	for k, row := range attained.Rows {
		contains(t, p.Series[k].Name, fmt.Sprintf("area %.3f", row.Area))
		near(t, "the last share", p.Series[k].column(1)[len(p.Series[k].Data)-1:], []float64{100 * row.Shares[len(row.Shares)-1]})
	}
	qualities := plotOf(t, charts.RunLengthsWithin(table, 0, 0.1))
	equal(t, "curves", len(qualities.Series), 6)
	for g, gap := range []float64{0, 0.1} {
		reached := 0.0
		for i, instance := range table.Instances() {
			for _, value := range table.Rows[3*i+1].Values() {
				if value <= (1+gap)**instance.Best {
					reached++
				}
			}
		}
		for _, curve := range []series{qualities.Series[3*g+1], plotOf(t, charts.RunLengths(table.Within(gap))).Series[1]} {
			equal(t, "runs that reached it", slices.Max(curve.column(2)), reached)
		}
	}
	contains(t, charts.RunLengthsWithin(table).String(), "0 gaps")
	contains(t, charts.RunLengthsWithin(table, -1).String(), "Within was given -1")
	contains(t, charts.Versus(table, 1, 0).String(), "of 9 pairs", "is better in 9")
	contains(t, charts.Versus(tours(10), 1, 2).String(), "of 10 instances", "twin in 0")
	contains(t, charts.Versus(table, 0, 3).String(), "not two of the table's 3 settings")
	contains(t, charts.Versus(table.Where(func(r lab.Row) bool { return r.Index > 0 }), 0, 1).String(), "ran on 2 of the 3 instances")
}

func TestScatter(t *testing.T) {
	p := plotOf(t, charts.Scatter(charts.XY("a", []int{3, 1}, []float64{-0.5, 7})).Diagonal())
	equal(t, "dots", p.Series[0].Data, [][]any{{3.0, -0.5}, {1.0, 7.0}})
	diagonal := p.Series[1]
	equal(t, "the diagonal", diagonal.column(0), diagonal.column(1))
	equal(t, "its ends", []float64{slices.Min(diagonal.column(0)), slices.Max(diagonal.column(0))}, []float64{-0.5, 7})
	contains(t, charts.Scatter(charts.Values("a", make([]int, 5001))).String(), "the limit is 5000")
	contains(t, charts.Bars(nil, charts.Values("a", []int{1})).Diagonal().String(), "both axes must hold numbers")
}
