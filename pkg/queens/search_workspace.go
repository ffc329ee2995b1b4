package queens

import "sync"

// workspace is the memory that a run needs and its result does not. A short run would spend a third of its time
// allocating it, so runs of one size hand it on.
type workspace struct {
	board     Board  // -1 in a row without a queen
	rows      []int  // the rows that are not fixed
	freeCols  []int  // the columns that hold no fixed queen
	isFree    []bool // by row
	weighedAt []int64
	tally     *tally
	sieve     *sieve
}

var spareWorkspaces sync.Pool

// prepare provides what every method needs. It waits for the first use, because Repair needs none of it.
func (s *Search) prepare() {
	if s.board != nil {
		return
	}
	if s.n > maxSearchN {
		s.fail("n is %d: the limit is %d, or %d for Repair", s.n, maxSearchN, maxN)
	}
	if spare, _ := spareWorkspaces.Get().(*workspace); spare != nil && len(spare.board) == s.n && len(s.fixed) == 0 {
		s.workspace, s.spare = *spare, spare
	} else {
		s.workspace, s.spare = newWorkspace(s.n, s.fixed), new(workspace)
	}
	s.tally.perQueen = s.metric.perQueen()
	clear(s.weighedAt)
	for _, row := range s.rows {
		s.board[row] = -1
	}
}

// release hands the workspace on, unless it is shaped by fixed queens.
func (s *Search) release() {
	if s.spare != nil && len(s.fixed) == 0 {
		*s.spare = s.workspace
		spareWorkspaces.Put(s.spare)
	}
	s.workspace, s.spare = workspace{}, nil
}

func newWorkspace(n int, fixed []Square) workspace {
	w := workspace{
		board: make(Board, n), rows: make([]int, 0, n), freeCols: make([]int, 0, n),
		isFree: make([]bool, n), weighedAt: make([]int64, n), tally: newTally(n, Surplus),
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
