// Package exercises holds the checks of the course's exercises. Each takes a
// student's answer, and returns nil or a hint:
//
//	nb.Exercise("Another cost", func() error { return exercises.Attacked(attacked) })
//
// A check begins with chosen cases, whose hints name the usual mistakes. It then
// compares the answer with a reference on seeded random inputs or, where there are
// few, on all. An exercise that asks for a solver or a setting has many right
// answers, and is judged by seeded runs. The references are here, and not in the
// lectures, because they would give the answers away.
package exercises

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/nqlab/nqlab/pkg/queens"
)

// hint makes an error of whole sentences, which a verdict shows as they are.
func hint(format string, args ...any) error { return fmt.Errorf(format, args...) }

// seeded returns the same source every time, so that an answer always gets the same verdict.
func seeded() *rand.Rand { return rand.New(rand.NewPCG(1, 0)) }

// randomBoards returns permutations of the sizes from low to high, count of each.
func randomBoards(low, high, count int) (boards []queens.Board) {
	rng := seeded()
	for n := low; n <= high; n++ {
		for range count {
			boards = append(boards, rng.Perm(n))
		}
	}
	return boards
}

// everyBoard returns the permutations of n columns.
func everyBoard(n int) (boards []queens.Board) {
	for b := range queens.Permutations(n) {
		boards = append(boards, slices.Clone(b))
	}
	return boards
}

// near allows for rounding. It is false for NaN.
func near(got, want float64) bool { return math.Abs(got-want) <= 1e-9*max(1, math.Abs(want)) }
