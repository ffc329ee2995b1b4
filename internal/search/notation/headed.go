package notation

import (
	"slices"
	"strings"

	"github.com/nqlab/nqlab/internal/search/sheet"
)

// A heading names the columns of a spreadsheet, of which one is the row and one the column of a queen.
type heading struct {
	sheet.Row
	separator   rune
	row, column int  // their places among its cells
	alone       bool // nothing above it could be part of a board
}

func findHeading(text string) (heading, bool) {
	const farthest, longest = 10, 1000
	number, alone := 0, true
	for line := range strings.Lines(strings.TrimPrefix(text, "\ufeff")) {
		if number++; number > farthest || len(line) > longest {
			break
		}
		if sheet.IsComment(line) {
			continue
		}
		for _, separator := range []rune{'\t', ';', '|', ','} {
			cells := sheet.Split(strings.TrimRight(line, "\r\n"), separator)
			h := heading{sheet.Row{Line: number, Cells: cells}, separator, onlyOne(cells, rowAxis), onlyOne(cells, columnAxis), alone}
			if h.row >= 0 && h.column >= 0 && !slices.ContainsFunc(cells, sheet.IsNumber) {
				return h, true
			}
		}
		alone = alone && !strings.ContainsAny(line, digits)
	}
	return heading{}, false
}

// onlyOne returns the place of the one cell that names an axis, or -1.
func onlyOne(cells []string, on axis) int {
	names := func(cell string) bool { return axisOf(cell) == on }
	place := slices.IndexFunc(cells, names)
	if slices.ContainsFunc(cells[place+1:], names) {
		return -1
	}
	return place
}

// read takes a queen from each row, whatever its other cells hold. It reports false if the text holds more than the table.
func (h heading) read(text string, base int) (board []int, whole bool, err error) {
	var squares namedSquares
	for row, err := range sheet.Rows(text, h.Line+1, h.separator) {
		if err != nil || len(row.Cells) > len(h.Cells) || !slices.ContainsFunc(row.Cells, sheet.IsNumber) {
			return nil, false, nil
		}
		for _, place := range [...]int{h.row, h.column} {
			cell := row.Cell(place)
			value, isWhole := wholeNumber(cell)
			switch {
			case cell == "":
				return nil, true, errorAt(row.Line, "%s is empty", quote(h.Cells[place]))
			case !isWhole:
				return nil, true, errorAt(row.Line, "%s is %s, which is not a whole number", quote(h.Cells[place]), quote(cell))
			}
			squares.values, squares.lines = append(squares.values, value), append(squares.lines, row.Line)
		}
	}
	if !h.alone || squares.values == nil {
		return nil, false, nil
	}
	found, err := squares.read(base)
	return found.board, true, err
}

func wholeNumber(cell string) (int, bool) {
	s := newScanner(cell)
	isWhole := s.scan() && s.rest == "" && s.word.kind == number
	return s.word.value, isWhole
}
