package library

import (
	"context"
	gobuild "go/build"
	"go/version"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"

	"github.com/nqlab/nqlab/internal/kernel/build"
	"github.com/nqlab/nqlab/internal/kernel/cells"
	"github.com/nqlab/nqlab/internal/kernel/store"
)

// Request returns all that goes into a program.
func (l *Library) Request(ctx context.Context, p *cells.Program) build.Request {
	cgo := l.cgo || slices.Contains(p.Imports, "C") || slices.ContainsFunc(l.flags, needsCgo)
	r := build.Request{Text: p.Text, Test: p.Test, GoRoot: l.GoRoot, Module: l.Dir, Env: l.env(cgo), Flags: l.flags}
	toolchain, _ := l.toolchain()
	if r.Language = version.Lang("go" + toolchain); cgo || len(l.flags) > 0 || l.customised || !l.isBare(r.Language) {
		return r
	}

	r.Imports = append(slices.Clone(p.Imports), "runtime")
	if p.Test {
		r.Imports = append(r.Imports, "testing")
	}
	l.Prepare(ctx, false, r.Imports...)
	for _, path := range r.Imports {
		r.Packages = append(append(r.Packages, path), l.listed[path].Deps...)
	}
	r.Packages = slices.Compact(slices.Sorted(slices.Values(r.Packages)))

	// A package's build ID covers its source, the compiler and the compiler's settings.
	inputs := []string{p.Text, toolchain}
	for _, path := range r.Packages {
		if known := l.listed[path]; path != "unsafe" && (known.BuildID == "" || l.foreign(path)) {
			return r
		}
		inputs = append(inputs, l.listed[path].BuildID)
	}
	if p.Test {
		inputs = append(inputs, build.TestFile)
	}
	r.Key = store.Key(inputs...)
	return r
}

func needsCgo(flag string) bool { return flag == "-race" || flag == "-msan" || flag == "-asan" }

// isBare reports whether the cells' module adds nothing to a program: no file, and no setting of Go's.
func (l *Library) isBare(language string) bool {
	entries, _ := os.ReadDir(l.Dir) // the build says why it cannot be read
	if slices.ContainsFunc(entries, func(entry os.DirEntry) bool {
		return !entry.IsDir() && !slices.Contains([]string{"go.mod", "go.sum", "go.work", "go.work.sum", build.ProgramFile, build.TestFile}, entry.Name())
	}) {
		return false
	}
	modText, _ := os.ReadFile(filepath.Join(l.Dir, "go.mod"))
	workText, _ := os.ReadFile(filepath.Join(l.Dir, "go.work"))
	mod, modErr := modfile.Parse("go.mod", modText, nil)
	work, workErr := modfile.ParseWork("go.work", workText, nil)
	return modErr == nil && workErr == nil && len(mod.Godebug)+len(work.Godebug) == 0 &&
		mod.Go != nil && work.Go != nil && version.Lang("go"+mod.Go.Version) == language && version.Lang("go"+work.Go.Version) == language
}

// Beside returns the Go files that the reader has put into the cells' module, and that go build would take.
func (l *Library) Beside() map[string]string {
	context := gobuild.Default
	context.CgoEnabled, context.BuildTags = true, strings.Split(l.tags(), ",")
	files := map[string]string{}
	entries, _ := os.ReadDir(l.Dir) // what cannot be read, the build reports
	for _, entry := range entries {
		name := entry.Name()
		if name == build.ProgramFile || filepath.Ext(name) != ".go" || strings.HasSuffix(name, "_test.go") {
			continue
		}
		if built, _ := context.MatchFile(l.Dir, name); built {
			text, _ := os.ReadFile(filepath.Join(l.Dir, name))
			files[name] = string(text)
		}
	}
	return files
}
