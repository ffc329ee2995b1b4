package problems

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/nqlab/nqlab/internal/search/sheet"
	"github.com/nqlab/nqlab/internal/words"
)

// Tours in any form but TSPLIB's.

const maxCells = 5_000_000 // which holds the largest table of distances

func readList(text string) (*TSP, error) {
	if h, found := findHeading(text); found {
		rows, err := readRows(text, h.Line+1, h.separator)
		if err != nil {
			return nil, err
		}
		if m, ok := asMatrix(append([]sheet.Row{h.Row}, rows...)); ok && m.isSymmetric() { // of cities called X and Y
			return m.tour()
		}
		return h.tour(rows)
	}
	// A comma may part two numbers or stand within one. The first reading is tried first, since it leaves less open.
	separator, isTable := separatorOf(text)
	p, err := readUnheaded(text, sheet.Loose)
	if !isTable {
		return p, err
	}
	// The loose reading cannot see an empty cell, nor where a name ends.
	if err != nil || p.names != nil || p.cities == nil {
		return readUnheaded(text, separator)
	}
	if err := checkFilled(text, separator); err != nil {
		return nil, err
	}
	return p, nil
}

// checkFilled refuses a table that has fewer cells in its first row than in its heading, though those would do for a city.
func checkFilled(text string, separator rune) error {
	rows, _ := readRows(text, 1, separator) // none, if only the loose reading fits
	_, err := belowHeading(rows, separator)
	return err
}

func readRows(text string, from int, separator rune) (rows []sheet.Row, err error) {
	const besideCities = 2 // their number, and a heading
	cells := 0
	for row, err := range sheet.Rows(text, from, separator) {
		switch cells += len(row.Cells); {
		case err != nil:
			return nil, err
		case len(rows) == maxLen+besideCities:
			return nil, row.Errorf("there are more cities than the limit of %d", maxLen)
		case cells > maxCells:
			return nil, row.Errorf("the table has more cells than the limit of %d: that is %d cities where the distances are listed", maxCells, maxListed)
		}
		rows = append(rows, row)
	}
	return rows, nil
}

// separatorOf goes by the last of the first few lines, which is below any title. It reports false for a list of nothing but numbers
// in brackets or with mixed separators.
func separatorOf(text string) (separator rune, isTable bool) {
	sample := ""
	for in := (lines{rest: text}); in.number < headingWithin; sample = in.line {
		if in.advance(); in.line == "" || in.line == "EOF" {
			break
		}
	}
	isOther := func(cell string) bool { return !sheet.IsNumber(cell) || strings.Trim(cell, ",") != cell }
	if fields := sheet.Split(sample, ' '); len(fields) > 1 && !slices.ContainsFunc(fields, isOther) && !strings.Contains(sample, "\t") {
		return ' ', true // so any comma comes before decimals
	}
	for _, separator := range sheet.Separators {
		if cells := sheet.Split(sample, separator); len(cells) > 1 && slices.ContainsFunc(cells, sheet.IsNumber) {
			return separator, true
		}
	}
	return sheet.Loose, false
}

// readUnheaded reads a table of distances, or cities whose columns have no names that say what they are.
func readUnheaded(text string, separator rune) (*TSP, error) {
	rows, err := readRows(text, 1, separator)
	if err != nil {
		return nil, err
	}
	promised := -1
	if len(rows) > 0 && len(rows[0].Cells) == 1 {
		if count, err := strconv.Atoi(rows[0].Cells[0]); err == nil {
			promised, rows = count, rows[1:]
		}
	}
	p, err := citiesByPlace(rows, separator)
	if m, ok := asMatrix(withoutTitles(rows)); ok && err != nil {
		p, err = m.tour()
	}
	if err == nil && promised != -1 && promised != p.Len() {
		return nil, fmt.Errorf("the file begins with the number %d, but lists %d cities", promised, p.Len())
	}
	return p, err
}

func hasNumber(row sheet.Row) bool { return slices.ContainsFunc(row.Cells, sheet.IsNumber) }

// withoutTitles drops the first rows, as long as they are a single cell of text.
func withoutTitles(rows []sheet.Row) []sheet.Row {
	for len(rows) > 0 && len(rows[0].Cells) == 1 && !hasNumber(rows[0]) && !strings.HasPrefix(rows[0].Cells[0], "#") {
		rows = rows[1:]
	}
	return rows
}

// belowHeading drops any titles and a heading, but nothing that could be a city whose numbers are missing.
func belowHeading(all []sheet.Row, separator rune) ([]sheet.Row, error) {
	rows := withoutTitles(all)
	isMissing := func(cell string) bool {
		return len(cell) > 1 && cell[0] == '#' || slices.Contains([]string{"na", "n/a", "nan", "null", "none", "-", "?"}, strings.ToLower(cell))
	}
	switch {
	case len(rows) < 2:
	case !hasNumber(rows[0]) && !slices.ContainsFunc(rows[0].Cells, isMissing):
		if named, filled := len(rows[0].Cells), len(rows[1].Cells); named > filled && strings.ContainsRune(",;\t", separator) {
			return nil, rows[1].Errorf("it has %s, but the heading has %d", words.Count(filled, "cell"), named)
		}
		return rows[1:], nil
	case len(rows) < len(all) && !sheet.IsNumber(rows[0].Cells[0]):
		return nil, all[0].Errorf("%.40q is a title, or a city without numbers: put # before it, or a heading that names x and y below it", all[0].Cells[0])
	}
	return rows, nil
}

// citiesByPlace takes the last two cells of each row for x and y. Before them may come a number that counts the cities, and a name.
func citiesByPlace(rows []sheet.Row, separator rune) (*TSP, error) {
	rows, err := belowHeading(rows, separator)
	if err != nil {
		return nil, err
	}
	c := columns{x: 0, y: 1, name: 2, xName: "x", yName: "y"}
	cities, first := make([]sheet.Row, len(rows)), ""
	for i, row := range rows {
		front := row.Cells[:max(len(row.Cells)-2, 0)]
		name, number := front, ""
		if len(front) > 0 && sheet.IsNumber(front[0]) {
			name, number = front[1:], front[0]
		}
		if i == 0 {
			first = number
		}
		switch {
		case len(front) > 1 && front[0] == "p" && front[1] == "edge":
			return nil, row.Errorf("this is a graph: read it with ReadColoring")
		case len(row.Cells) < 2 || (number == "") != (first == "") || len(name) > 0 && sheet.IsNumber(name[len(name)-1]) ||
			(len(front) == 0) != (len(rows[0].Cells) == 2):
			return nil, row.Errorf(`%.40q is no city: all lines must be "x y", or all "number x y", or all "name x y". `+
				"For other columns, add a heading that names x and y. A table of distances must be square, with 0 on its diagonal", strings.Join(row.Cells, " "))
		case number != "" && !counts(first, number, i):
			return nil, row.Errorf("with three numbers on a line, the first must count the cities from 0 or 1, but it is %.40s. "+
				"For other columns, add a heading that names x and y", number)
		}
		cities[i] = sheet.Row{Line: row.Line, Cells: append(slices.Clone(row.Cells[len(front):]), strings.Join(name, " "))}
	}
	return c.tour(cities)
}

// counts reports whether number is i more than first, which is 0 or 1.
func counts(first, number string, i int) bool {
	from, err := strconv.ParseFloat(first, 64)
	got, gotErr := strconv.ParseFloat(number, 64)
	return cmp.Or(err, gotErr) == nil && (from == 0 || from == 1) && got == from+float64(i)
}

// columns says where the rows of a table have what.
type columns struct {
	x, y, name   int // name is -1 for none
	xName, yName string
	degrees      bool // x is the longitude, and y the latitude
}

func (c columns) tour(rows []sheet.Row) (*TSP, error) {
	var numbers sheet.Numbers
	learn := numbers.Learn
	if c.degrees {
		learn = numbers.Small
	}
	for _, row := range rows {
		learn(row.Cell(c.x))
		learn(row.Cell(c.y))
	}
	cities, names := make([]City, len(rows)), make([]string, len(rows))
	for i, row := range rows {
		x, xErr := c.coordinate(&numbers, row.Cell(c.x), c.xName, longitude)
		y, yErr := c.coordinate(&numbers, row.Cell(c.y), c.yName, latitude)
		if err := cmp.Or(xErr, yErr); err != nil {
			return nil, row.Errorf("%v", err)
		}
		if cities[i] = (City{x, y}); c.name >= 0 {
			names[i] = strings.Clone(row.Cell(c.name))
		}
	}
	if last := len(rows) - 1; last > 0 && slices.ContainsFunc(rows[last].Cells, isSummary) {
		return nil, rows[last].Errorf("it sums up the others, and is no city: delete it")
	}
	p := NewTSP
	if c.degrees {
		p = newGlobeTSP
	}
	return named(p(cities), names)
}

func isSummary(cell string) bool {
	return slices.Contains([]string{"total", "totals", "grand total", "sum", "average", "mean", "summe", "合计"}, strings.TrimSuffix(strings.ToLower(cell), ":"))
}

func named(p *TSP, names []string) (*TSP, error) {
	if err := p.Err(); err != nil {
		return nil, err
	}
	if slices.ContainsFunc(names, func(name string) bool { return name != "" }) {
		p.names = names
	}
	return p, nil
}

// angle is how degrees along one axis are written.
type angle struct {
	positive, negative string
	limit              float64
}

var longitude, latitude = angle{"E", "W", 180}, angle{"N", "S", 90}

func (c columns) coordinate(numbers *sheet.Numbers, cell, column string, a angle) (float64, error) {
	if cell == "" {
		return 0, fmt.Errorf("%.40s is empty", column)
	}
	if !c.degrees {
		return numbers.Read(cell)
	}
	text, negated := strings.CutSuffix(strings.TrimSuffix(cell, a.positive), a.negative)
	degrees, err := numbers.Read(strings.TrimRight(text, "° "))
	switch {
	case err != nil:
		return 0, fmt.Errorf("%.40q is not a number of degrees: write them as -33.87 or 33.87 %s, with one mark for decimals throughout", cell, a.negative)
	case degrees < 0 && text != cell && strings.ContainsAny(cell, a.positive+a.negative):
		return 0, errors.New(strconv.Quote(cell) + " has both a sign and a direction")
	case degrees < -a.limit || degrees > a.limit:
		return 0, fmt.Errorf("%.40s is %v, but must be from %v to %v degrees", column, degrees, -a.limit, a.limit)
	case negated:
		return -degrees, nil
	}
	return degrees, nil
}
