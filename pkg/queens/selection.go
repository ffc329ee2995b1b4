package queens

import (
	"cmp"
	"fmt"
	"math/bits"
	"math/rand/v2"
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
	dice := dice{sides: uint64(len(costs))}
	winner := dice.roll(rng)
	for range cmp.Or(t.Size, 5) - 1 {
		if rival := dice.roll(rng); costs[rival] < costs[winner] {
			winner = rival
		}
	}
	return winner
}

// Roulette selection takes an individual with a probability in proportion to its fitness.
type Roulette struct {
	// Ceiling chooses the fitness. If it is zero, fitness is 1/(1+cost). Otherwise it is Ceiling-cost, and
	// at least 1: under Attacks, n(n-1)/2 gives Russell and Norvig's non-attacking pairs.
	Ceiling int
}

// Select implements [Selection]. It draws individuals until one passes a test of its fitness,
// which gives the wheel's probabilities without adding them up (Lipowski and Lipowska, 2012).
func (r Roulette) Select(costs []int, rng *rand.Rand) int {
	for {
		i := rng.IntN(len(costs))
		if r.Ceiling == 0 && rng.IntN(1+costs[i]) == 0 || r.Ceiling > 0 && rng.IntN(r.Ceiling) < max(r.Ceiling-costs[i], 1) {
			return i
		}
	}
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

// dice cuts several small random numbers from each large one, since drawing is most of a tournament's time.
// It leaves 16 bits of each unused, which keeps every probability within 1 part in 65,536 of even.
type dice struct {
	sides, fraction uint64
	bitsLeft        int
}

func (d *dice) roll(rng *rand.Rand) int {
	if d.bitsLeft -= bits.Len64(d.sides); d.bitsLeft < 0 {
		d.fraction, d.bitsLeft = rng.Uint64(), 48-bits.Len64(d.sides)
	}
	face, rest := bits.Mul64(d.fraction, d.sides)
	d.fraction = rest
	return int(face)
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
