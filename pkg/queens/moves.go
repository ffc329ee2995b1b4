package queens

import (
	"iter"

	"github.com/nqlab/nqlab/internal/search/driver"
)

// Neighborhood is the kind of move that a local search makes.
type Neighborhood int

// The neighbourhoods. Stored solvers hold their numbers.
const (
	// Natural is the move that suits the problem: see [Search.Neighborhood]. For N-Queens that is Swap.
	Natural Neighborhood = iota
	// Slide moves one queen within its row. It starts from a random column for each row, and the others from a random permutation.
	Slide
	// Reverse turns a stretch of rows round, which on a tour is 2-opt. For N-Queens it takes O(n) to weigh, and cannot honour [Fixed].
	Reverse
	// Swap exchanges the columns of two queens, so columns never clash. On a [Problem] with Values, which only Slide can search, it stands for Slide.
	Swap
	// Insert takes one value out, and puts it in at another place. For N-Queens it has the limits of Reverse.
	Insert
)

// kinds has the driver's name for each neighbourhood but Natural.
var kinds = [...]driver.Kind{Slide: driver.Slide, Reverse: driver.Reverse, Swap: driver.Swap, Insert: driver.Insert}

// Move is a move in the neighbourhood given to [Search.Start].
type Move struct {
	Row int
	// To is the other row under Swap, the new column under Slide, the last row of the stretch under Reverse,
	// and the row in which the value ends up under Insert.
	To int
}

// Start fills the board at random, or with the board given to [From] the first time, for one evaluation.
// Calling it again counts as a restart. Under [Search.Continue], the first call keeps the present board.
func (s *Search) Start(h Neighborhood) { s.mover.Start(s.kindOf(h)) }

func (s *Search) kindOf(h Neighborhood) driver.Kind {
	if err := neighborhoodNames.check("Neighborhood", h); err != nil {
		s.run.Fail("%v", err)
	}
	if h == Natural {
		return s.run.Natural()
	}
	return kinds[h]
}

// Conflicts returns how many queens attack the one in row, plus 1 if its square is closed (see [Blocked]).
// It costs no evaluation.
func (s *Search) Conflicts(row int) int { return s.mover.Conflicts(row) }

// TrySwap returns how the cost would change if rows i and j exchanged their columns.
// It is one evaluation, and for N-Queens takes O(1) and allocates nothing.
func (s *Search) TrySwap(i, j int) int { return s.mover.TrySwap(i, j) }

// Swap exchanges the columns of rows i and j. It costs an evaluation unless they were weighed since the last move.
func (s *Search) Swap(i, j int) { s.mover.Swap(i, j) }

// TrySlide returns how the cost would change if the queen of row went to col.
// It is one evaluation, and for N-Queens takes O(1) and allocates nothing.
func (s *Search) TrySlide(row, col int) int { return s.mover.TrySlide(row, col) }

// Slide moves the queen of row to col. It costs an evaluation unless the row was weighed since the last move.
func (s *Search) Slide(row, col int) { s.mover.Slide(row, col) }

// Try returns how a move of the neighbourhood would change the cost, for one evaluation.
func (s *Search) Try(m Move) int { return s.mover.Try(m.Row, m.To) }

// Make makes a move of the neighbourhood. It costs an evaluation unless its rows were weighed since the last move.
func (s *Search) Make(m Move) { s.mover.Make(m.Row, m.To) }

// Moves yields every move of the neighbourhood, in lexicographic order. Listing them costs no evaluation.
func (s *Search) Moves() iter.Seq[Move] {
	return func(yield func(Move) bool) {
		s.mover.Moves()(func(row, to int) bool { return yield(Move{row, to}) })
	}
}

// ShuffledMoves yields [Search.Moves] in a fresh random order, shuffling only as far as the loop goes.
// Do not nest two such loops. It keeps a list of all moves, so n is limited to 5,000.
func (s *Search) ShuffledMoves() iter.Seq[Move] {
	return func(yield func(Move) bool) {
		s.mover.ShuffledMoves()(func(row, to int) bool { return yield(Move{row, to}) })
	}
}

// RandomMove returns one of [Search.Moves], each as likely as another.
func (s *Search) RandomMove() Move {
	row, to := s.mover.RandomMove()
	return Move{row, to}
}

// BestMove returns the first of the [Search.Moves] that lower the cost most, or false if none lowers it.
// It counts an evaluation for every move, though under [Swap] and [Slide] it looks at few of them.
func (s *Search) BestMove() (Move, bool) {
	row, to, found := s.mover.BestMove()
	return Move{row, to}, found
}

// FirstBetter returns the first of the [Search.Moves] that lowers the cost, or false if none does.
// It counts an evaluation for every move up to that one, though under [Swap] it looks at few of them.
func (s *Search) FirstBetter() (Move, bool) {
	row, to, found := s.mover.FirstBetter()
	return Move{row, to}, found
}

// LowestMove draws one of the lowest of the [Search.Moves] that change the cost by at most limit, and that allowed accepts.
// It returns false if there is none. A nil allowed accepts all; any other may only read, and is not asked about every move.
// It counts an evaluation for every move, though under [Swap] and [Slide] it looks at few of them.
func (s *Search) LowestMove(limit int, allowed func(m Move, delta int) bool) (Move, bool) {
	row, to, found := s.mover.LowestMove(limit, func(row, to, delta int) bool { return allowed == nil || allowed(Move{row, to}, delta) })
	return Move{row, to}, found
}
