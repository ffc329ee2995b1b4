package queens

import (
	"cmp"

	"github.com/nqlab/nqlab/internal/words"
)

// Restart runs another solver again and again, each time from a new random start. If one try succeeds with
// probability p, 1/p tries are needed on average. [From] starts the first try only.
type Restart struct {
	Solver Solver
	Tries  int   // at most this many; zero: until the budget ends
	Cutoff int64 // abandon a try after this many evaluations; zero: never
}

// Run implements [Solver].
func (r Restart) Run(s *Search) error {
	if err := r.check(); err != nil {
		return err
	}
	for try := 0; r.Tries == 0 || try < r.Tries; try++ {
		if err := s.Attempt(r.Solver, r.Cutoff); err != nil {
			return err
		}
	}
	return s.GiveUp(r.outOfTries())
}

func (r Restart) outOfTries() string {
	return "every try failed, and Tries is " + words.Number(r.Tries) + ". Allow more, or 0 to go on until the budget ends"
}

func (r Restart) check() error {
	return cmp.Or(checkNotNegative("Tries", r.Tries), checkNotNegative("Cutoff", r.Cutoff))
}

// String returns a label for legends.
func (r Restart) String() string {
	return label("restarted "+Label(r.Solver), detail("%d tries", r.Tries), detail("cut-off %d", r.Cutoff))
}
