package driver

import (
	"fmt"
	"math"
	"slices"

	"github.com/nqlab/nqlab/internal/search/thin"
)

const maxNotes = 32

// Journal keeps the course of a run in bounded memory.
type Journal struct {
	tracing, recording bool
	keepsLows          bool
	trace              *thin.Series[Point]
	lows               []Point
	lowsArePartial     bool // whether they are of boards with queens still to place
	notes              []noted
	replay             replay
}

// Point is queens.Point.
type Point struct {
	Move  int64
	Evals int64
	Cost  int
	Mean  float64
	Try   int
}

// Sample is queens.Sample.
type Sample struct {
	Move  int64
	Evals int64
	Value float64
}

// Step is queens.Step.
type Step struct {
	Point
	Changes []Square
}

// Height implements [thin.Item].
func (p Point) Height() float64 { return float64(p.Cost) }

// Height implements [thin.Item].
func (s Sample) Height() float64 { return s.Value }

func (j *Journal) close() { j.tracing, j.recording, j.keepsLows = false, false, false }

// Trace returns the thinned trace, which is valid until the run is closed.
func (j *Journal) Trace() []Point { return thin.Finish(j.trace) }

// Lows returns each point that was better than all before.
func (j *Journal) Lows() []Point { return j.lows }

// addLow keeps a point if it is the best so far. Any full board is better than a partial one, whose cost is of another kind.
func (j *Journal) addLow(p Point, partial bool) {
	last := len(j.lows) - 1
	switch {
	case last >= 0 && j.lowsArePartial && !partial && p.Cost > 0:
		j.lows = j.lows[:0]
	case last >= 0 && (p.Cost >= j.lows[last].Cost || partial && !j.lowsArePartial):
		return
	}
	j.lows, j.lowsArePartial = append(j.lows, p), partial
}

// Steps returns the recorded steps.
func (j *Journal) Steps() []Step { return j.replay.finish() }

// Notes yields each name with its thinned samples.
func (j *Journal) Notes(yield func(name string, samples []Sample) bool) {
	for i := range j.notes {
		if samples := thin.Finish(&j.notes[i].samples); len(samples) > 0 && !yield(j.notes[i].name, samples) {
			return
		}
	}
}

type noted struct {
	name    string
	samples thin.Series[Sample]
}

func (j *Journal) note(name string, s Sample) error {
	if math.IsNaN(s.Value) || math.IsInf(s.Value, 0) {
		return fmt.Errorf("the value of Note(%q) is %v: it must be a finite number", name, s.Value)
	}
	i := slices.IndexFunc(j.notes, func(n noted) bool { return n.name == name })
	if i < 0 {
		if i = len(j.notes); i == maxNotes {
			return fmt.Errorf("more than %d names were given to Note, the last being %q: use one name for all values of a kind", maxNotes, name)
		}
		j.notes = append(j.notes, noted{name: name})
	}
	if j.tracing {
		thin.Add(&j.notes[i].samples, s, s.Value)
	}
	return nil
}
