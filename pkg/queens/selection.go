package queens

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"

	"github.com/nqlab/nqlab/internal/search/draw"
)

// Selection is how a [Genetic] algorithm chooses a parent.
type Selection interface {
	// Select returns an index into costs, which it must not change. A lower cost is fitter.
	Select(costs []int, rng *rand.Rand) int
}

// Tournament selection takes the fittest of a few individuals, drawn at random with replacement.
type Tournament struct {
	Size int // how many are drawn, up to 10,000; zero means 5, and 1 selects blindly
}

// Select implements [Selection].
func (t Tournament) Select(costs []int, rng *rand.Rand) int {
	draws := draw.Below(len(costs))
	winner, lowest := 0, math.MaxInt
	for range cmp.Or(t.Size, 5) {
		if draws.Spent() {
			draws = draws.Refill(rng)
		}
		var rival int
		rival, draws = draws.Next()
		winner, lowest = draw.Lower(winner, lowest, rival, costs[rival])
	}
	return winner
}

// Roulette selection takes an individual with a probability in proportion to its fitness.
type Roulette struct {
	// Ceiling chooses the fitness. If it is zero, fitness is 1/(1+cost). Otherwise it is Ceiling-cost, and
	// at least 1: under Attacks, n(n-1)/2 gives Russell and Norvig's non-attacking pairs.
	// For an [Objective], which has no zero to count from, fitness is the lead over the generation's worst, and Ceiling must be 0.
	Ceiling int
}

// Select implements [Selection]. It draws individuals until one passes a test of its fitness,
// which gives the wheel's probabilities without adding them up (Lipowski and Lipowska, 2012).
func (r Roulette) Select(costs []int, rng *rand.Rand) int {
	for {
		if i := rng.IntN(len(costs)); r.passes(costs[i], rng) {
			return i
		}
	}
}

// passes is true with a probability in proportion to the fitness.
func (r Roulette) passes(cost int, rng *rand.Rand) bool {
	if r.Ceiling == 0 {
		return rng.IntN(1+cost) == 0
	}
	return rng.IntN(r.Ceiling) < max(r.Ceiling-cost, 1)
}

// scaledRoulette is Roulette with the test scaled so that the generation's fittest always passes.
// Unscaled, it would draw about as often as a Problem's cost is large.
type scaledRoulette struct {
	Roulette
	search *Search
}

func (r scaledRoulette) Select(costs []int, rng *rand.Rand) int {
	for top := r.fitness(r.search.Cost()); ; {
		if i := rng.IntN(len(costs)); rng.Float64()*top < r.fitness(costs[i]) {
			return i
		}
	}
}

// windowedRoulette is Roulette for an Objective. The worst individual has a hundredth of the best one's fitness.
type windowedRoulette struct{ search *Search }

func (r windowedRoulette) Select(costs []int, rng *rand.Rand) int {
	s := r.search
	for window := s.Rise(s.breeder.Worst() - s.Cost()); ; {
		if i := rng.IntN(len(costs)); rng.Float64()*window >= 0.99*s.Rise(costs[i]-s.Cost()) {
			return i
		}
	}
}

func (r Roulette) fitness(cost int) float64 {
	if r.Ceiling == 0 {
		return 1 / float64(1+cost)
	}
	return float64(max(r.Ceiling-cost, 1))
}

// Rank selection takes an individual with a probability that falls in a straight line with its rank (Baker, 1985).
type Rank struct {
	// Pressure is how many times its even share the best one gets in a large population, from 1 to 2. Zero means 2.
	Pressure float64
}

// Select implements [Selection]. Letting the better of two win with probability Pressure/2
// gives those probabilities without sorting (Goldberg and Deb, 1991).
func (r Rank) Select(costs []int, rng *rand.Rand) int {
	better, worse := rng.IntN(len(costs)), rng.IntN(len(costs))
	if costs[worse] < costs[better] {
		better, worse = worse, better
	}
	if happens(cmp.Or(r.Pressure, 2)/2, rng) {
		return better
	}
	return worse
}

func (t Tournament) check() error { return checkRange("Tournament.Size", t.Size, 0, 10_000) }
func (r Roulette) check() error   { return checkNotNegative("Roulette.Ceiling", r.Ceiling) }
func (r Rank) check() error       { return checkRange("Rank.Pressure", cmp.Or(r.Pressure, 2), 1, 2) }

// String returns a label for legends.
func (t Tournament) String() string { return fmt.Sprintf("tournament of %d", cmp.Or(t.Size, 5)) }

// String returns a label for legends.
func (r Roulette) String() string { return "roulette" + detail(" under %d", r.Ceiling) }

// String returns a label for legends.
func (r Rank) String() string { return "rank" + detail(" %g", r.Pressure) }
