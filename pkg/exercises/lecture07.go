package exercises

import (
	"github.com/nqlab/nqlab/pkg/lab"
	"github.com/nqlab/nqlab/pkg/nb"
	"github.com/nqlab/nqlab/pkg/queens"
)

// RunsToClaim checks "Twenty out of twenty", of lecture 07.
func RunsToClaim(runsToClaim func(rate float64) int) error {
	rates := []float64{0.99, 0.9, 0.8}
	for rng := seeded(); len(rates) < 100; {
		rates = append(rates, float64(1+rng.IntN(998))/1000)
	}
	for _, rate := range rates {
		runs := runsToClaim(rate)
		if low, _ := lab.Wilson(runs, runs); !(low >= rate) {
			return hint("%d runs are too few for %v: the interval begins at %.4f. Ask lab.Wilson about more and more runs.", runs, rate, low)
		}
		if fewer, _ := lab.Wilson(runs-1, runs-1); runs > 1 && fewer >= rate {
			return hint("%d runs are enough for %v, but so are fewer. Return the first number that is enough.", runs, rate)
		}
	}
	return nil
}

// Rigged checks "Rig the race", of lecture 07.
func Rigged(rigged func() (n int, evals int64)) error {
	n, evals := rigged()
	trials := lab.Trials{N: n, Runs: 200, Options: []queens.Option{queens.Budget(evals)}}
	t := trials.Compare(queens.Tabu{}, queens.MinConflicts{})
	if t.Err() != nil {
		return t.Err()
	}
	ahead, behind := t.Rows[0], t.Rows[1]
	advice := "Try a smaller board, where tabu search has few swaps to weigh."
	if ahead.Rate > 0.9 && behind.Rate > 0.9 {
		advice = "With so large a budget, nearly every run is solved. Tighten it."
	} else if ahead.Rate < 0.1 && behind.Rate < 0.1 {
		advice = "With so small a budget, hardly a run is solved. Raise it, or shrink the board."
	}
	test := lab.Differ(ahead, behind).Rate
	return nb.Expect(test.Lead > 0 && test.P < 0.001,
		"Tabu search solves %d of 200 runs and min-conflicts %d, with p = %.2g. %s", ahead.Solved, behind.Solved, test.P, advice)
}

// Challenger checks "Enter the race", of lecture 07.
func Challenger(challenger queens.SolverFunc) error {
	trials := lab.Trials{N: 32, Runs: 300, Options: []queens.Option{queens.Budget(50_000)}}
	t := trials.Compare(queens.Named("yours", challenger), queens.Anneal{})
	if t.Err() != nil {
		return t.Err()
	}
	yours, theirs := t.Rows[0], t.Rows[1]
	if yours.Rate < 0.95 {
		return hint("It solves only %d of 300 runs, and failures are charged for. Give it a way out of its traps: level swaps, or a rare step uphill.", yours.Solved)
	}
	if test := lab.Differ(yours, theirs).Evals; !(test.Lead > 0 && test.P < 0.01) {
		return hint("The measure is evaluations to a solution. Your median is %.0f and annealing's %.0f, with p = %.2g by the Mann-Whitney test: be lower, with p below 0.01. Spend no evaluation on two queens that are both content.",
			yours.Evals().Median(), theirs.Evals().Median(), test.P)
	}
	if yours.Evals().Median() < 2*yours.Moves().Median() {
		return hint("It makes %.0f moves on %.0f evaluations, so it seems to weigh its moves on a copy of the board, where nothing counts them. Weigh each with s.TrySwap.",
			yours.Moves().Median(), yours.Evals().Median())
	}
	return nil
}
