package program

import (
	"os"
	"os/signal"
	"slices"
	"sync/atomic"
	"time"

	"github.com/nqlab/nqlab/internal/cell/ending"
	"github.com/nqlab/nqlab/internal/cell/journal"
)

const (
	statusInterrupted = 130

	pauseWait = 50 * time.Millisecond // for the statements to reach a Poll
	tableWait = 2 * time.Second       // for an experiment to end; GoNB kills a program after five
	restWait  = 20 * time.Millisecond // how long variables must stay the same to count as at rest
)

var (
	step    atomic.Int32 // the statement that is running
	pausing atomic.Bool
	paused  = make(chan struct{}, 1)
)

// At is called before each statement at the top level.
func At(index int32) {
	Poll()
	step.Store(index)
}

// Poll starts each round of a loop at the top level. There, as between two
// statements, no assignment is half done, so Stop can save what has been made.
func Poll() {
	if pausing.Load() {
		pause()
	}
}

func pause() {
	paused <- struct{}{}
	time.Sleep(time.Hour) // the program is about to end
}

func listenForStop() {
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt)
	go func() {
		<-signals
		stop()
		os.Exit(statusInterrupted)
	}()
}

func stop() {
	pausing.Store(true)
	current, wait := plan.Steps[step.Load()], pauseWait
	if current.Table { // the statement may end, since such a table says how far it got
		ending.EndExperiments()
		wait = tableWait
	}
	select {
	case <-paused:
		if current.Table {
			journal.Add(journal.Note, "The table has the runs that had finished. Its Finished() shows them, and its Complete() makes the rest.")
		}
		end(true)
	case <-time.After(wait):
		// A call is still running. What it cannot reach is safe to read, and goes first:
		// Go ends a program that reads a map while that is written.
		mu.Lock() // for good
		changes := slices.Concat(plan.Steps[step.Load()].Changes, plan.Spawned)
		if running && saveAtRest(changes) && len(changes) > 0 && len(plan.Spawned) == 0 {
			saveAtRest(nil)
		}
	}
}

// saveAtRest saves all but some variables, unless they change meanwhile.
func saveAtRest(spared []string) bool {
	fingerprint := func() (sum uint64) {
		for _, b := range bindings {
			if !slices.Contains(spared, b.name) {
				sum += carrier().Fingerprint(b.address)
			}
		}
		return sum
	}
	before := fingerprint()
	time.Sleep(restWait)
	if fingerprint() != before {
		return false
	}
	entries := save(nil, slices.DeleteFunc(slices.Clone(spared), func(name string) bool {
		return !slices.ContainsFunc(bindings, func(b *binding) bool { return b.name == name })
	}))
	if fingerprint() != before {
		return false
	}
	send(entries)
	return true
}
