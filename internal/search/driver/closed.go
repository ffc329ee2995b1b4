package driver

import "slices"

// Moves on a board with closed squares, where each queen that stands on one adds 1 to the cost.
// They are kept apart from those of an open board, so that it does not pay for them.

// weighClosed returns how a swap or a slide would change the cost of the board that the tally holds.
func (r *Run) weighClosed(board []int, kind Kind, row, to int) int {
	c, own := r.Closed, board[row]
	if kind == Slide {
		return r.tally.SlideDelta(row, own, to) + c.At(row, to) - c.At(row, own)
	}
	other := board[to]
	return r.tally.SwapDelta(row, own, to, other) + c.At(row, other) + c.At(to, own) - c.At(row, own) - c.At(to, other)
}

// onClosed reports whether the try under way is of this kind.
func (m *Mover) onClosed() bool {
	return m.walker.problem == nil && m.run.Closed != nil && m.run.isTrying(ByMoves)
}

// checkClosed ends the run unless the move can be made, and returns the second row that it changes.
func (m *Mover) checkClosed(call string, kind Kind, row, to int) (second int) {
	r := m.run
	if second = to; kind == Slide {
		r.checkIndex(call, "column", to)
		second = row
	}
	for _, i := range [...]int{row, second} {
		if uint(i) >= uint(r.N) || !r.isFree[i] {
			r.refuseRow(call, i, ByMoves)
		}
	}
	return second
}

func (m *Mover) tryClosed(call string, kind Kind, row, to int) int {
	r, second := m.run, m.checkClosed(call, kind, row, to)
	r.Meter.spend(1, 2*moveWork)
	r.weighedAt[row], r.weighedAt[second] = r.epoch, r.epoch
	return r.weighClosed(r.board, kind, row, to)
}

func (m *Mover) makeClosed(call string, kind Kind, row, to int) {
	r, second := m.run, m.checkClosed(call, kind, row, to)
	delta := r.weighClosed(r.board, kind, row, to)
	m.beginMove(row, second, delta)
	if kind == Swap {
		to = r.board[second]
		m.shift(second, r.board[row])
	}
	m.shift(row, to)
	r.arrive(r.Cost()+delta, 0)
}

func (m *Mover) hasLevelMoveClosed() bool {
	for row, to := range m.Moves() {
		if to == m.run.N-1 {
			m.run.pollInScan(row)
		}
		if m.run.weighClosed(m.run.board, m.kind, row, to) == 0 {
			return true
		}
	}
	return false
}

// closedNeighbors is Neighbors on a board with closed squares.
func (b *Breeder) closedNeighbors(individual []int, yield func([]int, int) bool) {
	r := b.run
	b.check(individual)
	board, x := b.expand(individual), slices.Clone(individual)
	cost := r.costOf(board, nil)
	for i, own := range individual {
		first, targets := i+1, r.rows
		if b.kind == Slide {
			first, targets = 0, r.freeCols
		}
		for j := first; j < len(x); j++ {
			if b.kind == Slide && j == own {
				continue
			}
			r.Meter.spend(1, 2*moveWork)
			_, back := b.kind.Apply(x, i, j)
			if !yield(x, cost+r.weighClosed(board, b.kind, r.rows[i], targets[j])) {
				return
			}
			b.kind.Apply(x, i, back)
		}
	}
}
