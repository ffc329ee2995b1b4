package cells

import (
	"context"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"slices"
	"strings"

	"golang.org/x/tools/go/ast/astutil"

	"github.com/nqlab/nqlab/internal/kernel/source"
)

// hint says what the reader probably meant where go/types reports an error, or returns "".
func (f *File) hint(u *unit, err types.Error) string {
	path, _ := astutil.PathEnclosingInterval(f.Syntax, err.Pos, err.Pos+1)
	if hiding := f.hidingHint(err); hiding != "" || len(path) < 2 {
		return hiding
	}
	if id, ok := path[0].(*ast.Ident); ok && f.Info.ObjectOf(id) == nil {
		selector, _ := path[1].(*ast.SelectorExpr)
		if selector != nil && selector.Sel == id {
			return f.memberHint(selector)
		}
		return f.undefinedHint(id, selector != nil)
	}
	for i, node := range path[:len(path)-1] {
		expr, ok := node.(ast.Expr)
		if !ok || node.Pos() != err.Pos {
			break
		}
		if _, isStatement := path[i+1].(*ast.ExprStmt); isStatement && f.Info.Types[expr].IsValue() {
			return f.unusedHint(u, expr)
		}
		if _, isFunc := f.Info.TypeOf(expr).(*types.Signature); isFunc && strings.Contains(err.Msg, "queens.Solver") {
			return solverHint(expr, f.Info.TypeOf(expr).(*types.Signature))
		}
	}
	return ""
}

func solverHint(function ast.Expr, signature *types.Signature) string {
	name := "…"
	if NameIn(function) != nil {
		name = types.ExprString(function)
	}
	if strings.Contains(signature.Params().String(), "queens.Search") {
		return "To make a solver of this function, write queens.SolverFunc(" + name + ")."
	}
	return "To make a solver of a func(n int, rng *rand.Rand) queens.Board, write queens.BoardFunc(" + name + ")."
}

func (f *File) unusedHint(u *unit, expr ast.Expr) string {
	switch hint := f.appendHint(expr); {
	case hint != "":
		return hint
	case u.decl != nil && u.decl.Name() == "main":
		return "A cell without a %% line displays its last expression."
	}
	return "Only a cell's last expression is displayed. For another, write nb.Show(…)."
}

// appendHint is for an append to a variable whose result is not assigned.
func (f *File) appendHint(expr ast.Expr) string {
	call, ok := expr.(*ast.CallExpr)
	if !ok || f.Info.Uses[NameIn(call.Fun)] != types.Universe.Lookup("append") || len(call.Args) == 0 || NameIn(call.Args[0]) == nil {
		return ""
	}
	return fmt.Sprintf("append returns the longer slice, and leaves %s as long as it was. To keep it, write %[1]s = %s", types.ExprString(call.Args[0]), types.ExprString(call))
}

// familiar are the packages in which to look for a name that was written without its package.
var familiar = []string{"queens", "lab", "charts", "nb", "problems", "fmt", "math", "slices", "strings", "rand", "time"}

func (f *File) undefinedHint(id *ast.Ident, beforeDot bool) string {
	name := id.Name
	if _, isOut := source.OutNumber(name); isOut {
		return fmt.Sprintf("Out has the last expressions of the latest %d cells that displayed one.", mostOuts)
	}
	if f.nb.ended[name] {
		return name + " ended with the cell that made it, which has a %% line or a main. Delete that, and run that cell again."
	}
	if f.cell.Makes(name) {
		return ""
	}
	names := slices.Concat(slices.Collect(maps.Keys(f.nb.variables)), slices.Collect(maps.Keys(f.nb.declsByName())))
	for scope := f.Pkg.Scope().Innermost(id.Pos()); scope != nil; scope = scope.Parent() {
		names = append(names, scope.Names()...)
	}
	if beforeDot {
		names = append(slices.Clone(familiar), slices.AppendSeq(names, maps.Keys(f.nb.lib.Known()))...)
	}

	var meant []string
	for _, pkg := range familiar {
		for _, member := range f.membersOf(f.nb.lib.Known()[pkg]) {
			if !beforeDot && len(name) > 2 && strings.EqualFold(member, name) {
				meant = append(meant, pkg+"."+member)
			}
		}
	}
	if near := nearest(name, names); near != "" && (len(meant) == 0 || strings.EqualFold(near, name) && types.Universe.Lookup(near) == nil) {
		meant = []string{near}
	}
	runFirst := "If another cell makes " + name + ", run that cell first."
	switch {
	case len(meant) == 0:
		return runFirst
	case slices.Contains(meant, "math.Abs"):
		return "Did you mean math.Abs? That is for a float64. For an int x, write max(x, -x)."
	case beforeDot || token.IsExported(name):
		return "Did you mean " + strings.Join(meant, " or ") + "?"
	}
	return "Did you mean " + strings.Join(meant, " or ") + "? " + runFirst
}

func (f *File) membersOf(path string) []string {
	f.nb.lib.Prepare(context.Background(), false, path)
	pkg, err := f.nb.lib.Import(path)
	if err != nil {
		return nil
	}
	return slices.DeleteFunc(pkg.Scope().Names(), func(name string) bool { return !token.IsExported(name) })
}

// namesakes are the other standard packages with the name of one that needs no import.
var namesakes = map[string][]string{
	"math/rand/v2": {"math/rand", "crypto/rand"}, "text/template": {"html/template"}, "text/scanner": {"go/scanner"},
}

func (f *File) memberHint(selector *ast.SelectorExpr) string {
	imported, ok := f.Info.Uses[NameIn(selector.X)].(*types.PkgName)
	if !ok {
		return "" // go/types names a field or a method that differs in case
	}
	path, name := imported.Imported().Path(), selector.Sel.Name
	near := nearest(name, f.membersOf(path))
	for _, other := range namesakes[path] {
		if !strings.EqualFold(near, name) && slices.Contains(f.membersOf(other), name) {
			return fmt.Sprintf("%s is %s, unless the notebook imports another. For this one, write import %q", imported.Name(), path, other)
		}
	}
	if near == "" {
		return ""
	}
	return fmt.Sprintf("Did you mean %s.%s?", imported.Name(), near)
}

// nearest returns the first name that differs from a typed one by case or, failing that, by one slip of the fingers.
func nearest(typed string, names []string) string {
	names = slices.DeleteFunc(slices.Clone(names), func(name string) bool { return IsHidden(name) || name == typed })
	if i := slices.IndexFunc(names, func(name string) bool { return strings.EqualFold(name, typed) }); i >= 0 {
		return names[i]
	}
	names = slices.DeleteFunc(names, func(name string) bool {
		return len(typed) < 3 || len(name) < 3 || !oneSlipApart(strings.ToLower(name), strings.ToLower(typed))
	})
	if len(names) == 0 {
		return ""
	}
	return slices.Min(names)
}

// oneSlipApart reports whether one letter is missing, added or wrong, or two are swapped.
func oneSlipApart(a, b string) bool {
	for a != "" && b != "" && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	for a != "" && b != "" && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	return len(a) <= 1 && len(b) <= 1 || len(a) == 2 && len(b) == 2 && a[0] == b[1] && a[1] == b[0]
}

// hidingHint notices an error at a variable that has the name of a package, or of something built into Go.
func (f *File) hidingHint(err types.Error) string {
	at := f.offset(err.Pos)
	if at > 0 && f.body[at-1] == '.' {
		at = strings.LastIndexFunc(f.body[:at-1], func(r rune) bool { return r < 'a' || r > 'z' }) + 1
	}
	id := f.idents[at]
	if id == nil || f.nb.variables[id.Name] == nil && !f.cell.Makes(id.Name) {
		return ""
	}
	if _, isVar := f.Info.Uses[id].(*types.Var); !isVar || types.Universe.Lookup(id.Name) == nil && f.nb.lib.Known()[id.Name] == "" {
		return ""
	}
	return fmt.Sprintf("The variable %s hides Go's own %[1]s. Give it another name, and drop this one with %%rm %[1]s", id.Name)
}

// printsAddresses finds the cell's calls of print and println that would show an address for a value.
func (f *File) printsAddresses() (mistakes []source.Mistake) {
	f.walk(nil, func(u *unit, node ast.Node, _ []ast.Node) {
		call, ok := node.(*ast.CallExpr)
		if !ok || u.source() != f.cell.Source {
			return
		}
		if builtin, ok := f.Info.Uses[NameIn(call.Fun)].(*types.Builtin); ok && strings.HasPrefix(builtin.Name(), "print") {
			for _, argument := range call.Args {
				if t := f.Info.TypeOf(argument); t != nil && !isBasic(t) {
					mistakes = append(mistakes, source.Mistake{
						At: f.PlaceOf(argument.Pos()), Message: fmt.Sprintf("Go's %s cannot show the content of a %s", builtin.Name(), types.TypeString(t, ByName)),
						Hint: "Write fmt.Println(" + types.ExprString(argument) + ").",
					})
				}
			}
		}
	})
	return mistakes
}

func isBasic(t types.Type) bool {
	_, basic := t.Underlying().(*types.Basic)
	_, several := t.(*types.Tuple)
	return basic || several
}
