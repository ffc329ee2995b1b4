package queenstest

import (
	"fmt"
	"slices"

	"github.com/nqlab/nqlab/internal/search/driver"
	"github.com/nqlab/nqlab/pkg/queens"
)

// CheckProblem checks that [queens.On] takes a problem at size n, that its cost is a pure function of x,
// and that each method that weighs a move agrees with a recount. It tries every move where n is small.
func CheckProblem(n int, p queens.Problem) error {
	first := queens.Solve(n, queens.HillClimb{}, queens.On(p), queens.Budget(1))
	if first.Err() != nil {
		return first.Err()
	}
	return caught(func() error {
		const starts = 20
		for seed := range uint64(starts) {
			// Good vectors have patterns that random ones lack, so the later ones are annealed for a while.
			r := queens.Solve(n, queens.Anneal{}, queens.On(p), queens.Plain(), queens.Seed(seed), queens.Budget(int64(1+seed*seed*5)))
			if r.Err() != nil {
				return r.Err()
			}
			if again := p.Cost(slices.Clone(r.Board)); again != r.Cost {
				return fmt.Errorf("the Cost of %s was %d, and then %d: it must depend on x alone", driver.Excerpt(r.Board), r.Cost, again)
			}
			for _, w := range weighersOf(p, first.Values) {
				if err := w.check(p, r.Board, first.Values, seed); err != nil {
					return err
				}
			}
		}
		return nil
	})
}

type weigher struct {
	name  string
	kind  driver.Kind
	delta func(x []int, i, j int) int
}

func weighersOf(p queens.Problem, values int) (all []weigher) {
	if w, ok := p.(driver.Swapper); ok && values == 0 {
		all = append(all, weigher{"SwapDelta", driver.Swap, w.SwapDelta})
	}
	if w, ok := p.(driver.Reverser); ok && values == 0 {
		all = append(all, weigher{"ReverseDelta", driver.Reverse, w.ReverseDelta})
	}
	if w, ok := p.(driver.Inserter); ok && values == 0 {
		all = append(all, weigher{"InsertDelta", driver.Insert, w.InsertDelta})
	}
	if w, ok := p.(driver.ReverseBatcher); ok && values == 0 {
		all = append(all, weigher{"ReverseDeltas", driver.Reverse, oneOf(w.ReverseDeltas)})
	}
	if w, ok := p.(driver.InsertBatcher); ok && values == 0 {
		all = append(all, weigher{"InsertDeltas", driver.Insert, oneOf(w.InsertDeltas)})
	}
	if w, ok := p.(driver.Slider); ok && values > 0 {
		all = append(all, weigher{"SlideDelta", driver.Slide, w.SlideDelta})
	}
	return all
}

// oneOf picks one delta from a batch. As in a run, the slice holds old numbers.
func oneOf(batch func(x []int, i int, deltas []int)) func(x []int, i, j int) int {
	return func(x []int, i, j int) int {
		deltas := slices.Repeat([]int{-1}, len(x))
		batch(x, i, deltas)
		return deltas[j]
	}
}

func (w weigher) check(p queens.Problem, x []int, values int, seed uint64) error {
	cost, targets := p.Cost(x), len(x)
	if w.kind == driver.Slide {
		targets = values
	}
	js := telling(targets, seed)
	for _, i := range telling(len(x), seed) {
		for _, j := range js {
			if !w.kind.Lists(x, i, j) && (w.kind != driver.Insert || j == i) {
				continue
			}
			call, next := func() string { return fmt.Sprintf("%s(%s, %d, %d)", w.name, driver.Excerpt(x), i, j) }, slices.Clone(x)
			var delta int
			if err := caught(func() error { delta = w.delta(next, i, j); return nil }); err != nil {
				return fmt.Errorf("%s: %w", call(), err)
			}
			if !slices.Equal(next, x) {
				return fmt.Errorf("%s changed x, which it must only read", call())
			}
			w.kind.Apply(next, i, j)
			if after := p.Cost(next); cost+delta != after {
				return fmt.Errorf("%s is %d, but the Cost goes from %d to %d, by %d", call(), delta, cost, after, after-cost)
			}
		}
	}
	return nil
}

// telling returns the numbers below n or, if they are many, the ends and some neighbouring pairs, where mistakes hide.
func telling(n int, seed uint64) []int {
	rng := seeded(n, seed)
	if n <= 20 {
		return rng.Perm(n)
	}
	some := []int{0, 1, n - 2, n - 1}
	for range 6 {
		i := rng.IntN(n - 1)
		some = append(some, i, i+1)
	}
	return some
}
