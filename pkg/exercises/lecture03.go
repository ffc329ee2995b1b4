package exercises

import (
	"cmp"
	"math"
	"slices"

	"github.com/nqlab/nqlab/pkg/nb"
	"github.com/nqlab/nqlab/pkg/queens"
)

// SafeColumns checks "Safe squares", of lecture 03.
func SafeColumns(safeColumns func(n int, placed []int) []int) error {
	type board struct {
		n      int
		placed []int
	}
	cases := []board{{8, []int{3}}, {8, []int{0, 4}}, {8, []int{0, 2, 4, 1, 3}}, {5, nil}, {10, []int{9, 0, 5}}}
	rng := seeded()
	for n := 1; n <= 40; n++ {
		var placed []int
		for safe := safeBelow(n, nil); len(safe) > 0 && len(placed) < n-1; safe = safeBelow(n, placed) {
			placed = append(placed, safe[rng.IntN(len(safe))])
			cases = append(cases, board{n, placed})
		}
	}
	for _, c := range cases {
		got, want := safeColumns(c.n, slices.Clone(c.placed)), safeBelow(c.n, c.placed)
		for row, other := range c.placed {
			for _, col := range got {
				if gap := len(c.placed) - row; col == other || col == other-gap || col == other+gap {
					return hint("Below the columns %v you call column %d safe, but the queen in row %d, column %d attacks it. Test each queen's column and both her diagonals.", c.placed, col, row, other)
				}
			}
		}
		if !slices.Equal(got, want) {
			return hint("For n = %d, below the columns %v, the safe ones are %v, not %v. The next row is row %d.", c.n, c.placed, want, got, len(c.placed))
		}
	}
	return nil
}

func safeBelow(n int, placed []int) (safe []int) {
	attacked := map[int]bool{}
	for row, col := range placed {
		gap := len(placed) - row
		attacked[col-gap], attacked[col], attacked[col+gap] = true, true, true
	}
	for col := range n {
		if !attacked[col] {
			safe = append(safe, col)
		}
	}
	return safe
}

// RowOrder checks "From the middle outwards", of lecture 03.
func RowOrder(rowOrder func(n int) []int) error {
	for _, n := range []int{20, 7, 8, 1, 2, 3, 4, 5, 6, 33, 64, 101} {
		rows := rowOrder(n)
		sorted := slices.Compact(slices.Sorted(slices.Values(rows)))
		if len(rows) != n || len(sorted) != n || sorted[0] != 0 || sorted[n-1] != n-1 {
			return hint("%v does not have each row from 0 to %d once.", rows, n-1)
		}
		middle := float64(n-1) / 2
		for i := 1; i < n; i++ {
			if math.Abs(float64(rows[i])-middle) < math.Abs(float64(rows[i-1])-middle) {
				return hint("For n = %d, row %d comes after row %d, but is nearer to the middle, %v. Take the two sides in turn.", n, rows[i], rows[i-1], middle)
			}
		}
	}
	r := queens.Solve(20, queens.SolverFunc(func(s *queens.Search) error {
		s.Clear()
		backtrack(s, rowOrder(20))
		return s.Exhausted()
	}))
	nb.Show(nb.NewTable("queens placed at n = 20").Add(r.Moves))
	return r.Err()
}

// backtrack is the lecture's.
func backtrack(s *queens.Search, rows []int) {
	for col := range s.SafeCols(rows[0], 0) {
		s.Place(rows[0], col)
		backtrack(s, rows[1:])
		s.Lift(rows[0])
	}
}

// Hopeless checks "One queen too many", of lecture 03.
func Hopeless(hopelessSquares func(n int) int) error {
	four, six, eight := hopelessSquares(4), hopelessSquares(6), hopelessSquares(8)
	if err := cmp.Or(
		nb.Expect(eight == 0, "n = 8 has none, not %d. Count only the squares that end in NoSolution.", eight),
		nb.Expect(four == 8, "n = 4 has 8, not %d: its two solutions cover the other 8. Try the squares of every row.", four),
		nb.Expect(six == 12, "Not %d for n = 6. Try every square, with a complete solver.", six)); err != nil {
		return err
	}
	for n := 1; n <= 10; n++ {
		used := map[[2]int]bool{}
		for b := range queens.Solutions(n) {
			for row, col := range b {
				used[[2]int{row, col}] = true
			}
		}
		if got, want := hopelessSquares(n), n*n-len(used); got != want {
			return hint("n = %d has %d, not %d. Try every square of the board that you are given.", n, want, got)
		}
	}
	return nil
}
