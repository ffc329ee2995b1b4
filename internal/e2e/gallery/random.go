package gallery

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"

	"github.com/nqlab/nqlab/pkg/charts"
	"github.com/nqlab/nqlab/pkg/lab"
	"github.com/nqlab/nqlab/pkg/problems"
	"github.com/nqlab/nqlab/pkg/queens"
)

// dice makes the parts of random charts.
type dice struct{ *rand.Rand }

func one[T any](d dice, options ...T) T { return options[d.IntN(len(options))] }

// label is mostly short, and now and then a sentence or one long word.
func (d dice) label() string {
	words := make([]string, one(d, 1, 1, 1, 2, 3, 5, 14))
	for i := range words {
		words[i] = one(d, "a", "rate", "tenure", "WWW", "start = 0.1,", "first-improvement", "八皇后", "(gives up)", "0.9995", "neighbourhood")
	}
	return strings.Join(words, one(d, " ", " ", " ", "_")) + fmt.Sprint(d.IntN(100))
}

func (d dice) labels(count int) (labels []string) {
	for range count {
		labels = append(labels, d.label())
	}
	return labels
}

// numbers rise, in equal steps or ratios, from anywhere.
func (d dice) numbers(count int) (values []float64) {
	first, step := one(d, 0, 1, 700, 0.999, -3, 1e6, 1e-5), one(d, 1, 300, 1e-4, 12345.678)
	for i := range count {
		values = append(values, first+step*float64(i))
		if first > 0 && step == 300 {
			values[i] = first * math.Pow(1.45, float64(i))
		}
	}
	return values
}

func (d dice) solver() queens.Solver {
	return queens.Named(d.label(), one[queens.Solver](d, queens.HillClimb{Sideways: d.IntN(9)}, queens.Anneal{}, queens.Tabu{}))
}

func (d dice) solvers(count int) (solvers []queens.Solver) {
	for range count {
		solvers = append(solvers, d.solver())
	}
	return solvers
}

// objective has values of any sign and size.
func (d dice) objective() queens.Option {
	scale, shift := one(d, 1, -1, 1e-6, 0.37, 1e6), one(d, 0, 0, -50, 1e6)
	return queens.Optimize(queens.Objective{Name: d.label(), Maximize: scale < 0, Func: func(x []int) float64 {
		return shift + scale*float64(queens.Board(x).Attacks()+x[0])
	}})
}

func (d dice) trials() lab.Trials {
	trials := lab.Trials{N: 8, Runs: one(d, 1, 5, 12), Seed: d.Uint64N(99), Options: []queens.Option{queens.Budget(one[int64](d, 40, 400))}}
	switch d.IntN(5) {
	case 2:
		for i := range one(d, 2, 3, 9) {
			trials.Instances = append(trials.Instances, lab.Instance{Name: fmt.Sprint(d.label(), i), N: 6 + i*d.IntN(2), Options: []queens.Option{d.objective()}})
		}
	case 0:
		trials.Options = append(trials.Options, d.objective())
	case 1:
		trials.Options = append(trials.Options, queens.On(problems.RandomTSP(8, 1)))
	}
	return trials
}

func (d dice) explored() *lab.Table {
	names, numbers, kinds := d.labels(3), d.numbers(one(d, 2, 6, 11)), d.labels(one(d, 2, 3))
	trials := d.trials()
	return one(d, trials.Explore, trials.Explore, trials.Tune)(func(p *lab.Setting) queens.Solver {
		x, kind := lab.Pick(p, names[0]+"x", numbers...), lab.Pick(p, names[1]+"y", kinds...)
		return queens.HillClimb{Sideways: int(math.Abs(x))%7 + len(kind)%3, Rule: lab.Pick(p, names[2]+"z", queens.Steepest, queens.FirstChoice)}
	})
}

func (d dice) table() *lab.Table {
	solver := d.solver()
	switch d.IntN(5) {
	case 0:
		return d.trials().Sweep(lab.Values(d.label(), d.numbers(one(d, 2, 5, 14))...), func(float64) queens.Solver { return solver })
	case 1:
		x, y := lab.Values(d.label()+"x", d.numbers(one(d, 2, 7))...), lab.Values(d.label(), d.numbers(2)...)
		return d.trials().Grid(x, y, func(_, _ float64) queens.Solver { return solver })
	case 2:
		return d.explored().Top(10)
	}
	return d.trials().Compare(d.solvers(one(d, 2, 3, 9))...)
}

func (d dice) series(count, length int) (series []charts.Series) {
	x := d.numbers(length)
	for range count {
		series = append(series, charts.XY(d.label(), x, d.numbers(length)))
	}
	return series
}

func (d dice) run(solver queens.Solver, options ...queens.Option) queens.Result {
	return queens.Solve(one(d, 6, 12, 30), queens.Named(d.label(), solver), append(options, queens.Budget(600), queens.Record())...)
}

var kinds = []func(d dice) *charts.Chart{
	func(d dice) *charts.Chart { return charts.Success(d.table()) },
	func(d dice) *charts.Chart { return charts.Effort(d.table()) },
	func(d dice) *charts.Chart { return charts.Mean(d.table(), one(d, charts.OfCost, charts.OfEvals)) },
	func(d dice) *charts.Chart { return charts.Boxes(d.table(), one(d, charts.OfCost, charts.OfEvals)) },
	func(d dice) *charts.Chart { return charts.FinalCosts(d.table()) },
	func(d dice) *charts.Chart { return charts.RunLengths(d.table()) },
	func(d dice) *charts.Chart { return charts.MedianCost(d.table()) },
	func(d dice) *charts.Chart { return charts.RunLengthsWithin(d.table(), 0, 0.05) },
	func(d dice) *charts.Chart { return charts.Attainment(d.table()) },
	func(d dice) *charts.Chart { return charts.Ranking(d.table()) },
	func(d dice) *charts.Chart { return charts.Versus(d.table(), 0, 1) },
	func(d dice) *charts.Chart { return charts.Scatter(d.series(one(d, 1, 3), 9)...).Diagonal() },
	func(d dice) *charts.Chart { return charts.Effects(d.explored()) },
	func(d dice) *charts.Chart { return charts.Parallel(d.explored()) },
	func(d dice) *charts.Chart {
		t := d.explored()
		first := d.IntN(2)
		return charts.HeatmapOf(t, t.Rows[0].Parameters[first].Name, t.Rows[0].Parameters[1-first].Name)
	},
	func(d dice) *charts.Chart { return charts.Lines(d.series(one(d, 1, 3, 12), 9)...) },
	func(d dice) *charts.Chart { return charts.Lines(d.series(2, one(d, 3, 9))...).LogX().LogY() },
	func(d dice) *charts.Chart { return charts.Bars(nil, d.series(one(d, 1, 3), one(d, 2, 4, 40))...) },
	func(d dice) *charts.Chart {
		count := one(d, 1, 4, 12, 40)
		return charts.Bars(d.labels(count), charts.Values(d.label(), d.numbers(count)))
	},
	func(d dice) *charts.Chart { return charts.Cost(d.run(queens.Anneal{}), d.run(queens.Genetic{})) },
	func(d dice) *charts.Chart { return charts.Noted(d.run(queens.Anneal{}, d.objective()), "temperature") },
	func(d dice) *charts.Chart { return charts.BoardOf(d.run(queens.HillClimb{})) },
	func(d dice) *charts.Chart { return charts.LandscapeOf(d.run(queens.HillClimb{})) },
	func(d dice) *charts.Chart {
		return charts.SlideLandscape(d.run(queens.HillClimb{}).Board, queens.Attacks)
	},
	func(d dice) *charts.Chart { return charts.Replay(d.run(queens.HillClimb{})) },
	func(d dice) *charts.Chart { return charts.SearchTree(d.run(queens.Backtrack{})) },
	func(d dice) *charts.Chart {
		tour := problems.RandomTSP(12, d.Uint64N(9))
		return one(d, charts.Tour, charts.ReplayTour)(tour, queens.Solve(12, d.solver(), queens.On(tour), queens.Budget(300), queens.Record()))
	},
	func(d dice) *charts.Chart {
		graph := problems.RandomColoring(20, one(d, 3, 12), 50, 1)
		return charts.Coloring(graph, queens.Solve(20, d.solver(), queens.On(graph), queens.Budget(300)))
	},
}

// Kinds is the number of seeds in a row after which [Random] has made every kind of chart.
var Kinds = len(kinds)

// Random returns a chart of random data, labels and size. It is nil if the kind refuses each of many tries at data.
func Random(seed int) *charts.Chart {
	d := dice{rand.New(rand.NewPCG(uint64(seed), 0))}
	for range 20 {
		c := kinds[seed%len(kinds)](d)
		if d.IntN(4) == 0 {
			c.Title(d.label()).Axes(d.label(), d.label())
		}
		if d.IntN(3) > 0 {
			c.Size(one(d, 400, 600, 800, 1100), one(d, 240, 340, 500))
		}
		if c.Err() == nil {
			return c
		}
	}
	return nil
}
