package queens

import (
	"cmp"
	"fmt"

	"github.com/nqlab/nqlab/internal/search/chowliu"
)

// MIMIC learns what the best individuals have in common, and draws the next generation from that model
// (De Bonet, Isbell and Viola, 1997). The model is a tree in which each row depends on the one that says
// most about it (Baluja and Davies, 1997). It notes "diversity", as [Genetic] does. On a [Problem], unless Generations or Noise is set,
// a population that has stopped improving is replaced by a random one, as a restart.
//
// A generation takes about n²·Keep steps, so n, and a problem's Values, are limited to 1,000.
type MIMIC struct {
	Population  int // zero means 200; times n, at most 20,000,000
	Keep        int // how many of the best the model learns from; zero means a fifth of the Population
	Generations int // how many to draw; zero: until the budget ends

	// Noise is the probability that a row ignores the model, so that no column is lost for good.
	// Nil means 1/n, or a quarter of that for permutations; write new(0.0) for none.
	Noise *float64
	// RepeatColumns lets an individual be any board, and not only a permutation.
	RepeatColumns bool
}

// Run implements [Solver].
func (m MIMIC) Run(s *Search) error {
	restarts := s.onProblem() && m.Generations == 0 && m.Noise == nil
	m, err := m.withDefaults(s)
	if err != nil {
		return err
	}
	population, order := randomPopulation(s, m.Population, m.RepeatColumns), upTo(m.Population)
	costs, rng := s.Score(population...), s.Rand()
	model := chowliu.New(m.Keep, len(population[0]), s.breeder.Values(), !m.RepeatColumns)
	stagnation := watchStagnation(s, m.Population)
	for drawn := 0; m.Generations == 0 || drawn < m.Generations; drawn++ {
		if restarts && stagnation.reached(s, population, costs) {
			costs = startOver(s, population, m.RepeatColumns)
		}
		s.Note("diversity", diversity(population))
		for i, best := range fittest(costs, m.Keep, order) {
			model.SetExample(i, population[best])
		}
		model.Fit(rng, s.run.Meter.SpendWork)
		for _, individual := range population {
			model.Sample(individual, *m.Noise, rng)
		}
		costs = s.Score(population...)
	}
	return s.GiveUp(outOfGenerations)
}

func (m MIMIC) withDefaults(s *Search) (MIMIC, error) {
	if s.N() > chowliu.MaxSize {
		return m, fmt.Errorf("n is %d: the limit is %d", s.N(), chowliu.MaxSize)
	}
	if s.Values() > chowliu.MaxSize {
		return m, fmt.Errorf("the problem has %d Values: the limit is %d", s.Values(), chowliu.MaxSize)
	}
	m.Population = cmp.Or(m.Population, 200)
	m.Keep = cmp.Or(m.Keep, max(m.Population/5, 1))
	var err error
	m.RepeatColumns, err = repeatsColumns(s, m.RepeatColumns)
	noise := 1 / float64(s.N())
	if !m.RepeatColumns {
		noise /= 4 // a stray column takes another row's, which must stray in turn
	}
	m.Noise = new(orDefault(m.Noise, noise))
	return m, cmp.Or(
		checkRange("Population", m.Population, 1, s.breeder.LargestPopulation()),
		checkRange("Keep", m.Keep, 1, m.Population),
		checkNotNegative("Generations", m.Generations),
		checkRange("Noise", *m.Noise, 0, 1),
		err,
	)
}

// String returns a label for legends.
func (m MIMIC) String() string {
	return label("MIMIC", detail("population %d", m.Population), detail("keep %d", m.Keep), detail("%d generations", m.Generations),
		optionalDetail("noise %g", m.Noise), switchDetail("repeated columns", m.RepeatColumns))
}
