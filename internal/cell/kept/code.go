package kept

import (
	"reflect"
	"sync"
	"unsafe"

	"github.com/nqlab/nqlab/internal/cell/edition"
)

// Code is what the kernel knows of a function or a type of the notebook's.
type Code struct {
	Digest  string         // of it, and of all the code that it reaches; "" if it is not known
	Reads   map[string]any // the addresses of the variables that this code can read
	Changes []string       // the names of those that it changes
	Unknown string         // why those are not all that it depends on
}

// Libraries is the name of the code of the reader's libraries, any of which a value may hold.
const Libraries = "libraries"

// A Program gives the code behind a name such as "main.f", "main.T" or "main.T.M".
type Program interface{ Code(name string) Code }

var (
	program Program // nil outside nqlab's kernel
	carrier any     // a *carry.Program
)

// Know is called once, before the cell's statements run.
func Know(p Program, carryProgram any) { program, carrier, edition.Lookup = p, carryProgram, editionOf }

// A closure is a function value whose content the kernel has told.
type closure struct {
	name     string
	captured map[string]any
}

// Go cannot look into a function value, so these are known by their addresses.
var closures sync.Map // unsafe.Pointer → closure

func addressOf(function reflect.Value) unsafe.Pointer {
	return *(*unsafe.Pointer)(addressable(function).Addr().UnsafePointer())
}

// Closure notes the name of a closure's code, and the addresses of the variables that it has captured.
func Closure(f any, name string, captured map[string]any) {
	closures.Store(addressOf(reflect.ValueOf(f)), closure{name, captured})
}
