package queens

import (
	"math/bits"

	"github.com/nqlab/nqlab/internal/bitset"
)

// sieve finds improving swaps while weighing few of them.
//
// A swap gains at most what lifting its two queens gains, less one for each occupied diagonal that they land on.
// For a queen in column a, the diagonals on which its partners would land, taken row by row, are a window
// of the set of occupied diagonals. So a few word operations put that bound to 64 partners at once,
// and only those that pass are weighed.
type sieve struct {
	gain        []int32 // by row: what lifting the queen gains
	words       []rowWord
	topGain     int32      // no queen gains more
	sums, diffs bitset.Set // the occupied diagonals, indexed as in tally
}

// rowWord marks, among 64 rows, the free ones, and those of them whose gain is at least one, two and three.
type rowWord struct{ free, one, two, three uint64 }

func newSieve(n int, rows []int) *sieve {
	v := &sieve{gain: make([]int32, n), words: make([]rowWord, (n+63)/64), sums: bitset.New(2 * n), diffs: bitset.New(2 * n)}
	for _, row := range rows {
		v.words[row/64].free |= 1 << (row % 64)
	}
	return v
}

// load describes a board from scratch, in O(n).
func (v *sieve) load(board Board, t *tally) {
	clear(v.sums)
	clear(v.diffs)
	sums, diffs, most, last := t.sums, t.diffs, t.perQueen, len(board)-1
	v.topGain = 0
	for w := range v.words {
		var one, two, three uint64
		for row := min(64*w+63, last); row >= 64*w; row-- {
			sum, diff := row+board[row], row-board[row]+last
			v.sums.Add(sum)
			v.diffs.Add(diff)
			gain := min(sums[sum]-1, most) + min(diffs[diff]-1, most)
			v.gain[row], v.topGain = gain, max(v.topGain, gain)
			one = one<<1 | uint64(uint32(0-gain)>>31)
			two = two<<1 | uint64(uint32(1-gain)>>31)
			three = three<<1 | uint64(uint32(2-gain)>>31)
		}
		free := v.words[w].free
		v.words[w] = rowWord{free, one & free, two & free, three & free}
	}
}

// partners marks the rows of word w whose queen could gain at least need by moving to the column
// whose diagonals, in row 0, are sum and diff.
func (v *sieve) partners(w, sum, diff int, need int32) uint64 {
	rows := &v.words[w]
	onSum, onDiff := v.sums.Window(64*w+sum), v.diffs.Window(64*w+diff)
	onNone, onOneAtMost := ^(onSum | onDiff), ^(onSum & onDiff)
	switch need {
	case -1:
		return rows.free&onOneAtMost | rows.one
	case 0:
		return rows.free&onNone | rows.one&onOneAtMost | rows.two
	case 1:
		return rows.one&onNone | rows.two&onOneAtMost | rows.three
	case 2:
		return rows.two&onNone | rows.three
	}
	if need < 0 {
		return rows.free
	}
	return rows.three
}

// siftSwaps is scanSwaps, done with the sieve.
func (s *Search) siftSwaps(first bool) (best Move, found bool) {
	if s.sieve == nil {
		s.sieve = newSieve(s.n, s.rows)
	}
	v, t, board, last := s.sieve, s.tally, s.board, s.n-1
	v.load(board, t)
	toBeat := int32(0)
	for k, i := range s.rows {
		need := toBeat + 1 - v.gain[i]
		if need > v.topGain {
			continue
		}
		s.pollInScan(k)
		a, after := board[i], ^uint64(1)<<(i&63)
		for w := i >> 6; w < len(v.words); w, after = w+1, ^uint64(0) {
			for rows := v.partners(w, a, last-a, need) & after; rows != 0; rows &= rows - 1 {
				j := 64*w + bits.TrailingZeros64(rows)
				if gain := int32(-t.swapDelta(i, a, j, board[j])); gain > toBeat {
					if best, toBeat = (Move{i, j}), gain; first {
						return best, true
					}
					need = toBeat + 1 - v.gain[i]
				}
			}
		}
	}
	return best, toBeat > 0
}
