package driver

import (
	"sync"

	"github.com/nqlab/nqlab/internal/search/sieve"
	"github.com/nqlab/nqlab/internal/search/tally"
	"github.com/nqlab/nqlab/internal/search/thin"
)

// workspace is the memory that a run needs and its result does not. A short run would spend a third of its time
// allocating it, and the collector would keep a second core from helping, so runs of one size hand it on.
type workspace struct {
	board     []int  // -1 in a row without a queen
	rows      []int  // the rows that are not fixed
	freeCols  []int  // the columns that hold no fixed queen; for a problem with Values and Fixed places, every value
	isFree    []bool // by row
	weighedAt []int64
	tally     *tally.Tally
	sieve     *sieve.Sieve // made at its first use
}

type spare struct {
	workspace workspace
	trace     thin.Series[Point]
	lows      []Point
}

var spares = sync.Pool{New: func() any { return new(spare) }}

func (r *Run) borrow() {
	r.spare = spares.Get().(*spare)
	r.workspace, r.Journal.trace, r.Journal.lows = r.spare.workspace, &r.spare.trace, r.spare.lows
}

// Close hands the workspace on, unless it is shaped by fixed queens. The run must have ended.
func (r *Run) Close() {
	if !r.prepared || len(r.Fixed) == 0 {
		r.spare.workspace = r.workspace
	}
	thin.Reset(&r.spare.trace)
	r.spare.lows = r.Journal.lows[:0]
	spares.Put(r.spare)
}

// prepare provides what every method needs. It waits for the first use, because a board that is built whole needs none of it.
func (r *Run) prepare() {
	if r.prepared {
		return
	}
	r.checkSize()
	if len(r.board) != r.N || len(r.Fixed) > 0 || r.Meter.ended {
		r.workspace = r.newWorkspace()
	}
	r.prepared = true
	r.tally.Measure(r.Pairs)
	clear(r.weighedAt)
	r.emptyBoard()
}

func (w *workspace) emptyBoard() {
	for _, row := range w.rows {
		w.board[row] = -1
	}
}

func (r *Run) newWorkspace() workspace {
	n := r.N
	w := workspace{
		board: make([]int, n), rows: make([]int, 0, n), freeCols: make([]int, 0, n),
		isFree: make([]bool, n), weighedAt: make([]int64, n), tally: tally.New(n, false),
	}
	cols, colsRepeat := n, r.problem != nil && r.values > 0 && len(r.Fixed) > 0
	if colsRepeat {
		cols = r.values
	}
	rowTaken, colTaken := make([]bool, n), make([]bool, cols)
	for _, q := range r.Fixed {
		w.board[q.Row], rowTaken[q.Row], colTaken[q.Col] = q.Col, true, !colsRepeat
	}
	for row, taken := range rowTaken {
		if w.isFree[row] = !taken; !taken {
			w.rows = append(w.rows, row)
		}
	}
	for col, taken := range colTaken {
		if !taken {
			w.freeCols = append(w.freeCols, col)
		}
	}
	return w
}
