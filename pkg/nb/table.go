package nb

import (
	"fmt"
	"html"
	"math"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/nqlab/nqlab/internal/display"
)

// A Table sets out values of your own for [Show], such as published figures
// beside measured ones.
type Table struct {
	header []string
	rows   [][]any
}

// NewTable returns a table with these column headings and no rows.
func NewTable(header ...string) *Table {
	return &Table{header: slices.Clone(header)}
}

// Add appends a row, one value for each column, and returns t. Values print as
// with fmt, except that fractions are rounded to four significant digits and a
// [time.Duration] to three. A duration counts as a timing: nqlab check ignores it.
func (t *Table) Add(values ...any) *Table {
	t.rows = append(t.rows, slices.Clone(values))
	return t
}

// Err reports a row of the wrong length, or a value in the table that carries an error.
func (t *Table) Err() error {
	for i, row := range t.rows {
		if len(row) != len(t.header) {
			return fmt.Errorf("nb.Table: row %d has %d values for %d columns", i+1, len(row), len(t.header))
		}
		for _, value := range row {
			if fallible, ok := value.(interface{ Err() error }); ok && !isNil(value) && fallible.Err() != nil {
				return fmt.Errorf("nb.Table: row %d: %w", i+1, fallible.Err())
			}
		}
	}
	return nil
}

// String returns the table as aligned text.
func (t *Table) String() string {
	var text strings.Builder
	columns := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	_, _ = fmt.Fprintln(columns, strings.Join(t.header, "\t"))
	for _, row := range t.rows {
		cells := make([]string, len(row))
		for i, value := range row {
			cells[i] = strings.Join(strings.Fields(formatValue(value)), " ")
		}
		_, _ = fmt.Fprintln(columns, strings.Join(cells, "\t"))
	}
	_ = columns.Flush() // a strings.Builder never fails
	return strings.TrimSuffix(text.String(), "\n")
}

// HTML returns the table as an HTML element, with all of its text escaped.
func (t *Table) HTML() string {
	var out strings.Builder
	out.WriteString("<table><thead><tr>")
	for _, heading := range t.header {
		fmt.Fprintf(&out, "<th>%s</th>", html.EscapeString(heading))
	}
	out.WriteString("</tr></thead><tbody>")
	for _, row := range t.rows {
		out.WriteString("<tr>")
		for _, value := range row {
			class := ""
			if _, timing := value.(time.Duration); timing {
				class = ` class="` + display.VariesClass + `"`
			}
			fmt.Fprintf(&out, "<td%s>%s</td>", class, html.EscapeString(formatValue(value)))
		}
		out.WriteString("</tr>")
	}
	out.WriteString("</tbody></table>")
	return out.String()
}

func formatValue(value any) string {
	switch value := value.(type) {
	case time.Duration:
		return formatTime(float64(value))
	case float32:
		return formatValue(float64(value))
	case float64:
		if size := math.Abs(value); size >= 1000 && size < 1e15 {
			return strconv.FormatFloat(value, 'f', 0, 64)
		}
		return strconv.FormatFloat(value, 'g', 4, 64)
	}
	return fmt.Sprint(value)
}
