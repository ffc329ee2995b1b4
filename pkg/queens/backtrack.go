package queens

// Backtrack places a queen on each safe square of a row in turn, and takes it back when the rows below cannot
// be filled. It is complete: it finds a solution or proves that there is none.
type Backtrack struct {
	Prune Pruning
}

// Pruning is how far [Backtrack] looks ahead (Haralick and Elliott, 1980).
type Pruning int

// The kinds of pruning.
const (
	NoPruning    Pruning = iota
	ForwardCheck         // back up as soon as any empty row has no safe square
	FewestFirst          // fill next the row with the fewest safe squares, which checks forward too
)

// Run implements [Solver].
func (b Backtrack) Run(s *Search) error {
	if err := pruningNames.check("Prune", b.Prune); err != nil {
		return err
	}
	s.Clear()
	b.fill(s, s.Rows(), 0)
	return s.Exhausted()
}

// fill tries every way to fill rows, the first from column from. It returns only if none works.
func (b Backtrack) fill(s *Search, rows []int, from int) {
	switch b.Prune {
	case ForwardCheck:
		if anyBlocked(s, rows[1:]) {
			return
		}
	case FewestFirst:
		defer bringForward(rows, mostConstrained(s, rows))()
	}
	for col := range s.SafeCols(rows[0], from) {
		s.Place(rows[0], col)
		b.fill(s, rows[1:], 0)
		s.Lift(rows[0])
	}
}

// anyBlocked reports whether one of the rows has no safe square.
func anyBlocked(s *Search, rows []int) bool {
	for _, row := range rows {
		blocked := true
		for range s.SafeCols(row, 0) {
			blocked = false
			break
		}
		if blocked {
			return true
		}
	}
	return false
}

// mostConstrained returns the index of the first row with the fewest safe squares.
func mostConstrained(s *Search, rows []int) int {
	best, fewest := 0, s.N()+1
	for i := 0; i < len(rows) && fewest > 0; i++ {
		if safe := s.CountSafe(rows[i]); safe < fewest {
			best, fewest = i, safe
		}
	}
	return best
}

// bringForward moves rows[i] to the front, keeping the order of the others, and returns the way back.
func bringForward(rows []int, i int) (undo func()) {
	row := rows[i]
	copy(rows[1:], rows[:i])
	rows[0] = row
	return func() {
		copy(rows, rows[1:i+1])
		rows[i] = row
	}
}

// String returns a label for legends.
func (b Backtrack) String() string {
	return label("backtracking", switchDetail("forward checking", b.Prune == ForwardCheck), switchDetail("fewest first", b.Prune == FewestFirst))
}
