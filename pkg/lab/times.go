package lab

import (
	"slices"
	"time"
)

// record is what a table knows of a row beyond the row itself, which is equal between equal calls.
type record struct {
	origin  *origin
	planned int             // runs
	times   []time.Duration // of its runs; nil if they are unknown
	total   time.Duration
	stored  bool // the runs were read back, and nothing has shown yet that today's code repeats them
}

// recordsOf returns the records of some of t's rows, in whatever order those are.
func (t *Table) recordsOf(rows []Row) []record {
	var byOrigin map[*origin]record
	records := make([]record, len(rows))
	for i, r := range rows {
		if i < len(t.made) && t.made[i].origin == r.origin {
			records[i] = t.made[i]
			continue
		}
		if byOrigin == nil {
			byOrigin = map[*origin]record{}
			for _, m := range t.made {
				byOrigin[m.origin] = m
			}
		}
		m, known := byOrigin[r.origin]
		if !known {
			m = record{origin: r.origin, planned: len(r.Details), stored: true}
		}
		records[i] = m
	}
	return records
}

// timesOf returns the time of each of r's runs, or nil if they are unknown or the reader has changed its Details.
func (m record) timesOf(r Row) []time.Duration {
	if len(m.times) != len(r.Details) || !m.stored && r.checkWhole() != nil {
		return nil
	}
	return m.times
}

// Seconds returns how long each run of a row took, in the order of its Details: t.Seconds(0).Median().
// It is empty if there is no such row, or its times are unknown, as they are after [Table.Reaching].
func (t *Table) Seconds(row int) Sample {
	if t == nil || row < 0 || row >= len(t.Rows) {
		return nil
	}
	var seconds Sample
	for _, took := range t.recordAt(row).timesOf(t.Rows[row]) {
		seconds = append(seconds, took.Seconds())
	}
	return seconds
}

func (t *Table) recordAt(row int) record {
	if row < len(t.made) && t.made[row].origin == t.Rows[row].origin {
		return t.made[row]
	}
	return t.recordsOf(t.Rows[row : row+1])[0]
}

// Timed returns the table, to print with each row's mean time and to write each run's in its CSV.
// A table is timed anyway if the evaluations of a row are unknown.
func (t *Table) Timed() *Table {
	t = t.copied()
	t.timed = true
	return t
}

func (t *Table) showsTimes() bool {
	return t.timed || slices.ContainsFunc(t.Rows, func(r Row) bool { return r.EvalsUnknown })
}
