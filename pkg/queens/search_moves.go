package queens

// Neighborhood is the kind of move that a local search makes.
type Neighborhood int

// The neighbourhoods.
const (
	// Swap exchanges the columns of two queens. It starts from a random permutation, so columns never clash.
	Swap Neighborhood = iota
	// Slide moves one queen within its row. It starts from a random column for each row.
	Slide
)

// Move is a move in the neighbourhood given to [Search.Start].
type Move struct {
	Row int
	To  int // under Swap, the other row; under Slide, the new column
}

// mover is the state of a search that moves the queens of a full board.
type mover struct {
	neighborhood Neighborhood
	movable      []bool // isFree while such a try is under way, else nil: one test covers both
	deck         deck
}

// Start fills the board at random, or with the board given to [From] the first time, for one evaluation.
// Calling it again counts as a restart.
func (s *Search) Start(h Neighborhood) {
	s.prepareFor(h)
	from := s.takeFrom(h)
	s.spend(1, moveWork*int64(s.n))
	s.beginTry(ByMoves)
	s.neighborhood, s.movable = h, s.isFree
	if s.sieve != nil {
		s.sieve.live = false
	}
	switch {
	case from != nil:
		copy(s.board, from)
	case h == Swap:
		for k, row := range s.rows { // Fisher and Yates' shuffle, inside out
			other := s.rows[s.starts.IntN(k+1)]
			s.board[row] = s.board[other]
			s.board[other] = s.freeCols[k]
		}
	default:
		for _, row := range s.rows {
			s.board[row] = s.starts.IntN(s.n)
		}
	}
	s.arrive(s.tally.load(s.board), 0)
	s.stopIfImpossible()
	s.stopIfOneRowLeft(h)
}

func (s *Search) prepareFor(h Neighborhood) {
	if err := neighborhoodNames.check("Neighborhood", h); err != nil {
		s.fail("%v", err)
	}
	s.prepare()
}

// takeFrom returns the board given to From, once.
func (s *Search) takeFrom(h Neighborhood) Board {
	if !s.hasFrom {
		return nil
	}
	if h == Swap && !s.from.isPermutation() {
		s.fail("the start given to From repeats a column, which no swap can mend: give a permutation, or use Slide")
	}
	s.hasFrom = false
	return s.from
}

func (s *Search) stopIfOneRowLeft(h Neighborhood) {
	if h == Swap && len(s.rows) < 2 {
		s.stop(Stuck, "the Fixed queens leave one row and one column, and that square is attacked")
	}
}

// Conflicts returns how many queens attack the one in row. It costs no evaluation.
func (s *Search) Conflicts(row int) int {
	if uint(row) >= uint(len(s.movable)) {
		s.refuseRow("Conflicts", row, ByMoves)
	}
	return s.tally.attackers(row, s.board[row])
}

// TrySwap returns how the cost would change if rows i and j exchanged their columns.
// It is one evaluation, takes O(1) and allocates nothing.
func (s *Search) TrySwap(i, j int) int {
	if !s.canMove(i) || !s.canMove(j) {
		s.refuseSwap("TrySwap", i, j)
	}
	s.spend(1, moveWork)
	s.weighedAt[i], s.weighedAt[j] = s.epoch, s.epoch
	return s.tally.swapDelta(i, s.board[i], j, s.board[j])
}

// Swap exchanges the columns of rows i and j. It costs an evaluation unless they were weighed since the last move.
func (s *Search) Swap(i, j int) {
	if !s.canMove(i) || !s.canMove(j) {
		s.refuseSwap("Swap", i, j)
	}
	a, b := s.board[i], s.board[j]
	delta := s.tally.swapDelta(i, a, j, b)
	s.beginMove(i, j, delta)
	s.shift(i, b)
	s.shift(j, a)
	s.arrive(s.cost+delta, 0)
}

// TrySlide returns how the cost would change if the queen of row went to col.
// It is one evaluation, takes O(1) and allocates nothing.
func (s *Search) TrySlide(row, col int) int {
	if !s.canMove(row) || uint(col) >= uint(s.n) {
		s.refuseSlide("TrySlide", row, col)
	}
	s.spend(1, moveWork)
	s.weighedAt[row] = s.epoch
	return s.tally.slideDelta(row, s.board[row], col)
}

// Slide moves the queen of row to col. It costs an evaluation unless the row was weighed since the last move.
func (s *Search) Slide(row, col int) {
	if !s.canMove(row) || uint(col) >= uint(s.n) {
		s.refuseSlide("Slide", row, col)
	}
	delta := s.tally.slideDelta(row, s.board[row], col)
	s.beginMove(row, row, delta)
	s.shift(row, col)
	s.arrive(s.cost+delta, 0)
}

// Try is [Search.TrySwap] or [Search.TrySlide], by the neighbourhood.
func (s *Search) Try(m Move) int {
	if s.neighborhood == Swap {
		return s.TrySwap(m.Row, m.To)
	}
	return s.TrySlide(m.Row, m.To)
}

// Make is [Search.Swap] or [Search.Slide], by the neighbourhood.
func (s *Search) Make(m Move) {
	if s.neighborhood == Swap {
		s.Swap(m.Row, m.To)
	} else {
		s.Slide(m.Row, m.To)
	}
}

func (s *Search) beginMove(i, j, delta int) {
	if s.weighedAt[i] != s.epoch || s.weighedAt[j] != s.epoch {
		s.spend(1, moveWork)
	}
	s.work += moveWork
	if delta > 0 {
		s.saveBest()
	}
	s.epoch++
	s.moves++
}

func (s *Search) shift(row, to int) {
	t, from := s.tally, s.board[row]
	t.shift(row, from, -1)
	t.shift(row, to, 1)
	s.board[row] = to
	if v := s.sieve; v != nil && v.live && from != to {
		back := row + s.n - 1
		v.sums.follow(row, row+from, t.sums[row+from], row+to, t.sums[row+to])
		v.diffs.follow(row, back-from, t.diffs[back-from], back-to, t.diffs[back-to])
	}
}

func (s *Search) canMove(row int) bool { return uint(row) < uint(len(s.movable)) && s.movable[row] }

func (s *Search) refuseSwap(call string, i, j int) {
	if s.canMove(i) {
		i = j
	}
	s.refuseRow(call, i, ByMoves)
}

func (s *Search) refuseSlide(call string, row, col int) {
	s.checkIndex(call, "column", col)
	s.refuseRow(call, row, ByMoves)
}
