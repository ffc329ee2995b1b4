// Package sheet splits a table, as people and spreadsheets save one, into cells, and reads the numbers in them.
package sheet

import (
	"bufio"
	"encoding/csv"
	"errors"
	"fmt"
	"iter"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// maxRowLength bounds the memory that splitting a row takes.
const maxRowLength = 1 << 18

// Loose is the separator of a list as it is typed: any run of spaces, commas, semicolons, brackets and quotation marks.
const Loose = 0

// Separators are those between the cells of a table, the surest first. A space stands for any run of them.
var Separators = []rune{'\t', ';', '|', ',', ' '}

// Row is the cells of a line, without the spaces around each and the empty ones at the end.
type Row struct {
	Line  int // from 1
	Cells []string
}

// Cell returns the cell of a column, which is empty past the end.
func (r Row) Cell(column int) string {
	if column >= len(r.Cells) {
		return ""
	}
	return r.Cells[column]
}

// Errorf returns an error that names the row's line.
func (r Row) Errorf(format string, args ...any) error {
	return fmt.Errorf("line %d: %s", r.Line, fmt.Sprintf(format, args...))
}

// Rows yields the rows of a text, whose lines end in \n, from a line on. It passes over empty rows, comments
// and Markdown's fences and rules, and stops at an error or at a line "EOF".
func Rows(text string, from int, separator rune) iter.Seq2[Row, error] {
	return func(yield func(Row, error) bool) {
		buffer, line := bufio.NewReader(nil), ""
		for rest, number := text, 1; rest != ""; number++ {
			if line, rest, _ = strings.Cut(rest, "\n"); number < from || strings.TrimSpace(line) == "" || IsComment(line) || isRule(line) {
				continue
			}
			row := Row{Line: number}
			if strings.TrimSpace(line) == "EOF" {
				return
			}
			if separator != Loose && strings.Count(line, `"`)%2 == 1 { // a quoted cell may go on below
				more := continuation(rest)
				line, rest, number = line+"\n"+more, rest[len(more):], number+strings.Count(more, "\n")
			}
			var err error
			if row.Cells, err = split(line, separator, buffer); err != nil {
				yield(row, row.Errorf("%v", err))
				return
			}
			if len(row.Cells) > 0 && !yield(row, nil) {
				return
			}
		}
	}
}

// continuation returns the lines of a text up to the one that closes an open quotation, or all of it.
func continuation(text string) string {
	end, open := 0, true
	for line := range strings.Lines(text) {
		if end += len(line); strings.Count(line, `"`)%2 == 1 {
			open = false
		}
		if !open || end > maxRowLength {
			break
		}
	}
	return text[:end]
}

// Split returns the cells of one line, or nil if it cannot be split.
func Split(line string, separator rune) []string {
	cells, _ := split(line, separator, bufio.NewReaderSize(nil, 16))
	return cells
}

func split(line string, separator rune, buffer *bufio.Reader) (cells []string, err error) {
	switch {
	case len(line) > maxRowLength:
		return nil, fmt.Errorf("it is longer than the limit of %d KB, or a quotation mark is never closed", maxRowLength>>10)
	case separator == Loose:
		cells = strings.FieldsFunc(line, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(`,;()[]"`, r) })
	default:
		switch separator {
		case ' ':
			line = strings.Join(strings.Fields(line), " ")
		case '|':
			line = strings.TrimPrefix(strings.TrimSpace(line), "|")
		}
		if !strings.Contains(line, `"`) { // which is many times faster
			cells = strings.Split(line, string(separator))
			break
		}
		buffer.Reset(strings.NewReader(strings.TrimRight(line, " \r\n") + "\n"))
		reader := csv.NewReader(buffer)
		reader.Comma, reader.TrimLeadingSpace = separator, separator != '\t'
		if cells, err = reader.Read(); errors.As(err, new(*csv.ParseError)) {
			return nil, errors.New(`a quotation mark is out of place or never closed: put the whole cell in quotation marks, and write "" for one within it`)
		}
	}
	return tidy(cells, separator == Loose || separator == ' '), nil
}

// tidy trims the cells, and drops a comment or empty ones at the end.
func tidy(cells []string, spaced bool) []string {
	for i := range cells {
		cells[i] = strings.TrimSpace(cells[i])
		before, _, marked := strings.Cut(cells[i], "#")
		if !marked || i == 0 && before == "" {
			continue
		}
		before = strings.TrimSpace(before)
		if _, err := strconv.ParseFloat(before, 64); err == nil || before == "" && (spaced && IsComment(cells[i]) || strings.HasPrefix(cells[i], "# ")) {
			cells = append(cells[:i], before)
			break
		}
	}
	for len(cells) > 0 && cells[len(cells)-1] == "" {
		cells = cells[:len(cells)-1]
	}
	return cells
}

// IsComment reports whether a line begins with #, other than that of a spreadsheet's error such as #N/A or #REF!.
func IsComment(line string) bool {
	rest, marked := strings.CutPrefix(strings.TrimSpace(line), "#")
	if !marked {
		return false
	}
	word := rest[:strings.IndexAny(rest+" ", " \t,;|")]
	isError := word == strings.ToUpper(word) && (strings.HasSuffix(word, "!") || strings.HasSuffix(word, "?")) ||
		slices.Contains([]string{"N/A", "N/B", "N/D", "NV", "Н/Д"}, word) ||
		len(word) > 1 && strings.Trim(word, "#") == "" && strings.IndexAny(rest, "\t,;") == len(word) // a column that was too narrow
	return !isError
}

func isRule(line string) bool {
	return strings.HasPrefix(line, "```") || strings.Contains(line, "---") && strings.Trim(line, "-|:+ \t\r") == ""
}
