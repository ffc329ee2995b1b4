package queens

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"github.com/nqlab/nqlab/internal/search/draw"
)

// Mutation is how a [Genetic] algorithm changes a child at random.
type Mutation interface {
	// Mutate changes b in place. Unless [Genetic.RepeatColumns] is set, b is a permutation and must stay one.
	Mutate(b Board, rng *rand.Rand)
}

// SwapMutation exchanges the columns of two random rows.
type SwapMutation struct{}

// Mutate implements [Mutation].
func (SwapMutation) Mutate(b Board, rng *rand.Rand) {
	if len(b) > 1 {
		i, j := draw.TwoOf(len(b), rng)
		b[i], b[j] = b[j], b[i]
	}
}

// InversionMutation reverses a random segment of at least two rows.
type InversionMutation struct{}

// Mutate implements [Mutation].
func (InversionMutation) Mutate(b Board, rng *rand.Rand) {
	if len(b) > 1 {
		i, j := draw.TwoOf(len(b), rng)
		slices.Reverse(b[min(i, j) : max(i, j)+1])
	}
}

// SlideMutation moves a random queen to another column of its row or, on a [Problem], gives a place another of its Values.
// It does not keep permutations, so it needs [Genetic.RepeatColumns].
type SlideMutation struct{}

// Mutate implements [Mutation].
func (SlideMutation) Mutate(b Board, rng *rand.Rand) { slideAmong(len(b)).Mutate(b, rng) }

// slideAmong is SlideMutation among so many values.
type slideAmong int

func (values slideAmong) Mutate(b Board, rng *rand.Rand) {
	if values > 1 {
		row := rng.IntN(len(b))
		b[row] = draw.Skipping(b[row], rng.IntN(int(values)-1))
	}
}

// PlaceMutation changes each place with one probability, whatever happens to the others: on bits, it is standard bit mutation.
// A place takes another of its values or, in a permutation, is exchanged with another place.
type PlaceMutation struct {
	Rate   float64 // zero means 1/n
	Values int     // how many a place can take, or 0 for a permutation. [Genetic] fills it in
}

// Mutate implements [Mutation].
func (m PlaceMutation) Mutate(b Board, rng *rand.Rand) {
	rate := cmp.Or(m.Rate, 1/float64(len(b)))
	for place := range b {
		switch {
		case rng.Float64() >= rate:
		case m.Values > 1:
			b[place] = draw.Skipping(b[place], rng.IntN(m.Values-1))
		case m.Values == 0 && len(b) > 1:
			other := draw.Skipping(place, rng.IntN(len(b)-1))
			b[place], b[other] = b[other], b[place]
		}
	}
}

func (m PlaceMutation) check() error { return checkRange("PlaceMutation.Rate", m.Rate, 0, 1) }

// String returns a label for legends.
func (m PlaceMutation) String() string { return "mutation of each place" + detail(" at %g", m.Rate) }

// String returns a label for legends.
func (SwapMutation) String() string { return "swap mutation" }

// String returns a label for legends.
func (InversionMutation) String() string { return "inversion" }

// String returns a label for legends.
func (SlideMutation) String() string { return "slide mutation" }
