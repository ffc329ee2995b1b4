package queens

import (
	"cmp"

	"github.com/nqlab/nqlab/internal/search/draw"
	"github.com/nqlab/nqlab/internal/words"
)

// HillClimb moves to a neighbour of lower cost until there is none (Russell and Norvig, chapter 4).
type HillClimb struct {
	Rule         Rule
	Neighborhood Neighborhood
	// RandomTies makes Steepest take any of the lowest neighbours, not the first. The other rules meet no ties.
	RandomTies bool
	// Sideways is how many moves of equal cost may follow each other where no move is lower. It implies RandomTies.
	Sideways int
}

// Rule is how a [HillClimb] chooses among the neighbours of lower cost.
type Rule int

// The rules.
const (
	Steepest         Rule = iota // the lowest
	FirstImprovement             // the first in lexicographic order
	FirstChoice                  // the first in random order; n is limited to 5,000
	Stochastic                   // any, with a probability in proportion to its gain
)

// Run implements [Solver].
func (h HillClimb) Run(s *Search) error {
	if err := h.check(); err != nil {
		return err
	}
	s.Start(h.Neighborhood)
	for sideways := 0; ; {
		move, found := h.choose(s, sideways < h.Sideways)
		if !found {
			return s.GiveUp(h.whyStuck(s))
		}
		cost := s.Cost()
		s.Make(move)
		if sideways++; s.Cost() < cost {
			sideways = 0
		}
	}
}

// choose returns a move to a lower neighbour, by the Rule. If there is none, and it may, it takes one that is as low.
func (h HillClimb) choose(s *Search, mayStayLevel bool) (move Move, found bool) {
	switch {
	case h.Rule == FirstImprovement: // the first lower one, in order
		move, found = s.FirstBetter()
	case h.Rule == FirstChoice: // the first lower one, in random order
		move, found = firstAtMost(s, -1)
	case h.Rule == Stochastic: // any lower one, the lower the likelier
		move, found = anyByGain(s)
	case mayStayLevel: // any of the lowest, unless it is higher
		return s.LowestMove(0, nil)
	case h.RandomTies || h.Sideways > 0: // any of the lowest, if it is lower
		return s.LowestMove(-1, nil)
	default: // the first of the lowest, if it is lower
		return s.BestMove()
	}
	if !found && mayStayLevel {
		return firstAtMost(s, 0)
	}
	return move, found
}

// firstAtMost tries the moves in random order until one changes the cost by at most limit.
func firstAtMost(s *Search, limit int) (Move, bool) {
	for m := range s.ShuffledMoves() {
		if s.Try(m) <= limit {
			return m, true
		}
	}
	return Move{}, false
}

// anyByGain holds a lottery among the lower neighbours, with a ticket for each unit of gain.
func anyByGain(s *Search) (Move, bool) {
	lottery := draw.Lottery[Move]{Rand: s.Rand()}
	for m := range s.Moves() {
		if delta := s.Try(m); delta < 0 && s.onObjective() {
			lottery.EnterWeighted(m, -s.Rise(delta))
		} else if delta < 0 {
			lottery.Enter(m, -delta)
		}
	}
	return lottery.Winner()
}

func (h HillClimb) whyStuck(s *Search) string {
	const remedy = "another Seed, or wrap the solver in Restart"
	switch {
	case s.run.InAttempt(): // one try among many is not worth another look at its neighbours
		return "no move lowers the cost"
	case !s.mover.OnPlateau():
		return "every move raises the cost: this is a local minimum. Try " + remedy
	case h.Sideways == 0:
		return "no move lowers the cost, but some keep it: this is a plateau. Try Sideways moves or " + remedy
	}
	return "no move lowers the cost, and the " + words.Count(h.Sideways, "Sideways move") + " ran out on this plateau. Try " + remedy
}

func (h HillClimb) check() error {
	return cmp.Or(ruleNames.check("Rule", h.Rule), checkNotNegative("Sideways", h.Sideways))
}

// String returns a label for legends.
func (h HillClimb) String() string {
	name := names[Rule]{"steepest", "first-improvement", "first-choice", "stochastic"}.of(h.Rule) + " climb"
	return label(name, neighborhoodDetail(h.Neighborhood), switchDetail("random ties", h.RandomTies), detail("%d sideways", h.Sideways))
}
