// Package problems holds harder problems than the open board for the solvers of package queens:
//
//	p := problems.RandomTSP(50, 1)
//	r := queens.Solve(p.Len(), queens.Anneal{}, queens.On(p))
//
// A [Puzzle] is N-Queens with fixed queens or closed squares.
//
// The others are [TSP], [FlowShop], [Coloring] and [Knapsack], each with a seeded generator, and [OneMax], [FlipFlop] and [FourPeaks],
// which take bits of any length. Each is short enough to serve as the model for a problem of your own.
//
// A lower cost is better, so a score that is usually maximised appears as its distance from the best.
// A problem made from bad arguments says so through its Err method, and makes a run Invalid.
//
// To compare with mlrose, which maximises, subtract the cost from n for OneMax, from n-1 for FlipFlop, from the best
// score for FourPeaks, and from the total value (but not below 0) for Knapsack.
package problems

import (
	"fmt"
	"math/rand/v2"
)

// maxLen is the largest n that a solver takes.
const maxLen = 100_000

func checkLen(what string, n int) error {
	if n < 1 || n > maxLen {
		return fmt.Errorf("there are %d %s: there must be from 1 to %d", n, what, maxLen)
	}
	return nil
}

func seeded(seed uint64) *rand.Rand { return rand.New(rand.NewPCG(seed, 0x9e3779b97f4a7c15)) }

func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}
