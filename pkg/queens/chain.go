package queens

import (
	"errors"
	"math"
	"strings"
)

// Chain runs each of its solvers in turn, from the board on which the last one ended, until a round gains nothing.
// A chain of climbs with different moves is variable neighbourhood descent (Mladenović and Hansen, 1997).
//
// A solver that never stops, such as [Tabu], takes all that is left of the budget.
// Restart{Solver: s, Tries: 1, Cutoff: evals} gives it a share.
type Chain struct{ Solvers []Solver }

// Run implements [Solver].
func (c Chain) Run(s *Search) error {
	if len(c.Solvers) == 0 {
		return errors.New("the Chain has no Solvers")
	}
	for before := math.MaxInt; ; before = s.Cost() {
		for _, solver := range c.Solvers {
			if err := s.Continue(solver, 0); err != nil {
				return err
			}
		}
		if s.Cost() >= before {
			return s.GiveUp("a whole round of the chain gained nothing. Wrap it in Iterated or Restart")
		}
	}
}

// String returns a label for legends.
func (c Chain) String() string { return "chain of " + strings.Join(each(c.Solvers, Label), ", then ") }
