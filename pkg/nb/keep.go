package nb

import (
	"fmt"
	"os"
	"reflect"

	"github.com/nqlab/nqlab/internal/cell/kept"
)

// Keep is for values that should outlive the kernel. It returns a function that
// gives f's result, computing it only the first time and reading it back after a
// restart and on later days. Nothing happens until that function is called:
//
//	run := nb.Keep("run", func() queens.Result { return queens.Solve(500, queens.HillClimb{}) })()
//
// The value is computed again after any change in f, in the code that it reaches, in
// the variables that this code can read, in the inputs, in the notebook's parameters
// or in nqlab itself. Where that cannot all be known, as when f reads a file, or where f
// changes a variable, it is computed each time, with a message. Only nqlab's kernel
// can know, so anywhere else Keep always computes.
//
// Values are stored in the folder .nqlab-kept beside the notebook, and one that is
// read back equals the first in every way. Nothing is stored after a panic or an
// interrupt, or for a value whose Err method reports an error.
//
// Each file has a line with its format ("nqlab-kept 2"), a line with the FNV-1a hash of the rest, and the value: a copy
// of its memory or, in format 1, the gob of struct{ Value T }.
func Keep[T any](name string, f func() T, inputs ...any) func() T {
	request := kept.Request{Name: name, Func: reflect.ValueOf(f), Inputs: inputs, Warn: func(format string, args ...any) {
		fmt.Fprintf(os.Stderr, "nb.Keep(%q): %s\n", name, fmt.Sprintf(format, args...))
	}}
	return func() T { return kept.Get(request, f) }
}
