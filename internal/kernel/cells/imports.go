package cells

import (
	"context"
	"go/ast"
	"go/parser"
	"go/token"
	"maps"
	"slices"
	"strconv"

	"github.com/nqlab/nqlab/internal/kernel/source"
)

// importsOf returns the reader's imports that a first draft uses, and those that its names imply, all prepared.
// It is the first draft that decides, so that in list := list.New() the variable does not hide the package.
func (nb *Notebook) importsOf(ctx context.Context, cell *source.Cell, body string, beside map[string]string, fetch bool) (specs []source.Import) {
	free := freeQualifiers(cell, body)
	var paths []string
	for _, text := range beside {
		file, _ := parser.ParseFile(token.NewFileSet(), "", text, 0) // the compiler reports what is wrong with it
		for _, spec := range file.Imports {
			path, _ := strconv.Unquote(spec.Path.Value)
			paths = append(paths, path)
		}
		maps.DeleteFunc(free, func(name string, _ bool) bool { return file.Scope != nil && file.Scope.Lookup(name) != nil })
	}
	for _, spec := range nb.imports {
		if spec.Name == "" && spec.At.Source == cell.Source {
			nb.lib.Prepare(ctx, false, spec.Path) // to learn its name
		}
		if name := nb.nameOf(spec); free[name] || spec.Name == "_" || spec.Name == "." {
			specs = append(specs, spec)
			delete(free, name)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(free)) {
		if path := nb.lib.Known()[name]; path != "" {
			specs = append(specs, source.Import{Name: name, Path: path})
		}
	}
	for _, spec := range specs {
		paths = append(paths, spec.Path)
	}
	nb.lib.Prepare(ctx, fetch, paths...)
	return specs
}

// freeQualifiers returns the names before a dot that nothing declares. The parser's own resolution is exact for these.
func freeQualifiers(cell *source.Cell, body string) map[string]bool {
	free := map[string]bool{}
	file, _ := parser.ParseFile(token.NewFileSet(), "", "package main\n"+body, parser.AllErrors)
	for _, declaration := range file.Decls {
		function, _ := declaration.(*ast.FuncDecl)
		inStatements := function != nil && function.Name.Name == statementsFunc
		for node := range ast.Preorder(declaration) {
			if selector, ok := node.(*ast.SelectorExpr); ok {
				if id, ok := selector.X.(*ast.Ident); ok && id.Obj == nil && (inStatements || !cell.Makes(id.Name)) {
					free[id.Name] = true
				}
			}
		}
	}
	return free
}
