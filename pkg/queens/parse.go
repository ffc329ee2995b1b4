package queens

import (
	"fmt"

	"github.com/nqlab/nqlab/internal/search/notation"
)

// Parse reads a board as people and programs write it:
//
//	1 3 0 2                              columns, with commas, semicolons or spaces, on any number of lines
//	[1, 3, 0, 2]                         also as a tuple, a NumPy array or a Go literal
//	2413                                 a string of digits
//	a2 b4 c1 d3                          chess squares: the file is the column, and rank n is row 0
//	[".Q..", "...Q", "Q...", "..Q."]     a grid with one mark for the queen and another for the rest; also one row a line
//	[(0, 1), (1, 3), (2, 0), (3, 2)]     pairs of a row and a column; also as a dict
//	1Q2/3Q/Q3/2Q1                        FEN
//
// Labels, scores, borders and coordinates may surround it. A text that holds two boards, or that can be
// read in two ways, is an error.
//
// Numbers count from 0 if a 0 appears, and from 1 if n does. Where neither does, a string of digits counts
// from 1 and anything else from 0, unless [Base] says otherwise.
//
// The board need not be a solution, but its columns are all on it. An error gives the line and the cause.
// Time and memory are linear in the text.
//
// A string of digits has at most ten, and chess squares go up to n = 26. Pairs may come in any order if they have
// brackets; without, their rows must count up. Where the base is in doubt, pairs count as their rows do. A spreadsheet
// needs a heading with row and col, or y and x, in any order and among other columns.
//
// A grid has one mark for the queen, and another for the rest or one each for light and dark squares. A mark is a
// character, an emoji or a word, and between bars, brackets or quotes it may be blank. Q, ♛, 1 and True always mean a
// queen. Two rows that each hold a 1 and a 0 are read as a grid.
//
// These may stand around the board:
//
//   - labels and sentences, such as "b :=", "Out[3]:" or "Found after 23 steps";
//   - scores, as in {"board": [1, 3, 0, 2], "cost": 0} or "0 [1, 3, 0, 2]";
//   - the board's size, as "n = 4", or 4 on the line above;
//   - the same board in another layout;
//   - comments, after // or after # and a space, lines of dashes, and a Markdown fence;
//   - blank lines, CRLF, a byte-order mark, and empty cells around a spreadsheet's row.
//
// These are refused: a missing value, an unclosed bracket, two queens on one rank, a number on a line of its own that
// may be a column or a score, an empty cell under row or col, rows of numbers that may be a table, a list that runs on
// from words ("Solution 1 2 4 1 3"), a call such as reversed(…), an array that NumPy shortened with "...", and a grid
// that is not square or lacks one queen in each row.
func Parse(text string, opts ...ParseOption) (Board, error) {
	base := notation.Guess
	for _, opt := range opts {
		if base = opt.base; base != 0 && base != 1 {
			return nil, fmt.Errorf("the base is %d: it must be 0 or 1", base)
		}
	}
	return notation.Parse(text, base)
}

// ParseOption is a setting of [Parse].
type ParseOption struct{ base int }

// Base says whether the numbers in a text count from 0 or from 1. Chess squares, FEN and grids have no base.
func Base(first int) ParseOption { return ParseOption{first} }
