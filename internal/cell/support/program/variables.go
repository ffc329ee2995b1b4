package program

import (
	"fmt"
	"path/filepath"
	"reflect"
	"slices"

	"github.com/nqlab/nqlab/internal/cell/ending"
	"github.com/nqlab/nqlab/internal/cell/journal"
)

// A binding is what a name stands for now.
type binding struct {
	id, name string // the ID tells the kernel its type
	address  any

	loaded      bool // from a file, when it had this fingerprint
	fingerprint uint64
}

var (
	bindings []*binding
	out      *binding // the last expression
)

// A Stored variable is one that an earlier cell saved.
type Stored struct {
	ID, Name string
	Slot     any    // a **T
	Shown    string // its name for the reader, if the cell cannot do without it
	Copy     bool   // what the cell does to it ends with the cell
}

// Load reads variables.
func Load(variables ...Stored) {
	for len(variables) > 0 {
		file, slots := manifest.Files[variables[0].Name], map[string]any{}
		var together, rest []Stored
		for _, v := range variables {
			if manifest.Files[v.Name] == file {
				together, slots[v.Name] = append(together, v), v.Slot
			} else {
				rest = append(rest, v)
			}
		}
		failed := carrier().Load(filepath.Join(manifest.Dir, file), slots)
		for _, v := range together {
			v.arrive(failed[v.Name])
		}
		variables = rest
	}
}

func (v Stored) arrive(failure error) {
	switch {
	case failure != nil && v.Shown != "":
		ending.Fail(fmt.Errorf("%s is gone: it %w.\nRun the cell that makes it again.", v.Shown, failure)) //nolint:staticcheck // sentences for the reader
	case failure != nil:
		journal.Add(journal.Unread, v.Name, failure.Error())
	case !v.Copy && !inFrame:
		address := reflect.ValueOf(v.Slot).Elem().Interface()
		bindings = append(bindings, &binding{id: v.ID, name: v.Name, address: address, loaded: true, fingerprint: carrier().Fingerprint(address)})
	}
}

// Bind makes a name stand for a new variable.
func Bind(id, name string, address any) {
	mu.Lock()
	defer mu.Unlock()
	bind(id, name, address)
}

func bind(id, name string, address any) {
	bindings = append(slices.DeleteFunc(bindings, func(old *binding) bool { return old.name == name }), &binding{id: id, name: name, address: address})
}

// Result says that the last expression is about to be displayed, and gives its address, unless it is an error.
func Result(id string, address any) {
	journal.Add(journal.Result)
	mu.Lock()
	defer mu.Unlock()
	if address != nil {
		out = &binding{id: id, name: manifest.Out, address: address}
	}
}
