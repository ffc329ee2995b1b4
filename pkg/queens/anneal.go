package queens

import (
	"fmt"
	"math"

	"github.com/nqlab/nqlab/internal/search/draw"
)

// Anneal is simulated annealing (Kirkpatrick, Gelatt and Vecchi, 1983). It proposes a random move, and accepts
// one that raises the cost by Δ with probability exp(-Δ/T), while a schedule lowers the temperature T.
// It is stuck when T reaches 0. It notes "temperature" and "acceptance rate".
type Anneal struct {
	// Schedule gives the temperature. By default, at proposal k it is exp(-k/n²), down to a floor of
	// 0.2·min(1, (8/n)^¼) that keeps a small board from freezing. On a [Problem], the default is measured from
	// the changes in cost that 100 random moves would make, and cools over what is left of the budget;
	// whenever the search freezes, it doubles the temperature. For an [Objective], temperatures are in its units.
	Schedule     Schedule
	Neighborhood Neighborhood
}

// Run implements [Solver].
func (a Anneal) Run(s *Search) error {
	if err := checkSchedule(a.Schedule); err != nil {
		return err
	}
	s.Start(a.Neighborhood)
	schedule, rng, gauge := scheduleFor(a.Schedule, s), s.Rand(), newGauge(s)
	for step := int64(0); ; step++ {
		t := schedule.Temperature(step, s.N())
		if !isWarm(t) {
			return stopCooling(s, t, step)
		}
		move := s.RandomMove()
		delta := s.Try(move)
		accept := delta <= 0 || draw.UnderExp(rng.Float64(), s.Rise(delta)/t) // with probability exp(-Δ/T)
		gauge.observe(t, accept)
		if accept {
			s.Make(move)
		}
	}
}

func isWarm(temperature float64) bool { return temperature > 0 && temperature <= math.MaxFloat64 }

// stopCooling tells the proper end of a schedule from a fault in it.
func stopCooling(s *Search, temperature float64, step int64) error {
	if temperature == 0 {
		return s.GiveUp("the temperature reached 0. Cool more slowly, or give the Schedule a Floor")
	}
	return fmt.Errorf("the Schedule gave temperature %v at step %d: it must be a number from 0 up", temperature, step)
}

// String returns a label for legends.
func (a Anneal) String() string {
	return label("annealing", partDetail(a.Schedule), neighborhoodDetail(a.Neighborhood))
}

// gauge notes the temperature and the acceptance rate once for each window of proposals.
type gauge struct {
	search                     *Search
	window, proposed, accepted int
}

func newGauge(s *Search) gauge { return gauge{search: s, window: max(20, min(s.N()*s.N()/8, 100_000))} }

func (g *gauge) observe(temperature float64, accepted bool) {
	if g.proposed == 0 {
		// Rounded, because processors disagree on the last digit of Exp.
		fraction, exponent := math.Frexp(temperature)
		g.search.Note("temperature", min(math.Ldexp(float64(float32(fraction)), exponent), math.MaxFloat64))
	}
	if accepted {
		g.accepted++
	}
	if g.proposed++; g.proposed == g.window {
		g.search.Note("acceptance rate", float64(g.accepted)/float64(g.window))
		g.proposed, g.accepted = 0, 0
	}
}
