package charts

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/nqlab/nqlab/pkg/lab"
)

// An entry is what a chart draws as one curve, box or line: a row, or a setting's rows on all instances.
type entry struct {
	name   string
	rows   []lab.Row
	places []int // of the rows, in the table
}

// severalProblems reports whether t's instances are anything but plain boards of several sizes.
// The conflicts on those mean the same at any size, and how they grow with it is what Scale is for.
func severalProblems(t *lab.Table) bool {
	return differ(t.Rows, rowInstance) && slices.ContainsFunc(t.Rows, func(r lab.Row) bool { return r.Problem != "" || r.Instance != strconv.Itoa(r.N) })
}

// entriesOf returns at most limit entries: the settings if several of them met several problems, and else the rows.
func entriesOf(t *lab.Table, limit int) ([]entry, error) {
	if severalProblems(t) && differ(t.Rows, lab.Row.Setting) {
		if entries, err := bySetting(t); err == nil {
			return entries, tooMany("settings", len(entries), limit)
		}
	}
	return byRow(t), tooMany("rows", len(t.Rows), limit)
}

func byRow(t *lab.Table) (entries []entry) {
	for i, name := range rowNames(t) {
		entries = append(entries, entry{name, t.Rows[i : i+1], []int{i}})
	}
	return entries
}

// bySetting fails unless each setting met each instance, since one might have been spared the hard ones.
func bySetting(t *lab.Table) ([]entry, error) {
	type key struct {
		setting, instance string
		raced             bool
		repeat            int // of a value that an axis has twice
	}
	var entries []entry
	places, repeats, instances := map[key]int{}, map[key]int{}, map[string]bool{}
	for i, r := range t.Rows {
		here := key{setting: r.Setting(), instance: r.Instance, raced: r.Raced}
		setting := key{setting: here.setting, raced: r.Raced, repeat: repeats[here]}
		repeats[here]++
		instances[r.Instance] = true
		if _, known := places[setting]; !known {
			places[setting], entries = len(entries), append(entries, entry{})
		}
		e := &entries[places[setting]]
		e.rows, e.places = append(e.rows, r), append(e.places, i)
	}
	samples := *t // with one row of each setting, as if all were on one instance
	samples.Rows = nil
	for _, e := range entries {
		if len(e.rows) < len(instances) {
			return nil, fmt.Errorf("%s ran on %d of the %d instances, so the settings cannot be compared over all of them: choose rows with Where",
				e.rows[0].Setting(), len(e.rows), len(instances))
		}
		sample := e.rows[0]
		sample.Instance = ""
		samples.Rows = append(samples.Rows, sample)
	}
	for k, name := range rowNames(&samples) {
		entries[k].name = name
	}
	return entries, nil
}

// runs returns the runs of all of e's rows.
func (e entry) runs() (runs []lab.Run) {
	for _, r := range e.rows {
		runs = append(runs, r.Details...)
	}
	return runs
}

func isRaced(r lab.Row) bool { return r.Raced }

func hasRace(t *lab.Table) bool { return slices.ContainsFunc(t.Rows, isRaced) }

// isWinner reports whether r measures the winner of t's tuning on fresh seeds.
func isWinner(winner []lab.Row, r lab.Row) bool {
	return !r.Raced && slices.ContainsFunc(winner, func(w lab.Row) bool { return w.Index == r.Index })
}
