package queens

import (
	"math"

	"github.com/nqlab/nqlab/internal/search/draw"
)

// Greedy builds one board, row by row, with each queen on a square that the earlier ones attack least, drawn at random
// (Minton, Johnston, Philips and Laird, 1992). That leaves few attacks, so it makes a good start:
//
//	Chain{Solvers: []Solver{Greedy{}, MinConflicts{}}}
//
// It counts an evaluation for each square that it tests, and no moves. Given a start, by [From] or by
// [Search.Continue], it keeps that board.
type Greedy struct{}

// Run implements [Solver].
func (Greedy) Run(s *Search) error {
	if s.HasStart() {
		s.Start(Slide)
		return s.GiveUp("it was given a start, and so had nothing to build. Follow it with another solver, in a Chain")
	}
	b := newPartialBoard(s)
	for _, row := range s.Rows() {
		col, found := b.anySafe(row)
		if !found {
			col = b.leastAttacked(row)
		}
		b.place(row, col)
	}
	s.Set(b.board)
	return s.GiveUp("the greedy board is no solution. Follow it with MinConflicts, in a Chain")
}

// String returns a label for legends.
func (Greedy) String() string { return "greedy start" }

// partialBoard counts the queens on each line of a board that is being built.
type partialBoard struct {
	search                  *Search
	board                   Board
	cols, sums, differences []int
	candidates              []int // the empty columns, and some that no longer are
}

// newPartialBoard holds just the fixed queens.
func newPartialBoard(s *Search) *partialBoard {
	n, fixed := s.N(), s.Board()
	for _, row := range s.Rows() {
		fixed[row] = -1
	}
	b := &partialBoard{s, fixed, make([]int, n), make([]int, 2*n), make([]int, 2*n), upTo(n)}
	for row, col := range fixed {
		if col >= 0 {
			b.place(row, col)
		}
	}
	return b
}

// anySafe tests the candidates in random order, and takes the first safe one out. That is about three tests a row, not n.
func (b *partialBoard) anySafe(row int) (col int, found bool) {
	cols := b.candidates
	for k := range cols {
		pick := k + b.search.Rand().IntN(len(cols)-k)
		cols[k], cols[pick] = cols[pick], cols[k]
		if col = cols[k]; b.attacks(row, col) == 0 {
			cols[k], b.candidates = cols[0], cols[1:]
			return col, true
		}
	}
	return 0, false
}

func (b *partialBoard) leastAttacked(row int) int {
	lowest := draw.LowestUpTo[int](math.MaxInt, b.search.Rand())
	for col := range b.cols {
		lowest.Offer(col, b.attacks(row, col))
	}
	col, _ := lowest.Winner()
	return col
}

// attacks tests a square, for one evaluation. A closed square counts as attacked once more.
func (b *partialBoard) attacks(row, col int) int {
	attacks := b.cols[col] + b.sums[row+col] + b.differences[len(b.board)+row-col]
	if b.search.Closed(row, col) {
		attacks++
	}
	b.search.Charge(1)
	return attacks
}

func (b *partialBoard) place(row, col int) {
	b.board[row] = col
	b.cols[col]++
	b.sums[row+col]++
	b.differences[len(b.board)+row-col]++
}
