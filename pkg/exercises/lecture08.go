package exercises

import (
	"slices"

	"github.com/nqlab/nqlab/pkg/queens"
)

// Staircase checks "No search at all", of lecture 08.
func Staircase(build func(n int) queens.Board, works func(n int) bool) error {
	for n := 4; n <= 100; n++ {
		b, stairs := build(n), make(queens.Board, n)
		for row := range stairs {
			stairs[row] = (2*row + 1) % (n | 1)
		}
		if !slices.Equal(b, stairs) {
			return hint("For n = %d you build %v, but the staircase is %v. Take the odd columns, then the even ones, with no search.", n, b, stairs)
		}
		if claim := works(n); claim != b.Solved() {
			return hint("You say %v for n = %d, where the staircase's attacking pairs number %d. List n%%6 for the sizes that fail.", claim, n, b.Attacks())
		}
	}
	return nil
}

// Mirror checks "Half the work", of lecture 08.
func Mirror(count func(n int, complete func(all, cols, left, right uint32) uint64) uint64) error {
	for _, n := range []int{8, 10, 9, 11, 4, 5, 6, 7} {
		var visited uint64
		got, want := count(n, func(all, cols, left, right uint32) uint64 {
			found := completions(all, cols, left, right)
			visited += found
			return found
		}), countByMasks(n)
		switch {
		case got != want && n%2 == 0:
			return hint("You count %d for n = %d, not %d. Pass on the first queen's column and both diagonals, and count her twice.", got, n, want)
		case got != want:
			return hint("You count %d for n = %d, not %d. The middle column is its own mirror image: count it once.", got, n, want)
		case 2*visited < want:
			return hint("The count is right, but it did not come from complete. Call that for each first queen that you need, so that the check can see the work.")
		case 3*visited > 2*want:
			return hint("The count is right, but you visit %d of the %d solutions for n = %d. Try the first queen in one half of her row only.", visited, want, n)
		}
	}
	return nil
}

// Doughnut checks "Queens on a doughnut", of lecture 08.
func Doughnut(count func(n int) uint64) error {
	for _, c := range [][2]int{{5, 10}, {7, 28}, {8, 0}, {9, 0}, {11, 88}, {13, 4524}, {1, 1}, {2, 0}, {3, 0}, {4, 0}, {6, 0}, {10, 0}, {12, 0}} {
		n, want := c[0], uint64(c[1])
		if got := count(n); got != want && got == countByMasks(n) {
			return hint("%d is the flat board's count for n = %d. The doughnut has %d: a bit that leaves one end of a mask must come in at the other.", got, n, want)
		} else if got != want {
			return hint("You count %d for n = %d, not %d. Rotate both masks, and within n bits, not 32.", got, n, want)
		}
	}
	return nil
}

// completions is the lecture's.
func completions(all, cols, left, right uint32) (count uint64) {
	if cols == all {
		return 1
	}
	for free := all &^ (cols | left | right); free != 0; free &= free - 1 {
		queen := free & -free
		count += completions(all, cols|queen, (left|queen)<<1, (right|queen)>>1)
	}
	return count
}

func countByMasks(n int) uint64 { return completions(1<<n-1, 0, 0, 0) }
