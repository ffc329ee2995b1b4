// Package edition tells one version of a notebook's code from another, so that
// a table never mixes runs from before and after an edit.
package edition

// Lookup is set in a cell's program, where the kernel knows the code behind a value.
var Lookup func(values []any) string

// Of returns a digest of the notebook's code that the values can run. It is ""
// if they hold none, and outside nqlab's kernel, where code does not change.
func Of(values ...any) string {
	if Lookup == nil {
		return ""
	}
	return Lookup(values)
}
