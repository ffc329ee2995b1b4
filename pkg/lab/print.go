package lab

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/nqlab/nqlab/internal/drawing/table"
	"github.com/nqlab/nqlab/internal/words"
)

const maxPrintedRows = 200

// String returns the table as aligned text, or its error. Equal calls print equal text, unless it is [Table.Timed].
func (t *Table) String() string {
	if t = t.copied(); t.Rows == nil {
		return "Error: " + t.Err().Error()
	}
	return t.drawn().String()
}

// HTML returns the table as an HTML element, or its error.
func (t *Table) HTML() string {
	if t = t.copied(); t.Rows == nil {
		return table.Paragraph("Error: " + t.Err().Error())
	}
	return t.drawn().HTML()
}

// A column is one of a printed table.
type column struct {
	heading string
	text    func(Row) string
}

const (
	timeHeading     = "time a run"
	intervalHeading = "its 95% interval"
	noInterval      = "–"
)

func (t *Table) drawn() table.Table {
	columns := append(t.settingColumns(), t.resultColumns()...)
	lacksInterval := false
	drawn := table.Table{Columns: make([]table.Column, len(columns))}
	for i, c := range columns {
		drawn.Columns[i] = table.Column{Heading: c.heading, Style: table.Unbroken}
	}
	drawn.Columns[0].Style, drawn.Columns[len(columns)-1].Style = table.Prose, table.Prose
	for k, r := range t.Rows[:min(len(t.Rows), maxPrintedRows)] {
		r.Index = k // for the column of times
		cells := make([]table.Cell, len(columns))
		for i, c := range columns {
			cells[i] = table.Cell{Text: c.text(r), Varies: c.heading == timeHeading}
			lacksInterval = lacksInterval || c.heading == intervalHeading && cells[i].Text == noInterval
		}
		drawn.Rows = append(drawn.Rows, cells)
	}
	if more := len(t.Rows) - maxPrintedRows; more > 0 {
		drawn.Notes = []string{"… and " + words.Count(more, "more row") + ": see Top, Rows or WriteCSV."}
	}
	if target := t.TargetText(); target != "" {
		drawn.Notes = append(drawn.Notes, "A run counts as solved, and ends, once it is "+target+".")
	}
	if lacksInterval {
		drawn.Notes = append(drawn.Notes, noInterval+": the runs are too few or too alike for an interval that holds.")
	}
	if t.err != nil {
		drawn.Notes = append(drawn.Notes, "Interrupted: "+t.err.Error()+".")
	}
	return drawn
}

// settingColumns say what a row is.
func (t *Table) settingColumns() []column {
	columns := []column{{"solver", Row.Name}}
	if t.namesInstances() {
		columns = append(columns, column{"instance", func(r Row) string { return r.Instance }})
	}
	columns = append(columns, column{"n", func(r Row) string { return words.Number(r.N) }})
	for _, name := range t.parameterNames() {
		columns = append(columns, column{name, func(r Row) string { return r.Label(name) }})
	}
	if options := t.ownOptions(); options != nil {
		columns = append(columns, column{"options", func(r Row) string { return fmt.Sprintf("%.80s", options(r)) }})
	}
	if t.hasRace() {
		columns = append(columns, column{"seeds", Row.seedsText})
	}
	return columns
}

// resultColumns say how a row did. On another problem than N-Queens, the goal may be out of reach, and cost is what counts.
func (t *Table) resultColumns() []column {
	onProblem := slices.ContainsFunc(t.Rows, func(r Row) bool { return r.Problem != "" })
	columns := successColumns()
	if onProblem && t.TargetText() == "" && !slices.ContainsFunc(t.Rows, func(r Row) bool { return r.Solved > 0 }) {
		columns = []column{{"runs", func(r Row) string { return words.Number(r.Runs) }}, medianEvalsColumn()}
	}
	if t.showsTimes() {
		columns = append(columns, column{timeHeading, func(r Row) string {
			if mean := t.Seconds(r.Index).Mean(); !math.IsNaN(mean) {
				return words.Duration(1e9 * mean)
			}
			return "unknown"
		}})
	}
	if t.TargetText() != "" { // the values at which its runs were cut short say little
		return columns
	}
	if !onProblem {
		return append(columns, column{"final cost: runs", Row.costsText})
	}
	return append(columns, t.valueColumns()...)
}

func (t *Table) valueColumns() (columns []column) {
	heading := "mean final cost"
	if t.hasObjective() {
		heading = "mean value"
		columns = append(columns, column{"better is", func(r Row) string {
			if r.Maximize {
				return "higher"
			}
			return "lower"
		}})
	}
	return append(columns,
		column{heading, func(r Row) string { return r.valueText()(r.Values().Mean()) }},
		column{intervalHeading, Row.valueIntervalText},
		column{"lowest, median, highest", func(r Row) string {
			values, text := r.Values(), r.valueText()
			slices.Sort(values)
			return text(values.Quantile(0)) + " · " + text(values.Median()) + " · " + text(values.Quantile(1))
		}})
}

func medianEvalsColumn() column {
	return column{"median evals", func(r Row) string { return words.Amount(r.Evals().Median()) }}
}

func successColumns() []column {
	return []column{
		{"solved", Row.solvedText},
		{"rate", func(r Row) string {
			if r.Runs == 0 {
				return "unknown"
			}
			return words.Percent(r.Rate, 1)
		}},
		{"95% interval", Row.intervalText},
		medianEvalsColumn(),
		{"expected evals", func(r Row) string { return words.Amount(r.ExpectedEvals()) }},
	}
}

func (t *Table) hasObjective() bool {
	return slices.ContainsFunc(t.Rows, func(r Row) bool { return r.Objective })
}

func (t *Table) hasRace() bool {
	return slices.ContainsFunc(t.Rows, func(r Row) bool { return r.Raced })
}

func (r Row) seedsText() string {
	if r.Raced {
		return "race"
	}
	return "fresh"
}

func (r Row) solvedText() string { return words.Number(r.Solved) + " of " + words.Number(r.Runs) }

func (r Row) intervalText() string {
	return strings.TrimSuffix(words.Percent(r.Low, 1), "%") + "–" + words.Percent(r.High, 1)
}

func (r Row) valueName() string {
	if r.Objective {
		return "value"
	}
	return "final cost"
}

// valueText returns how to write r's values. An Objective's get the digits that tell its runs apart, whatever their scale.
func (r Row) valueText() func(float64) string {
	if !r.Objective || len(r.Details) == 0 {
		return words.Amount
	}
	const least, most = 4, 12
	values, digits := r.Values(), most
	if low, high := slices.Min(values), slices.Max(values); high > low {
		digits = min(most, max(least, 2+int(math.Ceil(math.Log10(max(-low, high)/(high-low))))))
	}
	return func(x float64) string { return valueText(x, digits) }
}

// valueText writes at most so many significant digits, but all before the point.
func valueText(x float64, digits int) string {
	switch size := math.Abs(x); {
	case size < 1e-4 || size >= 1e15 || math.IsNaN(x):
		return strconv.FormatFloat(x, 'g', digits, 64)
	case size >= math.Pow10(digits-1):
		return strconv.FormatFloat(x, 'f', 0, 64)
	}
	return strconv.FormatFloat(words.Round(x, digits), 'f', -1, 64)
}

func (r Row) valueIntervalText() string {
	low, high := r.ValueInterval()
	switch text := r.valueText(); {
	case math.IsNaN(low):
		return noInterval
	case r.Objective: // a dash would pass for a minus
		return text(low) + " to " + text(high)
	default:
		return text(low) + "–" + text(high)
	}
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
