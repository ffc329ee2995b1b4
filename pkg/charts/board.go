package charts

import (
	"errors"
	"fmt"
	"strconv"

	echarts "github.com/go-echarts/go-echarts/v2/charts"
	"github.com/go-echarts/go-echarts/v2/opts"

	"github.com/nqlab/nqlab/internal/words"
	"github.com/nqlab/nqlab/pkg/queens"
)

const (
	maxQueensShown  = 1500 // a larger board shows evenly spaced rows
	maxAttacksShown = 300
	maxLabelledSide = 128 // a larger board has plain number axes

	boardWidth          = 440
	describedBoardWidth = 700

	queenTip = "row {1}, column {0}"
)

// Board draws b with row 0 at the top. Queens under attack are coloured, and joined to their attackers.
// A board of more than 1,500 queens shows evenly spaced rows, and the first 300 attacks.
func Board(b queens.Board) *Chart {
	if err := checkBoard(b); err != nil {
		return failed("Board", err)
	}
	c := newBoardChart(boardTitle(b, 0), "", len(b))
	c.width = boardWidth
	if len(b) > maxLabelledSide {
		c.width = describedBoardWidth
	}
	c.addBoard(queens.Result{Board: b})
	return c
}

// BoardOf draws the best board of a run, as [Board] does, with its fixed queens and closed squares marked.
// Where the run never filled the board, it draws those alone.
func BoardOf(r queens.Result) *Chart {
	if err := checkQueens(r); err != nil {
		return failed("BoardOf", err)
	}
	var c *Chart
	if closed := closedOf(r); r.Board == nil && (len(r.Fixed) > 0 || closed.any()) {
		title := "The fixed queens alone"
		if closed.any() {
			title = "The puzzle alone"
		}
		c = newBoardChart(title, describe(r), r.N)
		c.addClosed(r)
		var fixed []point
		for _, q := range r.Fixed {
			fixed = append(fixed, point{q.Col, q.Row})
		}
		c.addQueens(nil, nil, nil, fixed)
	} else {
		if err := checkBoardOf(r); err != nil {
			return failed("BoardOf", err)
		}
		c = newBoardChart(boardTitle(r.Board, closed.count(r.Board)), describe(r), len(r.Board))
		c.addBoard(r)
	}
	if len(r.Fixed) > 0 {
		c.remark("blue: fixed")
	}
	c.width = describedBoardWidth
	return c
}

func checkBoard(b queens.Board) error {
	if len(b) == 0 {
		return errors.New("the board is empty: a run that never filled the board has none")
	}
	for row, col := range b {
		if col < 0 || col >= len(b) {
			return fmt.Errorf("the queen of row %d is off the board: its column is %d, not 0 to %d", row, col, len(b)-1)
		}
	}
	return nil
}

func checkBoardOf(r queens.Result) error {
	if err := checkQueens(r); err != nil {
		return err
	}
	if r.Board == nil {
		return fmt.Errorf("%s never filled the board: %s", r.Solver, r.Reason)
	}
	return checkBoard(r.Board)
}

func boardTitle(b queens.Board, onClosed int) string {
	if onClosed == 0 && b.Solved() {
		return words.Count(len(b), "queen") + ": a solution"
	}
	title := words.Count(len(b), "queen") + ": " + words.Count(b.Attacks(), "attacking pair")
	if onClosed > 0 {
		title += ", " + words.Number(onClosed) + " on closed squares"
	}
	return title
}

// newBoardChart returns a chart of an empty board.
func newBoardChart(title, subtitle string, n int) *Chart {
	c := newChart(title, subtitle)
	c.layout, c.height = squareLayout, squareHeight
	c.plot.Trigger = "item"
	c.plot.XAxisList[0], c.plot.YAxisList[0] = squareAxes(n, "Column", "Row")
	c.add(shape("squares", "", "", []point{{0, 0, n}}), "")
	return c
}

// squareAxes returns axes that count from 0 to n-1, from the top left.
func squareAxes(n int, xName, yName string) (opts.XAxis, opts.YAxis) {
	x := opts.XAxis{Name: xName, AxisLine: &opts.AxisLine{Show: opts.Bool(false)}}
	y := opts.YAxis{Name: yName, Inverse: opts.Bool(true)}
	if n <= maxLabelledSide {
		labels := make([]string, n)
		for i := range labels {
			labels[i] = strconv.Itoa(i)
		}
		x.Type, x.Data, y.Type, y.Data = "category", labels, "category", labels
		if n > 12 {
			every := strconv.Itoa(labelStride(n) - 1)
			x.AxisLabel, y.AxisLabel = &opts.AxisLabel{Interval: every}, &opts.AxisLabel{Interval: every}
		}
		return x, y
	}
	margin := n/100 + 1 // so that dots at the edge are whole
	labels := opts.AxisLabel{ShowMinLabel: opts.Bool(false), ShowMaxLabel: opts.Bool(false)}
	noLines := &opts.SplitLine{Show: opts.Bool(false)}
	x.Type, x.Min, x.Max, x.MinInterval, x.AxisLabel, x.SplitLine = "value", -margin, n+margin, 1, new(labels), noLines
	y.Type, y.Min, y.Max, y.MinInterval, y.AxisLabel, y.SplitLine = "value", -margin, n+margin, 1, new(labels), noLines
	x.AxisTick = &opts.AxisTick{Show: opts.Bool(false)}
	return x, y
}

// labelStride is a round number of squares that leaves few enough labels on a side.
func labelStride(n int) int {
	for _, stride := range []int{2, 5, 10} {
		if n <= 6*stride+4 {
			return stride
		}
	}
	return 20
}

// addBoard draws the board of r, among its fixed queens and closed squares.
func (c *Chart) addBoard(r queens.Result) {
	b, closed := r.Board, closedOf(r)
	c.addClosed(r)
	attacks, underAttack, total := attacksOn(b)
	isFixed, onLine := map[int]bool{}, map[int]bool{}
	for _, q := range r.Fixed {
		isFixed[q.Row] = true
	}
	var lines []point
	for _, rows := range attacks {
		lines = append(lines, point{b[rows[0]], rows[0], b[rows[1]], rows[1]})
		onLine[rows[0]], onLine[rows[1]] = true, true
	}
	stride := (len(b)-1)/maxQueensShown + 1
	var safe, attacked, fixed []point
	for row, col := range b {
		isAttacked := underAttack != nil && underAttack[row]
		if row%stride != 0 && (!isAttacked || !onLine[row]) {
			continue
		}
		switch p := (point{col, row}); {
		case isFixed[row]:
			fixed = append(fixed, p)
		case isAttacked || closed.has(row, col):
			attacked = append(attacked, p)
		default:
			safe = append(safe, p)
		}
	}
	c.addQueens(lines, safe, attacked, fixed)
	if stride > 1 {
		c.remark("one row in " + words.Number(stride) + " is shown")
	}
	if total > len(attacks) {
		c.remark(words.Number(len(attacks)) + " of the attacks are drawn")
	}
}

// addQueens adds the series that frames.js, in package chartjs, knows by these ids.
func (c *Chart) addQueens(lines, safe, attacked, fixed []point) {
	c.add(withID("attacks", shape("attacks", "", red, lines)), "rows {1} and {3} attack each other")
	c.add(withID("safe", shape("queens", "", ink, safe)), queenTip)
	c.add(withID("attacked", shape("queens", "", red, attacked)), queenTip+": under attack")
	c.add(withID("fixed", shape("queens", "", blue, fixed)), queenTip+": fixed")
}

func withID(id string, s echarts.SingleSeries) echarts.SingleSeries {
	s.Id = id
	return s
}

// attacksOn finds the queens that are next to each other on a column or a diagonal: joining them covers every attack.
// It returns the rows of the first such pairs, the rows under attack (nil if none is), and the number of pairs.
func attacksOn(b queens.Board) (first [][2]int, underAttack []bool, total int) {
	if b.Solved() {
		return nil, nil, 0
	}
	n := len(b)
	underAttack = make([]bool, n)
	lastRow := make([]int32, 2*n) // on each line, plus one
	for _, slope := range []int{0, 1, -1} {
		clear(lastRow)
		for row, col := range b {
			line := col + slope*row
			if slope < 0 {
				line += n
			}
			if other := int(lastRow[line]) - 1; other >= 0 {
				underAttack[other], underAttack[row] = true, true
				if total++; total <= maxAttacksShown {
					first = append(first, [2]int{other, row})
				}
			}
			lastRow[line] = int32(row + 1)
		}
	}
	return first, underAttack, total
}
