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

	"github.com/nqlab/nqlab/internal/cell/journal"
)

// links are the things beyond their own memory that a program's variables may refer to.
type links struct {
	types, funcs, makers map[string]bool   // expressions
	globals              map[string]string // expressions, by carry's keys
}

// everywhere are packages that each program has, with values that other packages hand out, such as io.EOF.
var everywhere = []string{"context", "errors", "io", "io/fs", "os", "path", "strconv", "time"}

// singletons are libraries' functions that return a value of their own, which a copy would not be.
var singletons = map[string][]string{"log": {"Default"}}

// linkCode returns the call that tells package carry of the links.
func (w *writer) linkCode(ctx context.Context) string {
	l := &links{types: map[string]bool{}, funcs: map[string]bool{}, makers: map[string]bool{}, globals: map[string]string{}}
	for _, s := range w.plan.loaded(w.graph) {
		w.addNeeds(l, s.stored.group)
	}
	w.addMentions(ctx, l)
	w.program.makers = w.makers()

	sorted := func(codes map[string]bool) []string {
		delete(codes, "")
		return slices.Sorted(maps.Keys(codes))
	}
	var funcs, globals strings.Builder
	for _, code := range sorted(l.funcs) {
		fmt.Fprintf(&funcs, "%q: %s,\n", code, code)
	}
	for _, key := range slices.Sorted(maps.Keys(l.globals)) {
		fmt.Fprintf(&globals, "%q: %s,\n", key, l.globals[key])
	}
	return fmt.Sprintf("%s.Link([]interface{}{%s}, map[string]interface{}{\n%s}, map[string]interface{}{\n%s}, %s)",
		w.runtime, strings.Join(sorted(l.types), ", "), &funcs, &globals, strings.Join(sorted(l.makers), ", "))
}

func (w *writer) addNeeds(l *links, g *group) {
	has := func(code string) bool { return w.plan.included[w.file.needs[code]] }
	for _, n := range g.needs {
		switch {
		case !has(n.code):
			for _, maker := range n.makers {
				if has(maker) {
					l.makers[maker] = true
				}
			}
		case n.kind == journal.NeedsType:
			l.types[n.code] = true
		case n.kind == journal.NeedsFunc:
			l.funcs[n.code] = true
		case n.kind == journal.NeedsVar:
			l.globals[n.key] = n.code
		}
	}
}

// addMentions adds what the program's own code could put into a variable.
func (w *writer) addMentions(ctx context.Context, l *links) {
	f, lib := w.file, w.file.nb.lib
	for _, named := range w.literals {
		l.funcs[named.name] = true
	}
	packages := map[string]bool{}
	f.walk(w.plan.included, func(u *unit, node ast.Node, stack []ast.Node) {
		id, _ := node.(*ast.Ident)
		switch obj := f.used(id).(type) {
		case *types.Func:
			selector, _ := stack[len(stack)-1].(*ast.SelectorExpr)
			bound := f.Info.Selections[selector] != nil && f.Info.Selections[selector].Kind() == types.MethodVal
			if !bound && !isCalled(id, stack) {
				l.funcs[w.funcCode(id)] = true
			}
			if isTopLevel(obj) && slices.Contains(singletons[obj.Pkg().Path()], obj.Name()) {
				l.globals[obj.Pkg().Path()+"."+obj.Name()+"()"] = singletonCode(w.runtime, codeOf(obj)+"()")
			}
		case *types.Var:
			if !IsOwn(obj) && isTopLevel(obj) {
				l.addGlobal(obj)
			}
		case *types.PkgName:
			if u.source() != nil {
				packages[obj.Imported().Path()] = true
			}
		}
	})

	// Code compares a library's errors and pointers by identity. Of what a package imports, it hands on the errors.
	for _, path := range slices.Collect(maps.Keys(packages)) {
		for _, imported := range lib.Imports(path) {
			if Importable(imported) && !packages[imported] && !strings.HasPrefix(path, Module) {
				packages[imported] = false
			}
		}
	}
	for _, path := range everywhere {
		packages[path] = true
	}
	lib.Prepare(ctx, false, slices.Collect(maps.Keys(packages))...)
	for path, mentioned := range packages {
		pkg, err := lib.Import(path)
		if err != nil || path == "unicode" { // its tables would swell the program
			continue
		}
		for _, name := range pkg.Scope().Names() {
			if v, ok := pkg.Scope().Lookup(name).(*types.Var); ok && v.Exported() {
				_, isPointer := v.Type().(*types.Pointer)
				if v.Type().String() == "error" || mentioned && (isPointer || types.IsInterface(v.Type())) {
					l.addGlobal(v)
				}
			}
		}
	}
}

func singletonCode(runtime, call string) string { return runtime + ".Address(" + call + ")" }

func (l *links) addGlobal(v *types.Var) { l.globals[v.Pkg().Path()+"."+v.Name()] = "&" + codeOf(v) }

// funcCode returns an expression for the function or method that an identifier names, or "".
func (w *writer) funcCode(id *ast.Ident) string {
	function := w.file.Info.Uses[id].(*types.Func)
	if !visible(function) {
		return ""
	}
	if receiver := function.Signature().Recv(); receiver != nil {
		if code := spell(receiver.Type()).code; code != "" {
			return "(" + code + ")." + function.Name()
		}
		return ""
	}
	var arguments []string
	for t := range w.file.Info.Instances[id].TypeArgs.Types() {
		arguments = append(arguments, spell(t).code)
	}
	switch {
	case len(arguments) == 0:
		return codeOf(function)
	case slices.Contains(arguments, ""):
		return ""
	}
	return codeOf(function) + "[" + strings.Join(arguments, ", ") + "]"
}

// makers returns the program's code that can make a value of a type that a later cell cannot
// name: what it uses of libraries, and the functions that declare types within them.
func (w *writer) makers() []string {
	makers := map[string]bool{}
	for _, u := range w.plan.units {
		for _, ref := range w.graph.foreign[u] {
			if _, isFunc := ref.obj.(*types.Func); isFunc {
				makers[w.funcCode(ref.id)] = true
			} else if _, isVar := ref.obj.(*types.Var); isVar && isTopLevel(ref.obj) {
				makers["&"+codeOf(ref.obj)] = true
			}
		}
	}
	w.file.walk(w.plan.included, func(u *unit, node ast.Node, _ []ast.Node) {
		if _, ok := node.(*ast.TypeSpec); ok && u.decl != nil && u.decl.Kind == token.FUNC && u.decl.Receiver() == "" && u.decl.Name() != "init" && u.decl.Name() != "main" {
			makers[u.decl.Name()] = true
		}
	})
	delete(makers, "")
	return slices.Sorted(maps.Keys(makers))
}
