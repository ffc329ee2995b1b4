package problems

import (
	"slices"
	"strings"
	"unicode"

	"github.com/nqlab/nqlab/internal/search/sheet"
	"github.com/nqlab/nqlab/internal/words"
)

// headingWithin is how many lines may be titles and comments.
const headingWithin = 50

// The words by which a column is known. One is enough: "X (km)", "start_lat".
var (
	xWords         = []string{"x", "xcoord", "xcoordinate", "coordx", "xpos", "posx", "easting"}
	yWords         = []string{"y", "ycoord", "ycoordinate", "coordy", "ypos", "posy", "northing"}
	longitudeWords = []string{"lon", "lng", "long", "longitude", "longitud", "longitudine", "länge", "längengrad", "经度"}
	latitudeWords  = []string{"lat", "latitude", "latitud", "latitudine", "breite", "breitengrad", "纬度"}
	nameWords      = []string{"name", "city", "town", "place", "label", "location", "capital", "stadt", "ort", "ville", "ciudad", "城市"}
)

// heading is a row that names the columns of x and y, or of latitude and longitude.
type heading struct {
	sheet.Row
	separator rune
}

// findHeading looks among the first lines. NumPy writes a heading as a comment, so the last such counts too,
// if the row below is as wide.
func findHeading(text string) (found heading, ok bool) {
	number := 0
	for line := range strings.Lines(text) {
		bare, isComment := strings.TrimSuffix(line, "\n"), sheet.IsComment(line)
		if number++; number > headingWithin {
			break
		}
		if isComment {
			_, bare, _ = strings.Cut(bare, "#")
		}
		for _, separator := range sheet.Separators {
			h := heading{sheet.Row{Line: number, Cells: sheet.Split(bare, separator)}, separator}
			if !h.namesAxes() {
				continue
			}
			if isComment {
				found, ok = h, true
				break
			}
			if h.fits(text, false) {
				return h, true
			}
		}
	}
	return found, ok && found.fits(text, true)
}

func (h *heading) namesAxes() bool {
	apart := func(a, b []string) bool {
		first, second := h.columnsOf(a), h.columnsOf(b)
		return len(first) > 0 && len(second) > 0 && !slices.Equal(first, second)
	}
	return !hasNumber(h.Row) && (apart(xWords, yWords) || apart(longitudeWords, latitudeWords))
}

// fits reports whether the row below is one of this heading's, and not the true heading below a title that mentions x and y.
func (h *heading) fits(text string, isComment bool) bool {
	for row, err := range sheet.Rows(text, h.Line+1, h.separator) {
		if isComment || h.separator == ' ' {
			return err == nil && hasNumber(row) && (len(row.Cells) == len(h.Cells) || !isComment && len(row.Cells) > len(h.Cells))
		}
		return err != nil || len(row.Cells) > 1 && !(&heading{row, h.separator}).namesAxes()
	}
	return !isComment
}

func (h *heading) columnsOf(known []string) (columns []int) {
	for column, cell := range h.Cells {
		parts := strings.FieldsFunc(strings.ToLower(cell), func(r rune) bool { return !unicode.IsLetter(r) })
		if slices.ContainsFunc(parts, func(word string) bool { return slices.Contains(known, word) }) {
			columns = append(columns, column)
		}
	}
	return columns
}

// columns prefers degrees where a table has both.
func (h *heading) columns() (c columns, err error) {
	xs, ys := h.columnsOf(longitudeWords), h.columnsOf(latitudeWords)
	if c.degrees = len(xs) > 0 && len(ys) > 0; !c.degrees {
		xs, ys = h.columnsOf(xWords), h.columnsOf(yWords)
	}
	for _, candidates := range [][]int{xs, ys} {
		if len(candidates) > 1 {
			return c, h.Errorf("both %.40q and %.40q could be the coordinate: rename one", h.Cells[candidates[0]], h.Cells[candidates[1]])
		}
	}
	if !c.degrees && len(h.columnsOf([]string{"z"})) > 0 {
		return c, h.Errorf("there is a column z, but cities lie in a plane: delete it, or give a table of distances")
	}
	c.x, c.y, c.xName, c.yName, c.name = xs[0], ys[0], h.Cells[xs[0]], h.Cells[ys[0]], -1
	for _, column := range h.columnsOf(nameWords) {
		if c.name < 0 && column != c.x && column != c.y && !slices.Contains(h.columnsOf([]string{"id"}), column) {
			c.name = column
		}
	}
	return c, nil
}

func (h *heading) tour(rows []sheet.Row) (*TSP, error) {
	c, err := h.columns()
	if err != nil {
		return nil, err
	}
	for i, row := range rows {
		extra := len(row.Cells) - len(h.Cells)
		switch spaced := h.separator == ' '; {
		case spaced && extra > 0 && c.name >= 0 && !slices.ContainsFunc(row.Cells[c.name+1:][:extra], sheet.IsNumber):
			rows[i].Cells = slices.Replace(row.Cells, c.name, c.name+extra+1, strings.Join(row.Cells[c.name:][:extra+1], " "))
		case extra > 0 || spaced && extra < 0:
			return nil, row.Errorf("it has %s, but the heading has %d. Put a cell in quotation marks if it holds a %q",
				words.Count(len(row.Cells), "cell"), len(h.Cells), h.separator)
		}
	}
	return c.tour(rows)
}
