// Package benchmarks times counting, Repair and the commands around them against
// the textbook programs for the same jobs. It holds only tests.
package benchmarks

import (
	"math/rand/v2"
	"testing"

	"github.com/nqlab/nqlab/pkg/queens"
)

// plainCount is the usual recursive count with three bit masks. Mirror images
// spare it half of the first row.
func plainCount(n int) (total uint64) {
	all := uint32(1)<<n - 1
	for col := range (n + 1) / 2 {
		queen := uint32(1) << col
		found := completions(all, queen, queen<<1, queen>>1)
		if 2*col != n-1 {
			found *= 2
		}
		total += found
	}
	return total
}

func completions(all, cols, rising, falling uint32) (found uint64) {
	if cols == all {
		return 1
	}
	for free := all &^ (cols | rising | falling); free != 0; free &= free - 1 {
		queen := free & -free
		found += completions(all, cols|queen, (rising|queen)<<1, (falling|queen)>>1)
	}
	return found
}

// qs4 is the search of Sosič and Gu (1994), for n of 1,000 or more. It places
// queens on safe squares for 3.08n random tries, puts the rest anywhere, and then
// swaps each of those with random rows until neither queen is attacked.
func qs4(n int, rng *rand.Rand) queens.Board {
	board, sums, differences := make(queens.Board, n), make([]int32, 2*n), make([]int32, 2*n)
	add := func(row int, queen int32) {
		sums[row+board[row]] += queen
		differences[n+row-board[row]] += queen
	}
	attacked := func(row int) bool { return sums[row+board[row]] > 1 || differences[n+row-board[row]] > 1 }
	swap := func(i, j int) {
		add(i, -1)
		add(j, -1)
		board[i], board[j] = board[j], board[i]
		add(i, 1)
		add(j, 1)
	}

	for row := range board {
		board[row] = row
	}
	placed := 0
	for tries := n * 308 / 100; tries > 0 && placed < n; tries-- {
		other := placed + rng.IntN(n-placed)
		if col := board[other]; sums[placed+col] == 0 && differences[n+placed-col] == 0 {
			board[placed], board[other] = col, board[placed]
			add(placed, 1)
			placed++
		}
	}
	for row := placed; row < n; row++ {
		other := row + rng.IntN(n-row)
		board[row], board[other] = board[other], board[row]
		add(row, 1)
	}
	for row := placed; row < n; row++ {
		for attacked(row) {
			if other := rng.IntN(n); other != row {
				if swap(row, other); attacked(row) || attacked(other) {
					swap(row, other)
				}
			}
		}
	}
	return board
}

func TestBaselinesDoTheWholeJob(t *testing.T) {
	for i, want := range []uint64{1, 0, 0, 2, 10, 4, 40, 92, 352, 724, 2680} {
		if got := plainCount(i + 1); got != want {
			t.Errorf("n=%d: counted %d, want %d", i+1, got, want)
		}
	}
	for _, n := range []int{1000, 100_000} {
		if !qs4(n, rand.New(rand.NewPCG(1, 0))).Solved() {
			t.Errorf("n=%d: QS4 left attacks", n)
		}
	}
}
