// Package timing measures and shows times as IPython's %time and %timeit do.
package timing

import (
	"fmt"
	"runtime"
	"time"

	"github.com/nqlab/nqlab/internal/cell/display"
	"github.com/nqlab/nqlab/internal/words"
)

// A Clock times something once.
type Clock struct {
	user, sys time.Duration
	start     time.Time
}

// Start starts a clock.
func Start() Clock {
	user, sys := cpuTimes()
	return Clock{user, sys, time.Now()}
}

// Stop shows the processor time and the wall time since the start.
func (c Clock) Stop() {
	wall := time.Since(c.start)
	if runtime.GOOS == "js" {
		show("Wall time: %s", words.Duration(float64(wall)))
		return
	}
	user, sys := cpuTimes()
	user, sys = user-c.user, sys-c.sys
	show("CPU times: user %s, sys: %s, total: %s\nWall time: %s",
		words.Duration(float64(user)), words.Duration(float64(sys)), words.Duration(float64(user+sys)), words.Duration(float64(wall)))
}

func show(layout string, args ...any) {
	display.Bundle{Text: fmt.Sprintf(layout, args...), Varies: true}.Show()
}
