package session

import (
	"context"
	"encoding/json"
	"sync"
	"time"

	"github.com/nqlab/nqlab/internal/kernel/build"
	"github.com/nqlab/nqlab/internal/kernel/cells"
)

const (
	mostAhead = 4 // cells of a Run All
	// checkTime is how long real work waits for the check of a cell ahead, which takes longer only if it compiles a package.
	checkTime = 20 * time.Millisecond
)

// A forecast is the cells that are likely to run next, in order, and the notebook that they will find.
type forecast struct {
	notebook *cells.Notebook
	cells    []string
}

// lookout holds the latest forecast for the goroutine that builds ahead.
type lookout struct {
	mu        sync.Mutex
	latest    *forecast
	stopCheck context.CancelFunc
	changed   chan struct{}
}

// replace lets a build that has started run to its end. nil stands for no forecast.
func (l *lookout) replace(next *forecast) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.latest = next
	select {
	case l.changed <- struct{}{}:
	default:
	}
}

// edit forecasts the cell in the editor. While another runs, it will find the notebook that is forecast for that one.
func (l *lookout) edit(code string, now *cells.Notebook, running bool) {
	l.mu.Lock()
	if running && l.latest != nil {
		now = l.latest.notebook
	}
	l.mu.Unlock()
	l.replace(&forecast{now, []string{code}})
}

// current also says how to stop the check that is about to start.
func (l *lookout) current(stopCheck context.CancelFunc) *forecast {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.stopCheck = stopCheck
	return l.latest
}

func (l *lookout) giveWay() {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.stopCheck != nil {
		l.stopCheck()
	}
}

// withLibrary does real work with the library, which it shares with building ahead.
func (s *Session) withLibrary(work func()) {
	impatience := time.AfterFunc(checkTime, s.ahead.giveWay)
	s.libraryInUse.Lock()
	defer s.libraryInUse.Unlock()
	impatience.Stop()
	work()
}

// nextCells returns the cells that wait in the queue, or those that nqlab run says it will send.
func (e *execution) nextCells() []string {
	var metadata struct {
		Next []string `json:"nqlab_next"`
	}
	_ = json.Unmarshal(e.request.Metadata, &metadata) // other clients say nothing
	next := append(e.queue.cells(mostAhead), metadata.Next...)
	return next[:min(len(next), mostAhead)]
}

// buildAhead follows each forecast. It runs nothing, fetches nothing, and changes nothing but the store.
func (s *Session) buildAhead(ctx context.Context) {
	for range s.ahead.changed {
		followed := s.ahead.current(nil)
		if followed == nil {
			continue
		}
		nb := followed.notebook
		for _, code := range followed.cells {
			cell, err := nb.Read(0, code)
			if err != nil || len(cell.Commands) > 0 { // there is no telling what a command will change
				break
			}
			var program *cells.Program
			var request build.Request
			s.libraryInUse.Lock()
			checking, stopCheck := context.WithCancel(ctx)
			overtaken := s.ahead.current(stopCheck) != followed
			if !overtaken && cell.HasGo() {
				_ = guarded(func() (err error) { // the real run reports what is wrong
					program, request, err = s.compile(checking, nb, cell, false)
					return err
				})
			}
			stopCheck()
			s.libraryInUse.Unlock()
			if overtaken {
				break
			}
			if program != nil {
				if nb = program.Foresee(); !program.Unforeseen {
					s.host.BuildAhead(ctx, request)
				}
			}
		}
	}
}
