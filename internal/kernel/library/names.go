package library

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/nqlab/nqlab/internal/kernel/cells"
)

// Module is the path of nqlab's module.
const Module = cells.Module

// Bundled are the packages from other modules that a cell can use offline.
var Bundled = []string{"github.com/go-echarts/go-echarts/v2/opts", cells.Gonbui}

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

// Common are standard packages that many cells use, and that those do not import.
var Common = []string{"flag", "maps", "math/rand/v2", "slices"}

// preferred settles the names that several standard packages have. For another, a notebook writes an import.
var preferred = []string{"math/rand/v2", "text/template", "text/scanner", "runtime/pprof", "encoding/json"}

var versionSuffix = regexp.MustCompile(`[/.]v\d+$`)

// Name returns the name that a package has, or probably has.
func (l *Library) Name(importPath string) string {
	if l.listed[importPath].Name != "" {
		return l.listed[importPath].Name
	}
	return nameOf(importPath)
}

func nameOf(importPath string) string {
	name := strings.TrimPrefix(path.Base(versionSuffix.ReplaceAllString(importPath, "")), "go-")
	name, _, _ = strings.Cut(strings.ReplaceAll(name, ".", "-"), "-")
	return name
}

// Known returns the packages that need no import, by their names.
func (l *Library) Known() map[string]string {
	if l.known != nil {
		return l.known
	}
	l.known = map[string]string{}
	for _, importPath := range slices.Backward(slices.Concat(Own, Bundled, preferred, l.standard())) {
		l.known[nameOf(importPath)] = importPath
	}
	return l.known
}

func (l *Library) standard() []string {
	if l.Catalog != nil {
		return l.Catalog.Standard()
	}
	var paths []string
	_ = fs.WalkDir(os.DirFS(filepath.Join(l.GoRoot, "src")), ".", func(name string, entry fs.DirEntry, err error) error { // what cannot be read cannot be imported
		switch {
		case err != nil || name == ".":
		case entry.IsDir() && (name == "cmd" || name == "builtin" || !cells.Importable(name) || entry.Name() == "testdata" || entry.Name()[0] == '_'):
			return fs.SkipDir
		case path.Ext(name) == ".go" && path.Dir(name) != ".":
			paths = append(paths, path.Dir(name))
		}
		return nil
	})
	return slices.Compact(paths)
}
