package cells

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/nqlab/nqlab/internal/kernel/source"
)

// An edit replaces a part of the draft. No edit adds a line.
type edit struct {
	start, end int
	text       string
}

func (w *writer) insert(at token.Pos, text string) { w.replace(at, at, text) }

func (w *writer) replace(from, to token.Pos, text string) {
	w.edits = append(w.edits, edit{w.file.offset(from), w.file.offset(to), text})
}

// sortEdits puts insertions before a replacement that starts at the same place.
func (w *writer) sortEdits() {
	slices.SortStableFunc(w.edits, func(a, b edit) int {
		return cmp.Or(a.start-b.start, min(a.end-a.start, 1)-min(b.end-b.start, 1))
	})
}

// edited returns a part of the draft with its edits, of which the first to start wins.
func (w *writer) edited(start, end int) string {
	var text strings.Builder
	first, _ := slices.BinarySearchFunc(w.edits, start, func(e edit, start int) int { return e.start - start })
	for _, e := range w.edits[first:] {
		if e.start >= end {
			break
		}
		if e.start >= start && e.end <= end {
			text.WriteString(w.file.body[start:e.start] + e.text)
			start = e.end
		}
	}
	return text.String() + w.file.body[start:end]
}

// slotOf returns the slot through which the program reaches obj, or nil.
func (w *writer) slotOf(obj types.Object) *slot {
	if s := w.graph.slotOf(obj); s != nil && s.typ.code != "" && !w.eachRound[obj] {
		return s
	}
	return nil
}

// access returns the code by which the program reaches obj.
func (w *writer) access(obj types.Object) string {
	if s := w.slotOf(obj); s != nil {
		return "(*" + s.id + ")"
	}
	return obj.Name()
}

// madeEachRound returns the variables that a goto can have made again and again. Each time
// is a new variable, which a function literal captures, so the cell's own code uses no slot for them.
func madeEachRound(f *File) map[types.Object]bool {
	objects, afterLabel := map[types.Object]bool{}, false
	targets := map[string]bool{}
	f.walk(nil, func(u *unit, node ast.Node, _ []ast.Node) {
		if jump, ok := node.(*ast.BranchStmt); ok && jump.Tok == token.GOTO && u.statement != nil {
			targets[jump.Label.Name] = true
		}
	})
	for _, u := range f.statements {
		if labelled, ok := f.nodes[u].(*ast.LabeledStmt); ok && targets[labelled.Label.Name] {
			afterLabel = true
		}
		for _, n := range u.statement.Defines {
			if afterLabel && !slices.Contains(f.outline.reused[u.statement], n) {
				objects[f.objectAt(u, n)] = true
			}
		}
	}
	return objects
}

const reusedPrefix = "_nqReused"

func (w *writer) editNames() {
	for _, u := range w.file.statements {
		for _, n := range w.file.outline.reused[u.statement] {
			w.edits = append(w.edits, edit{u.text + n.Offset, u.text + n.Offset + len(n.Text), reusedPrefix + n.Text})
		}
	}
	w.file.walk(w.plan.included, func(_ *unit, node ast.Node, stack []ast.Node) {
		id, _ := node.(*ast.Ident)
		if obj := w.file.used(id); w.slotOf(obj) != nil {
			w.replace(id.Pos(), id.End(), w.access(obj))
		} else if _, isFunc := obj.(*types.Func); isFunc && isTopLevel(obj) && (reference{id, obj}).is("time", "AfterFunc") {
			if selector, ok := stack[len(stack)-1].(*ast.SelectorExpr); ok { // the import must stay in use
				w.replace(selector.Pos(), selector.End(), fmt.Sprintf("%s.Tracked(%s)", w.runtime, types.ExprString(selector)))
			}
		}
	})
}

// editUnused gives each unused variable a use.
func (w *writer) editUnused() {
	w.file.walk(w.plan.included, func(_ *unit, node ast.Node, stack []ast.Node) {
		id, ok := node.(*ast.Ident)
		if !ok || !slices.Contains(w.plan.unused, id.Pos()) || w.graph.unitOf[w.file.Info.Defs[id]] != nil {
			return
		}
		var inner ast.Node = id
		for _, outer := range slices.Backward(stack) {
			if at := scopeStart(outer, inner); at.IsValid() {
				w.insert(at, "; _ = "+id.Name+";")
				return
			}
			inner = outer
		}
	})
}

// scopeStart returns the first place at which a statement can use what inner, a part of outer, declares.
func scopeStart(outer, inner ast.Node) token.Pos {
	firstClause := func(body *ast.BlockStmt) token.Pos {
		if len(body.List) == 0 {
			return token.NoPos
		}
		return body.List[0].(*ast.CaseClause).Colon + 1
	}
	switch outer := outer.(type) {
	case *ast.BlockStmt, *ast.CaseClause:
		return inner.End()
	case *ast.CommClause:
		return max(inner.End(), outer.Colon+1)
	case *ast.IfStmt:
		return outer.Body.Lbrace + 1
	case *ast.ForStmt:
		return outer.Body.Lbrace + 1
	case *ast.RangeStmt:
		return outer.Body.Lbrace + 1
	case *ast.SwitchStmt:
		return firstClause(outer.Body)
	case *ast.TypeSwitchStmt:
		return firstClause(outer.Body)
	}
	return token.NoPos
}

// editLoops lets Stop find the cell's own loops between two rounds.
func (w *writer) editLoops() {
	w.file.walk(w.plan.included, func(u *unit, node ast.Node, stack []ast.Node) {
		switch node.(type) {
		case *ast.ForStmt, *ast.RangeStmt:
			if u.statement != nil && !slices.ContainsFunc(stack, isFuncLit) {
				w.insert(scopeStart(node, nil), w.runtime+".Poll();")
			}
		}
	})
}

// editMain has a cell's own main parse its flags, if it is a %% line that makes it, and be timed.
func (w *writer) editMain() {
	w.file.walk(w.plan.included, func(u *unit, node ast.Node, _ []ast.Node) {
		main, ok := node.(*ast.FuncDecl)
		if !ok || u.decl.Name() != "main" {
			return
		}
		hasFlags := slices.ContainsFunc(w.plan.settings.replayed, func(s *slot) bool { return s.stored.setting.lasting == flagSet })
		if u.decl.Prefix != "" && (hasFlags || w.graph.refers(w.plan.units, "flag")) {
			w.insert(main.Body.Lbrace+1, alias("flag")+".Parse();")
		}
		if t := w.file.cell.Timed; t != nil {
			before, after := w.timed(*t, 0)
			w.insert(main.Body.Lbrace+1, before+"func() {")
			w.insert(main.Body.Rbrace, "}()"+after)
		}
	})
}

// editTimings times the statements after a %time or a %timeit that stand within others.
func (w *writer) editTimings() {
	lineOf := func(node ast.Node) int { return w.file.PlaceOf(node.Pos()).Line }
	w.file.walk(w.plan.included, func(u *unit, node ast.Node, _ []ast.Node) {
		var list []ast.Stmt
		switch node := node.(type) {
		case *ast.BlockStmt:
			list = node.List
		case *ast.CaseClause:
			list = node.Body
		case *ast.CommClause:
			list = node.Body
		}
		for len(list) > 0 && u.source() != nil && len(u.source().Timings) > 0 {
			line, count := lineOf(list[0]), 1
			for count < len(list) && lineOf(list[count]) == line {
				count++
			}
			// The line on which a block starts belongs to the statement around it.
			if t, timed := u.source().Timings[line]; timed && line != lineOf(node) {
				before, after := w.timed(t, line)
				w.insert(list[0].Pos(), before)
				w.insert(list[count-1].End(), after)
			}
			list = list[count:]
		}
	})
}

const theRepeats = "_nqRepeats"

// timed returns the code around the statements of a line that is timed.
func (w *writer) timed(t source.Timing, line int) (before, after string) {
	w.program.Timed = true
	clock := alias(w.file.nb.support + "/clock")
	if t.Repeated {
		return fmt.Sprintf("for %s := %s.Repeat(%d, %d); %[1]s.Next(); {", theRepeats, clock, t.Loops, t.Runs), "}"
	}
	return fmt.Sprintf("_nqClock%d := %s.Start(); ", line, clock), fmt.Sprintf("; _nqClock%d.Stop()", line)
}
