package queens

import (
	"errors"
	"fmt"
	"math"
)

// SpeedAnneal is the annealing rule of the post 超越经典搜索 ("Beyond classical search"). It draws swaps in random
// order, and accepts a lower cost always and any other with probability exp(-Δ/cost)/Speed. Nothing cools:
// for that, see [Anneal]. n is limited to 5,000.
type SpeedAnneal struct {
	// Speed divides the chance of a swap that is no better. The post's default is 1, and 0 accepts every swap.
	Speed float64
	// GiveUp ends the run after a pass over all swaps that accepts none. Otherwise another pass begins.
	GiveUp bool
}

// Run implements [Solver].
func (a SpeedAnneal) Run(s *Search) error {
	if err := checkNotNegative("Speed", a.Speed); err != nil {
		return err
	}
	if s.onObjective() && s.run.Problem().Goal < 0 {
		return errors.New("it divides by the distance from the goal, so the Objective needs a Goal. Without one, use Anneal")
	}
	s.Start(Swap)
	for a.pass(s) || !a.GiveUp {
	}
	return s.GiveUp("a whole pass accepted no swap. Try a lower Speed, or leave out GiveUp")
}

// pass makes the first swap that it accepts, and reports whether there was one.
func (a SpeedAnneal) pass(s *Search) bool {
	rng, cost := s.Rand(), distanceToGoal(s)
	for m := range s.ShuffledMoves() {
		delta := s.TrySwap(m.Row, m.To)
		draw := rng.Float64() * a.Speed // above 1 it must fail, which spares the call of Exp
		if delta < 0 || draw <= 1 && draw <= math.Exp(-s.Rise(delta)/cost) {
			s.Swap(m.Row, m.To)
			return true
		}
	}
	return false
}

// distanceToGoal is the cost, or for an Objective what the value lacks.
func distanceToGoal(s *Search) float64 {
	if s.onObjective() {
		return -s.Rise(s.run.Problem().Goal - s.Cost())
	}
	return float64(s.Cost())
}

// String returns a label for legends.
func (a SpeedAnneal) String() string {
	speed := fmt.Sprintf("speed %g", a.Speed)
	if math.IsNaN(a.Speed) { // no one speed, as on a curve over many
		speed = ""
	}
	return label("speed annealing", speed, switchDetail("gives up", a.GiveUp))
}
