package problems

import (
	"errors"
	"slices"

	"github.com/nqlab/nqlab/internal/words"
	"github.com/nqlab/nqlab/pkg/queens"
)

// Puzzle is N-Queens with some queens given, or some squares closed. Unlike the open board, it may have no solution.
// [ReadPuzzle] reads one, and [RandomCompletion], [RandomBlocked] and [RandomDiagonals] draw one.
type Puzzle struct {
	N        int
	Fixed    []queens.Square
	Blocked  []queens.Square
	Excluded []queens.Diagonal

	fault string // why a generator could not make it
}

// Solve runs solver on the puzzle, as [queens.Solve] does.
func (p Puzzle) Solve(solver queens.Solver, opts ...queens.Option) queens.Result {
	if p.fault != "" {
		return queens.Result{Reason: p.fault, Cost: -1}
	}
	return queens.Solve(p.N, solver, append(p.Options(), opts...)...)
}

// Options returns the options that pose the puzzle on a board of N queens, for [queens.SolveContext] or lab.Trials.
func (p Puzzle) Options() []queens.Option {
	opts := slices.Grow([]queens.Option(nil), len(p.Fixed)+len(p.Blocked)+len(p.Excluded))
	for _, q := range p.Fixed {
		opts = append(opts, queens.Fixed(q.Row, q.Col))
	}
	for _, q := range p.Blocked {
		opts = append(opts, queens.Blocked(q.Row, q.Col))
	}
	for _, d := range p.Excluded {
		if d.Sum {
			opts = append(opts, queens.ExcludedSum(d.Value))
		} else {
			opts = append(opts, queens.ExcludedDifference(d.Value))
		}
	}
	return opts
}

// Err says why a generator could not make the puzzle. Its N is then 0.
func (p Puzzle) Err() error {
	if p.fault == "" {
		return nil
	}
	return errors.New(p.fault)
}

// String says what the puzzle holds.
func (p Puzzle) String() string {
	if p.fault != "" {
		return "Invalid: " + p.fault
	}
	text := words.Count(p.N, "queen")
	if len(p.Fixed) > 0 {
		text += ", " + words.Number(len(p.Fixed)) + " fixed"
	}
	if len(p.Blocked) > 0 {
		text += ", " + words.Count(len(p.Blocked), "blocked square")
	}
	if len(p.Excluded) > 0 {
		text += ", " + words.Count(len(p.Excluded), "excluded diagonal")
	}
	return text
}
