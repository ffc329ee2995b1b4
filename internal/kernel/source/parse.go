package source

import (
	"errors"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"maps"
	"slices"
	"strings"
)

// A Statement stands at the top level of a cell.
type Statement struct {
	Snippet
	Defines []Name // by := or var
	Short   bool   // by :=
	Assigns []Name // by =
	Shown   bool   // it is the cell's last, an expression, and has no semicolon after it
}

// A Name is an identifier, and its offset in the text of a snippet.
type Name struct {
	Text   string
	Offset int
}

// IsProgram reports whether the cell has a main or tests of its own, whose effects end with it.
func (c *Cell) IsProgram() bool { return c.Test || c.Declares("main") }

// Declares reports whether the cell has a function, type or constant of that name.
func (c *Cell) Declares(name string) bool {
	return slices.ContainsFunc(c.Decls, func(d *Decl) bool { return d.Declares(name) })
}

// Makes reports whether one of the cell's statements makes a variable of that name.
func (c *Cell) Makes(name string) bool {
	return slices.ContainsFunc(c.Statements, func(s *Statement) bool { return has(s.Defines, name) })
}

func has(names []Name, text string) bool {
	return slices.ContainsFunc(names, func(n Name) bool { return n.Text == text })
}

// HasGo reports whether there is anything to check.
func (c *Cell) HasGo() bool { return len(c.Imports)+len(c.Decls)+len(c.Statements) > 0 || c.Test }

// A parsing is one text of a cell's, parsed as a file.
type parsing struct {
	cell  *Cell
	file  *ast.File
	shift int // turns a position into an offset in the cell
}

// parse parses prefix + the code from start to end + suffix.
func (c *Cell) parse(prefix, code string, start, end int, suffix string) (parsing, []Mistake) {
	prefix = "package main\n" + prefix // on the same line, a comment would not count as a declaration's
	positions := token.NewFileSet()
	file, err := parser.ParseFile(positions, "", prefix+code[start:end]+suffix, parser.ParseComments|parser.SkipObjectResolution)
	if list, ok := errors.AsType[scanner.ErrorList](err); ok {
		// After the first error, the parser's are mostly its own.
		typed := len(strings.TrimRight(code[:end], " \t\n"))
		first := list[0]
		offset := max(start, min(first.Pos.Offset-len(prefix)+start, typed))
		if expected, _, found := strings.Cut(first.Msg, "found '"); found && suffix != "" && offset == typed {
			first.Msg = expected + "found the end of the cell"
		}
		return parsing{}, []Mistake{{c.Source.PlaceOf(offset), "syntax error: " + first.Msg, ""}}
	}
	return parsing{c, file, start - len(prefix) - int(file.FileStart)}, nil
}

func (p parsing) offset(pos token.Pos) int { return int(pos) + p.shift }

func (p parsing) snippet(prefix string, from, to token.Pos) Snippet {
	return Snippet{At: p.cell.Source.PlaceOf(p.offset(from)), Prefix: prefix, Text: p.cell.code[p.offset(from):p.offset(to)]}
}

// statementLines returns the lines on which a statement starts, at any depth.
func (p parsing) statementLines() (lines []int) {
	for node := range ast.Preorder(p.file) {
		_, isStatement := node.(ast.Stmt)
		_, isBlock := node.(*ast.BlockStmt)
		if at := p.offset(node.Pos()); isStatement && !isBlock && at >= 0 && at < len(p.cell.code) {
			lines = append(lines, p.cell.Source.PlaceOf(at).Line)
		}
	}
	return lines
}

// readGo parts the code into imports, declarations and statements.
func (c *Cell) readGo() (mistakes []Mistake) {
	idleTimings := maps.Clone(c.Source.Timings)
	take := func(add func(parsing) []Mistake, prefix, code string, start, end int, suffix string) {
		p, wrong := c.parse(prefix, code, start, end, suffix)
		if wrong == nil {
			wrong = add(p)
		}
		if mistakes = append(mistakes, wrong...); wrong == nil && len(idleTimings) > 0 {
			for _, line := range p.statementLines() {
				delete(idleTimings, line)
			}
		}
	}

	top := c.code
	if c.body >= 0 {
		top = c.code[:c.body]
	}
	statements := []byte(top)
	for _, s := range declarationsIn(top) {
		take(c.addDeclarations, "", top, s.start, s.end, "")
		copy(statements[s.start:], Blank(top[s.start:s.end]))
	}
	take(c.addStatements, "func _() {", string(statements), 0, len(top), "\n}")
	if c.body >= 0 {
		take(c.addMain, "func main() {", c.code, c.body, len(c.code), "\n}")
	}
	if len(mistakes) > 0 {
		return mistakes
	}
	for _, line := range slices.Sorted(maps.Keys(idleTimings)) {
		mistakes = append(mistakes, Mistake{Place{c.Source, line, 0}, "%time and %timeit need a statement or an expression after them, on the same line",
			"To time the whole cell, start it with %%time."})
	}
	return append(mistakes, c.misplaced()...)
}

// misplaced reports what parses, but has no meaning in a cell.
func (c *Cell) misplaced() (mistakes []Mistake) {
	if i := slices.IndexFunc(c.Statements, func(s *Statement) bool { return s.Prefix != varPrefix }); i >= 0 && c.IsProgram() {
		mistakes = append(mistakes, Mistake{c.Statements[i].At, "this cell is a program of its own, and the statement is outside its main",
			"Delete the %% line or the func main: statements need neither."})
	}
	for _, s := range c.Statements {
		for _, n := range s.Defines {
			if n.Text == "init" || n.Text == "main" {
				mistakes = append(mistakes, Mistake{s.At, "at the top level, Go keeps the name " + n.Text + " for a function", "Give the variable another name."})
			}
		}
	}
	declared := map[string]bool{}
	for _, d := range c.Decls {
		for _, n := range d.Names {
			if declared[n.Text] && n.Text == "init" {
				mistakes = append(mistakes, Mistake{d.At, "a notebook has one init, and this cell has two", "Join them into one."})
			}
			declared[n.Text] = true
		}
	}
	return mistakes
}

func (c *Cell) addMain(parsing) []Mistake {
	body := Snippet{At: c.Source.PlaceOf(c.body), Prefix: "func main() {", Text: c.code[c.body:], Suffix: "\n}"}
	c.Decls = append(c.Decls, &Decl{Snippet: body, Kind: token.FUNC, Names: []Name{{"main", -1}}})
	return nil
}

func (c *Cell) addStatements(p parsing) []Mistake {
	if len(p.file.Decls) > 1 {
		return []Mistake{{c.Source.PlaceOf(p.offset(p.file.Decls[0].End() - 1)), "syntax error: this } closes nothing", ""}}
	}
	list := p.file.Decls[0].(*ast.FuncDecl).Body.List
	for i, stmt := range list {
		c.addStatement(p, stmt)
		if _, isExpression := stmt.(*ast.ExprStmt); isExpression && i == len(list)-1 {
			after := c.code[p.offset(stmt.End()):]
			c.Statements[len(c.Statements)-1].Shown = !strings.HasPrefix(strings.TrimLeft(after, " \t"), ";")
		}
	}
	return nil
}

const varPrefix = "var "

func (c *Cell) addStatement(p parsing, stmt ast.Stmt) {
	s := &Statement{Snippet: p.snippet("", stmt.Pos(), stmt.End())}
	switch stmt := stmt.(type) {
	case *ast.EmptyStmt:
		return
	case *ast.LabeledStmt:
		switch stmt.Stmt.(type) {
		case *ast.AssignStmt, *ast.DeclStmt: // these get a block of their own
			c.Statements = append(c.Statements, &Statement{Snippet: p.snippet("", stmt.Pos(), stmt.Colon+1)})
			c.addStatement(p, stmt.Stmt)
			return
		}
	case *ast.AssignStmt:
		switch names := namesIn(stmt.Pos(), stmt.Lhs...); stmt.Tok {
		case token.DEFINE:
			s.Defines, s.Short = names, true
		case token.ASSIGN:
			s.Assigns = names
		}
	case *ast.DeclStmt:
		for _, spec := range stmt.Decl.(*ast.GenDecl).Specs {
			if spec, ok := spec.(*ast.ValueSpec); ok {
				c.Statements = append(c.Statements, &Statement{Snippet: p.snippet(varPrefix, spec.Pos(), spec.End()), Defines: namesIn(spec.Pos(), spec.Names...)})
			}
		}
		return
	}
	c.Statements = append(c.Statements, s)
}

func namesIn[E ast.Expr](start token.Pos, list ...E) (names []Name) {
	for _, expr := range list {
		if id, ok := ast.Expr(expr).(*ast.Ident); ok && id.Name != "_" {
			names = append(names, Name{id.Name, int(id.Pos() - start)})
		}
	}
	return names
}
