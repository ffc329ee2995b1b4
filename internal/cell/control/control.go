// Package control is what a cell's program and the kernel share about sliders and choices.
package control

import (
	"fmt"
	"hash/fnv"
	"os"
	"slices"
	"strconv"

	"github.com/nqlab/nqlab/internal/cell/journal"
)

// A Kind is a kind of control.
type Kind string

// The kinds of control.
const (
	Whole       Kind = "whole"
	Real        Kind = "real"
	Logarithmic Kind = "log"
	Choice      Kind = "choice"
)

// A Control is one that a program has declared.
type Control struct {
	Kind    Kind
	Name    string
	Value   string   // a number; for a choice, the [Key] of an option
	Default string   // the value that it has until it is moved
	Range   []string // the low end and the high end; for a choice, the options
}

// Key stands for an option of a choice. Its place in the list could not: a map's
// keys come in another order in each run. Its text may not fit into the environment.
func Key(option string) string {
	digest := fnv.New64a()
	_, _ = digest.Write([]byte(option)) // it cannot fail
	return strconv.FormatUint(digest.Sum64(), 36)
}

// Shape is the same for controls that offer the same values, in whatever order.
func (c Control) Shape() string {
	if c.Kind == Choice {
		return Key(fmt.Sprintf("%q", slices.Sorted(slices.Values(c.Range))))
	}
	return Key(fmt.Sprint(c.Kind, c.Range, c.Default))
}

const envPrefix = "NQLAB_MOVED_"

// Entry returns the environment entry that moves a control.
func Entry(name, value string) string { return envPrefix + name + "=" + value }

// Moved returns where the reader has moved a control to, if anywhere.
func Moved(name string) (value string, moved bool) { return os.LookupEnv(envPrefix + name) }

// Declare has the kernel show c. Without one, it does nothing.
func (c Control) Declare() {
	journal.Add(journal.Control, append([]string{string(c.Kind), c.Name, c.Value, c.Default}, c.Range...)...)
}

// In returns the controls that a journal declares.
func In(entries []journal.Entry) (controls []Control) {
	for _, entry := range entries {
		if words := entry.Words; entry.Event == journal.Control {
			controls = append(controls, Control{Kind(words[0]), words[1], words[2], words[3], words[4:]})
		}
	}
	return controls
}

// InCell reports whether there is a kernel to show controls.
func InCell() bool { return journal.Active() }
