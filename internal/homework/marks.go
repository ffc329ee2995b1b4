package homework

import (
	"bytes"
	"context"
	"encoding/csv"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/nqlab/nqlab/internal/homework/archive"
	"github.com/nqlab/nqlab/internal/words"
)

// A Result is what one student has earned.
type Result struct {
	Student string
	Notes   []string // what the lecturer may want to look at
	graded           // zero if nothing ran
}

// Mark grades a submission. Whatever is wrong with it becomes a note: an error is the machine's, or an interrupt.
func (g *Grader) Mark(ctx context.Context, s archive.Submission) (Result, error) {
	submitted, notes, err := choose(s, g.Handout, g.File())
	if err != nil {
		return Result{Student: s.Student, Notes: append(notes, fmt.Sprintf("Not marked: %v.", err))}, nil
	}
	merged, changes := merge(g.Handout, submitted)
	result, err := g.grade(ctx, merged)
	notes = slices.Concat(notes, changes, result.notes)
	for i, note := range notes { // they quote the student's lines, and go to a terminal
		notes[i] = strings.Join(strings.FieldsFunc(note, unicode.IsControl), " ")
	}
	return Result{s.Student, notes, result}, err
}

// Total returns the sum of the marks.
func (r Result) Total() (sum float64) {
	for _, score := range r.scores {
		sum += score
	}
	return sum
}

// Points writes a mark, without the noise that a sum of tenths has.
func Points(mark float64) string { return strconv.FormatFloat(mark, 'g', 10, 64) }

// A Sheet holds the marks of a class.
type Sheet struct {
	assignment *Assignment
	rows       [][]string
}

// NewSheet returns a sheet in which no student has a mark yet.
func NewSheet(a *Assignment, submissions []archive.Submission) *Sheet {
	header := []string{"student", "total", "out_of", "notes"}
	for _, check := range a.Checks {
		header = append(header, words.NoFormula(check.Title))
	}
	s := &Sheet{a, [][]string{header}}
	for _, submission := range submissions {
		row := []string{words.NoFormula(submission.Student), "", Points(a.Points()), "Not marked: the run ended before this student."}
		s.rows = append(s.rows, append(row, make([]string, len(a.Checks))...))
	}
	return s
}

// Set fills in the row of the submission with an index.
func (s *Sheet) Set(index int, r Result) {
	row := []string{words.NoFormula(r.Student), Points(r.Total()), Points(s.assignment.Points()), words.NoFormula(strings.Join(r.Notes, " "))}
	for _, check := range s.assignment.Checks {
		row = append(row, Points(r.scores[check.id]))
	}
	s.rows[1+index] = row
}

// CSV returns the sheet, after a byte-order mark if Excel needs one to read it.
func (s *Sheet) CSV() []byte {
	var text bytes.Buffer
	_ = csv.NewWriter(&text).WriteAll(s.rows) // a Buffer never fails
	if len(bytes.Runes(text.Bytes())) < text.Len() {
		return append([]byte("\ufeff"), text.Bytes()...)
	}
	return text.Bytes()
}
