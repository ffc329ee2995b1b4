package cells

import (
	"context"
	"fmt"
	"go/types"
	"maps"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/nqlab/nqlab/internal/kernel/source"
)

// Module is the path of nqlab's module.
const Module = "github.com/nqlab/nqlab"

// A Library knows the packages that cells can import.
type Library interface {
	// Prepare makes packages ready for Import, which reports what failed. With fetch, it may download them.
	Prepare(ctx context.Context, fetch bool, paths ...string)
	types.Importer
	// Imports returns what a prepared package imports, and Version text that changes with its
	// code, or "" if it comes with Go or nqlab.
	Imports(path string) []string
	Version(path string) string

	// Name returns the name that a package has, or probably has.
	Name(path string) string
	// Known returns the packages that need no import, by their names.
	Known() map[string]string
	// Beside returns the Go files that the reader has put beside the cells, by their names.
	Beside() map[string]string
}

// A Notebook is all that cells have left for later ones. It never changes, so a cell that fails
// leaves it as it was, and a cell can be built ahead against the one that is expected.
type Notebook struct {
	lib     Library
	support string // the import path above the packages that generated code calls

	imports   []source.Import
	decls     []*source.Decl
	variables map[string]*variable
	sources   source.Sources

	// makers holds, for a library's type or function that code cannot name, what the program
	// used of libraries when a value first held it. Linking that brings it along.
	makers map[string][]string
	// ended are the variables of a main, which ended with their cell.
	ended map[string]bool
}

// New returns an empty notebook.
func New(lib Library, support string) *Notebook {
	return &Notebook{
		lib: lib, support: support,
		variables: map[string]*variable{}, sources: source.Sources{}, makers: map[string][]string{}, ended: map[string]bool{},
	}
}

func (nb *Notebook) clone() *Notebook {
	next := *nb
	next.imports, next.decls = slices.Clone(nb.imports), slices.Clone(nb.decls)
	next.variables, next.sources = maps.Clone(nb.variables), maps.Clone(nb.sources)
	next.makers, next.ended = maps.Clone(nb.makers), maps.Clone(nb.ended)
	return &next
}

// Read parts the text of a cell that runs with the given execution count.
func (nb *Notebook) Read(number int, text string) (*source.Cell, error) {
	return source.Read(number, text, nb.variables["Out"] != nil || nb.declOf("Out") != nil)
}

// Compile returns the program for a cell. With fetch, it downloads a module that the cell
// imports and that is not there. The error is a [*source.Failure], or that of ctx.
func (nb *Notebook) Compile(ctx context.Context, cell *source.Cell, fetch bool) (*Program, error) {
	file := check(ctx, nb, cell, fetch, false)
	g := graphOf(file)
	p, mistakes := planOf(file, g)
	if len(mistakes) > 0 && ctx.Err() == nil {
		return nil, source.Refuse(cell.Source, mistakes...)
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return write(ctx, nb, file, g, p), ctx.Err()
}

// Without returns the notebook without a name, and what kind of thing that was, or "". A method is written T.M.
func (nb *Notebook) Without(name string) (next *Notebook, kind string) {
	next = nb.clone()
	if i := slices.IndexFunc(nb.imports, func(spec source.Import) bool { return nb.nameOf(spec) == name }); i >= 0 {
		next.imports = slices.Delete(next.imports, i, i+1)
		return next, "import"
	}
	for _, v := range nb.variables {
		if v.setting != nil && v.setting.setter == name {
			delete(next.variables, v.name)
			kind = "setting"
		}
	}
	if kind == "" {
		kind = next.forget(name)
	}
	return next, kind
}

// nameOf returns the name by which code uses an import. Blank and dot imports have none, and go by their paths.
func (nb *Notebook) nameOf(spec source.Import) string {
	switch spec.Name {
	case "":
		return nb.lib.Name(spec.Path)
	case "_", ".":
		return spec.Path
	}
	return spec.Name
}

// ImportNames returns the names that the reader's imports give to packages.
func (nb *Notebook) ImportNames() (names []string) {
	for _, spec := range nb.imports {
		if spec.Name != "_" && spec.Name != "." {
			names = append(names, nb.nameOf(spec))
		}
	}
	return names
}

// Files returns the names of the files that hold the variables.
func (nb *Notebook) Files() map[string]bool {
	files := map[string]bool{}
	for _, v := range nb.variables {
		if v.group != nil {
			files[v.group.file] = true
		}
	}
	return files
}

// Who lists the variables with their types.
func (nb *Notebook) Who(ctx context.Context) string {
	cell, _ := nb.Read(0, "") // nothing in it is wrong
	file := check(ctx, nb, cell, false, true)
	var rows []string
	for name, v := range nb.variables {
		if row := name + "\t" + v.typ.shown + "\t"; !IsHidden(name) && file.gone[name].reason != "" {
			rows = append(rows, row+"gone: "+file.gone[name].reason)
		} else if !IsHidden(name) {
			rows = append(rows, row)
		}
	}
	if len(rows) == 0 {
		return "There are no variables."
	}
	slices.Sort(rows)
	return table(append([]string{"Variable\tType\t"}, rows...))
}

// List lists the imports, declarations and settings, by the names that Without takes.
func (nb *Notebook) List() string {
	var rows []string
	for _, spec := range nb.imports {
		rows = append(rows, "import\t"+nb.nameOf(spec))
	}
	for _, d := range nb.decls {
		for _, n := range d.Names {
			if !IsHidden(n.Text) {
				rows = append(rows, d.Kind.String()+"\t"+n.Text)
			}
		}
	}
	for name, v := range nb.variables {
		if v.setting != nil {
			rows = append(rows, "setting\t"+v.setting.setter)
		} else if !IsHidden(name) {
			rows = append(rows, "var\t"+name)
		}
	}
	if len(rows) == 0 {
		return "Nothing is declared."
	}
	slices.Sort(rows)
	return table(slices.Compact(rows))
}

// IsHidden reports whether a name is the kernel's, and not the reader's.
func IsHidden(name string) bool {
	_, isOut := source.OutNumber(name)
	return isOut || strings.HasPrefix(name, "_nq")
}

func table(rows []string) string {
	var text strings.Builder
	w := tabwriter.NewWriter(&text, 0, 0, 3, ' ', 0)
	fmt.Fprintln(w, strings.Join(rows, "\n"))
	_ = w.Flush() // a Builder never fails
	rows = rows[:0]
	for line := range strings.Lines(text.String()) {
		rows = append(rows, strings.TrimRight(line, " \n"))
	}
	return strings.Join(rows, "\n")
}
