package charts

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	echarts "github.com/go-echarts/go-echarts/v2/charts"
	"github.com/go-echarts/go-echarts/v2/opts"

	"github.com/nqlab/nqlab/internal/words"
	"github.com/nqlab/nqlab/pkg/queens"
)

// maxRestartMarks is how many restarts are marked on one chart: more would hide the curves.
const maxRestartMarks = 80

// Cost draws the conflicts, the cost or the objective of each run over its moves, with its restarts marked.
// For a population it draws the best and the mean, and for backtracking the queens still to place.
// Runs that count their moves differently are drawn over evaluations instead.
//
// It takes 100 runs, and marks 80 restarts. A long curve keeps 600 points, the lowest and highest of equal stretches,
// so zooming in shows no more detail.
func Cost(results ...queens.Result) *Chart {
	if err := checkTraces(results); err != nil {
		return failed("Cost", err)
	}
	first := results[0]
	if len(results) == 1 {
		c := newRunChart(progressTitle(first), first)
		c.addTrace(0, costName(first), "Population mean", first, false, 1)
		if first.Method == queens.ByGenerations {
			c.plot.MultiSeries[0].Name = "Best individual"
		}
		c.markRestarts(results, []string{"Restart"}, false)
		return c
	}

	c := newChart(progressTitle(first), "")
	c.costAxes(first)
	byEvals := differ(results, func(r queens.Result) queens.Method { return r.Method })
	if byEvals {
		c.Title(costWord(first)+" over evaluations").Axes("Evaluations", cmp.Or(first.Objective, "Cost"))
	}
	if !differ(results, func(r queens.Result) int { return r.N }) {
		c.remark("n = " + words.Number(first.N))
	}
	if !differ(results, func(r queens.Result) string { return r.Solver }) {
		c.remark(oneLine(first.Solver))
	}
	c.remark(oneLine(first.Problem))
	if solved := countSolved(results); solved > 0 || first.Problem == "" {
		c.remark(fmt.Sprintf("%d of %s solved", solved, words.Count(len(results), "run")))
	}
	names := runNames(results)
	for k, r := range results {
		c.addTrace(slices.Index(names, names[k])%paletteSize, names[k], names[k], r, byEvals, len(results))
	}
	if slices.ContainsFunc(results, func(r queens.Result) bool { return r.Method == queens.ByGenerations }) {
		c.remark("dashed: the population's mean")
	}
	if byEvals && slices.ContainsFunc(results, func(r queens.Result) bool { return r.Method == queens.ByPlacing }) {
		c.remark("backtracking: queens still to place")
	}
	c.markRestarts(results, names, byEvals)
	return c
}

func checkTraces(results []queens.Result) error {
	if len(results) == 0 {
		return errors.New("no results to draw: pass one from queens.Solve")
	}
	for _, r := range results {
		if err := r.Err(); err != nil {
			return err
		}
		if r.EvalsUnknown {
			return fmt.Errorf("the moves and evaluations of %s are unknown, so it has no curve: see charts.BoardOf, or write it on a queens.Search", r.Solver)
		}
		if len(r.Trace) == 0 {
			return fmt.Errorf("the run of %s has no trace: it was made with queens.NoTrace, or ended before its first board", r.Solver)
		}
	}
	if differ(results, func(r queens.Result) string { return fmt.Sprint(r.Problem, r.Maximize) }) {
		return errors.New("the runs are on different problems, whose costs cannot share an axis")
	}
	if differ(results, func(r queens.Result) queens.Metric { return r.Metric }) {
		return errors.New("the runs count conflicts differently, and cannot share an axis: give them the same queens.Measure")
	}
	return tooMany("runs", len(results), maxSeries)
}

// differ reports whether the items are not all alike in key.
func differ[T any, K comparable](items []T, key func(T) K) bool {
	return slices.ContainsFunc(items, func(item T) bool { return key(item) != key(items[0]) })
}

func countSolved(results []queens.Result) (solved int) {
	for _, r := range results {
		if r.Status == queens.Solved {
			solved++
		}
	}
	return solved
}

// runNames names runs by what tells them apart. Past the palette's size, a solver's runs share its name and colour.
func runNames(results []queens.Result) []string {
	sizes := differ(results, func(r queens.Result) int { return r.N })
	solvers := differ(results, func(r queens.Result) string { return r.Solver })
	seeds := differ(results, func(r queens.Result) uint64 { return r.Seed })
	crowd := len(results) > paletteSize
	labels := make([]string, len(results))
	for i, r := range results {
		var parts []string
		if solvers || (!sizes && (crowd || !seeds)) {
			parts = append(parts, r.Solver)
		}
		if sizes {
			parts = append(parts, "n = "+words.Number(r.N))
		}
		if seeds && !crowd {
			parts = append(parts, fmt.Sprint("seed ", r.Seed))
		}
		labels[i] = strings.Join(parts, ", ")
	}
	names := distinct(labels)
	if crowd {
		for i, label := range labels {
			names[i] = names[slices.Index(labels, label)]
		}
	}
	return names
}

// newRunChart returns an empty chart of one run's cost.
func newRunChart(title string, r queens.Result) *Chart {
	c := newChart(title, describe(r))
	c.costAxes(r)
	return c
}

func (c *Chart) costAxes(r queens.Result) {
	c.Axes(capitalized(moveName(r))+"s", costName(r))
	c.x().MinInterval, c.y().MinInterval = 1, 1
	if r.Objective != "" {
		c.y().MinInterval, c.y().Scale = 0, opts.Bool(true)
		c.remark(direction(r.Maximize))
	}
}

// addTrace draws a run as the kth curve of a chart of so many runs.
func (c *Chart) addTrace(k int, name, meanName string, r queens.Result, byEvals bool, runs int) {
	var costs, means []point
	meanDigits := 4
	if r.Objective != "" {
		meanDigits = ownDigits
	}
	for _, i := range thin(len(r.Trace), pointsEach(runs), func(i int) float64 { return r.ValueOf(r.Trace[i].Cost) }) {
		p := r.Trace[i]
		costs = append(costs, tracePoint(r, p, byEvals))
		means = append(means, point{progress(p, byEvals), round(p.Mean, meanDigits)})
	}
	line := curve(k, name, costs)
	if runs == 1 || len(costs) == 1 {
		line = markedCurve(k, name, costs)
	}
	if runs > paletteSize || len(costs) > 300 {
		line.LineStyle.Width = 1.5
	}
	tip := "{1}"
	if runs > paletteSize { // the name is shared
		tip += fmt.Sprintf(", seed %d", r.Seed)
	}
	c.add(line, tip)
	if r.Method == queens.ByGenerations {
		mean := curve(k, meanName, means)
		mean.LineStyle = &opts.LineStyle{Width: 2, Type: "dashed"}
		c.add(mean, "mean {1}")
	}
}

func tracePoint(r queens.Result, p queens.Point, byEvals bool) point {
	return point{progress(p, byEvals), round(r.ValueOf(p.Cost), ownDigits)}
}

func progress(p queens.Point, byEvals bool) float64 {
	if byEvals {
		return float64(p.Evals)
	}
	return float64(p.Move)
}

// markRestarts puts a mark, in the series of the given name, on the first point of each try after the first.
func (c *Chart) markRestarts(results []queens.Result, names []string, byEvals bool) {
	total := 0
	for _, r := range results {
		total += r.Restarts
	}
	switch {
	case total == 0:
		return
	case total > maxRestartMarks:
		c.remark(words.Count(total, "restart") + ", too many to mark")
		return
	case len(results) > 1:
		c.remark("▼ a restart")
	}
	for k, r := range results {
		var marks []point
		for i, p := range r.Trace[1:] {
			if p.Try != r.Trace[i].Try {
				marks = append(marks, tracePoint(r, p, byEvals))
			}
		}
		if marks != nil {
			c.add(echarts.SingleSeries{
				Id: fmt.Sprint("restarts", k), Type: "scatter", Name: names[k], Data: marks, ItemStyle: &opts.ItemStyle{Opacity: opts.Float(1)},
				Symbol: "path://M0 0H2L1 2Z", SymbolSize: 13,
			}, "")
		}
	}
}

// Noted draws a value that the solver noted, such as "temperature", "acceptance rate" or "diversity", beside
// the run's cost. The value has the right-hand axis, which is logarithmic if it spans more than a factor of 1,000.
func Noted(r queens.Result, name string) *Chart {
	if err := checkTraces([]queens.Result{r}); err != nil {
		return failed("Noted", err)
	}
	samples, err := samplesOf(r, name)
	if err != nil {
		return failed("Noted", err)
	}
	c := newRunChart(fmt.Sprintf("%s beside %s", capitalized(name), cmp.Or(r.Objective, strings.ToLower(costName(r)))), r)
	names := distinct([]string{costName(r), "Population mean", capitalized(name)})
	c.addTrace(0, names[0], names[1], r, false, 1)

	var points []point
	low, high := samples[0].Value, samples[0].Value
	for _, i := range thin(len(samples), pointsEach(2), func(i int) float64 { return samples[i].Value }) {
		s := samples[i]
		points = append(points, at(float64(s.Move), round(s.Value, 4)))
		low, high = min(low, s.Value), max(high, s.Value)
	}
	axis := opts.YAxis{
		Type: "value", Name: names[2],
		AxisLabel: &opts.AxisLabel{Color: red}, SplitLine: &opts.SplitLine{Show: opts.Bool(false)},
	}
	if low > 0 && high > 1000*low {
		axis.Type = "log"
	}
	c.plot.ExtendYAxis(axis)
	c.plot.Colors = []string{blue, sky, red}
	if r.Method != queens.ByGenerations {
		c.plot.Colors = []string{blue, red}
	}
	value := markedCurve(1, names[2], points)
	value.YAxisIndex = 1
	c.add(value, "{1}")
	return c
}

func samplesOf(r queens.Result, name string) ([]queens.Sample, error) {
	var known []string
	for _, note := range r.Notes {
		if note.Name == name && len(note.Samples) > 0 {
			if slices.ContainsFunc(note.Samples, func(s queens.Sample) bool { return !finite(s.Value) }) {
				return nil, fmt.Errorf("%q holds a value that is no finite number", name)
			}
			return note.Samples, nil
		}
		known = append(known, note.Name)
	}
	if known == nil {
		return nil, fmt.Errorf("%s noted no values: a solver notes one with Search.Note", r.Solver)
	}
	return nil, fmt.Errorf("%s noted no %q, only %q", r.Solver, name, known)
}
