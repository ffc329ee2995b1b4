package queens

import (
	"math/bits"
	"math/rand/v2"
)

// Drawing random numbers, and branching on them, is most of a generation's time. These helpers do less of both.

// draws cuts several random indices from each random word, by reading it as a fraction in base size.
// It leaves 16 bits of the word unused, which keeps every probability within 1 part in 65,536 of even.
type draws struct {
	size, fraction uint64
	width, left    int // the bits that an index takes, and that the word has left
}

func newDraws(size int) draws { return draws{size: uint64(size), width: bits.Len(uint(size))} }

// refill takes a new word.
func (d draws) refill(rng *rand.Rand) draws {
	return draws{d.size, rng.Uint64(), d.width, 48}
}

// next returns an index and what is left. It works on a copy, which the compiler can keep in registers.
func (d draws) next() (int, draws) {
	index, rest := bits.Mul64(d.fraction, d.size)
	return int(index), draws{d.size, rest, d.width, d.left - d.width}
}

// lower returns the index and the cost of whichever costs less, or of the first if neither does, without a branch.
func lower(i, costI, j, costJ int) (index, cost int) {
	return i ^ (i^j)&((costJ-costI)>>63), min(costI, costJ)
}

// twoOf draws two different numbers below n, both from one random word.
func twoOf(n int, rng *rand.Rand) (i, j int) {
	first, rest := bits.Mul64(rng.Uint64(), uint64(n))
	second, _ := bits.Mul64(rest, uint64(n-1))
	return int(first), skipping(int(first), int(second))
}
