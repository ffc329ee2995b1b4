// Package library knows the packages that cells can import: their types, from
// the compiler's export data, and which of them a bare name such as rand means.
package library

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"go/token"
	"go/types"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/tools/go/gcexportdata"
)

// A Library is a [cells.Library] that asks the go command. It is not safe for concurrent use.
type Library struct {
	GoRoot string
	Dir    string // of the module in which cells are built
	// Catalog, if it is set before the first use, stands in for the go command.
	Catalog Catalog

	environment []string
	flags       []string // of go build
	customised  bool     // the reader has set a variable that the go command reads
	cgo         bool     // a package has needed it

	listed    map[string]Listing
	packages  map[string]*types.Package
	positions *token.FileSet // of their declarations
	known     map[string]string
	brought   map[string]bool // the packages that nqlab's own import
}

// A Listing is what go list says of a package.
type Listing struct {
	ImportPath, Name, Export, BuildID string
	Standard                          bool
	Imports, Deps                     []string
	Error                             *ListError
	DepsErrors                        []*ListError

	stale bool
}

// A ListError is why a package cannot be imported.
type ListError struct{ Err string }

// A Catalog holds packages that are compiled already, and no others can be had.
type Catalog interface {
	// Standard returns the paths of the standard library, whether or not the catalog has each.
	Standard() []string
	// List describes packages and all that they import, once their files can be read.
	List(ctx context.Context, paths []string) ([]Listing, error)
}

// New returns an empty library, whose go commands get the environment env.
func New(goRoot, dir string, env []string) *Library {
	l := &Library{GoRoot: goRoot, Dir: dir, environment: env, brought: map[string]bool{}}
	l.Forget()
	return l
}

// Forget has each package looked at again, since a command may have changed the module's requirements.
func (l *Library) Forget() {
	l.listed = map[string]Listing{}
	l.forgetTypes()
}

// forgetTypes forgets all at once, since packages refer to each other's types.
func (l *Library) forgetTypes() {
	l.positions, l.packages = token.NewFileSet(), map[string]*types.Package{}
}

// Setenv sets a variable for the go command.
func (l *Library) Setenv(name, value string) {
	l.environment = append(slices.Clone(l.environment), name+"="+value)
	atRunTime := slices.Contains([]string{"GODEBUG", "GOGC", "GOMAXPROCS", "GOMEMLIMIT", "GOTRACEBACK"}, name)
	if strings.HasPrefix(strings.TrimPrefix(name, "C"), "GO") && !atRunTime {
		l.customised = true
		l.Forget()
	}
}

// Flags returns the flags of go build.
func (l *Library) Flags() []string { return l.flags }

// SetFlags replaces them.
func (l *Library) SetFlags(flags []string) {
	l.flags = flags
	l.Forget()
}

var tagsFlag = regexp.MustCompile(`-tags[= ](\S+)`)

func (l *Library) tags() string {
	if match := tagsFlag.FindStringSubmatch(strings.Join(l.flags, " ")); match != nil {
		return match[1]
	}
	return ""
}

func (l *Library) env(cgo bool) []string {
	if cgo {
		return append(slices.Clone(l.environment), "CGO_ENABLED=") // Go then looks for a C compiler
	}
	return l.environment
}

// Prepare compiles packages, so that they can be imported; [Library.Import] reports what failed.
// With fetch, it adds the module of a missing package to the cells' requirements.
func (l *Library) Prepare(ctx context.Context, fetch bool, paths ...string) {
	l.list(ctx, fetch, paths)
	for _, path := range paths {
		problem := l.listed[path].problem()
		if !fetch || !strings.Contains(problem, "no required module provides") && !strings.Contains(problem, "missing go.sum entry") {
			continue
		}
		if _, err := l.run(ctx, l.cgo, true, "get", "--", path); err != nil {
			l.fail(err.Error(), path)
		} else {
			l.Forget() // it may have raised the version of another
			l.list(ctx, true, paths)
		}
	}
}

// Refresh has the reader's own libraries looked at again, since they may have been edited, and whatever has failed.
func (l *Library) Refresh() {
	for path, known := range l.listed {
		if known.Export == "" || l.foreign(path) {
			known.stale = true
			l.listed[path] = known
		}
	}
}

func (l *Library) list(ctx context.Context, online bool, paths []string) {
	paths = slices.DeleteFunc(slices.Clone(paths), func(path string) bool {
		known, found := l.listed[path]
		return path == "unsafe" || path == "C" || found && !known.stale && (known.Export == "" && !online || l.readable(known))
	})
	if len(paths) == 0 {
		return
	}
	found, err := l.ask(ctx, online, paths)
	for _, now := range found {
		if l.packages[now.ImportPath] != nil && l.listed[now.ImportPath].Export != now.Export {
			l.forgetTypes()
		}
		l.listed[now.ImportPath] = now
		if slices.Contains(Own, now.ImportPath) {
			for _, dep := range now.Deps {
				l.brought[dep] = true
			}
		}
	}
	if err != nil {
		l.fail(err.Error(), paths...)
	}
}

func (l *Library) ask(ctx context.Context, online bool, paths []string) ([]Listing, error) {
	if l.Catalog != nil {
		return l.Catalog.List(ctx, paths)
	}
	l.findCgo(ctx, online, paths)
	const fields = "-json=ImportPath,Name,Export,BuildID,Standard,Imports,Deps,Error,DepsErrors"
	output, err := l.run(ctx, l.cgo, online, append([]string{"list", "-e", "-export", "-deps", fields, "-tags=" + l.tags(), "--"}, paths...)...)
	var found []Listing
	for decoder := json.NewDecoder(bytes.NewReader(output)); err == nil && decoder.More(); {
		var now Listing
		if err = decoder.Decode(&now); err == nil {
			found = append(found, now)
		}
	}
	return found, err
}

func (l *Library) fail(problem string, paths ...string) {
	for _, path := range paths {
		l.listed[path] = Listing{Error: &ListError{problem}}
	}
}

// findCgo turns cgo on once a reader's library has C in it. Until then it is off:
// it would slow every cell that links package net, and need a C compiler for it.
func (l *Library) findCgo(ctx context.Context, online bool, paths []string) {
	paths = slices.DeleteFunc(slices.Clone(paths), func(path string) bool { return !l.foreign(path) || l.listed[path].Export != "" })
	if len(paths) > 0 && !l.cgo {
		found, _ := l.run(ctx, true, online, append([]string{"list", "-e", "-deps", "-f", "{{if and .CgoFiles (not .Standard)}}C{{end}}", "--"}, paths...)...)
		l.cgo = bytes.Contains(found, []byte("C"))
	}
}

// readable is false once Go's build cache has been cleaned.
func (l *Library) readable(known Listing) bool {
	if l.loaded(known.ImportPath) {
		return true
	}
	_, err := os.Stat(known.Export)
	return err == nil
}

func (l *Library) loaded(path string) bool {
	return l.packages[path] != nil && l.packages[path].Complete()
}

// foreign reports whether a package comes neither with Go nor with nqlab.
func (l *Library) foreign(path string) bool {
	ours := strings.HasPrefix(path, Module+"/") || slices.Contains(Bundled, path) || l.brought[path]
	return !ours && path != "unsafe" && !l.listed[path].Standard && l.Known()[nameOf(path)] != path
}

// Imports returns what a prepared package imports.
func (l *Library) Imports(path string) []string { return l.listed[path].Imports }

// Version returns text that changes with the code of a reader's library, or of one that it imports. It is "" for any other package.
func (l *Library) Version(path string) (versions string) {
	if !l.foreign(path) {
		return ""
	}
	for _, dep := range append([]string{path}, l.listed[path].Deps...) {
		if l.foreign(dep) {
			versions += l.listed[dep].BuildID + " "
		}
	}
	return versions
}

func (known Listing) problem() string {
	for _, err := range append([]*ListError{known.Error}, known.DepsErrors...) {
		if err != nil {
			return strings.TrimSpace(err.Err)
		}
	}
	return ""
}

// SourceOf returns the content of a file that a position names, or nil.
func (l *Library) SourceOf(name string) []byte {
	text, _ := os.ReadFile(strings.Replace(name, "$GOROOT", l.GoRoot, 1))
	return text
}

// Position returns where something in an imported package is declared.
func (l *Library) Position(pos token.Pos) token.Position { return l.positions.Position(pos) }

// FilesBeside returns the names of the Go files in the folder of one that a position names.
func (l *Library) FilesBeside(name string) []string {
	names, _ := filepath.Glob(filepath.Join(filepath.Dir(strings.Replace(name, "$GOROOT", l.GoRoot, 1)), "*.go"))
	return names
}

// Import returns the types of a prepared package.
func (l *Library) Import(path string) (*types.Package, error) {
	switch known := l.listed[path]; {
	case path == "unsafe":
		return types.Unsafe, nil
	case known.Export == "" && known.problem() != "":
		return nil, errors.New(known.problem())
	case known.Export == "":
		return nil, errors.New("it cannot be compiled")
	case l.loaded(path):
		return l.packages[path], nil
	}
	file, err := os.ReadFile(l.listed[path].Export)
	if err != nil {
		return nil, err
	}
	var data io.Reader = bytes.NewReader(file)
	if bytes.HasPrefix(file, []byte("!<arch>")) { // as it is before Go 1.28
		data, err = gcexportdata.NewReader(data) //nolint:staticcheck // see above
	}
	var pkg *types.Package
	if err == nil {
		pkg, err = gcexportdata.Read(data, l.positions, l.packages, path)
	}
	if err != nil {
		// What was read in part would pass for whole the next time.
		l.forgetTypes()
		l.fail(fmt.Sprintf("nqlab was built by %s, and cannot read its types. If Go has been upgraded, build nqlab again", runtime.Version()), path)
		return l.Import(path)
	}
	return pkg, nil
}
