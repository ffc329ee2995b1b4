package exercises

import (
	"cmp"
	"slices"

	"github.com/nqlab/nqlab/pkg/nb"
	"github.com/nqlab/nqlab/pkg/problems"
	"github.com/nqlab/nqlab/pkg/queens"
)

// Survivors checks "Survivors", of lecture 11.
func Survivors(survivors func(p problems.Puzzle) int) error {
	cut := func(diagonals ...queens.Diagonal) int { return survivors(problems.Puzzle{N: 8, Excluded: diagonals}) }
	long, short := queens.Diagonal{Value: 0}, queens.Diagonal{Sum: true, Value: 4}
	none, one, two := cut(), cut(long), cut(long, short)
	if err := cmp.Or(
		nb.Expect(none == 92, "With nothing excluded, all 92 solutions for n = 8 survive, not %d.", none),
		nb.Expect(one == 28, "Without the diagonal row = col, 28 survive, not %d. One queen on it is enough to spoil a solution.", one),
		nb.Expect(two == 10, "Without row = col and row + col = 4, 10 survive, not %d. A solution must avoid every diagonal.", two)); err != nil {
		return err
	}
	rng := seeded()
	for range 60 {
		p := problems.Puzzle{N: 4 + rng.IntN(6)}
		for range rng.IntN(4) {
			row, col := rng.IntN(p.N), rng.IntN(p.N)
			p.Excluded = append(p.Excluded, []queens.Diagonal{{Value: row - col}, {Sum: true, Value: row + col}}[rng.IntN(2)])
		}
		want := 0
		for b := range queens.Solutions(p.N) {
			if !slices.ContainsFunc(p.Excluded, func(d queens.Diagonal) bool { return stands(b, d) }) {
				want++
			}
		}
		if got := survivors(p); got != want {
			return hint("Of the solutions for n = %d, %d avoid the diagonals %+v, not %d. Use p.N, and test every queen against every diagonal.", p.N, want, p.Excluded, got)
		}
	}
	return nil
}

// stands reports whether a queen of b stands on d.
func stands(b queens.Board, d queens.Diagonal) bool {
	for row, col := range b {
		if d.Has(row, col) {
			return true
		}
	}
	return false
}

// Crossover checks "Blocked squares", of lecture 11.
func Crossover(crossover func(n int) int) error {
	// Up to most squares, nearly every seed has room for them. At n = 12, one count has exactly half solvable.
	for _, size := range []struct{ n, most int }{{10, 55}, {6, 12}, {12, 90}} {
		n, most := size.n, size.most
		solvable := func(count int) (puzzles int) {
			for seed := range uint64(100) {
				if problems.RandomBlocked(n, count, seed).Solve(queens.ExactCover{}).Status == queens.Solved {
					puzzles++
				}
			}
			return puzzles
		}
		count := crossover(n)
		if count < 1 || count > most {
			return hint("%d is far off: for n = %d it lies between 1 and %d.", count, n, most)
		}
		if at := solvable(count); at >= 50 {
			return hint("For n = %d, with %d squares blocked, %d of the 100 still have a solution. Is your solver complete?", n, count, at)
		}
		if before := solvable(count - 1); before < 50 {
			return hint("For n = %d, already with %d squares blocked, only %d of the 100 have a solution. Stop at the first such count.", n, count-1, before)
		}
	}
	return nil
}
