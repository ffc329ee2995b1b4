package queens_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/nqlab/nqlab/pkg/queens"
)

func ExampleParse() {
	for _, text := range []string{"[1, 3, 0, 2]", "2413", "a2 b4 c1 d3", ".Q..\n...Q\nQ...\n..Q.", "0 1\n2 4"} {
		if board, err := queens.Parse(text); err != nil {
			fmt.Println(err)
		} else {
			fmt.Println(board)
		}
	}
	// Output:
	// 1 3 0 2
	// 1 3 0 2
	// 1 3 0 2
	// 1 3 0 2
	// line 2: both 0 (line 1) and 4 (line 2) appear, but with 4 queens the columns are 0 to 3 or 1 to 4
}

func ExampleBase() {
	fmt.Println(queens.Parse("1 2 2 1"))
	fmt.Println(queens.Parse("1 2 2 1", queens.Base(1)))
	// Output:
	// 1 2 2 1 <nil>
	// 0 1 1 0 <nil>
}

func TestParseRefusesOtherBases(t *testing.T) {
	for _, base := range []int{-1, 2} {
		if board, err := queens.Parse("1 2 2 1", queens.Base(base)); err == nil {
			t.Errorf("base %d gives %v", base, board)
		}
	}
}

func TestParseReadsBackEverySmallBoard(t *testing.T) {
	for n, boards := range []int{1, 1, 4, 27, 256, 3125} {
		for code := range boards {
			board := make(queens.Board, n)
			for row := range board {
				board[row], code = code%n, code/n
			}
			if got, err := queens.Parse(board.String()); err != nil || !slices.Equal(got, board) {
				t.Fatalf("%v reads back as %v, %v", board, got, err)
			}
		}
	}
}
