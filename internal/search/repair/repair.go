// Package repair finds one solution of the N-Queens problem in linear time.
//
// Like QS4 (Sosič and Gu, "Efficient local search with conflict minimization",
// 1994), it places nearly all queens greedily at random, and then repairs the
// few that are left by swaps. QS4 offers random columns to one row until one is
// safe, at three cache misses a try and three tries a queen. Here each column is
// offered to a band of 56 rows, whose squares lie side by side in two bit sets of
// diagonals: two loads test them all, and the first offer nearly always succeeds.
// The columns come from a formula instead of a shuffled array, so the board
// itself is written once, in order.
package repair

import (
	"context"
	"math/bits"
	"math/rand/v2"
	"slices"

	"github.com/nqlab/nqlab/internal/turn"
)

// Config says how to search.
type Config struct {
	Rand   *rand.Rand
	Budget int64 // how many squares may be tested
	Plain  bool  // test them one by one, with the same outcome
}

// An Outcome is a solution, or nil, and the work that was done.
type Outcome struct {
	Board    []int
	Evals    int64 // squares tested
	Moves    int64 // queens placed, in all tries
	Missing  int   // queens not placed when the last try ended
	Restarts int
}

// Solve searches for a solution with 1 ≤ n < 2³¹ queens, until it has one, the
// budget is spent or ctx ends. Only those two end it for n = 2 and 3.
func Solve(ctx context.Context, n int, cfg Config) Outcome {
	s := search{Config: cfg, ctx: ctx, n: n, board: make([]int, n), sums: newBitSet(2 * n), differences: newBitSet(2 * n)}
	s.Missing = n
	for !s.stopped() {
		if rows, cols := s.placeGreedily(); !s.halted && s.swapIn(rows, cols) {
			s.Board = s.board
			break
		}
		if !s.stopped() {
			s.Restarts++
			s.Missing = n
			clear(s.sums)
			clear(s.differences)
		}
	}
	return s.Outcome
}

type search struct {
	Config
	Outcome
	ctx    context.Context
	halted bool

	n     int
	board []int
	// The diagonals that hold a queen. Both are numbered so that going down a
	// column goes up the bits.
	sums, differences bitSet
}

const unplaced = -1

func (s *search) sum(row, col int) int        { return row + col }
func (s *search) difference(row, col int) int { return row + s.n - 1 - col }

func (s *search) stopped() bool {
	turn.Yield()
	s.halted = s.halted || s.Evals >= s.Budget || s.ctx.Err() != nil
	return s.halted
}

func (s *search) placed(queens int) {
	s.Moves += int64(queens)
	s.Missing -= queens
}

// safe tests one square, if the budget allows.
func (s *search) safe(row, col int) bool {
	if s.Evals >= s.Budget {
		s.halted = true
		return false
	}
	s.Evals++
	return !s.sums.has(s.sum(row, col)) && !s.differences.has(s.difference(row, col))
}

// toggle places a queen on safe diagonals, or lifts her.
func (s *search) toggle(row, col int) {
	s.sums.flip(s.sum(row, col))
	s.differences.flip(s.difference(row, col))
}

// placeGreedily fills the board band by band, and returns the rows and columns
// that are left over: a few hundred of ten million.
func (s *search) placeGreedily() (rows []int, cols []int32) {
	var (
		source         = newColumns(s.n, s.Rand)
		fresh, earlier []int32
		b              band
	)
	for b.top = 0; b.top < s.n && !s.halted; b.top += bandRows {
		if b.top%(1024*bandRows) == 0 && s.stopped() {
			break
		}
		height := min(bandRows, s.n-b.top)
		b.waiting = 1<<height - 1

		// The columns that the last band refused go first. Otherwise those that
		// are hard to place would pile up for the last rows.
		earlier, b.refused = b.refused, earlier[:0]
		unused := s.offer(&b, earlier)
		b.refused = append(b.refused, unused...)
		for b.waiting != 0 && !s.halted {
			if len(fresh) == 0 {
				if fresh = source.next(); len(fresh) == 0 {
					break
				}
				s.prefetch(&b, fresh)
			}
			fresh = s.offer(&b, fresh)
		}

		copy(s.board[b.top:], b.cols[:height])
		s.placed(height - bits.OnesCount64(b.waiting))
		for ; b.waiting != 0; b.waiting &= b.waiting - 1 {
			row := b.top + bits.TrailingZeros64(b.waiting)
			s.board[row] = unplaced
			rows = append(rows, row)
		}
	}
	return rows, slices.Concat(b.refused, fresh)
}

// swapIn places the queens that are left over, and reports whether it could.
func (s *search) swapIn(rows []int, cols []int32) bool {
	for i, row := range rows {
		if !s.swapWithSome(row, int(cols[i])) {
			return false
		}
	}
	return true
}

// swapWithSome looks for a placed queen that can move along her row to col,
// leaving her own column to row. About one in thirty can. A small board may have
// none, and is then begun again.
func (s *search) swapWithSome(row, col int) bool {
	for range min(2*s.n, 10_000) {
		other := s.Rand.IntN(s.n)
		taken := s.board[other]
		if taken == unplaced {
			continue
		}
		s.toggle(other, taken)
		if s.safe(other, col) {
			s.toggle(other, col)
			if s.safe(row, taken) {
				s.toggle(row, taken)
				s.board[row], s.board[other] = taken, col
				s.placed(1)
				return true
			}
			s.toggle(other, col)
		}
		s.toggle(other, taken)
	}
	return false
}
