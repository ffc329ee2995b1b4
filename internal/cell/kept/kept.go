// Package kept stores the values of nb.Keep, each under a key that covers
// whatever the value depends on.
package kept

import (
	"errors"
	"os"
	"os/signal"
	"reflect"

	"github.com/nqlab/nqlab/internal/cell/carry"
)

// EnvDir names a folder to use in place of the one beside the notebook.
const EnvDir = "NQLAB_KEPT"

// A Request describes one call of nb.Keep.
type Request struct {
	Name   string
	Func   reflect.Value // computes the value
	Inputs []any

	// Warn reports trouble that costs time and leaves the value right.
	Warn func(format string, args ...any)
}

// Get returns what compute would, from a file if it can. Only nqlab's kernel
// knows what a function depends on, so anywhere else it computes.
func Get[T any](r Request, compute func() T) T {
	value := new(T)
	r.fill(&value, func() { *value = compute() })
	return *value
}

// fill has slot, a **T, point to a stored value. Failing that, it calls compute, which sets the T, and stores that.
func (r Request) fill(slot any, compute func()) {
	if program == nil || r.Func.IsNil() {
		compute()
		return
	}
	before, err := r.describe()
	if err != nil {
		r.Warn("computed again, and not kept: %v", err)
		compute()
		return
	}
	path, links := pathOf(r.Name, before.key()), carrier.(*carry.Program).WithGlobals(before.references())
	if err = load(path, links, slot); err == nil {
		return
	}
	if errors.Is(err, errDamaged) {
		r.Warn("%v; computing the value again", err)
	}

	if interruptedDuring(compute) {
		r.Warn("not kept: the computation was interrupted")
	} else if after, err := r.describe(); err != nil || after.key() != before.key() {
		r.Warn("computed again, and not kept: the function changes a variable, which reading a file would not. Make that variable within it")
	} else if err := store(path, links, reflect.ValueOf(slot).Elem().Interface(), after.variables); err != nil {
		r.Warn("not kept, so it will be computed again next time: %v", err)
	}
}

// interruptedDuring runs work and reports whether an interrupt arrived. That
// normally ends the program, but work may catch it and return a partial result.
func interruptedDuring(work func()) (interrupted bool) {
	signals, arrived := make(chan os.Signal, 1), make(chan bool)
	signal.Notify(signals, os.Interrupt)
	go func() {
		_, ok := <-signals
		if ok {
			// Step aside and repeat the signal, so that it has its usual effect.
			signal.Stop(signals)
			if self, err := os.FindProcess(os.Getpid()); err == nil {
				_ = self.Signal(os.Interrupt)
			}
		}
		arrived <- ok
	}()
	defer func() {
		signal.Stop(signals)
		close(signals)
		interrupted = <-arrived
	}()
	work()
	return false
}
