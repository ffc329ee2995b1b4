package queens

import (
	"cmp"
	"math"
)

// Iterated is iterated local search (Lourenço, Martin and Stützle, 2003). Each time its solver stops, it kicks
// the best board by a few random moves, and lets the solver continue from there.
type Iterated struct {
	Solver Solver
	Kick   int // how many moves, of the kind that suits the problem; zero means 2+n/10, but at most 8
}

// Run implements [Solver].
func (it Iterated) Run(s *Search) error {
	if err := checkNotNegative("Kick", it.Kick); err != nil {
		return err
	}
	best, lowest := Board(nil), math.MaxInt
	for {
		if err := s.Continue(it.Solver, 0); err != nil {
			return err
		}
		if s.Cost() <= lowest { // an equal board too, so that the search drifts across plateaus
			best, lowest = s.Board(), s.Cost()
		} else {
			s.Set(best)
		}
		for range cmp.Or(it.Kick, min(2+s.N()/10, 8)) {
			s.Make(s.RandomMove())
		}
	}
}

// String returns a label for legends.
func (it Iterated) String() string {
	return label("iterated "+Label(it.Solver), detail("kick %d", it.Kick))
}
