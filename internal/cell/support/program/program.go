// Package program is called by the code that the kernel generates around a cell.
// It carries the notebook's variables: they are loaded before the first statement and
// saved after the last, so that the statements themselves never see that work.
//
// A cell's module cannot import an internal package, so set-up installs the
// packages under internal/cell/support outside internal. They are no API.
package program

import (
	"errors"
	"os"
	"sync"

	"github.com/nqlab/nqlab/internal/cell/carry"
	"github.com/nqlab/nqlab/internal/cell/ending"
	"github.com/nqlab/nqlab/internal/cell/journal"
	"github.com/nqlab/nqlab/internal/install/home"
)

// A Plan is what the kernel knows of a cell's statements. Its lists hold the names of variables.
type Plan struct {
	Steps []Step
	// Listens has Stop save the variables. That keeps Go from reporting a deadlock.
	Listens bool

	Spawned  []string // what a goroutine could change; nil if no statement is seen to start one
	Deferred []string // what a deferred call could change
}

// A Step is a statement at the top level of a cell.
type Step struct {
	Changes []string
	Table   bool // it assigns an experiment's table
}

var (
	manifest = journal.ParseManifest(journal.TakeEnv(journal.EnvManifest))
	inFrame  = os.Getenv(home.EnvFrame) != "" // the program runs because a control has moved, and so saves nothing

	plan   Plan
	linked any // a *carry.Program. In a signature, that type makes every cell compile reflect's generic code
	makers []any

	mu      sync.Mutex // held by whoever binds or saves
	running bool       // between Begin and End
)

func carrier() *carry.Program { return linked.(*carry.Program) }

func init() {
	ending.Report = func(cause error) {
		journal.Add(journal.Failed, cause.Error())
		End()
	}
}

// Link says what values may refer to, as the fields of a [carry.Program] do, and returns that.
// Being mentioned keeps the makers in the program, and with them the types that code cannot name.
//
//go:noinline
func Link(types []any, funcs, globals map[string]any, allMakers ...any) any {
	journal.Add(journal.Running)
	linked, makers = &carry.Program{Types: types, Funcs: funcs, Globals: globals}, allMakers
	carrier().PinGlobals()
	return linked
}

// Begin is called before the first statement. From here on, a failure or Stop saves the variables.
func Begin(p Plan) {
	mu.Lock()
	defer mu.Unlock()
	if plan, running = p, !inFrame; running {
		journal.Add(journal.Begun)
		noteStart()
	}
	if running && p.Listens {
		listenForStop()
	}
}

// End saves the variables, after the last statement, a panic or a failure.
func End() {
	Poll()
	end(false)
}

// end is told whether the goroutine of the statements has been paused.
func end(paused bool) {
	mu.Lock()
	defer mu.Unlock()
	if !running {
		return
	}
	running = false
	left := goroutinesLeft()
	if left.statements && !paused { // another goroutine has failed the cell
		return
	}
	lost := map[string]loss{}
	for _, name := range plan.Deferred {
		lost[name] = loss{"could be changed by a call after defer, which does not outlast its cell",
			"Use it in the cell that has the defer, or make the call yourself when you are done."}
	}
	if left.any {
		journal.Add(journal.Note, "A goroutine was still running, and has ended with the cell. To have it finish, wait for it within the cell.")
		if plan.Spawned == nil { // a library has started it, in any of the statements
			for _, s := range plan.Steps {
				plan.Spawned = append(plan.Spawned, s.Changes...)
			}
		}
		for _, name := range plan.Spawned {
			lost[name] = loss{"was within reach of a goroutine, which was still running at the end of its cell",
				"Wait for the goroutine in the cell that starts it, as with a sync.WaitGroup."}
		}
	}
	send(save(lost, nil))
}

// Fail fails the cell. It is the body of a method that no longer compiles.
func Fail(cause string) { ending.Fail(errors.New(cause)) }

// Local is [carry.NameLocal]. Its result lets it stand among makers.
func Local(name string, pointer any) any {
	carry.NameLocal(name, pointer)
	return pointer
}

// Address lets what a library's function returns stand among the globals.
func Address[T any](value T) *T { return &value }
