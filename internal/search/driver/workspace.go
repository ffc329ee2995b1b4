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
	freeCols  []int  // the columns that hold no fixed queen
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
		r.workspace = newWorkspace(r.N, r.Fixed)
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

func newWorkspace(n int, fixed []Square) workspace {
	w := workspace{
		board: make([]int, n), rows: make([]int, 0, n), freeCols: make([]int, 0, n),
		isFree: make([]bool, n), weighedAt: make([]int64, n), tally: tally.New(n, false),
	}
	rowTaken, colTaken := make([]bool, n), make([]bool, n)
	for _, q := range fixed {
		w.board[q.Row], rowTaken[q.Row], colTaken[q.Col] = q.Col, true, true
	}
	for i := range n {
		if w.isFree[i] = !rowTaken[i]; w.isFree[i] {
			w.rows = append(w.rows, i)
		}
		if !colTaken[i] {
			w.freeCols = append(w.freeCols, i)
		}
	}
	return w
}
