package problems

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
)

// The format is that of Reinelt's TSPLIB 95.

const maxListed = 2000 // cities whose distances a file may list

var (
	tsplibKeys = []string{"NAME", "TYPE", "COMMENT", "DIMENSION", "EDGE_WEIGHT_TYPE", "EDGE_WEIGHT_FORMAT", "NODE_COORD_TYPE", "DISPLAY_DATA_TYPE"}
	rules      = map[string]rule{"EUC_2D": euclidean, "CEIL_2D": ceiling, "ATT": pseudoEuclidean, "MAN_2D": manhattan, "MAX_2D": maximum, "GEO": geographic}

	// The distances are symmetric, so a triangle by columns is the other one by rows.
	layouts = map[string]layout{
		"FULL_MATRIX": {true, true, true},
		"UPPER_ROW":   {above: true}, "LOWER_COL": {above: true},
		"LOWER_ROW": {below: true}, "UPPER_COL": {below: true},
		"UPPER_DIAG_ROW": {above: true, diagonal: true}, "LOWER_DIAG_COL": {above: true, diagonal: true},
		"LOWER_DIAG_ROW": {below: true, diagonal: true}, "UPPER_DIAG_COL": {below: true, diagonal: true},
	}
)

// layout says which parts of each row of the table a file lists.
type layout struct{ below, diagonal, above bool }

func (l layout) lists(row, col int) bool {
	return l.below && col < row || l.diagonal && col == row || l.above && col > row
}

// keyword splits "NAME : a280", whose colon may be missing.
func keyword(line string) (key, value string) {
	end := strings.IndexAny(line+" ", ": \t")
	return strings.ToUpper(line[:end]), strings.TrimLeft(line[end:], ": \t")
}

// isTSPLIB tells the format from a table whose first column is called "name".
func isTSPLIB(firstLine, text string) bool {
	key, _ := keyword(firstLine)
	return slices.Contains(tsplibKeys, key) && strings.Contains(firstLine, ":") ||
		strings.Contains(text, "_SECTION") || strings.Contains(text, "_coord_section") || strings.Contains(text, "_weight_section")
}

// tsplib is what has been read of a file.
type tsplib struct {
	*lines
	header          map[string]string
	n               int
	places, display []City
	table           []int32
}

func readTSPLIB(in *lines) (*TSP, error) {
	f, seen := tsplib{lines: in, header: map[string]string{}}, map[string]bool{}
	for in.line != "" {
		key, value := keyword(in.line)
		if key == "EOF" {
			break
		}
		if key == "COMMENT" || f.atUnknownKey(key) {
			in.advance()
			continue
		}
		if seen[key] {
			return nil, in.errorf("%s comes a second time", key)
		}
		seen[key] = true
		if err := f.read(key, value); err != nil {
			return nil, err
		}
	}
	return f.problem()
}

// atUnknownKey reports whether the line is one of the header that says nothing about distances, such as "OPTIMAL : 1200".
func (f *tsplib) atUnknownKey(key string) bool {
	return !slices.Contains(tsplibKeys, key) && !strings.HasSuffix(key, "_SECTION") && !f.atData() && strings.Contains(f.line, ":")
}

// read takes in a line of the header, or a whole section.
func (f *tsplib) read(key, value string) (err error) {
	switch {
	case slices.Contains(tsplibKeys, key):
		err = f.readHeader(key, value)
		f.advance()
	case !strings.HasSuffix(key, "_SECTION"):
		err = f.errorf("%.40q is no keyword of a symmetric TSP. If it is data, there is more than DIMENSION says", f.line)
	case f.n == 0:
		err = f.errorf("DIMENSION must come before %.40s", key)
	case key == "NODE_COORD_SECTION":
		f.places, err = f.readCities()
	case key == "DISPLAY_DATA_SECTION":
		f.display, err = f.readCities()
	case key == "EDGE_WEIGHT_SECTION":
		err = f.readTable()
	default:
		err = f.errorf("%.40s cannot be honoured: here a tour is any order of the cities", key)
	}
	return err
}

func (f *tsplib) readHeader(key, value string) error {
	word, _ := keyword(value)
	f.header[key] = word
	switch _, known := rules[word]; {
	case key == "NAME":
		f.header[key] = fmt.Sprintf("%.100s", value)
	case key == "TYPE" && word != "TSP":
		return f.errorf("the TYPE is %.40q: only TSP, the symmetric problem, can be read", value)
	case key == "EDGE_WEIGHT_TYPE" && !known && word != "EXPLICIT":
		return f.errorf("the EDGE_WEIGHT_TYPE is %.40q: it must be EXPLICIT or one of %v", value, slices.Sorted(maps.Keys(rules)))
	case key == "DIMENSION":
		if f.n, _ = strconv.Atoi(value); f.n < 1 || f.n > maxLen {
			return f.errorf("the DIMENSION is %.40q: it must be from 1 to %d", value, maxLen)
		}
	}
	return nil
}

// atData reports whether the line belongs to the section that is being read.
func (f *tsplib) atData() bool {
	return f.line != "" && strings.ContainsAny(f.line[:1], "0123456789+-.")
}

func (f *tsplib) readCities() ([]City, error) {
	cities, placed := make([]City, f.n), make([]bool, f.n)
	for read := range f.n {
		if f.advance(); !f.atData() {
			return nil, f.errorf("the section ends after %d of the %d cities that DIMENSION says", read, f.n)
		}
		numbers, err := f.numbers()
		if err != nil {
			return nil, err
		}
		if len(numbers) != 3 {
			return nil, f.errorf(`%.40q is no city: it must be "number x y"`, f.line)
		}
		i := int(numbers[0]) - 1
		if float64(i+1) != numbers[0] || i < 0 || i >= f.n || placed[i] {
			return nil, f.errorf("a city has the number %v: each from 1 to %d must come once", numbers[0], f.n)
		}
		cities[i], placed[i] = City{numbers[1], numbers[2]}, true
	}
	f.advance()
	return cities, checkCities(cities)
}

func (f *tsplib) readTable() error {
	format, n := f.header["EDGE_WEIGHT_FORMAT"], f.n
	layout, known := layouts[format]
	if !known {
		return f.errorf("the EDGE_WEIGHT_FORMAT is %.40q: it must be one of %v", format, slices.Sorted(maps.Keys(layouts)))
	}
	if n > maxListed {
		return f.errorf("there are %d cities: the limit is %d where the distances are listed", n, maxListed)
	}
	f.table = make([]int32, n*n)
	listedFrom := func(cell int) int {
		for cell < n*n && !layout.lists(cell/n, cell%n) {
			cell++
		}
		return cell
	}
	cell := listedFrom(0)
	for f.advance(); f.atData(); f.advance() {
		for field := range strings.FieldsSeq(f.line) {
			if cell == n*n {
				return f.errorf("there are more distances than a %s of %d cities has", format, n)
			}
			if err := f.setDistance(cell/n, cell%n, field, layout); err != nil {
				return err
			}
			cell = listedFrom(cell + 1)
		}
	}
	if cell < n*n {
		return f.errorf("the distances end in row %d of the %d that DIMENSION says", cell/n+1, n)
	}
	return nil
}

func (f *tsplib) setDistance(row, col int, field string, l layout) error {
	length, err := strconv.ParseFloat(field, 64)
	there, back := &f.table[row*f.n+col], &f.table[col*f.n+row]
	switch {
	case err != nil || length != math.Trunc(length) || length < 0 || length > math.MaxInt32:
		return f.errorf("the distance %.40q must be a whole number from 0 to %d", field, math.MaxInt32)
	case l.above && col < row && float64(*back) != length:
		return f.errorf("city %d is %v from city %d, but the way back is %d: only a symmetric problem can be read", row+1, length, col+1, *back)
	case row != col:
		*there, *back = int32(length), int32(length)
	}
	return nil
}

func (f *tsplib) problem() (*TSP, error) {
	p, kind := &TSP{Name: f.header["NAME"]}, f.header["EDGE_WEIGHT_TYPE"]
	switch {
	case kind == "":
		return nil, errors.New("the file has no EDGE_WEIGHT_TYPE, such as EUC_2D")
	case kind == "EXPLICIT" && f.table == nil:
		return nil, errors.New("the file has no EDGE_WEIGHT_SECTION")
	case kind == "EXPLICIT":
		if p.distances = (distances{n: f.n, table: f.table, cities: f.display}); f.display == nil {
			p.cities = f.places
		}
		return p, nil
	case f.table != nil:
		return nil, fmt.Errorf("the file lists distances, but its EDGE_WEIGHT_TYPE is %s, not EXPLICIT", kind)
	case f.places == nil:
		return nil, errors.New("the file has no NODE_COORD_SECTION")
	case kind == "GEO": // the file has the latitude first
		for i, c := range f.places {
			f.places[i] = City{c.Y, c.X}
		}
	}
	p.distances = measure(f.places, rules[kind])
	if err := p.checkRounding(); err != nil {
		return nil, err
	}
	return p, nil
}
