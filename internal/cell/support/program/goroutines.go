package program

import (
	"runtime"
	"strings"
	"sync"
	"time"
)

// endingTime is how long a goroutine has to return, after it has said that it is done.
const endingTime = 100 * time.Millisecond

// leftovers says what else is running, beside the caller.
type leftovers struct {
	statements bool // the cell's own goroutine
	any        bool // another with the notebook's code in it, or a timer that would start one
}

var timers sync.Map

// Tracked takes [time.AfterFunc], and returns one that notes its timers.
func Tracked(afterFunc func(time.Duration, func()) *time.Timer) func(time.Duration, func()) *time.Timer {
	return func(d time.Duration, f func()) *time.Timer {
		timer := afterFunc(d, f)
		timers.Store(timer, nil)
		return timer
	}
}

func goroutinesLeft() (left leftovers) {
	pending := false
	for timer := range timers.Range {
		pending = timer.(*time.Timer).Stop() || pending
	}
	for start := time.Now(); ; time.Sleep(time.Millisecond) {
		left = leftovers{}
		for _, stack := range otherStacks() {
			if strings.HasPrefix(stack, "goroutine 1 ") {
				left.statements = true
			} else {
				// One that has yet to run shows no more than who started it.
				left.any = left.any || strings.Contains(stack, "\nmain.") || strings.Contains(stack, "created by main.") || strings.Contains(stack, "created by sync.")
			}
		}
		if !left.any || time.Since(start) > endingTime {
			left.any = left.any || pending
			return left
		}
	}
}

func otherStacks() []string {
	for size := 1 << 16; ; size *= 4 {
		text := make([]byte, size)
		if n := runtime.Stack(text, true); n < size {
			return strings.Split(string(text[:n]), "\n\n")[1:]
		}
	}
}
