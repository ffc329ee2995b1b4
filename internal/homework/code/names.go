package code

import (
	"go/ast"
	"go/token"
	"path"
	"regexp"
	"strconv"
)

// A declaration gives a name at the top level of a notebook.
type declaration struct {
	name     string      // T.M for a method
	kind     token.Token // IMPORT, FUNC, TYPE, CONST or VAR
	receiver string
	path     string // of an import
	node     ast.Node
	id       *ast.Ident // nil for an import without a name
}

var majorVersion = regexp.MustCompile(`/v\d+$`)

func packageName(importPath string) string {
	return path.Base(majorVersion.ReplaceAllString(importPath, ""))
}

// Declares returns the names that a cell declares at its top level, imports aside.
func Declares(text string) (names []string) {
	c, _ := parse(text) // one that does not parse declares nothing
	for _, d := range c.declarations() {
		if d.kind != token.IMPORT && d.name != "_" {
			names = append(names, d.name)
		}
	}
	return names
}

func (c *cell) declarations() (all []declaration) {
	for _, decl := range c.decls {
		switch decl := decl.(type) {
		case *ast.GenDecl:
			all = append(all, declaredBy(decl)...)
		case *ast.FuncDecl:
			d := declaration{name: decl.Name.Name, kind: token.FUNC, node: decl, id: decl.Name}
			if decl.Recv != nil && len(decl.Recv.List) > 0 {
				d.receiver = "?"
				if receiver := root(decl.Recv.List[0].Type); receiver != nil {
					d.receiver = receiver.Name
				}
				d.name = d.receiver + "." + d.name
			}
			all = append(all, d)
		}
	}
	for _, statement := range c.statements {
		for labeled, ok := statement.(*ast.LabeledStmt); ok; labeled, ok = statement.(*ast.LabeledStmt) {
			statement = labeled.Stmt
		}
		switch statement := statement.(type) {
		case *ast.DeclStmt:
			all = append(all, declaredBy(statement.Decl.(*ast.GenDecl))...)
		case *ast.AssignStmt:
			for _, left := range statement.Lhs {
				if id, ok := left.(*ast.Ident); ok && statement.Tok == token.DEFINE {
					all = append(all, declaration{name: id.Name, kind: token.VAR, node: statement, id: id})
				}
			}
		}
	}
	return all
}

func declaredBy(decl *ast.GenDecl) (all []declaration) {
	for _, spec := range decl.Specs {
		d := declaration{kind: decl.Tok, node: spec}
		if !decl.Lparen.IsValid() && decl.Tok != token.IMPORT {
			d.node = decl
		}
		var names []*ast.Ident
		switch spec := spec.(type) {
		case *ast.ImportSpec:
			d.path, _ = strconv.Unquote(spec.Path.Value) // the parser has checked it
			d.name, names = packageName(d.path), []*ast.Ident{spec.Name}
		case *ast.TypeSpec:
			names = []*ast.Ident{spec.Name}
		case *ast.ValueSpec:
			names = spec.Names
		}
		for _, d.id = range names {
			if d.id != nil {
				d.name = d.id.Name
			}
			all = append(all, d)
		}
	}
	return all
}

// root returns the name that an expression such as *a.b[i] starts from, or nil.
func root(expr ast.Expr) *ast.Ident {
	switch expr := ast.Unparen(expr).(type) {
	case *ast.Ident:
		return expr
	case *ast.SelectorExpr:
		return root(expr.X)
	case *ast.IndexExpr:
		return root(expr.X)
	case *ast.IndexListExpr:
		return root(expr.X)
	case *ast.SliceExpr:
		return root(expr.X)
	case *ast.StarExpr:
		return root(expr.X)
	}
	return nil
}

// A reference is a name that means something at the top level: of this cell, of the notebook, or of Go.
type reference struct {
	*ast.Ident
	own     bool   // this cell declares what it means
	member  string // in name.member
	written bool   // it, or a part of it, is assigned to, or its address is taken
}

// references uses the parser's own resolution of names. go/types would need the whole notebook and
// its packages. The parser errs only at the keys of literals, which typeSpecs, by name, settles.
func (c *cell) references(typeSpecs map[string]ast.Expr) (all []reference) {
	r := resolver{typeSpecs: typeSpecs, members: map[*ast.Ident]string{}, written: map[*ast.Ident]bool{}, keys: map[*ast.Ident]bool{}}
	var nodes []ast.Node
	for _, decl := range c.decls {
		nodes = append(nodes, decl)
	}
	for _, statement := range c.statements {
		nodes = append(nodes, statement)
	}
	top, kinds, free := map[any]bool{}, map[string]token.Token{}, map[*ast.Ident]bool{}
	for _, d := range c.declarations() {
		if kinds[d.name] = d.kind; d.id != nil && d.id.Obj != nil {
			top[d.id.Obj] = true
			if spec, ok := d.id.Obj.Decl.(*ast.TypeSpec); ok {
				typeSpecs[d.name] = spec.Type
			}
		}
	}
	for _, id := range c.unresolved {
		free[id] = true
	}
	for i, node := range nodes {
		for node := range ast.Preorder(node) {
			r.note(node)
			id, ok := node.(*ast.Ident)
			if isValue, isKey := r.keys[id]; !ok || id.Name == "_" || isKey && !isValue || !top[id.Obj] && !free[id] && (!isKey || id.Obj != nil) {
				continue
			}
			// A statement cannot use a variable that a later one makes. A function can.
			kind, declared := kinds[id.Name]
			all = append(all, reference{id, top[id.Obj] || declared && (kind != token.VAR || i < len(c.decls)), r.members[id], r.written[id]})
		}
	}
	return all
}

// A resolver notes what a node says of the names below it.
type resolver struct {
	typeSpecs map[string]ast.Expr
	members   map[*ast.Ident]string
	written   map[*ast.Ident]bool
	keys      map[*ast.Ident]bool // true for a value, false for the name of a field
}

func (r resolver) note(node ast.Node) {
	var targets []ast.Expr
	switch node := node.(type) {
	case *ast.SelectorExpr:
		if id, ok := node.X.(*ast.Ident); ok {
			r.members[id] = node.Sel.Name
		}
	case *ast.CompositeLit:
		if node.Type != nil {
			r.noteKeys(node, node.Type)
		}
	case *ast.AssignStmt:
		if node.Tok != token.DEFINE {
			targets = node.Lhs
		}
	case *ast.RangeStmt:
		if node.Tok == token.ASSIGN {
			targets = []ast.Expr{node.Key, node.Value}
		}
	case *ast.IncDecStmt:
		targets = []ast.Expr{node.X}
	case *ast.UnaryExpr:
		if node.Op == token.AND {
			targets = []ast.Expr{node.X}
		}
	}
	for _, target := range targets {
		r.written[root(target)] = true
	}
}

func (r resolver) noteKeys(literal *ast.CompositeLit, kind ast.Expr) {
	const longestChain = 10 // of types that name each other
	for range longestChain {
		if name := root(kind); name != nil {
			kind = r.typeSpecs[name.Name]
		}
	}
	var keyKind, valueKind ast.Expr
	switch kind := kind.(type) {
	case *ast.MapType:
		keyKind, valueKind = kind.Key, kind.Value
	case *ast.ArrayType:
		valueKind = kind.Elt
	}
	within := func(element, kind ast.Expr) {
		if inner, ok := element.(*ast.CompositeLit); ok && inner.Type == nil {
			r.noteKeys(inner, kind)
		}
	}
	for _, element := range literal.Elts {
		if pair, ok := element.(*ast.KeyValueExpr); ok {
			if id, ok := pair.Key.(*ast.Ident); ok {
				r.keys[id] = valueKind != nil
			}
			within(pair.Key, keyKind)
			element = pair.Value
		}
		within(element, valueKind)
	}
}
