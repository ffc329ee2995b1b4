package program

import (
	"cmp"
	"os"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/nqlab/nqlab/internal/cell/journal"
)

// Calls are the calls of one function that changes a library's settings. They
// are carried as a variable is, and later cells make them again.
type Calls []call

type call struct {
	time      int64
	arguments []any
}

// A Setting is where a program holds such calls.
type Setting struct {
	ID, Name string
	Slot     **Calls
	Adds     bool // a call adds to the earlier ones; otherwise it replaces them
}

func (s Setting) note(arguments []any) {
	calls := Calls{{time.Now().UnixNano(), arguments}}
	if s.Adds && *s.Slot != nil {
		calls = slices.Concat(**s.Slot, calls)
	}
	*s.Slot = &calls
	bind(s.ID, s.Name, &calls)
}

// Record returns a setter that also notes each call.
func Record[F any](s Setting, setter F) F { return s.recording(reflect.ValueOf(setter)).(F) }

func (s Setting) recording(setter reflect.Value) any {
	return reflect.MakeFunc(setter.Type(), func(arguments []reflect.Value) []reflect.Value {
		results := setter.Call(arguments)
		var values []any
		for _, argument := range arguments {
			values = append(values, argument.Interface())
		}
		mu.Lock()
		defer mu.Unlock()
		if running { // an init runs again by itself
			s.note(values)
		}
		return results
	}).Interface()
}

// Finally notes, when the cell ends, one call with what get returns then.
func Finally(s Setting, get func() any) { finals = append(finals, func() { s.note([]any{get()}) }) }

// Assign returns the setter of a library's variable.
func Assign[T any](variable *T) func(T) { return func(value T) { *variable = value } }

// An Earlier is a setter, and the calls that earlier cells made of it.
type Earlier struct {
	Setter any
	Calls  *Calls // nil if they could not be loaded
}

// Replay makes calls again, in the order in which they were first made.
func Replay(settings ...Earlier) {
	type pending struct {
		call
		setter reflect.Value
	}
	var all []pending
	for _, s := range settings {
		for i := 0; s.Calls != nil && i < len(*s.Calls); i++ {
			all = append(all, pending{(*s.Calls)[i], reflect.ValueOf(s.Setter)})
		}
	}
	slices.SortStableFunc(all, func(a, b pending) int { return cmp.Compare(a.time, b.time) })
	for _, p := range all {
		arguments := make([]reflect.Value, len(p.arguments))
		for i, argument := range p.arguments {
			if arguments[i] = reflect.ValueOf(argument); argument == nil {
				arguments[i] = reflect.Zero(p.setter.Type().In(i))
			}
		}
		p.setter.Call(arguments)
	}
}

var (
	finals   []func()
	startDir string
	startEnv []string
)

func noteStart() {
	startDir, _ = os.Getwd() // if it is gone, any other counts as a change
	startEnv = os.Environ()
}

// noteSettings returns what the cell has done to the working folder and the
// environment. The kernel starts later programs and commands from there.
func noteSettings() (entries []journal.Entry) {
	for _, final := range finals {
		final()
	}
	finals = nil
	if dir, err := os.Getwd(); err == nil && dir != startDir {
		entries = append(entries, journal.New(journal.Chdir, dir))
	}
	for _, entry := range startEnv {
		name, _, _ := strings.Cut(entry, "=")
		if _, set := os.LookupEnv(name); !set {
			entries = append(entries, journal.New(journal.Setenv, name))
		}
	}
	for _, entry := range os.Environ() {
		if name, value, _ := strings.Cut(entry, "="); !slices.Contains(startEnv, entry) {
			entries = append(entries, journal.New(journal.Setenv, name, value))
		}
	}
	return entries
}
