package queens

import "math/rand/v2"

// Genetic is a genetic algorithm (Holland, 1975). Each generation keeps its best individuals, and breeds the rest
// of the next from selected parents, by crossover and mutation. It notes "diversity": the share of rows in which
// two individuals differ.
//
// On a [Problem], RepeatColumns follows from whether it has Values, and one with a ReverseDelta gets [OX] and
// [InversionMutation] by default. Unless Generations, Mutation or MutationRate is set, a population that has
// stopped improving is there replaced by a random one, as a restart.
//
// For the settings where 0 is a value, nil means the default: write MutationRate: new(0.0), or Elite: new(2).
type Genetic struct {
	Population  int // zero means 100; times n, at most 20,000,000
	Generations int // how many to breed; zero: until the budget ends

	Selection Selection // by default a Tournament of 5
	Crossover Crossover // by default PMX, or OnePoint with RepeatColumns
	Mutation  Mutation  // by default SwapMutation, or SlideMutation with RepeatColumns

	CrossoverRate *float64 // the probability that a child has two parents and is not a copy of one; by default 1
	MutationRate  *float64 // the probability that a child mutates; by default 0.8, or 1 for a PlaceMutation
	Elite         *int     // how many of the best pass on unchanged; by default 1

	// RepeatColumns lets an individual be any board, as in Russell and Norvig, and not only a permutation.
	RepeatColumns bool

	// Improve, such as a [HillClimb], continues from each child, which makes a memetic algorithm (Moscato, 1989).
	// It must be a solver that stops.
	Improve Solver
}

// Run implements [Solver].
func (g Genetic) Run(s *Search) error {
	g, stagnation, err := g.withDefaults(s)
	if err != nil {
		return err
	}
	parents, children, order := g.firstGeneration(s)
	costs, rng := s.Score(parents...), s.Rand()
	for bred := 0; g.Generations == 0 || bred < g.Generations; bred++ {
		if stagnation.reached(s, parents, costs) {
			costs = startOver(s, parents, g.RepeatColumns)
		}
		s.Note("diversity", diversity(parents))
		for i, best := range fittest(costs, *g.Elite, order) {
			copy(children[i], parents[best])
		}
		for _, child := range children[*g.Elite:] {
			g.breed(child, parents, costs, rng)
		}
		if err := g.improve(s, children[*g.Elite:]); err != nil {
			return err
		}
		parents, children = children, parents
		costs = s.Score(parents...)
	}
	return s.GiveUp(outOfGenerations)
}

// breed fills child from selected parents.
func (g *Genetic) breed(child Board, parents []Board, costs []int, rng *rand.Rand) {
	mother := parents[g.Selection.Select(costs, rng)]
	if happens(*g.CrossoverRate, rng) {
		father := parents[g.Selection.Select(costs, rng)]
		g.Crossover.Cross(child, mother, father, rng)
	} else {
		copy(child, mother)
	}
	if happens(*g.MutationRate, rng) {
		g.Mutation.Mutate(child, rng)
	}
}
