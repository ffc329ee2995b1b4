package driver

import "slices"

// The Fixed places of a problem. A reversal or an insertion passes over them, as if they were not there.

// apply makes a move on a whole x, and returns the move that undoes it.
func (r *Run) apply(x []int, m move) (back move) {
	if len(r.Fixed) > 0 && (m.kind == Reverse || m.kind == Insert) {
		return r.applyToFree(x, m)
	}
	i, j := m.kind.Apply(x, m.i, m.j)
	return move{m.kind, i, j}
}

func (r *Run) applyToFree(x []int, m move) (back move) {
	k, _ := slices.BinarySearch(r.rows, m.i)
	l, _ := slices.BinarySearch(r.rows, m.j)
	swap := func(k, l int) { Swap.Apply(x, r.rows[k], r.rows[l]) }
	if m.kind == Reverse {
		for ; k < l; k, l = k+1, l-1 {
			swap(k, l)
		}
		return m
	}
	for ; k < l; k++ {
		swap(k, k+1)
	}
	for ; k > l; k-- {
		swap(k, k-1)
	}
	return move{Insert, m.j, m.i}
}

// splitsFreePlaces reports whether some fixed place lies between two free ones.
func (r *Run) splitsFreePlaces() bool {
	for k, q := range r.Fixed {
		if leading, trailing := q.Row == k, r.N-q.Row == len(r.Fixed)-k; !leading && !trailing {
			return true
		}
	}
	return false
}
