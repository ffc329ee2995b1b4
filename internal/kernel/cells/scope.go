package cells

import (
	"cmp"
	"go/token"
	"maps"
	"slices"

	"github.com/nqlab/nqlab/internal/cell/journal"
	"github.com/nqlab/nqlab/internal/kernel/source"
)

// A variable is one that a cell has made or changed. It never changes: a later cell puts another in its place.
type variable struct {
	name    string
	typ     spelling
	setting *setting // set if it holds the calls that changed a library's setting

	group *group  // where its value is
	lost  absence // or why there is none
}

// An absence says why a variable has no value, and what to do.
type absence struct{ reason, remedy string }

// A group is a file of variables that share memory.
type group struct {
	file  string
	needs []need
	// unforeseen is set for a cell that has yet to run, if only running it can tell the needs.
	unforeseen bool
}

// A need is something that a program must have to read a group: a type, a function or a library's variable.
type need struct {
	kind   journal.Event
	key    string   // as package carry names it
	code   string   // an expression for it, or "". It may not compile, as for a type that is not exported.
	makers []string // expressions that bring it into the program otherwise
}

func (g *group) codes() (codes []string) {
	for _, n := range g.needs {
		codes = append(append(codes, n.code), n.makers...)
	}
	return slices.DeleteFunc(codes, func(code string) bool { return code == "" })
}

func (nb *Notebook) declOf(name string) *source.Decl {
	if i := slices.IndexFunc(nb.decls, func(d *source.Decl) bool { return d.Declares(name) }); i >= 0 {
		return nb.decls[i]
	}
	return nil
}

// The next three methods are for a clone that nothing else has seen yet.

// forget removes whatever has a name, and returns what kind of thing that was, or "".
func (nb *Notebook) forget(name string) (kind string) {
	if nb.variables[name] != nil {
		delete(nb.variables, name)
		return "var"
	}
	old := nb.declOf(name)
	if old == nil {
		return ""
	}
	i := slices.Index(nb.decls, old)
	if nb.decls[i] = old.Without(name); nb.decls[i] == nil {
		nb.decls = slices.Delete(nb.decls, i, i+1)
	}
	return old.Kind.String()
}

// declare adds d in place of anything older with one of its names.
func (nb *Notebook) declare(d *source.Decl) {
	for _, n := range d.Names {
		nb.forget(n.Text)
	}
	nb.decls = append(nb.decls, d)
}

func (nb *Notebook) set(v *variable) {
	nb.forget(v.name)
	nb.variables[v.name] = v
}

// with returns the notebook with a cell's imports and declarations.
func (nb *Notebook) with(cell *source.Cell) *Notebook {
	next := nb.clone()
	next.sources[cell.Source.ID] = cell.Source
	forgetImport := func(name string) {
		next.imports = slices.DeleteFunc(next.imports, func(old source.Import) bool { return nb.nameOf(old) == name })
	}
	for _, spec := range cell.Imports {
		forgetImport(nb.nameOf(spec))
		next.forget(nb.nameOf(spec))
		next.imports = append(next.imports, spec)
	}
	for _, d := range cell.Decls {
		// A type that is declared again loses the methods that stood beside it, as a class in Python does.
		if old := nb.declOf(d.Name()); old != nil && old.Kind == token.TYPE {
			next.decls = slices.DeleteFunc(next.decls, func(m *source.Decl) bool { return m.Receiver() == d.Name() && m.At.Source == old.At.Source })
		}
	}
	for _, d := range cell.Decls {
		for _, n := range d.Names {
			forgetImport(n.Text)
		}
		next.declare(d)
	}
	return next
}

// reachedBy returns the declarations and variables that some names may lead to, sorted by name. It
// goes by names alone, and so finds more than is used, but the check then costs what the cell reaches.
func (nb *Notebook) reachedBy(names []string) (decls []*source.Decl, variables []*variable) {
	declsBy, members := nb.declsByName(), map[*group][]string{}
	for name, v := range nb.variables {
		members[v.group] = append(members[v.group], name)
	}
	seen, found := map[string]bool{}, map[*source.Decl]bool{}
	for i := 0; i < len(names); i++ {
		name := names[i]
		if seen[name] {
			continue
		}
		seen[name] = true
		for _, d := range declsBy[name] {
			if !found[d] {
				found[d], names = true, append(names, source.Mentions(d.Text)...)
			}
		}
		if v := nb.variables[name]; v != nil {
			variables, names = append(variables, v), append(names, source.Mentions(v.typ.code)...)
			if v.group != nil && members[v.group] != nil {
				names, members[v.group] = append(names, members[v.group]...), nil
				for _, code := range v.group.codes() {
					names = append(names, source.Mentions(code)...)
				}
			}
		}
	}
	slices.SortFunc(variables, func(a, b *variable) int { return cmp.Compare(a.name, b.name) })
	return slices.SortedFunc(maps.Keys(found), func(a, b *source.Decl) int {
		return cmp.Or(cmp.Compare(a.Name(), b.Name()), cmp.Compare(a.Text, b.Text))
	}), variables
}

// declsByName also lists each method under its type, and each alias under what it stands for, since it may have methods.
func (nb *Notebook) declsByName() map[string][]*source.Decl {
	index := map[string][]*source.Decl{}
	for _, d := range nb.decls {
		names := []string{cmp.Or(d.Receiver(), d.Name())}
		for _, n := range d.Names {
			names = append(names, n.Text)
		}
		if d.Alias {
			names = append(names, source.Mentions(d.Text)...)
		}
		for _, name := range names {
			index[name] = append(index[name], d)
		}
	}
	return index
}
