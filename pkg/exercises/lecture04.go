package exercises

import (
	"cmp"
	"math"
	"slices"

	"github.com/nqlab/nqlab/pkg/lab"
	"github.com/nqlab/nqlab/pkg/nb"
	"github.com/nqlab/nqlab/pkg/queens"
)

// ExpectedCost checks "The price of persistence", of lecture 04.
func ExpectedCost(cost func(p, success, failure float64) float64) error {
	row := lab.Trials{N: 8, Runs: 10_000}.Compare(queens.LasVegas{Prefix: 4, Commit: true}).Rows[0]
	s, f := row.Only(queens.Solved).Moves().Mean()+1, row.Only(queens.Stuck).Moves().Mean()+1
	sure, quarter, got := cost(1, 7, 100), cost(0.25, 10, 4), cost(row.Rate, s, f)
	if err := cmp.Or(
		nb.Expect(sure == 7, "A try that costs 7 and never fails should cost 7, not %.1f. The last try is no failure.", sure),
		nb.Expect(math.Abs(quarter-22) < 1e-9, "With p = 1/4, three failures come before the success, on average. At 4 each and 10 for the success, that is 22, not %.1f.", quarter),
		nb.Expect(math.Abs(got-35.1) < 1.5, "You get %.1f nodes for p = %.3f, not about 35.1. How many failures come before a success?", got, row.Rate)); err != nil {
		return err
	}
	rng := seeded()
	for range 100 {
		p, s, f := 0.01+0.99*rng.Float64(), 100*rng.Float64(), 100*rng.Float64()
		if got, want := cost(p, s, f), s+f*(1-p)/p; !near(got, want) {
			return hint("For p = %.3f, s = %.1f and f = %.1f you give %.2f, not %.2f. The mean number of failures need not be whole.", p, s, f, got, want)
		}
	}
	return nil
}

// BestPrefix checks "The best prefix", of lecture 04.
func BestPrefix(bestPrefix func(n int) int) error {
	for _, n := range []int{16, 24, 20} {
		k := bestPrefix(n)
		if k < 0 || k > n {
			return hint("%d queens cannot have %d random ones. The answer depends on n.", n, k)
		}
		cost := func(k int) float64 {
			trials := lab.Trials{N: n, Runs: 300, Seed: 9, Options: []queens.Option{queens.Budget(200_000)}}
			return trials.Compare(queens.Restart{Solver: queens.LasVegas{Prefix: k, Commit: true}}).Rows[0].ExpectedEvals()
		}
		least := math.Inf(1)
		for other := n / 2; other <= n-4; other++ {
			least = min(least, cost(other))
		}
		// The slack is for a sweep that luck has led to a neighbour of the best.
		if yours := cost(k); yours > 1.4*least {
			return hint("At n = %d, %d random queens need %.0f evaluations, and %.0f is possible. Sweep, and take the Cheapest row: all rows are solved, so their rates say nothing.", n, k, yours, least)
		}
	}
	return nil
}

// Luby checks "When you know nothing", of lecture 04.
func Luby(luby func(i int) int64) error {
	terms := []int64{1, 1, 2, 1, 1, 2, 4, 1, 1, 2, 1, 1, 2, 4, 8, 1}
	for i, want := range terms {
		if got := luby(i + 1); got != want {
			return hint("Term %d is %d, not %d. Counting from 1, term 2ᵏ − 1 is 2ᵏ⁻¹, and after it the sequence starts again.", i+1, want, got)
		}
	}
	if err := nb.Expect(luby(1022) == 256 && luby(1023) == 512,
		"Terms 1022 and 1023 are 256 and 512, not %d and %d. The blocks grow for ever: each ends at a term 2ᵏ − 1.", luby(1022), luby(1023)); err != nil {
		return err
	}
	for terms = terms[:1]; len(terms) < 50_000; {
		terms = append(slices.Concat(terms, terms), 2*terms[len(terms)-1])
	}
	rng := seeded()
	for range 300 {
		if i := rng.IntN(len(terms) >> rng.IntN(12)); luby(i+1) != terms[i] {
			return hint("Term %d is %d, not %d. After term 2ᵏ − 1, the sequence starts again.", i+1, terms[i], luby(i+1))
		}
	}
	return nil
}
