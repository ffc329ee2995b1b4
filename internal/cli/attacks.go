package cli

import (
	"fmt"
	"iter"
	"strings"

	"github.com/nqlab/nqlab/internal/words"
	"github.com/nqlab/nqlab/pkg/queens"
)

// describeAttacks reports on a board that is no solution.
func describeAttacks(board queens.Board) string {
	const mostShown = 50
	total := int64(board.Attacks())
	var text strings.Builder
	fmt.Fprintf(&text, "Not a solution: %s, %s. Rows and columns count from 0 at the top left.\n",
		words.Count(int64(len(board)), "queen"), words.Count(total, "attacking pair"))
	shown := 0
	for upper, lower := range attackingRows(board) {
		if shown == mostShown {
			fmt.Fprintf(&text, "  and %s\n", words.Count(total-mostShown, "more pair"))
			break
		}
		line := "diagonal"
		if board[upper] == board[lower] {
			line = "column"
		}
		fmt.Fprintf(&text, "  %s and %s share a %s\n", describeQueen(board, upper), describeQueen(board, lower), line)
		shown++
	}
	return text.String()
}

func describeQueen(board queens.Board, row int) string {
	const files = 26
	place := fmt.Sprintf("row %d, column %d", row, board[row])
	if len(board) > files {
		return place
	}
	return fmt.Sprintf("%s (%c%d)", place, 'a'+board[row], len(board)-row)
}

// attackingRows yields the rows of each attacking pair, ordered by the lower one.
// Only a queen on a line that is already taken looks at the rows above her.
func attackingRows(board queens.Board) iter.Seq2[int, int] {
	return func(yield func(upper, lower int) bool) {
		n := len(board)
		cols, sums, differences := make([]bool, n), make([]bool, 2*n), make([]bool, 2*n)
		for lower, col := range board {
			if cols[col] || sums[lower+col] || differences[n+lower-col] {
				for upper, other := range board[:lower] {
					attacks := other == col || other-col == lower-upper || col-other == lower-upper
					if attacks && !yield(upper, lower) {
						return
					}
				}
			}
			cols[col], sums[lower+col], differences[n+lower-col] = true, true, true
		}
	}
}
