package queens

import "slices"

// LasVegas places the first queens at random, each on a safe square, and the rest by backtracking
// (Brassard and Bratley, 1988). With any random queen it is incomplete, so it ends [Stuck], not [NoSolution].
type LasVegas struct {
	// Prefix is how many queens are placed at random, from 0 to n.
	Prefix int
	// Commit never revisits the random queens: the run fails instead. Otherwise the search backs into
	// their rows, and tries the higher columns there.
	Commit bool
}

// Run implements [Solver].
func (v LasVegas) Run(s *Search) error {
	if err := checkRange("Prefix", v.Prefix, 0, s.N()); err != nil {
		return err
	}
	if v.Prefix == 0 {
		return Backtrack{}.Run(s)
	}
	s.Clear()
	rows := s.Rows()
	placed := placeAtRandom(s, rows[:min(v.Prefix, len(rows))])
	if placed == v.Prefix {
		Backtrack{}.fill(s, rows[placed:], 0)
	}
	for k := placed - 1; k >= 0 && !v.Commit; k-- {
		col := s.Col(rows[k])
		s.Lift(rows[k])
		Backtrack{}.fill(s, rows[k:], col+1)
	}
	return s.GiveUp(unluckyPrefix)
}

// placeAtRandom puts a queen on any safe square of each row, until a row has none. It returns how many it placed.
func placeAtRandom(s *Search, rows []int) int {
	for placed, row := range rows {
		safe := slices.Collect(s.SafeCols(row, 0))
		if len(safe) == 0 {
			return placed
		}
		s.Place(row, safe[s.Rand().IntN(len(safe))])
	}
	return len(rows)
}

const unluckyPrefix = "the random queens led to no solution. Try another Seed or a shorter Prefix, or wrap the solver in Restart"

// String returns a label for legends.
func (v LasVegas) String() string {
	return label("Las Vegas", detail("%d random", v.Prefix), switchDetail("committed", v.Commit))
}
