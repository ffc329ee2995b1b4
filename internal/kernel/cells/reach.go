package cells

import (
	"crypto/sha256"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"slices"
	"strings"

	"github.com/nqlab/nqlab/internal/kernel/source"
)

// A reach is all that some code depends on.
type reach struct {
	code    []string
	reads   map[string]string // the address of each variable
	changes map[string]bool   // those of them that it changes
	unknown string            // why that is not all
	seen    map[*unit]bool
}

func newReach() *reach {
	return &reach{reads: map[string]string{}, changes: map[string]bool{}, seen: map[*unit]bool{}}
}

func (r *reach) digest() string {
	slices.Sort(r.code[1:]) // what comes first is the code itself
	return fmt.Sprintf("%.16x", sha256.Sum256(fmt.Appendf(nil, "%q", slices.Compact(r.code))))
}

func (w *writer) reachOfLiteral(syntax *ast.FuncLit) *reach {
	r, f := newReach(), w.file
	w.reachText(r, f.offset(syntax.Type.Params.Pos()), f.offset(syntax.End()))
	for _, obj := range w.captured(syntax) {
		switch obj := obj.(type) {
		case *types.Const:
			r.code = append(r.code, obj.String()+obj.Val().ExactString())
		case *types.TypeName:
			r.code = append(r.code, obj.String())
			w.reachText(r, f.offset(obj.Pos()), f.unitAt(obj.Pos()).end) // for the types within it
		}
	}
	return r
}

// reachOfLibraries has the reader's libraries and files whole, since a value may hold code from anywhere in them.
func (w *writer) reachOfLibraries() *reach {
	r, lib := newReach(), w.file.nb.lib
	r.code = []string{""}
	for _, spec := range w.file.imports {
		r.code = append(r.code, lib.Version(spec.Path))
	}
	r.code = slices.AppendSeq(r.code, maps.Values(lib.Beside()))
	return r
}

// reachText takes code by its tokens, so that comments and layout do not count.
func (w *writer) reachText(r *reach, from, to int) {
	f := w.file
	var words []string
	for _, t := range source.Scan(f.body[from:to]) {
		if t.Kind != token.SEMICOLON {
			words = append(words, f.body[from+t.Offset:from+t.End])
		} else if len(words) > 0 {
			words = append(words, ";")
		}
	}
	r.code = append(r.code, strings.TrimSuffix(strings.ReplaceAll(strings.Join(words, "\n"), "\n;\n}", "\n}"), "\n;"))
	for offset := from; offset < to; offset++ {
		if id := f.idents[offset]; f.used(id) != nil {
			w.reachObject(r, f.used(id))
			if w.plan.effects.mentions[id]&changed != 0 {
				r.changes[id.Name] = true
			}
		}
	}
}

func (w *writer) reachObject(r *reach, obj types.Object) {
	_, isVar := obj.(*types.Var)
	imported, isImport := obj.(*types.PkgName)
	switch u := w.graph.unitOf[obj]; {
	case isImport:
		path := imported.Imported().Path()
		if r.code = append(r.code, imported.String()+w.file.nb.lib.Version(path)); path == "C" {
			r.unknown = "calls C"
		}
	case u != nil:
		if s := w.slotOf(obj); s != nil && w.plan.included[u] {
			r.reads[obj.Name()] = s.id
		}
		w.reachUnit(r, u)
	case obj.Pkg() == nil:
	case IsOwn(obj) && isTopLevel(obj):
		r.unknown, r.code = "uses "+obj.Name()+", which is in a file of its own", slices.AppendSeq(r.code, maps.Values(w.file.nb.lib.Beside()))
	case reachesOutside(obj):
		r.unknown = fmt.Sprintf("uses %s.%s, which reads or changes something outside the notebook; call that outside the function, and let the function use the variable",
			obj.Pkg().Name(), obj.Name())
	case isVar && isTopLevel(obj) && (obj.Pkg().Path() != "os" || obj.Name() == "Args"):
		r.reads[obj.Pkg().Name()+"."+obj.Name()] = "&" + codeOf(obj)
	}
}

func (w *writer) reachUnit(r *reach, u *unit) {
	if r.seen[u] {
		return
	}
	r.seen[u] = true
	next := w.graph.may[u]
	switch {
	case u.signature != nil:
		w.reachText(r, u.signature.text, u.end)
	case u.decl != nil:
		w.reachText(r, u.text, u.end)
	default: // a variable, which leads to its type
		next = w.graph.uses[u]
	}
	for _, other := range next {
		w.reachUnit(r, other)
	}
}

// outside lists, by package, what reads or changes something other than variables. nil stands for any function.
var outside = map[string][]string{
	"flag":          {"Arg", "Args", "Lookup", "NArg", "NFlag", "Set", "Visit", "VisitAll"},
	"fmt":           {"Scan", "Scanf", "Scanln"},
	"path/filepath": {"Abs", "EvalSymlinks", "Glob", "Walk", "WalkDir"},
	"archive/zip":   {"OpenReader"},
	"text/template": {"ParseFiles", "ParseGlob"},
	"html/template": {"ParseFiles", "ParseGlob"},
	"database/sql":  nil, "io/ioutil": nil, "net": nil, "net/http": nil, "os": nil, "os/exec": nil, "os/user": nil, "syscall": nil,

	Module + "/pkg/nb": controlFuncs,
}

func reachesOutside(obj types.Object) bool {
	path, name := obj.Pkg().Path(), obj.Name()
	names, listed := outside[path]
	_, isFunc := obj.(*types.Func)
	usesFile := isFunc && strings.HasPrefix(path, Module) && (strings.HasPrefix(name, "Load") || strings.HasPrefix(name, "Save"))
	return usesFile || path == "os" && name == "Stdin" || isTopLevel(obj) && (listed && names == nil && isFunc || slices.Contains(names, name))
}
