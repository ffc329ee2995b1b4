package kernel

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"path"
	"slices"
	"strconv"
)

// Module is the path of the module that cells import.
const Module = "github.com/nqlab/nqlab"

// Libraries are the packages from other modules that a cell can use offline.
var Libraries = []string{
	"github.com/go-echarts/go-echarts/v2/opts",
	"github.com/janpfeifer/gonb/gonbui",
}

// wellKnown are the packages that a cell means by their last element. Left to
// itself, goimports would search every module for them in every cell, and could
// take go-echarts' charts for ours.
var wellKnown = append([]string{
	"flag", // GoNB calls flag.Parse in every cell
	"fmt",
	Module + "/pkg/charts",
	Module + "/pkg/lab",
	Module + "/pkg/nb",
	Module + "/pkg/queens",
	Module + "/pkg/queens/queenstest",
}, Libraries...)

// importingWellKnown returns the file that files/bin/gopls puts beside a cell.
func importingWellKnown() []byte {
	file := []byte("//go:build completion\n\npackage main\n\n")
	for _, pkg := range wellKnown {
		file = fmt.Appendf(file, "import _ %q\n", pkg)
	}
	return file
}

// AddImports imports into a Go file the well-known packages that it uses, and
// reports whether that leaves goimports nothing to add, remove or complain of.
func AddImports(filename string) (done bool, err error) {
	source, err := os.ReadFile(filename)
	if err != nil {
		return false, err
	}
	source, done = withImports(source)
	return done, os.WriteFile(filename, source, 0o600)
}

func withImports(source []byte) (result []byte, done bool) {
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, "", source, 0)
	if err != nil {
		return source, false
	}

	missing := map[string]bool{}
	ast.Inspect(file, func(node ast.Node) bool {
		if selector, ok := node.(*ast.SelectorExpr); ok {
			if name, ok := selector.X.(*ast.Ident); ok && name.Obj == nil {
				missing[name.Name] = true
			}
		}
		return true
	})
	for _, imported := range file.Imports {
		if imported.Name != nil {
			delete(missing, imported.Name.Name)
		} else if pkg, err := strconv.Unquote(imported.Path.Value); err == nil {
			delete(missing, path.Base(pkg))
		}
	}

	// The imports join the package clause, so that every line keeps its number.
	var imports []byte
	for _, pkg := range wellKnown {
		if missing[path.Base(pkg)] {
			imports = fmt.Appendf(imports, "; import %q", pkg)
			delete(missing, path.Base(pkg))
		}
	}
	end := fset.Position(file.Name.End()).Offset
	return slices.Concat(source[:end], imports, source[end:]), len(missing) == 0 && len(file.Imports) == 0
}
