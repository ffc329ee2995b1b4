package exercises

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/nqlab/nqlab/pkg/lab"
	"github.com/nqlab/nqlab/pkg/nb"
	"github.com/nqlab/nqlab/pkg/queens"
	"github.com/nqlab/nqlab/pkg/queens/queenstest"
)

// Width checks "Mend the wheel", of lecture 02.
func Width(width func(cost int) float64) error {
	for cost := range 29 {
		if w := width(cost); !(w > 0) || math.IsInf(w, 0) {
			return hint("At cost %d the width is %v; it must be finite and above 0.", cost, w)
		}
		if cost > 0 && width(cost-1) < 1.999*width(cost) {
			return hint("Cost %d gets %.3g: not twice the %.3g of cost %d. Each further attack should halve the slice.",
				cost-1, width(cost-1), width(cost), cost)
		}
	}
	return nil
}

// Child checks "PMX by hand", of lecture 02.
func Child(answer queens.Board) error {
	a, b := queens.Board{2, 0, 5, 3, 7, 1, 6, 4}, queens.Board{5, 6, 3, 1, 0, 7, 4, 2}
	child, _ := queens.PMXAt(a, b, 2, 5)
	if len(answer) != 8 || !slices.Equal(answer[2:5], child[2:5]) {
		return hint("The child has eight columns, with 5 3 7 in rows 2 to 4.")
	}
	for row := range child {
		if answer[row] != child[row] {
			return hint("Row %d is not %d. Take b's column; while that is in a's segment, take what b has in its place.", row, answer[row])
		}
	}
	return nil
}

// A Mutator lets a function be the Mutation of [queens.Genetic].
type Mutator func(b queens.Board, rng *rand.Rand)

// Mutate calls m.
func (m Mutator) Mutate(b queens.Board, rng *rand.Rand) { m(b, rng) }

// Adjacent checks "A mutation of your own", of lecture 02.
func Adjacent(adjacent Mutator) error {
	if err := queenstest.CheckMutation(adjacent); err != nil {
		return hint("%w. Draw from rng, and see that both rows exist, even on a board of one row.", err)
	}
	rng := seeded()
	for _, n := range []int{2, 4, 9, 30} {
		seen := make([]bool, n-1)
		for range 50 * n {
			before := queens.Board(rng.Perm(n))
			after := slices.Clone(before)
			adjacent(after, rng)
			row := 0
			for row < n-2 && after[row] == before[row] {
				row++
			}
			want := slices.Clone(before)
			if want[row], want[row+1] = before[row+1], before[row]; !slices.Equal(after, want) {
				return hint("[%v] became [%v]. Always swap one row with the next, and no others.", before, after)
			}
			seen[row] = true
		}
		if row := slices.Index(seen, false); row >= 0 {
			return hint("On %d queens it never swaps rows %d and %d. Draw among all len(b)-1 pairs.", n, row, row+1)
		}
	}
	t := lab.Trials{N: 16, Runs: 100, Options: []queens.Option{queens.Budget(10_000)}}
	nb.Show(t.Compare(queens.Named("any two", queens.Genetic{}), queens.Named("adjacent", queens.Genetic{Mutation: adjacent})))
	return nil
}
