// Package gallery makes a chart of every kind, for the tests of pictures and of live charts.
package gallery

import (
	"github.com/nqlab/nqlab/pkg/charts"
	"github.com/nqlab/nqlab/pkg/lab"
	"github.com/nqlab/nqlab/pkg/problems"
	"github.com/nqlab/nqlab/pkg/queens"
)

// Markup is a label that means something to HTML, XML, MathJax, ECharts' templates and rich text, and go-echarts.
const Markup = `</script><i>&lt;"{0}{b}{@[1]}{a|皇后}__f__$x$`

// Charts returns one chart of each kind and form, by name. The first solver or series of each is named label.
func Charts(label string) map[string]*charts.Chart {
	named := func(s queens.Solver) queens.Solver { return queens.Named(label, s) }
	climb, restarted := named(queens.HillClimb{}), queens.Restart{Solver: queens.HillClimb{Neighborhood: queens.Slide}}
	stuck := queens.Solve(10, climb, queens.Seed(2), queens.Fixed(0, 0))
	backtracking := queens.Solve(6, named(queens.Backtrack{}), queens.Record())

	trials := lab.Trials{N: 10, Runs: 20}
	compared := trials.Compare(climb, queens.Anneal{})
	swept := trials.Sweep(lab.Linear(label, 0, 6, 7), func(k float64) queens.Solver { return queens.HillClimb{Sideways: int(k)} })
	grid := trials.Grid(lab.Values(label, 1, 2, 4), lab.Values("sideways", 0, 5), func(tries, k float64) queens.Solver {
		return queens.Restart{Solver: queens.HillClimb{Sideways: int(k)}, Tries: int(tries)}
	})
	explored := trials.Explore(func(p *lab.Setting) queens.Solver {
		return queens.HillClimb{
			Sideways:     lab.Pick(p, label, 0, 3, 30),
			Rule:         lab.Pick(p, "rule", queens.Steepest, queens.FirstChoice),
			Neighborhood: lab.Pick(p, "move", queens.Swap, queens.Slide),
		}
	})
	tour, graph := problems.RandomTSP(30, 1), problems.RandomColoring(20, 3, 50, 1)
	tours := lab.Trials{Instances: lab.Problems(problems.RandomTSP(12, 1), problems.RandomTSP(12, 2), problems.RandomTSP(15, 3)), Runs: 5,
		Options: []queens.Option{queens.Budget(500)}}.Compare(climb, queens.Anneal{}, queens.Genetic{})
	own := charts.Values(label, []int{6, 20, 36, 46, 40, 4})

	return map[string]*charts.Chart{
		"cost":            charts.Cost(queens.Solve(10, climb), queens.Solve(10, restarted)),
		"population":      charts.Cost(queens.Solve(12, named(queens.Genetic{}))),
		"noted":           charts.Noted(queens.Solve(20, named(queens.Anneal{})), "temperature"),
		"board":           charts.BoardOf(stuck),
		"landscape":       charts.LandscapeOf(stuck).Subtitle(label),
		"slide landscape": charts.SlideLandscape(stuck.Board, queens.Attacks).Title(label),
		"replay":          charts.Replay(backtracking),
		"tree":            charts.SearchTree(backtracking),
		"success bars":    charts.Success(compared),
		"success curve":   charts.Success(swept),
		"heat map":        charts.Heatmap(grid),
		"effort dots":     charts.Effort(compared),
		"effort curves":   charts.Effort(trials.Scale([]int{6, 8, 12}, climb, queens.Backtrack{})),
		"effort map":      charts.Effort(grid),
		"final costs":     charts.FinalCosts(compared),
		"final cost map":  charts.FinalCosts(swept).Title(label),
		"run lengths":     charts.RunLengths(compared),
		"median cost":     charts.MedianCost(compared),
		"effects":         charts.Effects(explored),
		"pair":            charts.HeatmapOf(explored, label, "move"),
		"parallel":        charts.Parallel(explored.Where(func(r lab.Row) bool { return r.Label("move") == "Swap" })),
		"boxes":           charts.Boxes(compared, charts.OfEvals),
		"mean cost":       charts.Mean(trials.Scale([]int{6, 8, 12}, climb), charts.OfCost),
		"instances":       charts.Success(tours),
		"ranking":         charts.Ranking(tours),
		"attainment":      charts.Attainment(tours),
		"qualities":       charts.RunLengthsWithin(tours, 0.01, 0.1),
		"versus":          charts.Versus(tours, 0, 1),
		"scatter":         charts.Scatter(own).Diagonal(),
		"band":            charts.Lines(charts.Values(label, []int{2, 4})).Band(label, []float64{1, 2}, []float64{3, 7}),
		"tour replay":     charts.ReplayTour(tour, queens.Solve(30, climb, queens.On(tour), queens.RecordLast(10))),
		"tour":            charts.Tour(tour, queens.Solve(30, climb, queens.On(tour))),
		"colouring":       charts.Coloring(graph, queens.Solve(20, climb, queens.On(graph))),
		"lines":           charts.Lines(own, charts.Values("hasOwnProperty", []float64{1, 0, 0.5})).LogY(),
		"bars":            charts.Bars(nil, own).Axes(label, "Nodes"),
	}
}
