package queens

import (
	"cmp"
	"math"
)

// Tabu search makes the best move even when it raises the cost, and then forbids undoing it for a while, so that
// it does not fall straight back (Glover, 1989). A forbidden move is still made if it beats the best board so far.
// Ties are broken at random.
type Tabu struct {
	// Tenure is for how many steps a move stays forbidden; write new(0) for no memory. Nil means min(n, 10) and,
	// on a [Problem], that a search which goes in circles escapes by random moves (Battiti and Tecchiolli, 1994).
	Tenure       *int
	Neighborhood Neighborhood
}

// Run implements [Solver].
func (t Tabu) Run(s *Search) error {
	tenure := orDefault(t.Tenure, min(s.N(), 10))
	if err := checkNotNegative("Tenure", tenure); err != nil {
		return err
	}
	h, escapes := t.movesFor(s), t.Tenure == nil && s.onProblem()
	s.Start(h)
	forbiddenAt, record, visited := map[Move]int{}, s.Cost(), visits{}
	for step := 0; ; step++ {
		move := bestAllowed(s, func(m Move, delta int) bool {
			at, forbidden := forbiddenAt[m]
			return !forbidden || step-at > tenure || s.Cost()+delta < record
		})
		forbiddenAt[undoing(s, h, move)] = step
		s.Make(move)
		if escapes && visited.circling(s) {
			wander(s)
		}
		record = min(record, s.Cost())
	}
}

// movesFor returns the neighbourhood that the Search will use.
func (t Tabu) movesFor(s *Search) Neighborhood {
	if t.Neighborhood == Swap && s.onProblem() && s.Values() > 0 {
		return Slide
	}
	return cmp.Or(t.Neighborhood, s.Neighborhood())
}

// undoing returns the move that would take m back. A swap or a reversal is its own.
func undoing(s *Search, h Neighborhood, m Move) Move {
	switch {
	case h == Slide:
		return Move{m.Row, s.Col(m.Row)}
	case h == Insert && m.To != m.Row+1:
		return Move{m.To, m.Row}
	}
	return m
}

// bestAllowed draws one of the lowest moves that are allowed, or any move if none is.
func bestAllowed(s *Search, allowed func(m Move, delta int) bool) Move {
	fallback := s.RandomMove()
	if move, found := s.LowestMove(math.MaxInt, allowed); found {
		return move
	}
	return fallback
}

// wander makes from 2 to about n/2 random moves.
func wander(s *Search) {
	for range 2 + s.Rand().IntN(1+s.N()/2) {
		s.Make(s.RandomMove())
	}
}

// String returns a label for legends.
func (t Tabu) String() string {
	return label("tabu search", optionalDetail("tenure %d", t.Tenure), neighborhoodDetail(t.Neighborhood))
}
