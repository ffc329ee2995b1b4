package cells

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"slices"
	"strings"
)

// This file tells nb.Keep and package lab, for each function and type of a program, what
// code it reaches and which variables that can read. Their values are looked at when it runs.

func (w *writer) callsKeep(units []*unit) bool {
	return w.graph.refers(units, Module+"/pkg/nb", "Keep")
}

func (w *writer) tellsCode() bool {
	hasCode := len(w.literals) > 0 || slices.ContainsFunc(w.plan.units, func(u *unit) bool { return u.decl != nil })
	runsTables := w.graph.refers(w.plan.units, Module+"/pkg/lab") || w.graph.refers(w.plan.units, Module+"/pkg/charts")
	return w.callsKeep(w.plan.units) || hasCode && runsTables
}

// editClosures has the closures that can come to nb.Keep say what they captured.
// Doing so for all would slow the loops that make them.
func (w *writer) editClosures() {
	if !w.callsKeep(w.plan.units) {
		return
	}
	wanted := map[types.Object]bool{} // what the calls that can lead to Keep mention
	w.file.walk(w.plan.included, func(_ *unit, node ast.Node, stack []ast.Node) {
		if id, ok := node.(*ast.Ident); ok && slices.ContainsFunc(stack, w.leadsToKeep) {
			wanted[w.file.used(id)] = true
		}
	})
	w.file.walk(w.plan.included, func(_ *unit, node ast.Node, stack []ast.Node) {
		syntax, ok := node.(*ast.FuncLit)
		if !ok || isCalled(syntax, stack) || slices.ContainsFunc(w.literals, func(l literal) bool { return l.syntax == syntax }) {
			return
		}
		isWanted := func(id *ast.Ident) bool { return id != nil && wanted[w.file.Info.ObjectOf(id)] }
		var tracked bool
		switch parent := stack[len(stack)-1].(type) {
		case *ast.AssignStmt:
			tracked = slices.ContainsFunc(parent.Lhs, func(left ast.Expr) bool { return isWanted(NameIn(left)) })
		case *ast.ValueSpec:
			tracked = slices.ContainsFunc(parent.Names, isWanted)
		default:
			tracked = w.leadsToKeep(parent)
		}
		if tracked {
			w.closures = append(w.closures, syntax)
			w.insert(syntax.Pos(), alias(w.file.nb.support+"/keep")+".Closure(")
			w.insert(syntax.End(), fmt.Sprintf(", %q, %s)", closureKey(len(w.closures)-1), addressesOf(w.capturedVariables(syntax))))
		}
	})
}

func closureKey(index int) string { return fmt.Sprint("closure ", index) }

func (w *writer) leadsToKeep(node ast.Node) bool {
	call, ok := node.(*ast.CallExpr)
	if !ok {
		return false
	}
	callee := w.file.used(NameIn(call.Fun))
	if u := w.graph.unitOf[callee]; u != nil {
		return w.callsKeep(w.graph.needed(u))
	}
	return callee != nil && callee.Pkg() != nil && (reference{obj: callee}).is(Module+"/pkg/nb", "Keep")
}

func (w *writer) capturedVariables(syntax *ast.FuncLit) map[string]string {
	variables := map[string]string{}
	for _, obj := range w.captured(syntax) {
		if _, isVar := obj.(*types.Var); isVar {
			variables[obj.Name()] = "&" + obj.Name()
		} else if _, isParameter := obj.Type().(*types.TypeParam); isParameter {
			variables[obj.Name()] = "(*" + obj.Name() + ")(nil)"
		}
	}
	return variables
}

func addressesOf(variables map[string]string) string {
	text := "map[string]interface{}{"
	for _, name := range slices.Sorted(maps.Keys(variables)) {
		text += fmt.Sprintf("%q: %s, ", name, variables[name])
	}
	return text + "}"
}

// codeTable returns a kept.Program for the program's functions and types.
func (w *writer) codeTable() string {
	entries := map[string]*reach{"libraries": w.reachOfLibraries()}
	for _, u := range w.plan.units {
		if d := u.decl; d != nil && d.Kind != token.CONST && (d.Receiver() == "" || u.signature != nil) {
			entries[mainPackage+"."+d.Name()] = newReach()
			w.reachUnit(entries[mainPackage+"."+d.Name()], u) // for a type, with its methods
		}
	}
	for _, named := range w.literals {
		entries[mainPackage+"."+named.name] = w.reachOfLiteral(named.syntax)
	}
	for i, syntax := range w.closures {
		entries[closureKey(i)] = w.reachOfLiteral(syntax)
	}

	keep := alias(w.file.nb.support + "/keep")
	var text strings.Builder
	fmt.Fprintf(&text, "type _nqCode struct{}\nfunc (_nqCode) Code(_nqName string) (_nqFound %s.Code) {\nswitch _nqName {\n", keep)
	for _, key := range slices.Sorted(maps.Keys(entries)) {
		r := entries[key]
		fmt.Fprintf(&text, "case %q: return %s.Code{Digest: %q, Reads: %s, Changes: []string{%s}, Unknown: %q}\n",
			key, keep, r.digest(), addressesOf(r.reads), quoted(slices.Sorted(maps.Keys(r.changes))), r.unknown)
	}
	return text.String() + "}\nreturn\n}\n"
}
