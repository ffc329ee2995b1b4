// Package verdicts holds the verdicts that nb.Exercise gives in this program, for marking.
package verdicts

import (
	"errors"
	"fmt"
	"runtime"
	"slices"
	"sync"
)

// A Verdict is the result of one check.
type Verdict struct {
	Correct bool
	Title   string
	Text    string
	Callers []Frame // of nb.Exercise
	Panic   *Panic  // nil if the check returned
}

// A Frame is a line of code that was running.
type Frame struct {
	File string
	Line int
}

// A Panic is the error of a check that did not return.
type Panic struct {
	Cause   string
	Runtime bool // Go raised it, and not a call of panic
	Stack   []Frame
}

// Recovered describes a panic. Call it from the deferred function that recovered.
func Recovered(cause any) *Panic {
	_, isRuntime := cause.(runtime.Error)
	return &Panic{fmt.Sprint(cause), isRuntime, stack()}
}

func (p *Panic) Error() string { return "It stopped with: " + p.Cause }

func stack() (frames []Frame) {
	var counters [64]uintptr
	for callers, more := runtime.CallersFrames(counters[:runtime.Callers(2, counters[:])]), true; more; {
		var frame runtime.Frame
		frame, more = callers.Next()
		frames = append(frames, Frame{frame.File, frame.Line})
	}
	return frames
}

var (
	mu    sync.Mutex
	given []Verdict
)

// Record notes a verdict, with the error that led to it, if any.
func Record(title, text string, correct bool, err error) {
	stopped, _ := errors.AsType[*Panic](err)
	mu.Lock()
	defer mu.Unlock()
	given = append(given, Verdict{correct, title, text, stack(), stopped})
}

// All returns the verdicts so far.
func All() []Verdict {
	mu.Lock()
	defer mu.Unlock()
	return slices.Clone(given)
}
