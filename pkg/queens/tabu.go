package queens

import (
	"math"

	"github.com/nqlab/nqlab/internal/search/draw"
)

// Tabu search makes the best swap even when it raises the cost, and then forbids that swap for a while, so that
// it does not fall straight back (Glover, 1989). A forbidden swap is still made if it beats the best board so far.
// Ties are broken at random. On a [Problem] it makes the moves that suit it: see [Search.Neighborhood].
type Tabu struct {
	// Tenure is for how many steps a swap stays forbidden. Nil means min(n, 10); write new(0) for no memory.
	Tenure *int
}

// Run implements [Solver].
func (t Tabu) Run(s *Search) error {
	tenure := orDefault(t.Tenure, min(s.N(), 10))
	if err := checkNotNegative("Tenure", tenure); err != nil {
		return err
	}
	s.Start(s.Neighborhood())
	forbiddenAt, record := map[Move]int{}, s.Cost()
	for step := 0; ; step++ {
		move := bestAllowed(s, func(m Move, delta int) bool {
			at, forbidden := forbiddenAt[m]
			return !forbidden || step-at > tenure || s.Cost()+delta < record
		})
		forbiddenAt[undoing(s, move)] = step
		s.Make(move)
		record = min(record, s.Cost())
	}
}

// undoing returns the move that would take m back. A swap or a reversal is its own.
func undoing(s *Search, m Move) Move {
	switch s.Neighborhood() {
	case Slide:
		return Move{m.Row, s.Col(m.Row)}
	case Insert:
		return Move{m.To, m.Row}
	}
	return m
}

// bestAllowed draws one of the lowest moves that are allowed, or any move if none is.
func bestAllowed(s *Search, allowed func(m Move, delta int) bool) Move {
	fallback, lowest := s.RandomMove(), draw.LowestUpTo[Move](math.MaxInt, s.Rand())
	if !siftLowest(s, &lowest, allowed) {
		for m := range s.Moves() {
			if delta := s.Try(m); lowest.Wants(delta) && allowed(m, delta) {
				lowest.Offer(m, delta)
			}
		}
	}
	if move, found := lowest.Winner(); found {
		return move
	}
	return fallback
}

// String returns a label for legends.
func (t Tabu) String() string { return label("tabu search", optionalDetail("tenure %d", t.Tenure)) }
