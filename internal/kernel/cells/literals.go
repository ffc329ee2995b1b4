package cells

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/nqlab/nqlab/internal/kernel/source"
)

// A value may hold code that has no name at the top level: a function literal, or a type that
// is declared in a block. This file gives those hidden declarations, by which later cells find them.

const (
	literalPrefix = "_nqLiteral"
	localPrefix   = "_nqLocal"
)

// A literal is a function literal that captures nothing but the notebook's variables.
type literal struct {
	name   string
	syntax *ast.FuncLit
}

func hiddenName(prefix string, at source.Place) string {
	return fmt.Sprintf("%s_%s_%d_%d", prefix, at.Source.ID, at.Line, at.Column)
}

func hiddenFunc(name string, text source.Snippet) *source.Decl {
	return &source.Decl{Snippet: text, Kind: token.FUNC, Names: []source.Name{{Text: name, Offset: -1}}}
}

// editLiterals names the function literals that a variable could come to hold.
func (w *writer) editLiterals() {
	w.file.walk(w.plan.included, func(_ *unit, node ast.Node, stack []ast.Node) {
		syntax, ok := node.(*ast.FuncLit)
		if !ok || isCalled(syntax, stack) || len(w.captured(syntax)) > 0 {
			return
		}
		if last := len(w.literals) - 1; last >= 0 && syntax.End() <= w.literals[last].syntax.End() {
			return
		}
		named := literal{hiddenName(literalPrefix, w.file.PlaceOf(syntax.Pos())), syntax}
		w.literals = append(w.literals, named)
		w.replace(syntax.Pos(), syntax.End(), fmt.Sprintf("%s/*line %s*/", named.name, w.file.PlaceOf(syntax.End())))
		w.program.hidden[named.name] = hiddenFunc(named.name, w.snippetOf(named, func(start, end int) string { return w.file.body[start:end] }))
	})
}

// snippetOf returns a literal as a declaration, with the given text for its signature and body.
func (w *writer) snippetOf(l literal, text func(start, end int) string) source.Snippet {
	from := l.syntax.Type.Params.Pos()
	return source.Snippet{At: w.file.PlaceOf(from), Prefix: "func " + l.name, Text: text(w.file.offset(from), w.file.offset(l.syntax.End()-1)) + "}"}
}

// editLocalTypes names the types that the statements declare in their blocks. A later cell
// has such a type from a function that declares it in the same words, and gives it the same name.
func (w *writer) editLocalTypes() {
	w.file.walk(w.plan.included, func(u *unit, node ast.Node, stack []ast.Node) {
		spec, ok := node.(*ast.TypeSpec)
		if !ok || isTopLevel(w.file.Info.Defs[spec.Name]) || spec.Assign.IsValid() || spec.TypeParams != nil || spec.Name.Name == "_" {
			return
		}
		if u.statement == nil || slices.ContainsFunc(stack, isFuncLit) {
			if u.decl == nil || !isLocalType(u.decl) {
				w.program.innerTypes = append(w.program.innerTypes, spec.Name.Name)
			}
			return
		}
		at := w.file.PlaceOf(spec.Pos())
		name := hiddenName(localPrefix, at)
		naming := fmt.Sprintf("%s.Local(%q, (*%s)(nil))", w.runtime, name, spec.Name.Name)
		w.insert(stack[len(stack)-1].End(), "; "+naming)
		w.program.hidden[name] = hiddenFunc(name, source.Snippet{
			At: at, Prefix: "func " + name + "() interface{} { type ",
			Text: w.file.body[w.file.offset(spec.Pos()):w.file.offset(spec.End())] + "; return " + naming + " }",
		})
	})
}

func isLocalType(d *source.Decl) bool { return localName.MatchString(d.Name()) }

func isCalled(expr ast.Expr, stack []ast.Node) bool {
	for _, outer := range slices.Backward(stack) {
		switch outer := outer.(type) {
		case *ast.CallExpr:
			return outer.Fun == expr
		case *ast.ParenExpr:
		case *ast.SelectorExpr:
			if outer.Sel != expr {
				return false
			}
		case *ast.IndexExpr, *ast.IndexListExpr:
			if withoutTypeArguments(outer.(ast.Expr)) != expr {
				return false
			}
		default:
			return false
		}
		expr = outer.(ast.Expr)
	}
	return false
}

// captured returns what a function literal uses of the function around it, the notebook's variables aside.
func (w *writer) captured(syntax *ast.FuncLit) (objects []types.Object) {
	for node := range ast.Preorder(syntax) {
		id, _ := node.(*ast.Ident)
		obj := w.file.used(id)
		if obj == nil || !IsOwn(obj) || obj.Parent() == nil || w.slotOf(obj) != nil || slices.Contains(objects, obj) {
			continue // a field or a method has no parent
		}
		_, isImport := obj.(*types.PkgName)
		if outside := obj.Pos() < syntax.Pos() || obj.Pos() >= syntax.End(); outside && !isImport && !isTopLevel(obj) {
			objects = append(objects, obj)
		}
	}
	return objects
}
