package cells

import (
	"fmt"
	"go/ast"
	"go/token"
	"slices"
	"strings"

	"github.com/nqlab/nqlab/internal/kernel/source"
)

// A defer at the top level runs at its cell's end, where one program would run it last of all.
// So what it could change is not for later cells: variables, and the files that it removes.

// removal returns the call by which a statement removes or renames a file at the cell's end, or nil.
func (f *File) removal(g *graph, u *unit) (removal *ast.CallExpr) {
	ast.PreorderStack(f.nodes[u], nil, func(node ast.Node, stack []ast.Node) bool {
		call, _ := node.(*ast.CallExpr)
		deferred := slices.IndexFunc(stack, func(node ast.Node) bool { _, ok := node.(*ast.DeferStmt); return ok })
		if call != nil && deferred >= 0 && !slices.ContainsFunc(stack[:deferred], isFuncLit) && slices.ContainsFunc(g.foreign[u], func(ref reference) bool {
			return ref.id == NameIn(call.Fun) && ref.is("os", "Remove", "RemoveAll", "Rename")
		}) {
			removal = call
		}
		return true
	})
	return removal
}

// deferredChanges returns the names of the variables that the cell's deferred calls could change, or that name a file which they remove.
func (w *writer) deferredChanges() []string {
	e := w.plan.effects
	deferring := slices.DeleteFunc(slices.Clone(w.file.statements), func(u *unit) bool { return !e.defers[u] })
	names := e.changes(deferring...)
	for _, u := range deferring {
		if call := w.file.removal(w.graph, u); call != nil {
			for node := range ast.Preorder(call) {
				if id, ok := node.(*ast.Ident); ok && w.graph.slotOf(w.file.used(id)) != nil {
					names = append(names, id.Name)
				}
			}
		}
	}
	return names
}

// deferredRemovals returns, as settings that cannot last, the paths that the cell's deferred calls remove.
func deferredRemovals(f *File, g *graph, e *effects) (settings []*setting) {
	for _, u := range f.statements {
		if e.defers[u] {
			for _, path := range f.constantTexts(f.removal(g, u)) {
				settings = append(settings, &setting{setter: token.DEFER.String(), detail: path, lasting: never})
			}
		}
	}
	return settings
}

// usesRemoved finds where some units name a path that an earlier cell's defer has removed.
func (f *File) usesRemoved(units []*unit, path string) (mistakes []source.Mistake) {
	f.walk(nil, func(u *unit, node ast.Node, _ []ast.Node) {
		if text, ok := node.(*ast.BasicLit); ok && text.Kind == token.STRING && mistakes == nil && slices.Contains(units, u) &&
			strings.HasPrefix(text.Value[1:len(text.Value)-1]+"/", path+"/") {
			mistakes = []source.Mistake{{
				At: f.PlaceOf(text.Pos()), Message: fmt.Sprintf("%q is gone: a defer removed it at the end of an earlier cell", path),
				Hint: "Run that cell without the defer, and write %rm defer",
			}}
		}
	})
	return mistakes
}
