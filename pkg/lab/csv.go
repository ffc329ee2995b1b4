package lab

import (
	"encoding/csv"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/nqlab/nqlab/internal/words"
)

// WriteCSV writes a heading and one line a run, in UTF-8, with the columns solver, n, one for each parameter,
// run, seed, status, cost, moves, evals and restarts. After these, a table from [Trials.Tune] has seeds,
// a [Table.Timed] one seconds, and one with an Objective value, in place of its cost. Last come instance and options,
// where the rows differ in them. It returns the table's error, if it has one.
//
// Text that a spreadsheet would take as a formula gets an apostrophe in front. If any text is not ASCII,
// the file begins with the byte-order mark that Excel needs to read it, and that pandas skips.
//
// Seeds have at most 15 digits, which a spreadsheet keeps. For the rows of plain functions, give pandas
// na_values="unknown".
func (t *Table) WriteCSV(w io.Writer) error {
	if t = t.checked(); t.err != nil {
		return t.err
	}
	columns, raced, timed := []string{"run", "seed", "status", "cost", "moves", "evals", "restarts"}, t.hasRace(), t.showsTimes()
	if raced {
		columns = append(columns, "seeds")
	}
	if timed {
		columns = append(columns, "seconds")
	}
	valued := t.hasObjective()
	if valued {
		columns = append(columns, "value")
	}
	return t.writeRows(w, columns, func(i int, write func(...string) error) error {
		var fields []string
		r := t.Rows[i]
		times := t.made[i].timesOf(r)
		for k, run := range r.Details {
			fields = append(fields[:0], strconv.Itoa(k), strconv.FormatUint(run.Seed, 10), run.Status.String(), r.costField(run.Cost),
				r.effortText(run.Moves), r.effortText(run.Evals), strconv.Itoa(run.Restarts))
			if raced {
				fields = append(fields, r.seedsText())
			}
			if timed && len(times) > 0 {
				fields = append(fields, strconv.FormatFloat(float64(times[k])/1e9, 'f', -1, 64))
			} else if timed {
				fields = append(fields, "unknown")
			}
			if valued {
				fields = append(fields, valueField(run.Cost, run.Value))
			}
			if err := write(fields...); err != nil {
				return err
			}
		}
		return nil
	})
}

// WriteCurves makes every run again, and writes its [Curve] as CSV: a line for each new best, and one for the end
// of the run. The columns are solver, n, one for each parameter, row, run, seed, evals and cost, and then value,
// instance and options, all as by [Table.WriteCSV].
//
// In IOHanalyzer's read_pure_csv, evals is the evaluation count, cost or value the function value, solver the
// algorithm, instance the function, n the dimension and run the run.
func (t *Table) WriteCurves(w io.Writer) error {
	if t = t.checked(); t.err != nil {
		return t.err
	}
	if err := canTrace(t.Rows...); err != nil {
		return err
	}
	columns, valued := []string{"row", "run", "seed", "evals", "cost"}, t.hasObjective()
	if valued {
		columns = append(columns, "value")
	}
	return t.writeRows(w, columns, func(i int, write func(...string) error) error {
		r := t.Rows[i]
		return t.eachCurve(r, func(k int, c Curve) error {
			end := c.Lows[len(c.Lows)-1]
			end.Evals = r.Details[k].Evals
			lows := slices.Concat(c.Lows, []Low{end})
			for j, low := range lows {
				if j+1 < len(lows) && lows[j+1].Evals == low.Evals {
					continue
				}
				fields := []string{strconv.Itoa(i), strconv.Itoa(k), strconv.FormatUint(r.Details[k].Seed, 10), strconv.FormatInt(low.Evals, 10), r.costField(low.Cost)}
				if valued {
					fields = append(fields, valueField(low.Cost, low.Value))
				}
				if err := write(fields...); err != nil {
					return err
				}
			}
			return nil
		})
	})
}

// writeRows writes the heading, and calls lines for each row, with a function that puts what the row is around its arguments.
func (t *Table) writeRows(w io.Writer, columns []string, lines func(row int, write func(...string) error) error) error {
	before, after := t.csvColumns(columns)
	heading, marked := slices.Concat(headings(before), columns, headings(after)), false
	for _, r := range t.Rows {
		marked = marked || slices.ContainsFunc(slices.Concat(fieldsOf(r, before), fieldsOf(r, after)), beyondASCII)
	}
	if marked || slices.ContainsFunc(heading, beyondASCII) {
		heading[0] = "\uFEFF" + heading[0]
	}
	out := csv.NewWriter(w)
	if err := out.Write(heading); err != nil {
		return err
	}
	for i, r := range t.Rows {
		line, last := fieldsOf(r, before), fieldsOf(r, after)
		err := lines(i, func(fields ...string) error {
			line = append(append(line[:len(before)], fields...), last...)
			return out.Write(line)
		})
		if err != nil {
			return err
		}
	}
	out.Flush()
	return out.Error()
}

// csvColumns returns the columns that say what a row is, which stand before and after the given ones.
func (t *Table) csvColumns(middle []string) (before, after []column) {
	before = []column{{"solver", func(r Row) string { return words.NoFormula(r.Solver) }}, {"n", func(r Row) string { return strconv.Itoa(r.N) }}}
	if t.namesInstances() {
		after = append(after, column{"instance", func(r Row) string { return words.NoFormula(r.Instance) }})
	}
	if options := t.ownOptions(); options != nil {
		after = append(after, column{"options", func(r Row) string { return words.NoFormula(options(r)) }})
	}
	for _, name := range t.parameterNames() {
		heading := words.NoFormula(name)
		for heading == "" || slices.Contains(slices.Concat(headings(before), middle, headings(after)), heading) {
			heading += "_axis"
		}
		before = append(before, column{heading, func(r Row) string {
			if p, _ := r.Parameter(name); p.IsNumber {
				return strconv.FormatFloat(p.Value, 'g', -1, 64)
			}
			return words.NoFormula(r.Label(name))
		}})
	}
	return before, after
}

func headings(columns []column) (texts []string) {
	for _, c := range columns {
		texts = append(texts, c.heading)
	}
	return texts
}

func fieldsOf(r Row, columns []column) (fields []string) {
	for _, c := range columns {
		fields = append(fields, c.text(r))
	}
	return fields
}

// costField is empty under an Objective, whose costs mean nothing to the reader.
func (r Row) costField(cost int) string {
	if r.Objective {
		return ""
	}
	return strconv.Itoa(cost)
}

func valueField(cost int, value float64) string {
	if cost < 0 {
		return ""
	}
	return strconv.FormatFloat(value, 'g', -1, 64)
}

func (r Row) effortText(count int64) string {
	if r.EvalsUnknown {
		return "unknown"
	}
	return strconv.FormatInt(count, 10)
}

func beyondASCII(text string) bool {
	return strings.ContainsFunc(text, func(r rune) bool { return r > unicode.MaxASCII })
}
