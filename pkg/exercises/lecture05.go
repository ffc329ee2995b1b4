package exercises

import (
	"cmp"
	"slices"

	"github.com/nqlab/nqlab/pkg/lab"
	"github.com/nqlab/nqlab/pkg/nb"
	"github.com/nqlab/nqlab/pkg/queens"
)

// LocalMinimum checks "Map a landscape", of lecture 05.
func LocalMinimum(isLocalMinimum func(b queens.Board) bool) error {
	climb := func(b queens.Board) queens.Result {
		return queens.Solve(len(b), queens.HillClimb{}, queens.From(b), queens.Measure(queens.Attacks))
	}
	boards := everyBoard(8)
	for _, b := range randomBoards(4, 14, 30) {
		// A random board is seldom a minimum, or one swap away from being one.
		minimum := climb(b).Board
		spoiled := slices.Clone(minimum)
		spoiled[b[0]], spoiled[b[1]] = minimum[b[1]], minimum[b[0]]
		boards = append(boards, b, minimum, spoiled)
	}
	for _, b := range boards {
		r := climb(b)
		switch got := isLocalMinimum(slices.Clone(b)); {
		case got && r.Moves > 0:
			return hint("You say true for %v, but a climb lowers its Attacks from %d to %d. Try every pair of rows, and undo each swap before the next.", b, b.Attacks(), r.Board.Attacks())
		case !got && r.Moves == 0:
			return hint("You say false for %v, but no swap takes its Attacks below %d. Level is not lower.", b, b.Attacks())
		}
	}
	return nil
}

// Hardest checks "The hardest board", of lecture 05.
func Hardest(hardestSize func(sizes []int) int) error {
	lists := [][]int{{4, 5, 6, 7, 8, 9}, {4, 7, 8, 10}, {5, 8, 9, 11}}
	for rng := seeded(); len(lists) < 10; {
		sizes := rng.Perm(9)[:3]
		lists = append(lists, []int{4 + sizes[0], 4 + sizes[1], 4 + sizes[2]})
	}
	for k, sizes := range lists {
		slack := 0.0
		if k >= 3 { // two random sizes may be too close for some hundreds of runs to tell
			slack = 0.1
		}
		n := hardestSize(slices.Clone(sizes))
		i := slices.Index(sizes, n)
		if i < 0 {
			return hint("%d is not one of %v. Measure the sizes that you are given, and return the N of a row.", n, sizes)
		}
		rows := lab.Trials{Runs: 1000, Seed: 5}.Scale(sizes, queens.HillClimb{}).Rows
		if slices.ContainsFunc(rows, func(row lab.Row) bool { return row.Rate < rows[i].Rate-slack }) {
			return hint("n = %d is solved in %s of runs, and one of %v less often. Compare the rows' Rate, over some hundreds of runs.", n, rows[i].RateText(), sizes)
		}
	}
	return nil
}

// Kick checks "A kick", of lecture 05.
func Kick(kick queens.SolverFunc) error {
	trials := lab.Trials{N: 30, Runs: 1000, Options: []queens.Option{queens.Budget(100_000)}}
	t := trials.Compare(queens.Named("yours", kick), queens.Restart{Solver: queens.HillClimb{}})
	if t.Err() != nil {
		return t.Err()
	}
	yours, restarts := t.Rows[0], t.Rows[1]
	return cmp.Or(
		nb.Expect(yours.Rate > 0.95, "It solves only %d of %d runs. Never give up, and kick only when BestMove finds nothing.", yours.Solved, yours.Runs),
		nb.Expect(yours.ExpectedEvals() < 0.9*restarts.ExpectedEvals(),
			"A solution costs you %.0f evaluations and restarts %.0f: save at least a tenth. Keep the board, and spoil only a little of it.", yours.ExpectedEvals(), restarts.ExpectedEvals()))
}
