package problems

import (
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode"

	"github.com/nqlab/nqlab/internal/search/sheet"
)

const maxFileSize = 32 << 20

// ReadTSP reads a symmetric tour in any of these forms:
//
//   - TSPLIB's format, with its rounding.
//   - A table whose heading names the columns x and y, or latitude and longitude, in any order and among any others.
//     Degrees give distances on the globe, in whole kilometres, or in metres if kilometres would be too coarse.
//   - A list without a heading, with a city on each line as "x y", "number x y" or "name x y".
//   - A table of distances, whole or one triangle, with or without the names around it.
//
// Commas, semicolons, tabs or spaces may part the cells, decimals may follow a comma, and # begins a comment.
// Distances are rounded to whole numbers, and an input that this would spoil is refused, as by [NewTSP].
//
// The limits are 32 MB and 100,000 cities, or 2,000 where the file lists the distances.
//
// A row may have 256 KB, a table 5,000,000 cells, and a coordinate ±10⁸.
//
// Of TSPLIB's TYPE: TSP it reads EUC_2D, CEIL_2D, ATT, GEO, MAN_2D, MAX_2D, and EXPLICIT as a matrix or any triangle.
// Unknown keys are passed over. A FIXED_EDGES_SECTION is refused, which leaves out linhp318.
//
// A heading may say lat, lon or lng, and if it has x and y too, the degrees count. A list may begin with the number of
// cities. An empty cell, an error such as #N/A, a row of totals or an ambiguous number such as 1,234 is refused with
// its line.
func ReadTSP(r io.Reader) (*TSP, error) {
	text, err := readText(r)
	if err != nil {
		return nil, err
	}
	in := &lines{rest: text}
	if in.advance(); isTSPLIB(in.line, text) {
		return readTSPLIB(in)
	}
	return readList(text)
}

// readText returns all that r holds, with lines that end in \n.
func readText(r io.Reader) (string, error) {
	if r == nil {
		return "", errors.New("the reader is nil")
	}
	data, err := io.ReadAll(io.LimitReader(r, maxFileSize+1))
	text := strings.TrimPrefix(string(data), "\ufeff")
	switch {
	case err != nil:
		return "", err
	case len(data) > maxFileSize:
		return "", fmt.Errorf("the file is larger than the limit of %d MB", maxFileSize>>20)
	case strings.ContainsRune(text, 0):
		return "", errors.New("the file is not plain text: unpack it, or save it as UTF-8")
	}
	return strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text), nil
}

// lines goes through a text, past blank lines and comments.
type lines struct {
	line   string // empty at the end
	number int
	rest   string
}

func (in *lines) advance() {
	for in.line = ""; in.line == "" && in.rest != ""; in.number++ {
		in.line, in.rest, _ = strings.Cut(in.rest, "\n")
		if in.line = strings.TrimSpace(in.line); sheet.IsComment(in.line) {
			in.line = ""
		}
	}
}

func (in *lines) errorf(format string, args ...any) error {
	return fmt.Errorf("line %d: "+format, append([]any{in.number}, args...)...)
}

// numbers reads the line, or its first four numbers, which is more than a city has.
func (in *lines) numbers() (numbers []float64, err error) {
	line, _, _ := strings.Cut(in.line, "#")
	for field := range strings.FieldsFuncSeq(line, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(`,;()[]"`, r) }) {
		number, err := strconv.ParseFloat(field, 64)
		if err != nil {
			return numbers, in.errorf("%.40q is not a number", field)
		}
		if numbers = append(numbers, number); len(numbers) == 4 {
			break
		}
	}
	return numbers, nil
}
