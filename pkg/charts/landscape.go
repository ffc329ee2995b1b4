package charts

import (
	"fmt"
	"slices"

	"github.com/nqlab/nqlab/internal/words"
	"github.com/nqlab/nqlab/pkg/queens"
)

// The largest boards whose landscapes are drawn: each has about 5,000 moves.
const (
	maxSwapLandscape  = 100
	maxSlideLandscape = 70
)

// Landscape draws b beside the conflicts after each swap of two rows, for n up to 100.
// Where no swap is lower, it shows why a climb is stuck. Conflicts are counted as by [queens.Board.Surplus].
func Landscape(b queens.Board) *Chart {
	if err := checkBoard(b); err != nil {
		return failed("Landscape", err)
	}
	return swapLandscape("Landscape", queens.Result{Board: b})
}

// LandscapeOf draws the [Landscape] of a run's best board, by the run's own metric and without moving its fixed queens.
func LandscapeOf(r queens.Result) *Chart {
	if err := checkBoardOf(r); err != nil {
		return failed("LandscapeOf", err)
	}
	return swapLandscape("LandscapeOf", r)
}

// SlideLandscape writes on each square of b the cost after sliding its row's queen there, for n up to 70.
func SlideLandscape(b queens.Board, metric queens.Metric) *Chart {
	err := checkBoard(b)
	if err == nil {
		err = tooMany("queens", len(b), maxSlideLandscape)
	}
	if err != nil {
		return failed("SlideLandscape", err)
	}
	if len(b) == 1 {
		return failedf("SlideLandscape", "a lone queen has nowhere to slide")
	}
	moves, err := newNeighbours(queens.Result{Board: b, Metric: metric})
	if err != nil {
		return failed("SlideLandscape", err)
	}
	var standing []point
	for row, home := range b {
		for col := range b {
			if col != home {
				moves.board[row] = col
				moves.weigh(col, row)
			}
		}
		moves.board[row] = home
		standing = append(standing, point{home, row})
	}
	c := newChart(moves.title("slide"), "")
	c.layout, c.height = squareLayout, squareHeight
	c.plot.Trigger = "item"
	c.plot.XAxisList[0], c.plot.YAxisList[0] = squareAxes(len(b), "Column", "Row")
	moves.addTo(c, 0, "row {1} to column {0} gives {2}")
	c.add(shape("queens", "", ink, standing), queenTip)
	return c
}

func swapLandscape(function string, r queens.Result) *Chart {
	b, fixed := r.Board, r.Fixed
	if err := tooMany("queens", len(b), maxSwapLandscape); err != nil {
		return failed(function, err)
	}
	var free []int
	for row := range b {
		if !slices.ContainsFunc(fixed, func(q queens.Square) bool { return q.Row == row }) {
			free = append(free, row)
		}
	}
	if len(free) < 2 {
		return failedf(function, "a swap needs two queens that may move, and this board has %d", len(free))
	}
	moves, err := newNeighbours(r)
	if err != nil {
		return failed(function, err)
	}
	for k, i := range free {
		for _, j := range free[:k] {
			moves.board[i], moves.board[j] = b[j], b[i]
			moves.weigh(j, i)
			moves.board[i], moves.board[j] = b[i], b[j]
		}
	}
	c := newBoardChart(moves.title("swap"), "", len(b))
	c.layout = twoSquaresLayout
	c.addBoard(r)
	x, y := squareAxes(len(b), "with row", "Swap row")
	x.GridIndex, y.GridIndex = 1, 1
	c.plot.ExtendXAxis(x)
	c.plot.ExtendYAxis(y)
	moves.addTo(c, 1, "swapping rows {0} and {1} gives {2}")
	return c
}

// neighbours sorts the boards one move away from a board by how their cost compares with its own.
type neighbours struct {
	board               queens.Board // a copy, on which the caller tries each move
	costOf              func(queens.Board) int
	cost, lowest        int
	unit                string
	lower, same, higher []point
}

func newNeighbours(r queens.Result) (*neighbours, error) {
	b, metric := r.Board, r.Metric
	m := &neighbours{board: slices.Clone(b), costOf: queens.Board.Surplus, unit: metricName(metric)}
	if metric == queens.Attacks {
		m.costOf = queens.Board.Attacks
	} else if metric != queens.Surplus {
		return nil, fmt.Errorf("the metric %d is neither queens.Surplus nor queens.Attacks", int(metric))
	}
	conflicts, closed := m.costOf, closedOf(r)
	m.costOf = func(b queens.Board) int { return conflicts(b) + closed.count(b) }
	m.cost = m.costOf(b)
	m.lowest = m.cost
	return m, nil
}

// weigh records the cost of the board as it now is, on the tile (x, y).
func (m *neighbours) weigh(x, y int) {
	cost := m.costOf(m.board)
	switch p := (point{x, y, cost}); {
	case cost < m.cost:
		m.lower, m.lowest = append(m.lower, p), min(m.lowest, cost)
	case cost == m.cost:
		m.same = append(m.same, p)
	default:
		m.higher = append(m.higher, p)
	}
}

func (m *neighbours) title(move string) string {
	var verdict string
	switch {
	case m.cost == 0:
		verdict = "a solution"
	case len(m.lower) > 0:
		verdict = fmt.Sprintf("from %d down to %d", m.cost, m.lowest)
	case len(m.same) > 0:
		verdict = fmt.Sprint("a plateau at ", m.cost)
	default:
		verdict = fmt.Sprint("a local minimum at ", m.cost)
	}
	return fmt.Sprintf("%s after each %s: %s", m.unit, move, verdict)
}

func (m *neighbours) addTo(c *Chart, axes int, tip string) {
	add := func(name, colour string, tiles []point) {
		s := shape("tiles", name+" ("+words.Count(len(tiles), "move")+")", colour, tiles)
		s.XAxisIndex, s.YAxisIndex = axes, axes
		c.add(s, tip)
	}
	var best, others []point
	for _, p := range m.lower {
		if p[2] == m.lowest {
			best = append(best, p)
		} else {
			others = append(others, p)
		}
	}
	if best != nil {
		add("Lowest", blue, best)
	}
	if others != nil || best == nil {
		add("Lower", better, others)
	}
	add("Same", faint, m.same)
	add("Higher", worse, m.higher)
}
