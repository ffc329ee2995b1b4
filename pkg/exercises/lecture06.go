package exercises

import (
	"errors"
	"math"

	"github.com/nqlab/nqlab/pkg/lab"
	"github.com/nqlab/nqlab/pkg/nb"
	"github.com/nqlab/nqlab/pkg/queens"
)

// Temperature checks "Choose a temperature", of lecture 06.
func Temperature(temperatureFor func(delta, p float64) float64) error {
	cases := [][2]float64{{1, 0.5}, {2, 0.8}, {3, 0.01}}
	for rng := seeded(); len(cases) < 100; {
		cases = append(cases, [2]float64{0.1 + 20*rng.Float64(), 0.01 + 0.98*rng.Float64()})
	}
	for _, c := range cases {
		delta, p := c[0], c[1]
		t := temperatureFor(delta, p)
		if t < 0 {
			return hint("You give T = %.3g, below zero. The logarithm of a probability is negative.", t)
		}
		if got := math.Exp(-delta / t); !(math.Abs(got-p) < 1e-6) {
			return hint("At T = %.3g, exp(-Δ/T) for Δ = %v is %.3g, not %v. Take the natural logarithm of both sides, and solve for T.", t, delta, got, p)
		}
	}
	return nil
}

// Schedule checks "One schedule for both", of lecture 06.
func Schedule(temperature func(step int64) float64) error {
	schedule := queens.ScheduleFunc(func(step int64, _ int) float64 { return temperature(step) })
	short := lab.Trials{Runs: 500, Options: []queens.Option{queens.Budget(4000)}}
	t := short.Scale([]int{6, 30}, queens.Named("yours", queens.Anneal{Schedule: schedule}))
	if t.Err() != nil {
		return t.Err()
	}
	six, thirty := t.Rows[0], t.Rows[1]
	if six.Only(queens.Stuck).Runs+thirty.Only(queens.Stuck).Runs > 25 {
		return hint("The temperature reaches 0 before the budget is spent, which ends the run. Keep it a little above.")
	}
	return errors.Join(
		nb.Expect(six.Rate >= 0.95, "Six queens are solved in %d of 500 runs. They need more time in the heat.", six.Solved),
		nb.Expect(thirty.Rate >= 0.95, "Thirty queens are solved in %d of 500 runs. They need more time in the cold.", thirty.Solved))
}

// Chance checks "Mend the blog's rule", of lecture 06.
func Chance(chance func(delta, cost float64) float64) error {
	yours := queens.SolverFunc(func(s *queens.Search) error {
		for s.Start(queens.Swap); ; {
			move := s.RandomMove()
			if s.Rand().Float64() < chance(float64(s.Try(move)), float64(s.Cost())) {
				s.Make(move)
			}
		}
	})
	trials := lab.Trials{N: 30, Runs: 500, Options: []queens.Option{queens.Budget(20_000)}}
	t := trials.Compare(queens.SpeedAnneal{Speed: 100}, yours)
	if t.Err() != nil {
		return t.Err()
	}
	blog, cost := t.Rows[0].ExpectedEvals(), t.Rows[1].ExpectedEvals()
	return nb.Expect(cost <= blog*2/3,
		"A solution costs you %.0f evaluations and the blog %.0f, so that does not save a third. Which swaps are free, yet refused?", cost, blog)
}
