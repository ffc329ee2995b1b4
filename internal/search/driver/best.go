package driver

// record is the best full board so far. A descent finds one at every step, so it is copied only when it is about to be lost.
type record struct {
	board []int
	cost  int // -1 while there is none

	unsaved bool // the best board is the current one or, with ahead, its neighbour by move
	ahead   bool
	move    move
}

// Best returns the best full board so far and its cost, or nil and -1.
func (r *Run) Best() (board []int, cost int) {
	r.saveBest()
	return r.best.board, r.best.cost
}

func (r *Run) saveBest() {
	if r.best.unsaved {
		r.copyBest()
	}
}

func (r *Run) copyBest() {
	b := &r.best
	b.board = append(b.board[:0], r.board...)
	if b.ahead {
		r.apply(b.board, b.move)
	}
	b.unsaved, b.ahead = false, false
}

// sight notes that a neighbour of the current board, which has only been weighed, is the best so far.
func (r *Run) sight(m move, cost int) {
	r.best = record{board: r.best.board, cost: cost, unsaved: true, ahead: true, move: m}
	logged := len(r.Journal.lows)
	if r.logLow(cost, r.Meter.evals); len(r.Journal.lows) > logged && r.reported().Method == ByMoves {
		r.Journal.lows[logged].Move++ // the move to it, as a run that is solved there counts
	}
}

// leaveBy comes before a move that may not be the one that was sighted.
func (r *Run) leaveBy(m move) {
	if r.best.ahead && r.best.move != m {
		r.copyBest()
	}
	r.best.ahead = false
}

// logLow adds a full board to the journal's lows, if it is one.
func (r *Run) logLow(cost int, evals int64) {
	if r.Journal.keepsLows {
		progress := r.reported()
		r.Journal.addLow(Point{Move: progress.Moves, Evals: evals, Cost: cost, Try: progress.Tries - 1}, false)
	}
}
