// Package flags is called by the code that the kernel generates, to have the flags that a cell defines last.
package flags

import (
	"flag"
	"slices"
)

// All returns the flags that are defined.
func All() (all []*flag.Flag) {
	flag.VisitAll(func(f *flag.Flag) { all = append(all, f) })
	return all
}

// Define returns a function that defines flags again, but for those that this cell is about to.
func Define(except ...string) func([]*flag.Flag) {
	return func(all []*flag.Flag) {
		for _, f := range all {
			if flag.Lookup(f.Name) == nil && !slices.Contains(except, f.Name) {
				flag.Var(f.Value, f.Name, f.Usage)
				flag.Lookup(f.Name).DefValue = f.DefValue
			}
		}
	}
}
