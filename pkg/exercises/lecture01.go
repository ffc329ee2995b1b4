package exercises

import (
	"math"
	"slices"

	"github.com/nqlab/nqlab/pkg/queens"
)

// Attacked checks "Another cost", of lecture 01.
func Attacked(attacked func(queens.Board) int) error {
	for _, c := range []struct {
		board  queens.Board
		want   int
		advice string
	}{
		{queens.Board{1, 3, 0, 2}, 0, "A queen does not attack herself."},
		{queens.Board{0, 1}, 2, "Count queens, not pairs: both are attacked. Look along row-col."},
		{queens.Board{1, 0}, 2, "There are two kinds of diagonal. Look along row+col too."},
		{queens.Board{0, 1, 2, 3}, 4, "Count a queen once, however many attack her."},
		{queens.Board{1, 0, 3, 2}, 4, "Count a queen once, even if both her diagonals hold another."},
		{queens.Board{0, 3, 1, 4, 2}, 0, "A knight's move is no attack."},
		{queens.Board{0, 2, 4, 3, 1}, 3, "A queen attacks at any distance, and two of these are safe."},
	} {
		if got := attacked(c.board); got != c.want {
			return hint("In [%v] you count %d attacked, not %d. %s", c.board, got, c.want, c.advice)
		}
	}
	for _, b := range randomBoards(1, 30, 5) {
		want := 0
		for row, col := range b {
			for other := range b {
				if gap := other - row; gap != 0 && (b[other] == col+gap || b[other] == col-gap) {
					want++
					break
				}
			}
		}
		if got := attacked(slices.Clone(b)); got != want {
			return hint("In [%v] you count %d attacked, not %d. Look at every queen, along both her diagonals.", b, got, want)
		}
	}
	return nil
}

// Tries checks "Enough tries", of lecture 01.
func Tries(triesFor func(p, target float64) int) error {
	var cases [][2]float64
	for _, target := range []float64{0.999, 0.9} {
		for _, p := range []float64{0.354, 0.14, 0.95, 0.001} {
			cases = append(cases, [2]float64{p, target})
		}
	}
	for rng := seeded(); len(cases) < 200; {
		cases = append(cases, [2]float64{0.01 + 0.98*rng.Float64(), 0.01 + 0.98*rng.Float64()})
	}
	for _, c := range cases {
		p, target := c[0], c[1]
		chance := func(k int) float64 { return 1 - math.Pow(1-p, float64(k)) }
		if k := triesFor(p, target); chance(k) < target {
			return hint("With p = %v, %d tries give %.5f, short of %v. They all fail with probability (1-p)^k; round up.", p, k, chance(k), target)
		} else if chance(k-1) >= target {
			return hint("With p = %v you ask for %d tries, but fewer reach the target of %v.", p, k, target)
		}
	}
	return nil
}

// Gentlest checks "The gentlest step", of lecture 01.
func Gentlest(gentlest func(queens.Board) queens.Board) error {
	for _, b := range slices.Concat(everyBoard(6), randomBoards(1, 16, 20)) {
		var lower []queens.Board
		want := -1
		for i := range b {
			for j := range i {
				next := slices.Clone(b)
				if next[i], next[j] = b[j], b[i]; next.Surplus() < b.Surplus() {
					lower, want = append(lower, next), max(want, next.Surplus())
				}
			}
		}
		given := slices.Clone(b)
		got := gentlest(given)
		switch {
		case !slices.Equal(given, b):
			return hint("You changed [%v] itself. Work on a copy, as swapped does.", b)
		case got == nil && lower == nil:
		case lower == nil:
			return hint("No swap lowers the cost of [%v], so return nil. An equal cost is not lower.", b)
		case got == nil:
			return hint("You return nil for [%v], but a swap leads to cost %d.", b, want)
		case !slices.ContainsFunc(lower, func(next queens.Board) bool { return slices.Equal(next, got) }):
			return hint("From [%v] you go to [%v]. Make one swap, to a strictly lower cost.", b, got)
		case got.Surplus() != want:
			return hint("From [%v] you go to cost %d, but %d is gentler. Weigh every swap, and keep the highest of the lower costs.", b, got.Surplus(), want)
		}
	}
	return nil
}
