package tally

import (
	"math"
	"math/bits"
)

// MaxTinyN is the largest board whose diagonals of one direction can be counted in a word, in four bits each.
const MaxTinyN = 8

// tinyLines counts the queens on each diagonal. A count starts at 7, so that its top bit says whether there is any.
type tinyLines struct{ sums, diffs uint64 }

// tinySquares has the lines of one queen, by 8·row+col.
var tinySquares = func() (squares [MaxTinyN * MaxTinyN]tinyLines) {
	for square := range squares {
		row, col := square/MaxTinyN, square%MaxTinyN
		squares[square] = tinyLines{1 << (4 * (row + col)), 1 << (4 * (row - col + MaxTinyN - 1))}
	}
	return squares
}()

func (l tinyLines) with(row, col int) tinyLines {
	q := &tinySquares[(MaxTinyN*row+col)&63]
	return tinyLines{l.sums + q.sums, l.diffs + q.diffs}
}

func (l tinyLines) without(row, col int) tinyLines {
	q := &tinySquares[(MaxTinyN*row+col)&63]
	return tinyLines{l.sums - q.sums, l.diffs - q.diffs}
}

func (l tinyLines) occupied() int {
	const tops = 0x8888888888888888
	return bits.OnesCount64(l.sums&tops | l.diffs&tops>>1)
}

// TinyBestSwap returns, under the surplus, the first of the best swaps of some rows and what it gains, which is below 0 if there is none.
// With first, it stops at one that gains. A swap gains as much as it adds to the occupied diagonals.
func TinyBestSwap(board, rows []int, first bool) (i, j, gain int) {
	const sevens = 0x7777777777777777
	all := tinyLines{sevens, sevens}
	for row, col := range board {
		all = all.with(row, col)
	}
	// One number holds the occupied diagonals and then the swap, the earlier the higher, so that no branch must be guessed.
	now, best, enough := all.occupied(), 0, math.MaxInt
	if first {
		enough = (now + 1) << 6
	}
scan:
	for k, i := range rows {
		a := board[i]
		others := all.without(i, a)
		for _, j := range rows[k+1:] {
			b := board[j]
			if best = max(best, others.without(j, b).with(i, b).with(j, a).occupied()<<6|(63-MaxTinyN*i-j)); best >= enough {
				break scan
			}
		}
	}
	return ^best >> 3 & 7, ^best & 7, best>>6 - now
}
