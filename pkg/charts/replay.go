package charts

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	echarts "github.com/go-echarts/go-echarts/v2/charts"
	"github.com/go-echarts/go-echarts/v2/opts"

	"github.com/nqlab/nqlab/internal/words"
	"github.com/nqlab/nqlab/pkg/problems"
	"github.com/nqlab/nqlab/pkg/queens"
)

// These bounds keep a replay under 200 KB.
const (
	maxReplayRows    = 200
	maxReplaySteps   = 2500
	maxReplayChanges = 8000
)

// replayData is what the script needs to show the board at any step: see frames.js in package chartjs.
type replayData struct {
	N      int     `json:"n"`
	Fixed  []int   `json:"fixed"`
	Steps  [][]int `json:"steps"`
	Cost   string  `json:"cost"`
	Cities []point `json:"cities,omitempty"`
}

// Replay plays a run step by step, with buttons, a slider, and its cost curve following. It needs no kernel, so it
// works in an exported page too; its picture shows the last step. The run must be made with [queens.Record],
// or with [queens.RecordLast] to see how a long one ends:
//
//	charts.Replay(queens.Solve(8, queens.Backtrack{}, queens.Record()))
//
// It shows up to 2,500 steps, of up to 200 queens. For a population, a step is a generation's best individual.
//
// The steps may change 8,000 rows in all.
func Replay(r queens.Result) *Chart {
	if err := cmp.Or(checkQueens(r), checkSteps(r), tooMany("queens", r.N, maxReplayRows)); err != nil {
		return failed("Replay", err)
	}
	c := newBoardChart("", describe(r), r.N)
	c.addClosed(r)
	c.add(withID("moved", shape("tiles", "", highlight, nil)), "")
	c.addQueens(nil, nil, nil, nil)
	c.addReplay(r)
	return c
}

// ReplayTour is [Replay] for a run on p, of up to 200 cities. The edges that a step made are bold.
func ReplayTour(p *problems.TSP, r queens.Result) *Chart {
	cities, err := citiesOf(p, r, maxReplayRows)
	if err = cmp.Or(err, checkSteps(r)); err != nil {
		return failed("ReplayTour", err)
	}
	c := newMap("", r, cities)
	c.width = defaultWidth
	c.add(withID("tour", tourLine(len(cities), []point{})), "city {2}, at place {3} of the tour")
	c.add(echarts.SingleSeries{Id: "made", Type: "line", Data: []point{}, Symbol: "none", LineStyle: &opts.LineStyle{Color: red, Width: 4}}, "")
	c.addReplay(r)
	c.plot.YAxisList[1].Scale = opts.Bool(true)
	for _, city := range cities {
		c.replay.Cities = append(c.replay.Cities, place(city))
	}
	return c
}

// addReplay gives c its steps, its title, and the cost curve at the right.
func (c *Chart) addReplay(r queens.Result) {
	replay := &replayData{N: r.N, Fixed: []int{}, Cost: strings.ToLower(costName(r))}
	for _, q := range r.Fixed {
		replay.Fixed = append(replay.Fixed, q.Row)
	}
	var costs []point
	steps := stepsToShow(r)
	for i, step := range steps {
		changes := []int{}
		for _, q := range step.Changes {
			changes = append(changes, q.Row, q.Col)
		}
		replay.Steps = append(replay.Steps, changes)
		costs = append(costs, point{float64(i), float64(step.Cost)})
	}
	c.layout, c.replay = replayLayout, replay
	switch count := words.Count(len(steps)-1, "step"); {
	case startsLate(r):
		c.Title("The search's last " + count)
	case len(steps) < len(r.Steps) || cutShort(r):
		c.Title("The search's first " + count)
	default:
		c.Title("The search, step by step")
	}

	c.plot.ExtendXAxis(opts.XAxis{Type: "value", Name: "Steps", GridIndex: 1, MinInterval: 1})
	c.plot.ExtendYAxis(opts.YAxis{Type: "value", Name: costName(r), GridIndex: 1, MinInterval: 1})
	whole, past := curve(0, "", costs), curve(0, "", []point{})
	whole.LineStyle, past.LineStyle = &opts.LineStyle{Color: faint, Width: 1.5}, &opts.LineStyle{Color: blue, Width: 2}
	now := echarts.SingleSeries{Type: "scatter", Data: []point{}, SymbolSize: 12, ItemStyle: &opts.ItemStyle{Color: blue, Opacity: opts.Float(1)}}
	for _, s := range []echarts.SingleSeries{withID("curve", whole), withID("past", past), withID("now", now)} {
		s.XAxisIndex, s.YAxisIndex = 1, 1
		c.add(s, "")
	}
	c.tips["curve"] = replay.Cost + " {1}"
}

// stepsToShow returns as many steps as fit: the last of a recording of the end, and else the first.
func stepsToShow(r queens.Result) []queens.Step {
	if !startsLate(r) {
		return r.Steps[:fitting(r.Steps, maxReplayChanges)]
	}
	backwards := slices.Clone(r.Steps)
	slices.Reverse(backwards)
	first := len(r.Steps) - fitting(backwards, maxReplayChanges-r.N)
	board := slices.Repeat([]int{-1}, r.N)
	for _, step := range r.Steps[:first+1] {
		for _, q := range step.Changes {
			board[q.Row] = q.Col
		}
	}
	opening := queens.Step{Point: r.Steps[first].Point}
	for row, col := range board {
		opening.Changes = append(opening.Changes, queens.Square{Row: row, Col: col})
	}
	return append([]queens.Step{opening}, r.Steps[first+1:]...)
}

// fitting returns how many of the steps a replay has room for.
func fitting(steps []queens.Step, changes int) int {
	for i, step := range steps {
		if changes -= len(step.Changes); i > maxReplaySteps || changes < 0 {
			return i
		}
	}
	return len(steps)
}

func checkSteps(r queens.Result) error {
	if len(r.Steps) == 0 {
		return fmt.Errorf("the run has no recorded steps: add the option queens.Record(), as in queens.Solve(%d, solver, queens.Record())", r.N)
	}
	for i, step := range r.Steps {
		for _, q := range step.Changes {
			if q.Row < 0 || q.Row >= r.N || q.Col < -1 || q.Col >= r.N {
				return fmt.Errorf("step %d puts a queen off the board, on row %d, column %d", i, q.Row, q.Col)
			}
		}
	}
	return nil
}

// startsLate reports whether the run was under way when its recording began.
func startsLate(r queens.Result) bool { return r.Steps[0].Move > 0 || r.Steps[0].Try > 0 }

// cutShort reports whether the run went on after its recording ended.
func cutShort(r queens.Result) bool { return r.Steps[len(r.Steps)-1].Move < r.Moves }
