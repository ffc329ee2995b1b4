package charts_test

import (
	"fmt"
	"math"
	"os"
	"path/filepath"

	"github.com/go-echarts/go-echarts/v2/opts"

	"github.com/nqlab/nqlab/pkg/charts"
	"github.com/nqlab/nqlab/pkg/lab"
	"github.com/nqlab/nqlab/pkg/queens"
)

// In a notebook, nb.Show draws each of these charts. Printed, a chart describes itself.
func ExampleCost() {
	r := queens.Solve(40, queens.HillClimb{})
	fmt.Println(charts.Cost(r))
	// Output: Chart: Conflicts over moves. steepest climb, n = 40, seed 1 · stuck at cost 1 after 12 moves
}

func ExampleSuccess() {
	t := lab.Trials{N: 16, Runs: 200}.Compare(queens.HillClimb{}, queens.Anneal{})
	fmt.Println(charts.Success(t))
	// Output: Chart: Share of runs solved. n = 16 · 200 runs each · whiskers: 95% intervals
}

func ExampleBoard() {
	fmt.Println(charts.Board(queens.Board{0, 1, 2, 3}))
	// Output: Chart: 4 queens: 6 attacking pairs
}

func ExampleReplay() {
	r := queens.Solve(8, queens.Backtrack{}, queens.Record())
	fmt.Println(charts.Replay(r))
	// Output: Chart: The search, step by step. backtracking, n = 8, seed 1 · solved after 113 placements
}

func ExampleLines() {
	sizes, solutions := []int{4, 6, 8, 10}, []int{2, 4, 92, 724}
	fmt.Println(charts.Lines(charts.XY("Solutions", sizes, solutions)).Title("Solutions by size").Axes("n", "").LogY())
	// Output: Chart: Solutions by size
}

func ExampleChart_Err() {
	fmt.Println(charts.Lines(charts.Values("ratio", []float64{1, math.NaN()})).Err())
	// Output: charts.Lines: series "ratio" has y[1] = NaN, which cannot be drawn
}

func ExampleChart_ECharts() {
	c := charts.Cost(queens.Solve(16, queens.Genetic{}))
	c.ECharts().YAxisList[0].Max = 50
	c.ECharts().Legend.Show = opts.Bool(false)
	fmt.Println(c.ECharts().MultiSeries[1].Name)
	// Output: Population mean
}

func ExampleChart_Save() {
	dir, err := os.MkdirTemp("", "charts")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(dir)
	fmt.Println(charts.Board(queens.Board{1, 3, 0, 2}).Save(filepath.Join(dir, "board.html")))
	// Output: <nil>
}
