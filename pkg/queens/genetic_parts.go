package queens

import (
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
)

// What Genetic.Run needs besides its idea.

// withDefaults fills in every setting that was left out, and checks them all.
func (g Genetic) withDefaults(s *Search) (Genetic, stagnation, error) {
	g.Population = cmp.Or(g.Population, 100)
	var watch stagnation
	if s.onProblem() && g.Population > 0 && g.Generations == 0 && g.Mutation == nil && g.MutationRate == nil {
		watch = watchStagnation(s, g.Population)
	}
	if p, ok := g.Mutation.(*PlaceMutation); ok && p != nil {
		g.Mutation = *p
	}
	_, byPlace := g.Mutation.(PlaceMutation)
	if byPlace && g.MutationRate == nil {
		g.MutationRate = new(1.0)
	}
	g.CrossoverRate = new(orDefault(g.CrossoverRate, 1))
	g.MutationRate = new(orDefault(g.MutationRate, 0.8))
	g.Elite = new(orDefault(g.Elite, min(1, g.Population-1)))
	if g.Selection == nil {
		g.Selection = Tournament{}
	}
	crossover, mutation := Crossover(PMX{}), Mutation(SwapMutation{})
	var err error
	if g.RepeatColumns, err = repeatsColumns(s, g.RepeatColumns); g.RepeatColumns {
		crossover, mutation = OnePoint{}, SlideMutation{}
	} else if s.Neighborhood() == Reverse { // what counts is which values are neighbours, as on a tour
		crossover, mutation = OX{}, InversionMutation{}
	}
	if g.Crossover == nil {
		g.Crossover = crossover
	}
	if g.Mutation == nil {
		g.Mutation = mutation
	}
	err = cmp.Or(
		err,
		checkRange("Population", g.Population, 1, s.breeder.LargestPopulation()),
		checkNotNegative("Generations", g.Generations),
		checkRange("CrossoverRate", *g.CrossoverRate, 0, 1),
		checkRange("MutationRate", *g.MutationRate, 0, 1),
		checkRange("Elite", *g.Elite, 0, g.Population-1),
		checkPart("Selection", g.Selection),
		checkPart("Crossover", g.Crossover),
		checkPart("Mutation", g.Mutation),
		g.checkEncoding(s),
	)
	if err == nil {
		err = g.adaptOperators(s)
	}
	return g, watch, err
}

// adaptOperators tells some operators what they cannot see of the run.
func (g *Genetic) adaptOperators(s *Search) error {
	values := 0
	if g.RepeatColumns {
		values = s.breeder.Values()
	}
	switch m := g.Mutation.(type) {
	case SlideMutation, *SlideMutation:
		g.Mutation = slideAmong(values)
	case PlaceMutation:
		if m.Values != 0 && m.Values != values {
			return fmt.Errorf("PlaceMutation.Values is %d, but for this run it is %d: leave it out", m.Values, values)
		}
		g.Mutation = PlaceMutation{m.Rate, values}
	}
	if r, ok := g.Selection.(*Roulette); ok {
		g.Selection = *r
	}
	switch r, ok := g.Selection.(Roulette); {
	case !ok || !s.onProblem():
	case !s.onObjective():
		g.Selection = scaledRoulette{r, s}
	case r.Ceiling != 0:
		return errors.New("Roulette.Ceiling is a cost, which an Objective does not have: leave it out")
	default:
		g.Selection = windowedRoulette{s}
	}
	return nil
}

// improve lets the Improve solver, if there is one, continue from each child.
func (g *Genetic) improve(s *Search, children []Board) error {
	for i := 0; g.Improve != nil && i < len(children); i++ {
		if err := s.Improve(children[i], g.Improve); err != nil {
			return err
		}
	}
	return nil
}

func (g Genetic) checkEncoding(s *Search) error {
	toPermutations, toVectors := "leave out RepeatColumns", "set RepeatColumns"
	if s.onProblem() {
		toPermutations, toVectors = "the problem has Values, so use OnePoint or Uniform", "the problem's x is one, so leave it out for the default"
	}
	switch g.Crossover.(type) {
	case PMX, OX, CX, *PMX, *OX, *CX:
		if g.RepeatColumns {
			return fmt.Errorf("the Crossover %v needs permutations: %s", g.Crossover, toPermutations)
		}
	case OnePoint, Uniform, *OnePoint, *Uniform:
		if !g.RepeatColumns {
			return fmt.Errorf("the Crossover %v does not keep permutations: %s", g.Crossover, toVectors)
		}
	}
	switch g.Mutation.(type) {
	case SlideMutation, *SlideMutation:
		if !g.RepeatColumns {
			return fmt.Errorf("the Mutation %v does not keep permutations: %s", g.Mutation, toVectors)
		}
	}
	return nil
}

// firstGeneration allocates all that a run needs: random parents, room for their children, and room to rank them.
func (g Genetic) firstGeneration(s *Search) (parents, children []Board, order []int) {
	parents = randomPopulation(s, g.Population, g.RepeatColumns)
	return parents, blankPopulation(g.Population, len(parents[0])), upTo(g.Population)
}

func happens(probability float64, rng *rand.Rand) bool {
	return probability == 1 || rng.Float64() < probability
}

// String returns a label for legends.
func (g Genetic) String() string {
	return label("genetic", detail("population %d", g.Population), detail("%d generations", g.Generations),
		partDetail(g.Selection), partDetail(g.Crossover), partDetail(g.Mutation),
		optionalDetail("crossover %g", g.CrossoverRate), optionalDetail("mutation %g", g.MutationRate),
		optionalDetail("elite %d", g.Elite), switchDetail("repeated columns", g.RepeatColumns),
		switchDetail("improved by "+partDetail(g.Improve), g.Improve != nil))
}
