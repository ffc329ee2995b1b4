package lab

import (
	"fmt"
	"html"
	"maps"
	"math"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/nqlab/nqlab/internal/words"
)

const maxPrintedRows = 200

// String returns the table as aligned text, or its error. It leaves out the times, so equal calls print equal text.
func (t *Table) String() string {
	if err := t.Err(); err != nil {
		return "Error: " + err.Error()
	}
	var text strings.Builder
	w := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	for _, line := range t.cells() {
		for i, cell := range line {
			line[i] = strings.Join(strings.Fields(cell), " ") // a tab or a newline in a label would break the columns
		}
		_, _ = fmt.Fprintln(w, strings.Join(line, "\t")) // a Builder cannot fail
	}
	_ = w.Flush()
	return strings.TrimSuffix(text.String()+t.footnote(), "\n")
}

// HTML returns the table as an HTML element, or its error.
func (t *Table) HTML() string {
	if err := t.Err(); err != nil {
		return "<p>Error: " + html.EscapeString(err.Error()) + "</p>"
	}
	var page strings.Builder
	// The classes keep a notebook from reading dollar signs in a label as a formula.
	page.WriteString(`<table class="tex2jax_ignore mathjax_ignore">`)
	for i, line := range t.cells() {
		tag, before, after := "td", "<tr>", "</tr>"
		if i == 0 {
			tag, before, after = "th", "<thead><tr>", "</tr></thead><tbody>"
		}
		page.WriteString(before)
		for column, cell := range line {
			style := ` style="white-space:nowrap"`
			if column == 0 || column == len(line)-1 {
				style = ` style="text-align:left"`
			}
			fmt.Fprintf(&page, "<%s%s>%s</%[1]s>", tag, style, html.EscapeString(cell))
		}
		page.WriteString(after)
	}
	page.WriteString("</tbody></table>")
	if note := t.footnote(); note != "" {
		page.WriteString("<p>" + note + "</p>")
	}
	return page.String()
}

// cells returns the heading and the rows as text.
func (t *Table) cells() [][]string {
	axes := t.sweptAxes()
	heading := []string{"solver", "n"}
	for _, axis := range axes {
		heading = append(heading, axis.Name)
	}
	lines := [][]string{append(heading, "solved", "rate", "95% interval", "median evals", "expected evals", "final cost: runs")}
	for _, r := range t.Rows[:min(len(t.Rows), maxPrintedRows)] {
		line := []string{r.Solver, words.Number(r.N)}
		if len(axes) > 0 && r.Series >= 0 && r.Series < len(t.Series) {
			line[0] = t.Series[r.Series]
		}
		for _, value := range []float64{r.X, r.Y}[:len(axes)] {
			line = append(line, fmt.Sprintf("%.6g", value))
		}
		lines = append(lines, append(line, r.solvedText(), percent(r.Rate), r.intervalText(),
			amount(r.Evals().Median()), amount(r.ExpectedEvals()), r.costsText()))
	}
	return lines
}

// sweptAxes returns the axes that need a column of their own, which n has anyway.
func (t *Table) sweptAxes() []Axis {
	return slices.DeleteFunc([]Axis{t.X, t.Y}, func(a Axis) bool { return t.Scaled || len(a.Values) == 0 })
}

func (t *Table) footnote() string {
	if len(t.Rows) <= maxPrintedRows {
		return ""
	}
	return "… and " + words.Count(len(t.Rows)-maxPrintedRows, "more row") + ": see Rows or WriteCSV."
}

func (r Row) solvedText() string { return words.Number(r.Solved) + " of " + words.Number(r.Runs) }

func (r Row) intervalText() string {
	return strings.TrimSuffix(percent(r.Low), "%") + "–" + percent(r.High)
}

// costsText lists the lowest final costs, and adds up the rest.
func (r Row) costsText() string {
	const listed = 4
	costs := slices.Sorted(maps.Keys(r.FinalCosts))
	var parts []string
	left := r.Runs - r.FinalCosts[-1]
	for _, cost := range costs {
		if cost < 0 {
			continue
		}
		if len(parts) == listed && left > r.FinalCosts[cost] {
			parts = append(parts, fmt.Sprintf("%d+:%d", cost, left))
			break
		}
		parts = append(parts, fmt.Sprintf("%d:%d", cost, r.FinalCosts[cost]))
		left -= r.FinalCosts[cost]
	}
	if none := r.FinalCosts[-1]; none > 0 {
		parts = append(parts, fmt.Sprintf("none:%d", none))
	}
	return strings.Join(parts, " ")
}

// percent never rounds a rate to 0% or 100% unless it is that.
func percent(rate float64) string {
	if rate == 0 || rate == 1 {
		return fmt.Sprintf("%.0f%%", 100*rate)
	}
	decimals := max(1, int(math.Ceil(-math.Log10(100*min(rate, 1-rate))-1e-9)))
	return fmt.Sprintf("%.*f%%", decimals, 100*rate)
}

func amount(x float64) string {
	switch {
	case math.IsInf(x, 1):
		return "∞"
	case x < 100 || math.IsNaN(x):
		return fmt.Sprintf("%.3g", x)
	}
	return words.Number(int64(math.Round(x)))
}
