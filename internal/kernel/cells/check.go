package cells

import (
	"context"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/nqlab/nqlab/internal/kernel/source"
)

// A File is a draft with its types.
type File struct {
	Syntax *ast.File
	Pkg    *types.Package
	Info   *types.Info

	draft
	nb      *Notebook // with the cell's declarations
	cell    *source.Cell
	outline *outline
	imports []source.Import

	positions *token.FileSet
	beside    []*ast.File
	base      token.Pos          // of the body's first byte
	idents    map[int]*ast.Ident // by their offsets in the body
	nodes     map[*unit]ast.Stmt // of the statements

	errors map[*unit][]types.Error
	gone   map[string]absence // the variables that have no value for this cell
}

// Check checks a cell that is being typed, with all that the notebook has.
func (nb *Notebook) Check(ctx context.Context, cell *source.Cell) *File {
	return check(ctx, nb, cell, false, true)
}

var testName = regexp.MustCompile(`^(Test|Benchmark|Example|Fuzz)[^.]*$`)

// check checks a cell's types, as often as it takes to learn those of its variables.
func check(ctx context.Context, before *Notebook, cell *source.Cell, fetch, whole bool) *File {
	nb, beside := before.with(cell), before.lib.Beside()
	o := nb.outline(cell, beside, whole)
	imports := nb.importsOf(ctx, cell, o.draft().body, beside, fetch)
	checkOnce := func() *File { return nb.checkDraft(ctx, cell, o, imports, beside) }

	f := checkOnce()
	for s := f.wronglyReusing(); s != nil; s = f.wronglyReusing() {
		delete(o.reused, s)
		f = checkOnce()
	}
	for _, u := range f.statements {
		for _, n := range u.statement.Defines {
			if obj := f.objectAt(u, n); obj != nil && !slices.Contains(o.reused[u.statement], n) {
				o.made[n.Text] = spell(obj.Type())
			}
		}
	}
	if len(o.made) > 0 {
		f = checkOnce()
	}
	return f
}

func (nb *Notebook) outline(cell *source.Cell, beside map[string]string, whole bool) *outline {
	o := &outline{statements: cell.Statements, reused: map[*source.Statement][]source.Name{}, made: map[string]spelling{}}
	names := []string{"init"}
	for _, text := range beside {
		names = append(names, source.Mentions(text)...)
	}
	for _, d := range nb.decls {
		if whole || d.At.Source == cell.Source || cell.Test && testName.MatchString(d.Name()) {
			names = append(names, d.Name())
		}
	}
	for name, v := range nb.variables {
		if whole || v.setting != nil {
			names = append(names, name)
		}
	}

	// A variable takes the place of an older declaration at once, unless the cell uses that first.
	scope, made, mentions := nb.clone(), map[string]bool{}, map[string]int{}
	for _, s := range cell.Statements {
		for _, name := range source.Mentions(s.Text) {
			names, mentions[name] = append(names, name), mentions[name]+1
		}
		known := slices.DeleteFunc(slices.Clone(s.Defines), func(n source.Name) bool {
			return !made[n.Text] && (nb.variables[n.Text] == nil || nb.variables[n.Text].group == nil)
		})
		if s.Short && len(known) > 0 && len(known) < len(s.Defines) {
			o.reused[s] = known
		}
		for _, n := range s.Defines {
			if made[n.Text] = true; mentions[n.Text] == 1 && nb.variables[n.Text] == nil && !cell.Declares(n.Text) {
				scope.forget(n.Text)
			}
		}
	}
	o.decls, o.variables = scope.reachedBy(names)
	return o
}

// wronglyReusing returns a := that must replace the variables that it was taken to assign to, or nil.
func (f *File) wronglyReusing() *source.Statement {
	for _, u := range f.statements {
		reused := f.outline.reused[u.statement]
		fails := slices.ContainsFunc(f.errors[u], func(err types.Error) bool { return !err.Soft && !withinLiteral(f.nodes[u], err.Pos) })
		if len(reused) > 0 && (fails || slices.ContainsFunc(reused, func(n source.Name) bool { return f.gone[n.Text].reason != "" && f.nb.variables[n.Text].group != nil })) {
			return u.statement
		}
	}
	return nil
}

func withinLiteral(root ast.Node, pos token.Pos) bool {
	for node := range ast.Preorder(root) {
		if literal, ok := node.(*ast.FuncLit); ok && literal.Body.Pos() < pos && pos < literal.End() {
			return true
		}
	}
	return false
}

func (nb *Notebook) checkDraft(ctx context.Context, cell *source.Cell, o *outline, imports []source.Import, beside map[string]string) *File {
	f := &File{
		draft: o.draft(), nb: nb, cell: cell, outline: o, positions: token.NewFileSet(),
		idents: map[int]*ast.Ident{}, nodes: map[*unit]ast.Stmt{}, errors: map[*unit][]types.Error{},
		Info: &types.Info{
			Types: map[ast.Expr]types.TypeAndValue{}, Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{},
			Instances: map[*ast.Ident]types.Instance{}, Selections: map[*ast.SelectorExpr]*types.Selection{},
		},
	}
	for _, name := range slices.Sorted(maps.Keys(beside)) {
		// The compiler reports what is wrong with these.
		if syntax, err := parser.ParseFile(f.positions, name, beside[name], parser.SkipObjectResolution); err == nil {
			f.beside = append(f.beside, syntax)
		}
	}
	aliased, paths := aliasesIn(f.body)
	nb.lib.Prepare(ctx, false, paths...)
	f.imports = slices.Concat(imports, aliased)
	head := fileHead(f.imports)
	// Each part has been parsed alone. Only a half-typed cell, for completion, has errors here.
	f.Syntax, _ = parser.ParseFile(f.positions, "", head+f.body, parser.AllErrors|parser.ParseComments|parser.SkipObjectResolution)
	f.base = f.Syntax.FileStart + token.Pos(len(head))
	for node := range ast.Preorder(f.Syntax) {
		if id, ok := node.(*ast.Ident); ok {
			f.idents[f.offset(id.Pos())] = id
		} else if stmt, ok := node.(ast.Stmt); ok {
			if u := f.unitAt(stmt.Pos()); u != nil && u.statement != nil && f.nodes[u] == nil {
				f.nodes[u] = stmt
			}
		}
	}

	var last *unit
	config := types.Config{Importer: nb.lib, FakeImportC: true, Error: func(err error) {
		problem := err.(types.Error)              //nolint:errorlint // as Config documents
		if strings.HasPrefix(problem.Msg, "\t") { // more about the last error
			if list := f.errors[last]; last != nil {
				list[len(list)-1].Msg += "\n" + strings.TrimSpace(problem.Msg) + " at " + f.positions.Position(problem.Pos).String()
			}
		} else if last = f.unitAt(problem.Pos); last != nil {
			f.errors[last] = append(f.errors[last], problem)
		}
	}}
	f.Pkg, _ = config.Check(mainPackage, f.positions, append([]*ast.File{f.Syntax}, f.beside...), f.Info)
	f.gone = f.absences()
	return f
}

func fileHead(imports []source.Import) string {
	head := "package main\n"
	for _, spec := range imports {
		head += spec.String()
	}
	return head
}

// absences finds the variables that were lost, or whose types are no longer what they were.
func (f *File) absences() map[string]absence {
	gone := map[string]absence{}
	for _, v := range f.outline.variables {
		if obj := f.objectAt(f.earlier[v.name], source.Name{}); v.group == nil {
			gone[v.name] = v.lost
		} else if obj == nil || spell(obj.Type()).shape != v.typ.shape {
			gone[v.name] = absence{"its type, " + v.typ.shown + ", was removed or declared again in another shape", "Run the cell that makes " + v.name + " again."}
		}
	}
	return gone
}

func (f *File) offset(pos token.Pos) int { return int(pos - f.base) }

// unitAt returns the unit in whose text a position lies, or nil.
func (f *File) unitAt(pos token.Pos) *unit {
	i, found := slices.BinarySearchFunc(f.units, f.offset(pos), func(u *unit, offset int) int {
		switch {
		case u.end <= offset:
			return -1
		case u.start > offset:
			return 1
		}
		return 0
	})
	if !found {
		return nil
	}
	return f.units[i]
}

// objectAt returns what a name in a unit's text stands for, or nil.
func (f *File) objectAt(u *unit, n source.Name) types.Object {
	return f.Info.ObjectOf(f.idents[u.text+n.Offset])
}

// used returns what an identifier refers to, or nil. For an instance of a generic function, that is the function.
func (f *File) used(id *ast.Ident) types.Object {
	if function, ok := f.Info.Uses[id].(*types.Func); ok {
		return function.Origin()
	}
	return f.Info.Uses[id]
}

// PlaceOf returns where the code at a position was typed. It is zero for generated code.
func (f *File) PlaceOf(pos token.Pos) source.Place {
	position := f.positions.Position(pos)
	if u := f.unitAt(pos); u != nil && u.source() != nil {
		return source.Place{Source: u.source(), Line: position.Line, Column: position.Column}
	}
	return source.Place{}
}

// walk visits the syntax of some units, each node with those around it.
func (f *File) walk(units map[*unit]bool, visit func(u *unit, node ast.Node, stack []ast.Node)) {
	ast.PreorderStack(f.Syntax, nil, func(node ast.Node, stack []ast.Node) bool {
		if u := f.unitAt(node.Pos()); u != nil && (units == nil || units[u]) {
			visit(u, node, stack)
		}
		return true
	})
}

// NameIn returns the last name in f, pkg.f or x.f[T], or nil.
func NameIn(expr ast.Expr) *ast.Ident {
	switch expr := withoutTypeArguments(expr).(type) {
	case *ast.Ident:
		return expr
	case *ast.SelectorExpr:
		return expr.Sel
	}
	return nil
}

func withoutTypeArguments(expr ast.Expr) ast.Expr {
	switch expr := ast.Unparen(expr).(type) {
	case *ast.IndexExpr:
		return expr.X
	case *ast.IndexListExpr:
		return expr.X
	default:
		return expr
	}
}
