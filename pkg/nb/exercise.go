package nb

import (
	"fmt"
	"html"
	"sync/atomic"

	"github.com/nqlab/nqlab/internal/cell/display"
	"github.com/nqlab/nqlab/internal/cell/verdicts"
)

var (
	exercising atomic.Bool // Exercise is running a check
	metTodo    atomic.Bool // Todo was called since the last verdict
)

// Exercise runs check, which tries the student's answer, and shows the verdict
// under the exercise's title: correct if check returns nil, wrong with the
// reason if it returns an error or panics, and not answered if the answer still
// calls [Todo]. No verdict fails the cell, so Run All goes on. In homework,
// the verdict gives the marks.
func Exercise(title string, check func() error) {
	var err error
	if !metTodo.Load() {
		err = attempt(check)
	}
	unanswered := metTodo.Swap(false)
	verdict, color, text := "correct", "#009e73", "✓ "+title+": correct."
	switch {
	case unanswered:
		verdict, color, text = "unanswered", "#888888", "○ "+title+": not answered yet. Replace nb.Todo with your answer, and run the cell again."
		err = nil
	case err != nil:
		verdict, color, text = "wrong", "#d55e00", "✗ "+title+": not yet. "+err.Error()
	}
	verdicts.Record(title, text, verdict == "correct", err)
	showVerdict(verdict, color, text)
}

// Todo stands where the student is to write a value of type T. Within the check
// of an [Exercise], it ends that check. Before one, in the same cell, it returns
// the zero value. Either way the exercise counts as not answered.
func Todo[T any]() T {
	metTodo.Store(true)
	if exercising.Load() {
		panic("nb.Todo has not been replaced with an answer")
	}
	var zero T
	return zero
}

// Expect returns nil if ok, and otherwise an error with the formatted message.
// It is for the check of an [Exercise]; [errors.Join] combines several.
func Expect(ok bool, format string, args ...any) error {
	if ok {
		return nil
	}
	return fmt.Errorf(format, args...)
}

func attempt(check func() error) (err error) {
	defer exercising.Store(exercising.Swap(true))
	defer func() {
		if cause := recover(); cause != nil {
			err = verdicts.Recovered(cause)
		}
	}()
	return check()
}

func showVerdict(verdict, color, text string) {
	display.Bundle{
		Text: text,
		HTML: fmt.Sprintf(`<div class="nqlab-exercise nqlab-%s" style="border-left:4px solid %s;padding:4px 10px;white-space:pre-wrap">%s</div>`,
			verdict, color, html.EscapeString(text)),
	}.Show()
}
