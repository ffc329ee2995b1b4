package exercises

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/nqlab/nqlab/pkg/lab"
	"github.com/nqlab/nqlab/pkg/nb"
	"github.com/nqlab/nqlab/pkg/problems"
	"github.com/nqlab/nqlab/pkg/queens"
)

// durer is the magic square of Dürer's Melencolia I, counted from 0.
var durer = []int{15, 2, 1, 12, 4, 9, 10, 7, 8, 5, 6, 11, 3, 14, 13, 0}

// Unmagic checks "A magic square", of lecture 10.
func Unmagic(unmagic func(x []int) int) error {
	if cost := unmagic(slices.Clone(durer)); cost != 0 {
		return hint("A magic square costs %d, and should cost 0. The numbers run from 0 to 15, so each line adds up to 30.", cost)
	}
	for _, flawed := range []struct {
		lines string
		x     []int
	}{
		{"rows", []int{15, 2, 1, 12, 8, 9, 10, 7, 4, 5, 6, 11, 3, 14, 13, 0}},
		{"columns", []int{15, 1, 2, 12, 4, 9, 10, 7, 8, 5, 6, 11, 3, 14, 13, 0}},
		{"diagonals", []int{4, 9, 10, 7, 15, 2, 1, 12, 8, 5, 6, 11, 3, 14, 13, 0}},
	} {
		if cost := unmagic(flawed.x); cost <= 0 {
			return hint("%v costs %d, but its %s are wrong. Count every line, and let no line that is too low cancel one that is too high.", flawed.x, cost, flawed.lines)
		}
	}
	for _, x := range nearlyMagic() {
		if err := judgeSquare(x, unmagic(slices.Clone(x))); err != nil {
			return err
		}
	}
	trials := lab.Trials{N: 16, Runs: 20, Options: []queens.Option{queens.On(queens.CostFunc(unmagic)), queens.Budget(20_000)}}
	t := trials.Compare(queens.Anneal{})
	if t.Err() != nil {
		return t.Err()
	}
	for run := range t.Rows[0].Details { // a search finds any line that the cost forgets
		r := t.Rerun(0, run)
		if err := cmp.Or(r.Err(), judgeSquare(r.Board, r.Cost)); err != nil {
			return err
		}
	}
	return nb.Expect(t.Rows[0].Solved >= 10,
		"Annealing solves %d of 20 runs. The cost must say how far a square is from magic, or a search has no slope to follow.", t.Rows[0].Solved)
}

// nearlyMagic returns a magic square with its rows and columns in every order, which can
// spoil only the diagonals, and each of those again with two random numbers exchanged.
func nearlyMagic() (squares [][]int) {
	rng := seeded()
	for _, rows := range everyBoard(4) {
		for _, cols := range everyBoard(4) {
			x := make([]int, 16)
			for i := range x {
				x[i] = durer[4*rows[i/4]+cols[i%4]]
			}
			spoiled, i, j := slices.Clone(x), rng.IntN(16), rng.IntN(16)
			spoiled[i], spoiled[j] = x[j], x[i]
			squares = append(squares, x, spoiled)
		}
	}
	return squares
}

// judgeSquare requires a cost of 0 for a magic square, and more for any other.
func judgeSquare(x []int, cost int) error {
	sums := map[string]int{}
	for i, number := range x {
		row, col := i/4, i%4
		sums[fmt.Sprint("row ", row)] += number
		sums[fmt.Sprint("column ", col)] += number
		if row == col {
			sums["the diagonal from the top left"] += number
		}
		if row+col == 3 {
			sums["the diagonal from the top right"] += number
		}
	}
	for _, line := range slices.Sorted(maps.Keys(sums)) {
		if sums[line] != 30 {
			return nb.Expect(cost > 0, "%v costs %d, but %s adds up to %d. Count all ten lines.", x, cost, line, sums[line])
		}
	}
	return nb.Expect(cost == 0, "%v is magic, but costs %d. Count only the rows, the columns and the two long diagonals.", x, cost)
}

// Turned checks "Four roads", of lecture 10.
func Turned(turned func(distance func(a, b int) int, x []int, i, j int) int) error {
	tours := append([]queens.Board{{3, 0, 6, 2, 5, 1, 4}}, randomBoards(4, 12, 2)...)
	for k, x := range tours {
		if err := turnEveryStretch(turned, problems.RandomTSP(len(x), uint64(1+k)), x); err != nil {
			return err
		}
	}
	return nil
}

func turnEveryStretch(turned func(distance func(a, b int) int, x []int, i, j int) int, p *problems.TSP, x []int) error {
	for length := 2; length <= len(x); length++ {
		for i := 0; i+length <= len(x); i++ {
			j, after := i+length-1, slices.Clone(x)
			slices.Reverse(after[i : j+1])
			advice := "Two roads go, one at each end of the stretch, and two come. The last city leads back to the first."
			if length == len(x) {
				advice = "The whole tour, turned round, has the same roads."
			}
			calls := 0
			counted := func(a, b int) int { calls++; return p.Distance(a, b) }
			if got, want := turned(counted, slices.Clone(x), i, j), p.Cost(after)-p.Cost(x); got != want {
				return hint("Turning round places %d to %d of %v changes the length by %d, and you give %d. %s", i, j, x, want, got, advice)
			}
			if calls > 4 {
				return hint("It asks for %d distances, and four are enough. The roads inside the stretch keep their lengths.", calls)
			}
		}
	}
	return nil
}
