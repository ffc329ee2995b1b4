package program

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"

	"github.com/nqlab/nqlab/internal/cell/carry"
	"github.com/nqlab/nqlab/internal/cell/journal"
)

// largestOut bounds the copy that Out keeps of a cell's last expression.
const largestOut = 32 << 20

// A loss is why a variable ends with its cell, as a phrase that follows its name, and what to do.
type loss struct{ reason, remedy string }

// save writes the variables that are new or have changed, and returns the entries that tell
// the kernel. It does not look at those that are lost or spared. The caller holds the lock.
func save(lost map[string]loss, spared []string) []journal.Entry {
	defer runtime.KeepAlive(makers)
	entries := append([]journal.Entry{journal.New(journal.Saving), journal.New(journal.Spared, spared...)}, noteSettings()...)
	byName, changed := map[string]*binding{}, map[string]bool{}
	var variables []carry.Variable
	for _, b := range bindings {
		if why, isLost := lost[b.name]; isLost {
			entries = append(entries, journal.New(journal.Lost, b.id, why.reason, why.remedy))
		} else if !slices.Contains(spared, b.name) {
			byName[b.name], variables = b, append(variables, carry.Variable{Name: b.name, Address: b.address})
			if !b.loaded || b.fingerprint != carrier().Fingerprint(b.address) {
				changed[b.name] = true
			}
		}
	}
	if len(changed) == 0 {
		variables = nil
	}

	groups, refused := carrier().Split(variables)
	for _, group := range groups {
		if slices.ContainsFunc(group.Names(), func(name string) bool { return changed[name] }) {
			written, err := write(group, byName)
			if err != nil { // all or nothing: the older files are still there
				return []journal.Entry{journal.New(journal.Unsaved, err.Error())}
			}
			entries = append(entries, written...)
		}
	}
	for _, b := range bindings {
		if err := refused[b.name]; errors.Is(err, carry.ErrTooLarge) {
			entries = append(entries, journal.New(journal.Note, fmt.Sprintf("%s ends with this cell: it %v.", b.name, err)))
		}
		if err := refused[b.name]; err != nil {
			entries = append(entries, journal.New(journal.Lost, b.id, err.Error(), ""))
		}
	}
	if len(lost)+len(spared) == 0 {
		entries = append(entries, saveOut()...)
	}
	return append(entries, journal.New(journal.Saved))
}

// saveOut gives the last expression a file of its own, so that it stays as it was displayed.
func saveOut() []journal.Entry {
	if out == nil {
		return nil
	}
	groups, refused := carrier().Split([]carry.Variable{{Name: out.name, Address: out.address}})
	err := refused[out.name]
	if err == nil && groups[0].Size() > largestOut {
		err = errors.New("takes more than 32 MiB")
	}
	if err == nil {
		entries, writeErr := write(groups[0], map[string]*binding{out.name: out})
		if writeErr == nil {
			return entries
		}
		err = fmt.Errorf("could not be saved (%w)", writeErr)
	}
	return []journal.Entry{journal.New(journal.Lost, out.id, err.Error(), "Assign the value to a variable in the cell that computes it.")}
}

// write leaves it to the kernel to remove a file that is not needed after all.
func write(group *carry.Group, byName map[string]*binding) ([]journal.Entry, error) {
	var needs carry.Needs
	file, err := os.CreateTemp(manifest.Dir, "*"+journal.VariablesSuffix)
	if err == nil {
		needs, err = group.Save(file)
		err = errors.Join(err, file.Close())
	}
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		return nil, failure.Err // without the temporary path
	} else if err != nil {
		return nil, err
	}
	words := []string{filepath.Base(file.Name())}
	for _, name := range group.Names() {
		words = append(words, byName[name].id)
	}
	return []journal.Entry{
		journal.New(journal.Group, words...), journal.New(journal.NeedsType, needs.Types...), journal.New(journal.NeedsFunc, needs.Funcs...),
		journal.New(journal.NeedsCode, needs.Symbols...), journal.New(journal.NeedsVar, needs.Globals...),
	}, nil
}

func send(entries []journal.Entry) {
	for _, entry := range entries {
		entry.Send()
	}
}
