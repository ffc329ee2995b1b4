package library

import (
	"context"
	"fmt"
	"go/parser"
	"go/token"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// Module is the path of nqlab's module.
const Module = "github.com/nqlab/nqlab"

// Gonbui is GoNB's own package for cells.
const Gonbui = "github.com/janpfeifer/gonb/gonbui"

// Bundled are the packages from other modules that a cell can use offline.
var Bundled = []string{"github.com/go-echarts/go-echarts/v2/opts", Gonbui}

// Own are nqlab's packages, which a cell means by their last element.
var Own = []string{
	Module + "/pkg/charts",
	Module + "/pkg/exercises",
	Module + "/pkg/lab",
	Module + "/pkg/nb",
	Module + "/pkg/problems",
	Module + "/pkg/queens",
	Module + "/pkg/queens/queenstest",
}

// preferred settles names that several standard packages have, where their symbols do not.
var preferred = []string{"math/rand/v2", "crypto/rand", "math/rand"}

var versionSuffix = regexp.MustCompile(`[/.]v\d+$`)

// Name returns the name that a package has, or probably has.
func (l *Library) Name(importPath string) string {
	if pkg, err := l.Import(importPath); err == nil {
		return pkg.Name()
	}
	return nameOf(importPath)
}

func nameOf(importPath string) string {
	name := strings.TrimPrefix(path.Base(versionSuffix.ReplaceAllString(importPath, "")), "go-")
	name, _, _ = strings.Cut(strings.ReplaceAll(name, ".", "-"), "-")
	return name
}

// Names returns the names of the packages that need no import.
func (l *Library) Names() []string { return slices.Sorted(maps.Keys(l.index())) }

// Candidates returns the packages that need no import and have a name, the likeliest first.
func (l *Library) Candidates(name string) []string { return l.index()[name] }

func (l *Library) index() map[string][]string {
	if l.std != nil {
		return l.std
	}
	l.std = map[string][]string{}
	root := os.DirFS(filepath.Join(l.GoRoot, "src"))
	var paths []string
	_ = fs.WalkDir(root, ".", func(name string, entry fs.DirEntry, err error) error { // what cannot be read cannot be imported
		switch {
		case err != nil || name == ".":
		case entry.IsDir() && (name == "cmd" || name == "builtin" || !Importable(name) || entry.Name() == "testdata" || entry.Name()[0] == '_'):
			return fs.SkipDir
		case path.Ext(name) == ".go" && path.Dir(name) != ".":
			paths = append(paths, path.Dir(name))
		}
		return nil
	})
	for _, importPath := range slices.Concat(Own, Bundled, preferred, paths) {
		if name := nameOf(importPath); !slices.Contains(l.std[name], importPath) {
			l.std[name] = append(l.std[name], importPath)
		}
	}
	return l.std
}

// Resolve returns the package that a name means, or "". It takes the first of the
// sets of symbols that some package has whole, and the earlier choice if that still serves.
func (l *Library) Resolve(ctx context.Context, name, earlier string, symbolSets ...[]string) string {
	candidates := l.Candidates(name)
	if len(candidates) == 0 {
		return l.guess(ctx, name, symbolSets[0])
	}
	if len(candidates) == 1 {
		return candidates[0]
	}
	if slices.Contains(candidates, earlier) {
		candidates = append([]string{earlier}, candidates...)
	}
	for _, symbols := range symbolSets {
		for _, candidate := range candidates {
			if l.has(ctx, candidate, symbols) {
				return candidate
			}
		}
	}
	return candidates[0]
}

func (l *Library) has(ctx context.Context, importPath string, symbols []string) bool {
	l.Prepare(ctx, importPath)
	pkg, err := l.Import(importPath)
	return err == nil && !slices.ContainsFunc(symbols, func(symbol string) bool { return pkg.Scope().Lookup(symbol) == nil })
}

// guess asks goimports, which searches the modules in use and Go's module cache.
func (l *Library) guess(ctx context.Context, name string, symbols []string) string {
	code := "package main\n"
	for _, symbol := range symbols {
		if !token.IsExported(symbol) {
			return ""
		}
		code += fmt.Sprintf("var _ = %s.%s\n", name, symbol)
	}
	if importPath, asked := l.guessed[code]; asked || l.Goimports == "" {
		return importPath
	}
	cmd := exec.CommandContext(ctx, l.Goimports, "-srcdir", l.Dir)
	cmd.Dir, cmd.Stdin = l.Dir, strings.NewReader(code)
	cmd.Env = append(slices.Clone(l.Env), "PWD="+l.Dir, "PATH="+filepath.Join(l.GoRoot, "bin"), "GOPROXY=off")
	fixed, err := cmd.Output()
	if err != nil {
		return ""
	}
	l.guessed[code] = ""
	if file, err := parser.ParseFile(token.NewFileSet(), "", fixed, parser.ImportsOnly); err == nil && len(file.Imports) == 1 {
		l.guessed[code], _ = strconv.Unquote(file.Imports[0].Path.Value)
	}
	return l.guessed[code]
}
