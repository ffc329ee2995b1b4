package queens

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/nqlab/nqlab/internal/search/driver"
	"github.com/nqlab/nqlab/internal/words"
)

// Status says how a run ended. It marshals by name.
type Status int

// The ways in which a run ends.
const (
	Invalid     Status = iota // a setting was wrong, or the solver failed; also the zero Result
	Solved                    // the board is a solution, or x meets a [Problem]'s goal
	Stuck                     // the solver gave up, though a solution may exist
	NoSolution                // a complete search proved that there is none
	OutOfBudget               // the [Budget] or the limit on work ran out
	Canceled                  // the context was canceled, or its deadline passed
)

// Method says how a solver went about its work, and so what [Result.Moves] counts. It marshals by name.
type Method int

// The methods.
const (
	ByMoves       Method = iota // it moved the queens of one full board
	ByPlacing                   // it placed and lifted queens on a board that began empty
	ByGenerations               // it scored one population after another
)

// Result is the outcome of a run. It is plain data, and survives encoding/json and encoding/gob.
type Result struct {
	Status Status
	Reason string  // unless solved: why not, and what to try
	Board  Board   // the best complete board seen, or the best x evaluated; nil if there was none
	Cost   int     // of Board; -1 if there is none
	Value  float64 // of Board: the value of an [Objective], and otherwise the Cost

	Method   Method
	Moves    int64 // moves made, queens placed, or generations bred
	Evals    int64 // candidates weighed: a start, a neighbour, a square tested, an individual
	Restarts int   // tries after the first

	// EvalsUnknown says that the solver worked out of sight, as a [BoardFunc] does. Moves, Evals and Trace then
	// hold only what was seen, an evaluation for each board handed in, and are no measure of its effort.
	EvalsUnknown bool `json:",omitzero"`

	// Trace starts at the first board and ends at the last. Past about 2,000 points it is thinned to
	// the lowest and the highest of each stretch, which keeps its shape.
	Trace []Point
	// Lows are the first board and each that was better than all before, with the evaluation that found it. They are never thinned.
	Lows  []Point `json:",omitzero"`
	Notes []Note  // the values that the solver noted, thinned in the same way
	Steps []Step  // only with [Record] or [RecordLast]

	// These name the run, and repeat it.
	N       int
	Solver  string // its label: see [LabelFor]
	Seed    uint64
	Metric  Metric
	Fixed   []Square
	Elapsed time.Duration // the only field that differs between two equal calls

	// These are the closed squares, in the order of the options. Cost counts each queen that stands on one.
	Blocked  []Square   `json:",omitzero"`
	Excluded []Diagonal `json:",omitzero"`

	// These are set by [On] and [Optimize]. Board is then the problem's best x, and Metric means nothing.
	Problem string `json:",omitzero"` // its label; empty for N-Queens
	Goal    int    `json:",omitzero"` // the cost at or below which the run is Solved; -1 if there is none
	Values  int    `json:",omitzero"` // how many each place of x can take; 0 for a permutation

	// These are set by [Optimize]. Each cost then only numbers the values in order: see [Result.ValueOf].
	Objective string `json:",omitzero"` // its name, as in Problem
	Maximize  bool   `json:",omitzero"` // a higher Value is better
}

// Point is the state of a run after a start or a move.
type Point struct {
	Move  int64
	Evals int64
	Cost  int     // of the board; of the best individual, ByGenerations; the queens still to place, ByPlacing
	Mean  float64 // the population's mean cost, or mean value under [Optimize]; 0 unless ByGenerations
	Try   int     // the restarts so far
}

// Note is the course of a value that a solver reported through [Search.Note].
type Note struct {
	Name    string
	Samples []Sample
}

// Sample is a noted value, with the counters at that moment.
type Sample struct {
	Move  int64
	Evals int64
	Value float64
}

// Step is one frame of a replay. Applying the changes of each step in turn to an empty board repeats the run;
// for a population, it shows each generation's best individual. A recording was cut short if the last step's
// Move is less than [Result.Moves]. With [RecordLast], the first step sets up the board where the recording begins.
type Step struct {
	Point
	Changes []Square // the rows whose queen changed, with the new column, or -1 if it was lifted
}

const zeroReason = "this Result is empty: no run made it"

// Err is non-nil for [Invalid] and [Canceled]: a run that ends unsolved is a result, not an error.
// For Canceled it wraps [context.Canceled] or [context.DeadlineExceeded].
func (r Result) Err() error {
	switch {
	case r.Status == Canceled && r.Reason == driver.DeadlineReason:
		return fmt.Errorf("%s: %w", driver.DeadlineReason, context.DeadlineExceeded)
	case r.Status == Canceled:
		return fmt.Errorf("%s: %w", driver.CanceledReason, context.Canceled)
	case r.Status == Invalid && r.Reason == "":
		return errors.New(zeroReason)
	case r.Status == Invalid:
		return errors.New(r.Reason)
	}
	return nil
}

// String reports the run in a few lines. It leaves out the time, so equal calls print equal text.
func (r Result) String() string {
	if r.Status == Invalid {
		return "Invalid: " + r.Err().Error()
	}
	var text strings.Builder
	name, best := r.Solver, "Board"
	if r.Problem != "" {
		name, best = r.Solver+" on "+r.Problem, "Best"
	}
	fmt.Fprintf(&text, "%s, n=%d, seed %d: %v", name, r.N, r.Seed, r.Status)
	if r.Objective != "" && r.Board != nil {
		fmt.Fprintf(&text, " at value %.10g", r.Value)
	} else if r.Cost > 0 {
		fmt.Fprintf(&text, " at cost %d", r.Cost)
	}
	unit := map[Method]string{ByMoves: "move", ByPlacing: "placement", ByGenerations: "generation"}[r.Method]
	if r.EvalsUnknown {
		text.WriteString(", evaluations unknown")
	} else {
		fmt.Fprintf(&text, " after %s, %s", words.Count(r.Moves, unit), words.Count(r.Evals, "evaluation"))
	}
	if r.Restarts > 0 {
		fmt.Fprintf(&text, ", %s", words.Count(int64(r.Restarts), "restart"))
	}
	const longestShown = 100
	if len(r.Board) > longestShown {
		fmt.Fprintf(&text, "\n%s: %v …", best, r.Board[:10])
	} else if r.Board != nil {
		fmt.Fprintf(&text, "\n%s: %v", best, r.Board)
	}
	if r.Reason != "" {
		fmt.Fprintf(&text, "\nWhy: %s.", strings.TrimSuffix(r.Reason, "."))
	}
	return text.String()
}
