package driver

import (
	"slices"

	"github.com/nqlab/nqlab/internal/search/sieve"
)

// ReverseBatcher is a problem that weighs all reversals from one place at once.
type ReverseBatcher interface {
	ReverseDeltas(x []int, i int, deltas []int)
}

// InsertBatcher is a problem that weighs all insertions of one value at once.
type InsertBatcher interface {
	InsertDeltas(x []int, i int, deltas []int)
}

// stopSifting is the limit with which an offer ends a sift.
const stopSifting = -1 << 63

// batches reports whether the problem weighs moves of this kind a place at a time.
func (w *walker) batches(kind Kind) bool {
	p := w.problem
	return p != nil && (kind == Reverse && p.reversals != nil || kind == Insert && p.insertions != nil)
}

// sift stands for try on each move, and is charged as that. It offers those that change the cost by at most limit,
// which each offer may lower. Only they, and any that would be a new best, are tried in earnest.
func (w *walker) sift(kind Kind, limit int, offer sieve.Offer) {
	r := w.run
	w.deltas = slices.Grow(w.deltas[:0], r.N)[:r.N]
	for i := 0; i < r.N && limit != stopSifting; i++ {
		if kind == Reverse {
			w.problem.reversals.ReverseDeltas(r.board, i, w.deltas)
		} else if w.problem.insertions.InsertDeltas(r.board, i, w.deltas); i > 1 {
			limit = w.siftSpan(kind, i, 0, i-1, limit, offer)
		}
		limit = w.siftSpan(kind, i, i+1, r.N, limit, offer)
	}
}

// siftSpan sifts the moves from place i to the places from j up to end, and returns the new limit.
func (w *walker) siftSpan(kind Kind, i, j, end, limit int, offer sieve.Offer) int {
	r := w.run
	for ; j < end && limit != stopSifting; j++ {
		passed := countAbove(w.deltas[j:end], max(limit, r.best.cost-r.Cost()-1))
		w.pass(i, j, j+passed)
		if j += passed; j == end {
			break
		}
		delta := w.try("Try", kind, i, j)
		if delta != w.deltas[j] {
			r.Fail("a move changes the cost by %d, but the problem's Deltas method says %d: %s", delta, w.deltas[j], misweighed)
		}
		if delta <= limit {
			limit = offer(i, j, delta)
		}
	}
	return limit
}

// countAbove returns how many deltas come before the first that is at most bar.
func countAbove(deltas []int, bar int) int {
	for k, delta := range deltas {
		if delta <= bar {
			return k
		}
	}
	return len(deltas)
}

// pass does what try would for moves that are of no interest.
func (w *walker) pass(i, from, end int) {
	r := w.run
	r.Meter.spend(int64(end-from), int64(end-from))
	if i == 0 && from < end { // its moves touch every place
		r.weighedAt[0] = r.epoch
		for j := from; j < end; j++ {
			r.weighedAt[j] = r.epoch
		}
	}
	if !r.InAttempt() && slices.Contains(w.deltas[from:end], 0) { // only the outermost solver explains why it is stuck
		w.levelEpoch = r.epoch
	}
}
