// Package keep is called by the code that the kernel generates for a cell that uses nb.Keep or package lab.
package keep

import "github.com/nqlab/nqlab/internal/cell/kept"

// Code is [kept.Code].
type Code = kept.Code

// Know is [kept.Know].
func Know(program kept.Program, carrier any) { kept.Know(program, carrier) }

// Closure calls [kept.Closure], and returns f.
func Closure[F any](f F, name string, captured map[string]any) F {
	kept.Closure(f, name, captured)
	return f
}
