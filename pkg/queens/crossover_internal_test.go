package queens

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestSmallPMXEqualsPMX(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for round := range 2000 {
		n := 1 + round%64
		a, b, got, want := rng.Perm(n), rng.Perm(n), make(Board, n), make(Board, n)
		start, end := segment(n, rng)
		smallPMX(got, a, b, start, end)
		if pmx(want, a, b, start, end); !slices.Equal(got, want) {
			t.Fatalf("%v and %v at [%d, %d): got [%v], want [%v]", a, b, start, end, got, want)
		}
	}
}
