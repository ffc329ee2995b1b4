package nb

import (
	"os"
	"sync"

	"github.com/nqlab/nqlab/internal/cell/display"
	"github.com/nqlab/nqlab/internal/turn"
)

// Bar returns a function to call with the work done so far, from any goroutine.
// Once the work has lasted a second, a progress bar shows the time left; it is
// removed when done reaches total. In a plain program, the bar goes to standard
// error if that is a terminal.
//
//	queens.Count(ctx, 17, queens.Progress(nb.Bar("counting")))
func Bar(label string) func(done, total int64) {
	var mu sync.Mutex
	var progress *display.Progress // nil between jobs, so that one Bar serves several in turn
	return func(done, total int64) {
		turn.Yield()
		mu.Lock()
		defer mu.Unlock()
		switch {
		case done < total:
			if progress == nil {
				progress = display.NewTerminalProgress(os.Stderr, label)
			}
			progress.Update(done, total)
		case progress != nil:
			progress.Close()
			progress = nil
		}
	}
}
