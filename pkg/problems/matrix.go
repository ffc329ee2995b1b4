package problems

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/nqlab/nqlab/internal/search/sheet"
)

// matrix is a table of distances, whole or one triangle of it, without the names around it.
type matrix struct {
	rows  []sheet.Row
	names []string // nil if it has none
}

// asMatrix recognises a table by its diagonal, with or without names above it and to its left.
func asMatrix(rows []sheet.Row) (matrix, bool) {
	for _, names := range []struct{ above, left bool }{{true, true}, {true, false}, {false, true}, {false, false}} {
		if m, ok := withoutNames(rows, names.above, names.left); ok && m.isSquare() {
			return m, true
		}
	}
	return matrix{}, false
}

// withoutNames takes off the first row, the first column or both, and reports whether they can be the cities' names.
func withoutNames(rows []sheet.Row, above, left bool) (m matrix, ok bool) {
	const fewest = 3 // cities: with fewer, any list of coordinates could pass for a table
	var heading []string
	if above && len(rows) > 0 {
		heading, rows = rows[0].Cells, rows[1:]
	}
	if left && len(heading) == len(rows)+1 && !sheet.IsNumber(heading[0]) {
		heading = heading[1:] // the corner
	}
	if len(rows) < fewest || above && len(heading) != len(rows) {
		return m, false
	}
	m = matrix{slices.Clone(rows), heading}
	if left {
		m.names = make([]string, len(rows))
		for i, row := range rows {
			m.names[i], m.rows[i].Cells = row.Cells[0], row.Cells[1:]
		}
	}
	inAnotherOrder := above && !slices.Equal(heading, m.names) && slices.Equal(slices.Sorted(slices.Values(heading)), slices.Sorted(slices.Values(m.names)))
	return m, !inAnotherOrder
}

func isBlank(cell string) bool { return strings.Trim(cell, "-–—") == "" }

// isOwnDistance knows what tables give as a city's distance from itself.
func isOwnDistance(cell string) bool {
	length, err := strconv.ParseFloat(strings.Replace(cell, ",", ".", 1), 64)
	return isBlank(cell) || err == nil && (length == 0 || math.IsInf(length, 1))
}

// isSquare reports whether the diagonal holds no distances, and the rows are as long as they are many, or form a triangle.
func (m matrix) isSquare() bool {
	widest := 0
	for i, row := range m.rows {
		if widest = max(widest, len(row.Cells)); !isOwnDistance(row.Cell(i)) {
			return false
		}
	}
	return widest == len(m.rows) || widest == len(m.rows)-1 && len(m.rows[0].Cells) == 0
}

func (m matrix) isSymmetric() bool {
	for i, row := range m.rows {
		for j := range i {
			if there, back := row.Cell(j), m.rows[j].Cell(i); there != back && !isBlank(there) && !isBlank(back) {
				return false
			}
		}
	}
	return true
}

func (m matrix) tour() (*TSP, error) {
	n := len(m.rows)
	if n > maxListed {
		return nil, fmt.Errorf("there are %d cities: the limit is %d where the distances are listed", n, maxListed)
	}
	var numbers sheet.Numbers
	for _, row := range m.rows {
		for _, cell := range row.Cells {
			numbers.Learn(cell)
		}
	}
	exact, d := make([]float64, n*n), distances{n: n, table: make([]int32, n*n)}
	for a := range n {
		for b := range a {
			length, err := m.distance(&numbers, a, b)
			if err != nil {
				return nil, err
			}
			exact[a*n+b], exact[b*n+a] = length, length
			d.table[a*n+b], d.table[b*n+a] = int32(length+0.5), int32(length+0.5)
		}
	}
	if spoils(n, func(a, b int) float64 { return exact[a*n+b] }, d.between) {
		return nil, fmt.Errorf("%s: multiply the distances by 1,000 or more", spoiled)
	}
	return named(&TSP{distances: d}, slices.Clone(m.names))
}

// distance takes whichever of the two ways is given. If both are, they must agree.
func (m matrix) distance(numbers *sheet.Numbers, a, b int) (float64, error) {
	known := -1.0
	for _, way := range [...][2]int{{b, a}, {a, b}} {
		row := m.rows[way[0]]
		if cell := row.Cell(way[1]); !isBlank(cell) {
			switch length, err := numbers.Read(cell); {
			case err != nil:
				return 0, row.Errorf("%v", err)
			case length < 0 || length > math.MaxInt32-1:
				return 0, row.Errorf("the distance %.40s must be from 0 to %d", cell, math.MaxInt32-1)
			case known >= 0 && math.Abs(known-length) > 1e-9*known:
				return 0, row.Errorf("city %d is %v from city %d, but the way back is %v: only a symmetric problem can be read", a+1, length, b+1, known)
			default:
				known = length
			}
		}
	}
	if known < 0 {
		return 0, m.rows[a].Errorf("the distance between cities %d and %d is missing", b+1, a+1)
	}
	return known, nil
}
