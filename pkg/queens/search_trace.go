package queens

import (
	"math"
	"slices"
)

const (
	maxNotes           = 32
	maxRecordedSteps   = 5000
	maxRecordedChanges = 200_000
)

// log adds the current state to the trace and the recording.
func (s *Search) log(mean float64) {
	if s.noTrace && !s.record {
		return
	}
	s.logPoint(mean)
}

func (s *Search) logPoint(mean float64) {
	p := Point{Move: s.moves, Evals: s.evals, Cost: s.cost, Mean: mean, Try: s.tries - 1}
	if !s.noTrace {
		s.trace.add(p, float64(p.Cost))
	}
	if s.record {
		s.recording.add(p, s.board)
	}
}

type noted struct {
	name    string
	samples thinned[Sample]
}

// Note reports a value of the solver's own, such as a temperature, for [Result.Notes] and its chart.
// It costs no evaluation. The value must be finite, and a run may use 32 names.
func (s *Search) Note(name string, value float64) {
	if math.IsNaN(value) || math.IsInf(value, 0) {
		s.fail("Note was given %v for %q: it must be a finite number", value, name)
	}
	i := slices.IndexFunc(s.notes, func(n noted) bool { return n.name == name })
	if i < 0 {
		if i = len(s.notes); i == maxNotes {
			s.fail("Note was given more than %d names, the last being %q: use one name for all values of a kind", maxNotes, name)
		}
		s.notes = append(s.notes, noted{name: name})
	}
	if !s.noTrace && !s.ended {
		s.notes[i].samples.add(Sample{Move: s.moves, Evals: s.evals, Value: value}, value)
	}
}

func (s *Search) finishNotes() []Note {
	var notes []Note
	for i := range s.notes {
		if samples := s.notes[i].samples.finish(); samples != nil {
			notes = append(notes, Note{s.notes[i].name, samples})
		}
	}
	return notes
}

// recording keeps the first steps of a run as differences between boards.
type recording struct {
	steps   []Step
	shown   Board
	changes int
}

func (r *recording) add(p Point, board Board) {
	if len(r.steps) == maxRecordedSteps || r.changes+len(board) > maxRecordedChanges {
		return
	}
	if r.shown == nil {
		r.shown = slices.Repeat(Board{-1}, len(board))
	}
	step := Step{Point: p}
	for row, col := range board {
		if r.shown[row] != col {
			r.shown[row] = col
			step.Changes = append(step.Changes, Square{row, col})
		}
	}
	r.steps, r.changes = append(r.steps, step), r.changes+len(step.Changes)
}
