package cells

import (
	"fmt"
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"github.com/nqlab/nqlab/internal/kernel/source"
)

// Generated code holds the last expression's values, and a copy of the first for Out, under these names.
const (
	theShown = "_nqShown"
	theOut   = "_nqOut"
)

// statements returns the function that runs the cell's statements.
func (w *writer) statements() string {
	var text strings.Builder
	line := func(format string, args ...any) { fmt.Fprintf(&text, format+"\n", args...) }
	line("%sfunc %s() {", generated, statementsFunc)
	all := w.file.statements
	if len(all) == 0 {
		return text.String() + "}\n"
	}
	line("%s.Begin(%s)\ndefer %[1]s.End()", w.runtime, w.planCode())
	last := all[len(all)-1]
	if w.shows(last) {
		line("var %s []interface{}; var %s interface{}", theShown, theOut)
	}

	var before, after string
	timed := w.file.cell.Timed
	if timed != nil && !w.file.cell.IsProgram() {
		before, after = w.timed(*timed, 0)
	}
	line("%s", before)
	open := 0 // blocks that stay open for the sake of a variable without a slot
	for first := 0; first < len(all); {
		end := first + 1
		for end < len(all) && all[end].statement.At.Line == all[first].statement.At.Line {
			end++
		}
		code, opens := w.lineCode(first, end, before != "" && timed.Repeated)
		line("%s", code)
		open, first = open+opens, end
	}
	if before != "" && timed.Repeated { // the loop's own block is outside them
		line("%s", strings.Repeat("}", open))
		open = 0
	}
	line("%s", after)
	if w.shows(last) {
		line("%s.Result(%q, %s)", w.runtime, theOut, theOut)
		line("//line %s\n%s.Show(%s...)", last.statement.At, alias(Module+"/pkg/nb"), theShown)
	}
	line("%s%s}", generated, strings.Repeat("}", open))
	return text.String()
}

// planCode returns the code of a program.Plan.
func (w *writer) planCode() string {
	e := w.plan.effects
	var steps strings.Builder
	var spawning []*unit
	var tables bool
	for _, u := range w.file.statements {
		fmt.Fprintf(&steps, "{Changes: []string{%s}, Table: %t},\n", quoted(e.changes(u)), w.assignsTable(u))
		tables = tables || w.assignsTable(u)
		if slices.ContainsFunc(w.graph.runnable(u), func(v *unit) bool { return e.spawns[v] }) {
			spawning = append(spawning, u)
		}
	}
	spawned := "nil"
	if len(spawning) > 0 {
		spawned = "[]string{" + quoted(e.changes(spawning...)) + "}"
	}
	// A program that listens for a signal never counts as deadlocked. But nor does one that runs an experiment.
	blocks := slices.ContainsFunc(w.plan.units, func(u *unit) bool { return e.blocks[u] })
	listens := w.program.carries && !w.file.cell.IsProgram() && (tables || !blocks) && !w.graph.refers(w.plan.units, "os/signal")
	return fmt.Sprintf("%s.Plan{Listens: %t, Spawned: %s, Deferred: []string{%s}, Steps: []%[1]s.Step{\n%[5]s}}",
		w.runtime, listens, spawned, quoted(w.deferredChanges()), &steps)
}

func (w *writer) assignsTable(u *unit) bool {
	names := slices.Concat(u.statement.Defines, u.statement.Assigns)
	return len(names) == 1 && w.file.objectAt(u, names[0]).Type().String() == "*"+Module+"/pkg/lab.Table"
}

// lineCode returns the code of the statements that start on one line, and how many blocks it leaves open.
// Within what is repeated to be timed, there is nothing but the reader's code.
func (w *writer) lineCode(first, end int, repeated bool) (code string, open int) {
	at := w.file.statements[first].statement.At
	var before, after string
	if t, timed := at.Source.Timings[at.Line]; timed {
		before, after = w.timed(t, at.Line)
		if t.Repeated && !repeated {
			code = fmt.Sprintf("%s.At(%d)\n", w.runtime, first)
		}
		repeated = repeated || t.Repeated
	}
	code += before + "\n"
	for i := first; i < end; i++ {
		if !repeated {
			code += fmt.Sprintf("%s.At(%d)\n", w.runtime, i)
		}
		statement, opens := w.statementCode(w.file.statements[i], repeated)
		code, open = code+statement+"\n"+generated, open+opens
	}
	if after == "}" {
		return code + strings.Repeat("}", open+1), 0
	}
	return code + after, open
}

// resultsOf returns the types of an expression statement's values.
func (w *writer) resultsOf(u *unit) (results []types.Type) {
	expr := ast.Unparen(w.file.nodes[u].(*ast.ExprStmt).X)
	switch t := w.file.Info.TypeOf(expr).(type) {
	case *types.Tuple:
		return partsOf(t)
	case nil: // it is C's
		if _, isCall := expr.(*ast.CallExpr); isCall {
			return nil
		}
		return []types.Type{types.Typ[types.Invalid]}
	default:
		return []types.Type{types.Default(t)}
	}
}

func (w *writer) shows(u *unit) bool {
	if !u.statement.Shown || len(w.resultsOf(u)) == 0 {
		return false
	}
	if call, ok := ast.Unparen(w.file.nodes[u].(*ast.ExprStmt).X).(*ast.CallExpr); ok {
		callee := w.file.Info.Uses[NameIn(call.Fun)]
		prints := callee != nil && callee.Pkg() != nil && callee.Pkg().Path() == "fmt" &&
			(strings.HasPrefix(callee.Name(), "Print") || strings.HasPrefix(callee.Name(), "Fprint"))
		return !prints
	}
	return true
}

// statementCode returns the code of one statement, and how many blocks it leaves open.
func (w *writer) statementCode(u *unit, repeated bool) (code string, opens int) {
	s := u.statement
	if _, isExpression := w.file.nodes[u].(*ast.ExprStmt); isExpression {
		return w.expressionCode(u, repeated), 0
	}

	var before, after strings.Builder
	for _, n := range w.file.outline.reused[s] {
		variable := w.access(w.file.objectAt(u, n))
		fmt.Fprintf(&before, "%s%s := %s\n", reusedPrefix, n.Text, variable)
		fmt.Fprintf(&after, "%s = %s%s\n", variable, reusedPrefix, n.Text)
	}
	for _, made := range w.graph.makes[u] {
		bind := fmt.Sprintf("%s.Bind(%q, %q, ", w.runtime, w.bind(made, nil), made.name)
		switch {
		case len(s.Defines) == 0: // an assignment makes it again
			fmt.Fprintf(&before, "{ var _nqNew %s; %s = &_nqNew }\n", made.typ.code, made.id)
			fmt.Fprintf(&after, "%s%s)\n", bind, made.id)
		case made.typ.code == "":
			fmt.Fprintf(&after, "%s&%s)\n", bind, made.name)
			opens = 1
		case repeated && w.endsWhatIsTimed(u):
			// The time is the statement's, not that of putting its variable on the heap.
			fmt.Fprintf(&after, "if %s.Last() { _nqLast := %s; %s = &_nqLast; %s%[3]s) }\n", theRepeats, made.name, made.id, bind)
		case repeated:
			fmt.Fprintf(&after, "%s = &%s; if %s.Last() { %s%[1]s) }\n", made.id, made.name, theRepeats, bind)
		default:
			fmt.Fprintf(&after, "%s = &%s; %s%[1]s)\n", made.id, made.name, bind)
		}
	}
	if slices.ContainsFunc(s.Defines, func(n source.Name) bool { return w.eachRound[w.file.objectAt(u, n)] }) {
		opens = 1
	}
	code = before.String() + w.edited(u.start, u.end) + generated + after.String()
	if len(s.Defines) > 0 {
		code = "{\n" + code + strings.Repeat("}", 1-opens)
	}
	return code, opens
}

// endsWhatIsTimed reports whether no later statement of the same round can read what u makes.
func (w *writer) endsWhatIsTimed(u *unit) bool {
	later := w.file.statements[slices.Index(w.file.statements, u)+1:]
	wholeCell := w.file.cell.Timed != nil && w.file.cell.Timed.Repeated
	return len(later) == 0 || !wholeCell && later[0].statement.At.Line != u.statement.At.Line
}

func (w *writer) expressionCode(u *unit, repeated bool) string {
	typed, results := w.edited(u.text, u.end), w.resultsOf(u)
	head := fmt.Sprintf("//line %s\n", u.statement.At)
	if len(results) == 0 {
		return head + typed
	}
	var names []string
	var keep string
	for i := range results {
		names = append(names, fmt.Sprint("_nqResult", i))
		// Unlike an assignment to _, this keeps the compiler from dropping what is timed.
		keep += fmt.Sprintf("%s.KeepAlive(%s)\n", alias("runtime"), names[i])
	}
	list := strings.Join(names, ", ")
	code := fmt.Sprintf("{\n%s%s := /*line %s*/%s%s%s", head, list, u.statement.At, typed, generated, keep)
	if !w.shows(u) {
		return code + "}"
	}
	show := fmt.Sprintf("%s = []interface{}{%s}", theShown, list)
	if !types.Identical(results[0], types.Universe.Lookup("error").Type()) {
		show += fmt.Sprintf("; _nqCopy := %s; %s = &_nqCopy", names[0], theOut)
		w.program.bindings[theOut] = &variable{name: theOut, typ: spell(results[0])}
	}
	if repeated {
		return fmt.Sprintf("%sif %s.Last() { %s } }", code, theRepeats, show)
	}
	return code + show + "}"
}
