// Package carry copies Go values from one cell's program to the next, through a file.
//
// Both programs come from one compiler, so values are copied by their layout, unexported fields and all. The memory that variables
// reach is cut into blocks, and a pointer or slice is stored as a place in a block. That keeps cycles, pointers to fields and slices
// that overlap. What means something only in the running process, such as a channel, is refused with a reason.
//
// The package is linked into cells. It imports only light packages, and never calls reflect's Method or MethodByName, which would
// turn off the linker's removal of dead code.
package carry

import "errors"

// Limit is the most bytes that one variable may take, with those that it shares memory with.
const Limit = 1 << 30

// Every reason for which a variable is not carried is a phrase that follows its name.
var (
	// ErrTooLarge is the reason of a variable past Limit.
	ErrTooLarge = errors.New("takes more than 1 GiB")
	// ErrClosure is the reason of a variable that holds a function which the next program could not find.
	ErrClosure = errors.New("holds a closure that was made at run time")

	errChannel = errors.New("holds a channel")
	errUnsafe  = errors.New("holds an unsafe.Pointer")
	errLibrary = errors.New("points into a library's own variables, and a copy would not be the same")
	errAliased = errors.New("holds memory that is used as two different types")
	errCut     = errors.New("was saved in a file that is cut short")
)

// Program is what values may refer to in the running program, beyond their own memory.
type Program struct {
	Types   []any          // (*T)(nil) for each type that the generated code could spell
	Funcs   map[string]any // functions that capture nothing, by keys that the caller chose
	Globals map[string]any // addresses of libraries' variables, by "importpath.Name"

	pinned *globalIndex
}

// Variable is a named piece of storage.
type Variable struct {
	Name    string
	Address any // a *T
}

// Needs is what a program must link to load a group. Each list is sorted.
type Needs struct {
	Types   []string // those that the variables' own types do not lead to, in Go's syntax with import paths as qualifiers
	Funcs   []string // keys of Program.Funcs
	Symbols []string // library functions, by symbol name
	Globals []string // keys of Program.Globals
}

// refusal is the panic by which the work on one variable ends, from any depth.
type refusal struct{ reason error }

func refuse(reason error) { panic(refusal{reason}) }

// attempt runs work, and returns the reason if it refuses.
func attempt(work func()) (reason error) {
	defer func() {
		switch r := recover().(type) {
		case nil:
		case refusal:
			reason = r.reason
		default:
			panic(r)
		}
	}()
	work()
	return nil
}
