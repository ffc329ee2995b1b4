package driver

// Mover moves the queens of a full board, and weighs a swap or a slide in O(1). It leaves any other move to its walker.
// Closed squares have a path of their own, in closed.go.
type Mover struct {
	run    *Run
	kind   Kind
	deck   deck
	walker walker

	mayRepeat bool // whether two queens could be in one column

	// What the best swap of the last scanTiny gains, and when that was.
	tinyGain  int
	tinyEpoch int64
}

// NewMover returns the Mover of a run.
func NewMover(r *Run) Mover { return Mover{run: r, walker: walker{run: r}} }

// Start begins a try.
func (m *Mover) Start(kind Kind) {
	r := m.run
	r.prepare()
	kind, problem := r.approach(kind)
	if r.takeOffer() {
		r.Meter.spend(0, moveWork*int64(r.N))
		m.enter(kind, problem)
		m.reload()
		m.stopIfNoMove()
		return
	}
	from := r.takeFrom(kind)
	r.Meter.spend(1, moveWork*int64(r.N))
	m.enter(kind, problem)
	if m.mayRepeat = kind == Slide; from != nil {
		copy(r.board, from)
	} else {
		m.scatter()
	}
	r.arrive(r.costOf(r.board, problem), 0)
	m.stopIfNoMove()
}

// enter begins a try whose board is the current one, or is about to be written.
func (m *Mover) enter(kind Kind, problem *Problem) {
	r := m.run
	r.beginTry(ByMoves)
	r.handover.full, m.mayRepeat = true, true
	if m.kind, m.walker.problem = kind, problem; problem == nil && r.Closed == nil {
		r.movable = r.isFree
	}
	if r.sieve != nil {
		r.sieve.Forget()
	}
}

func (m *Mover) stopIfNoMove() {
	m.run.stopIfImpossible()
	if m.kind != Slide || len(m.run.rows) == 0 {
		m.run.stopIfOneRowLeft()
	}
}

// scatter fills the free rows at random.
func (m *Mover) scatter() {
	board, rows, cols, rng := m.run.board, m.run.rows, m.run.freeCols, &m.run.Streams.starts
	for k, row := range rows {
		if m.kind == Slide {
			board[row] = rng.IntN(m.run.values)
			continue
		}
		other := rows[rng.IntN(k+1)] // Fisher and Yates' shuffle, inside out
		board[row] = board[other]
		board[other] = cols[k]
	}
}

// Conflicts counts the attackers of the queen in row.
func (m *Mover) Conflicts(row int) int {
	r := m.run
	if uint(row) >= uint(len(r.movable)) {
		if m.onClosed() && uint(row) < uint(r.N) {
			return r.tally.Attackers(row, r.board[row]) + r.Closed.At(row, r.board[row])
		}
		r.RequireQueens("counts the Conflicts of a queen")
		if m.walker.problem != nil && r.isTrying(ByMoves) {
			r.Fail("Conflicts needs Swap or Slide, and Start was given Reverse or Insert")
		}
		r.refuseRow("Conflicts", row, ByMoves)
	}
	return r.tally.Attackers(row, r.board[row])
}

// TrySwap weighs a swap.
func (m *Mover) TrySwap(i, j int) int {
	r := m.run
	if !r.canMove(i) || !r.canMove(j) {
		return m.tryOtherwise("TrySwap", Swap, i, j)
	}
	r.Meter.spend(1, moveWork)
	r.weighedAt[i], r.weighedAt[j] = r.epoch, r.epoch
	return r.tally.SwapDelta(i, r.board[i], j, r.board[j])
}

// Swap makes a swap.
func (m *Mover) Swap(i, j int) {
	r := m.run
	if !r.canMove(i) || !r.canMove(j) {
		m.makeOtherwise("Swap", Swap, i, j)
		return
	}
	a, b := r.board[i], r.board[j]
	delta := r.tally.SwapDelta(i, a, j, b)
	m.beginMove(i, j, delta)
	m.shift(i, b)
	m.shift(j, a)
	r.arrive(r.Cost()+delta, 0)
}

// TrySlide weighs a slide.
func (m *Mover) TrySlide(row, col int) int {
	r := m.run
	if !r.canMove(row) || uint(col) >= uint(r.N) {
		return m.tryOtherwise("TrySlide", Slide, row, col)
	}
	r.Meter.spend(1, moveWork)
	r.weighedAt[row] = r.epoch
	return r.tally.SlideDelta(row, r.board[row], col)
}

// Slide makes a slide.
func (m *Mover) Slide(row, col int) {
	r := m.run
	if !r.canMove(row) || uint(col) >= uint(r.N) {
		m.makeOtherwise("Slide", Slide, row, col)
		return
	}
	delta := r.tally.SlideDelta(row, r.board[row], col)
	m.beginMove(row, row, delta)
	m.mayRepeat = true
	m.shift(row, col)
	r.arrive(r.Cost()+delta, 0)
}

// Try weighs a move of the try's kind.
func (m *Mover) Try(row, to int) int {
	switch {
	case m.walker.problem != nil:
		return m.walker.try("Try", m.kind, row, to)
	case m.kind == Swap:
		return m.TrySwap(row, to)
	}
	return m.TrySlide(row, to)
}

// Make makes a move of the try's kind.
func (m *Mover) Make(row, to int) {
	switch {
	case m.walker.problem != nil:
		m.walker.make("Make", m.kind, row, to)
	case m.kind == Swap:
		m.Swap(row, to)
	default:
		m.Slide(row, to)
	}
}

func (m *Mover) beginMove(i, j, delta int) {
	r := m.run
	if r.weighedAt[i] != r.epoch || r.weighedAt[j] != r.epoch {
		r.Meter.spend(1, moveWork)
	}
	r.countMove(delta)
}

func (m *Mover) shift(row, to int) {
	r := m.run
	from := r.board[row]
	r.tally.Shift(row, from, -1)
	r.tally.Shift(row, to, 1)
	r.board[row] = to
	if r.sieve.Live() && from != to {
		r.sieve.Follow(row, from, to)
	}
}

func (r *Run) canMove(row int) bool { return uint(row) < uint(len(r.movable)) && r.movable[row] }

func (m *Mover) tryOtherwise(call string, kind Kind, row, to int) int {
	if m.onClosed() {
		return m.tryClosed(call, kind, row, to)
	}
	return m.otherwise(call, kind, row, to).try(call, kind, row, to)
}

func (m *Mover) makeOtherwise(call string, kind Kind, row, to int) {
	if m.onClosed() {
		m.makeClosed(call, kind, row, to)
		return
	}
	m.otherwise(call, kind, row, to).make(call, kind, row, to)
}

// otherwise returns the walker, for a move that the tally cannot take. If there is none at work, the move is wrong.
func (m *Mover) otherwise(call string, kind Kind, row, to int) *walker {
	if r := m.run; m.walker.problem == nil {
		if kind == Slide {
			r.checkIndex(call, "column", to)
		} else if r.canMove(row) {
			row = to
		}
		r.refuseRow(call, row, ByMoves)
	}
	return &m.walker
}
