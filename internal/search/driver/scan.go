package driver

import (
	"math"

	"github.com/nqlab/nqlab/internal/search/draw"
	"github.com/nqlab/nqlab/internal/search/sieve"
	"github.com/nqlab/nqlab/internal/search/tally"
)

// BestMove returns the first of the moves that lower the cost most. It is charged for every move.
func (m *Mover) BestMove() (row, to int, found bool) {
	m.run.requireTry("BestMove", ByMoves)
	if m.run.movable == nil {
		return m.tryEach(false)
	}
	evals := m.moveCount()
	m.run.Meter.spend(evals, m.scanWork(evals))
	return m.scan(1, false)
}

// FirstBetter returns the first move that lowers the cost. It is charged for every move up to that one.
func (m *Mover) FirstBetter() (row, to int, found bool) {
	m.run.requireTry("FirstBetter", ByMoves)
	if m.run.movable == nil {
		return m.tryEach(true)
	}
	row, to, found = m.scan(1, true)
	evals := m.moveCount()
	if found {
		evals = m.movesBefore(row, to) + 1
	}
	m.run.Meter.spend(evals, m.scanWork(evals))
	return row, to, found
}

// minSiftedN is the smallest board on which siftAll, and BestMove among slides, gain by the sieve.
const minSiftedN = 6

// LowestMove draws one of the lowest moves that are allowed, and change the cost by at most limit. It is charged for every move.
func (m *Mover) LowestMove(limit int, allowed func(row, to, delta int) bool) (row, to int, found bool) {
	m.run.requireTry("LowestMove", ByMoves)
	lowest := draw.LowestUpTo[[2]int](max(limit, stopSifting+1), m.run.Streams.Choices())
	m.offerEach(lowest.Limit(), func(row, to, delta int) int {
		if allowed(row, to, delta) {
			lowest.Offer([2]int{row, to}, delta)
		}
		return lowest.Limit()
	}, m.canSiftAll())
	winner, found := lowest.Winner()
	return winner[0], winner[1], found
}

// offerEach tries every move, and offers those that change the cost by at most limit, which each offer may lower.
func (m *Mover) offerEach(limit int, offer sieve.Offer, sift bool) {
	switch {
	case sift:
		m.siftAll(limit, offer)
	case m.walker.batches(m.kind):
		m.walker.sift(m.kind, limit, offer)
	default:
		for row, to := range m.Moves() {
			if delta := m.Try(row, to); delta <= limit {
				if limit = offer(row, to, delta); limit == stopSifting {
					return
				}
			}
		}
	}
}

// canSiftAll reports whether siftAll may stand for a loop. It may not if the try would be cut off on the way:
// just the offers before that point must be made, since they draw random numbers. Among swaps, it needs a permutation.
func (m *Mover) canSiftAll() bool {
	r := m.run
	return r.movable != nil && r.sifts() && r.Meter.Left() >= m.moveCount() &&
		(m.kind == Slide || !m.mayRepeat || !r.tally.RepeatsColumn())
}

// siftAll stands for Try on each of Moves, and is charged as that.
func (m *Mover) siftAll(limit int, offer sieve.Offer) {
	r := m.run
	r.Meter.spendEach(m.moveCount(), moveWork)
	for _, row := range r.rows {
		r.weighedAt[row] = r.epoch
	}
	if m.kind == Slide {
		r.ownSieve().Slides(limit, offer, r.Meter.Poll)
	} else {
		r.ownSieve().Swaps(limit, offer, r.Meter.Poll)
	}
}

func (r *Run) sifts() bool { return !r.Plain && r.N >= minSiftedN }

func (r *Run) ownSieve() *sieve.Sieve {
	if r.sieve == nil {
		r.sieve = sieve.New(r.board, r.tally, r.rows)
	}
	return r.sieve
}

// OnPlateau reports whether some move keeps the cost, once all were weighed and none lowers it.
// It serves a message, and so counts no evaluation.
func (m *Mover) OnPlateau() bool {
	if m.walker.problem != nil {
		return m.walker.levelEpoch == m.run.epoch
	}
	if m.onClosed() {
		return m.hasLevelMoveClosed()
	}
	if m.isTiny() && m.tinyEpoch != m.run.epoch {
		m.scanTiny(false)
	}
	if m.isTiny() {
		return m.tinyGain == 0
	}
	_, _, found := m.scan(0, true)
	return found
}

// tryEach is the loop that the other scans stand for. It pays move by move.
func (m *Mover) tryEach(first bool) (bestI, bestJ int, found bool) {
	m.offerEach(-1, func(i, j, delta int) int {
		if bestI, bestJ, found = i, j, true; first {
			return stopSifting
		}
		return delta - 1
	}, false)
	return bestI, bestJ, found
}

// movesBefore is a move's position in Moves.
func (m *Mover) movesBefore(row, to int) int64 {
	r := m.run
	k := int64(m.freeRowsBefore(row))
	if m.kind == Swap {
		return k*(2*int64(len(r.rows))-k-1)/2 + int64(m.freeRowsBefore(to)) - k - 1
	}
	if to > r.board[row] {
		to--
	}
	return k*int64(r.N-1) + int64(to)
}

func (m *Mover) freeRowsBefore(row int) int {
	count := row
	for _, q := range m.run.Fixed {
		if q.Row < row {
			count--
		}
	}
	return count
}

// scanWork is about what the fastest way to make so many evaluations takes.
func (m *Mover) scanWork(evals int64) int64 {
	if m.kind == Swap {
		return moveWork*int64(m.run.N) + evals/512
	}
	return evals
}

// scan finds the best of the moves that lower the cost by least or more, or with first the earliest. Its caller pays.
func (m *Mover) scan(least int, first bool) (row, to int, found bool) {
	r := m.run
	switch {
	case m.kind == Slide:
		if !first && r.sifts() { // the first often comes sooner than the sieve is loaded
			row, to, found = m.siftSlides(least)
		} else {
			row, to, found = m.scanSlides(least, first)
		}
		r.weighedAt[row] = r.epoch
		return row, to, found
	case r.Plain:
		row, to, found = m.scanSwaps(least, first)
	case m.isTiny():
		row, to, found = m.scanTiny(first)
	default:
		row, to, found = r.ownSieve().Sift(least, first, r.Meter.Poll)
	}
	r.weighedAt[row], r.weighedAt[to] = r.epoch, r.epoch
	return row, to, found
}

func (m *Mover) isTiny() bool {
	r := m.run
	return r.N <= tally.MaxTinyN && m.kind == Swap && !r.Pairs && !r.Plain
}

// scanTiny is scan for a swap that gains, on a board so small that weighing them all is faster than the sieve.
func (m *Mover) scanTiny(first bool) (row, to int, found bool) {
	row, to, m.tinyGain = tally.TinyBestSwap(m.run.board, m.run.rows, first)
	if m.tinyEpoch = m.run.epoch; m.tinyGain < 1 {
		return 0, 0, false
	}
	return row, to, true
}

// pollInScan keeps a scan of a large board, which can take seconds, open to cancellation.
func (r *Run) pollInScan(row int) {
	if row&math.MaxUint8 == math.MaxUint8 {
		r.Meter.Poll()
	}
}

func (m *Mover) scanSwaps(least int, first bool) (bestI, bestJ int, found bool) {
	t, board, rows, lowest := m.run.tally, m.run.board, m.run.rows, 1-least
	for k, i := range rows {
		m.run.pollInScan(k)
		for _, j := range rows[k+1:] {
			if delta := t.SwapDelta(i, board[i], j, board[j]); delta < lowest {
				if bestI, bestJ, lowest = i, j, delta; first {
					return i, j, true
				}
			}
		}
	}
	return bestI, bestJ, lowest <= -least
}

func (m *Mover) siftSlides(least int) (bestRow, bestCol int, found bool) {
	m.run.ownSieve().Slides(-least, func(row, col, delta int) int {
		bestRow, bestCol, found = row, col, true
		return delta - 1
	}, m.run.Meter.Poll)
	return bestRow, bestCol, found
}

func (m *Mover) scanSlides(least int, first bool) (bestRow, bestCol int, found bool) {
	t, board, rows, lowest := m.run.tally, m.run.board, m.run.rows, 1-least
	for k, row := range rows {
		m.run.pollInScan(k)
		own := board[row]
		for col := range board {
			if delta := t.SlideDelta(row, own, col); delta < lowest && col != own {
				if bestRow, bestCol, lowest = row, col, delta; first {
					return row, col, true
				}
			}
		}
	}
	return bestRow, bestCol, lowest <= -least
}
