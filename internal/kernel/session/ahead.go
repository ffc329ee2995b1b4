package session

import (
	"context"
	"encoding/json"
	"runtime"
	"sync"
	"time"

	"github.com/nqlab/nqlab/internal/kernel/build"
	"github.com/nqlab/nqlab/internal/kernel/cells"
	"github.com/nqlab/nqlab/internal/kernel/source"
)

const (
	mostAhead    = 4 // cells of a Run All
	mostBuilders = 2 // at a time, since each takes over 100 MiB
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
	builders := make(chan struct{}, min(mostBuilders, runtime.GOMAXPROCS(0)))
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
			builders <- struct{}{}
			program, request, overtaken := s.checkAhead(ctx, followed, nb, cell)
			go func() {
				if program != nil && !program.Unforeseen {
					s.host.BuildAhead(ctx, request)
				}
				<-builders
			}()
			if overtaken {
				break
			}
			if program != nil {
				nb = program.Foresee()
			}
		}
	}
}

// checkAhead returns no program for a cell that is wrong, which its real run reports, or if there is a newer forecast.
func (s *Session) checkAhead(ctx context.Context, followed *forecast, nb *cells.Notebook, cell *source.Cell) (program *cells.Program, request build.Request, overtaken bool) {
	s.libraryInUse.Lock()
	defer s.libraryInUse.Unlock()
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	if overtaken = s.ahead.current(stop) != followed; !overtaken && cell.HasGo() {
		_ = guarded(func() (err error) {
			program, request, err = s.compile(ctx, nb, cell, false)
			return err
		})
	}
	return program, request, overtaken
}
