package source

import (
	"go/ast"
	"go/token"
	"slices"
	"strconv"
	"strings"
)

// A Decl is one function, method, type or group of constants. It never changes.
type Decl struct {
	Snippet
	Kind  token.Token
	Names []Name // a method's is "T.M"
	Body  int    // where a method's body starts in the text
	Alias bool   // it is type A = B
}

// An Import is an import of a package.
type Import struct {
	Snippet           // zero unless a reader wrote it
	Name, Path string // the name is "" unless one was given
}

// String has no line directive, which cgo would take for C.
func (spec Import) String() string {
	if spec.At.Source == nil {
		return "import " + spec.Name + " " + strconv.Quote(spec.Path) + "\n"
	}
	return spec.Prefix + spec.Text + "\n"
}

// Declares reports whether d has that name.
func (d *Decl) Declares(name string) bool { return has(d.Names, name) }

// Name returns the first of d's names, or "_".
func (d *Decl) Name() string {
	if len(d.Names) == 0 {
		return "_"
	}
	return d.Names[0].Text
}

// Receiver returns the name of a method's type, or "".
func (d *Decl) Receiver() string {
	if receiver, _, isMethod := strings.Cut(d.Name(), "."); isMethod {
		return receiver
	}
	return ""
}

// Without returns d with a blank in place of a name, or nil if it has no other.
// The constants after an iota keep their values.
func (d *Decl) Without(name string) *Decl {
	if len(d.Names) == 1 {
		return nil
	}
	i := slices.IndexFunc(d.Names, func(n Name) bool { return n.Text == name })
	at := d.Names[i].Offset
	rest := *d
	rest.Text = d.Text[:at] + "_" + Blank(name)[1:] + d.Text[at+len(name):]
	rest.Names = slices.Delete(slices.Clone(d.Names), i, i+1)
	return &rest
}

func (c *Cell) addDeclarations(p parsing) []Mistake {
	for _, node := range p.file.Decls {
		switch node := node.(type) {
		case *ast.FuncDecl:
			start := startOf(node, node.Doc)
			d := &Decl{Snippet: p.snippet("", start, node.End()), Kind: token.FUNC, Names: namesIn(start, node.Name)}
			if node.Body == nil {
				return []Mistake{{c.Source.PlaceOf(p.offset(node.End())), "syntax error: func " + node.Name.Name + " has no body", ""}}
			}
			if node.Recv != nil && len(node.Recv.List) > 0 && len(d.Names) > 0 {
				d.Names[0].Text, d.Body = receiverName(node.Recv.List[0].Type)+"."+node.Name.Name, int(node.Body.Lbrace-start)
			}
			c.Decls = append(c.Decls, d)
		case *ast.GenDecl:
			c.addSpecs(p, node)
		}
	}
	return nil
}

// addSpecs parts a group, so that each member can be replaced, and can fail, alone.
func (c *Cell) addSpecs(p parsing, group *ast.GenDecl) {
	var constants *Decl
	for _, spec := range group.Specs {
		start, end, prefix := startOf(group, group.Doc), group.End(), ""
		if group.Lparen.IsValid() && group.Tok != token.CONST {
			start, end, prefix = spec.Pos(), spec.End(), group.Tok.String()+" "
		}
		d := &Decl{Snippet: p.snippet(prefix, start, end), Kind: group.Tok}
		switch spec := spec.(type) {
		case *ast.ImportSpec:
			imported := Import{Snippet: d.Snippet}
			imported.Path, _ = strconv.Unquote(spec.Path.Value)
			if spec.Name != nil {
				imported.Name = spec.Name.Name
			}
			c.Imports = append(c.Imports, imported)
			continue
		case *ast.TypeSpec:
			d.Names, d.Alias = namesIn(start, spec.Name), spec.Assign.IsValid()
		case *ast.ValueSpec:
			d.Names = namesIn(start, spec.Names...)
		}
		if constants != nil {
			constants.Names = append(constants.Names, d.Names...)
			continue
		}
		if c.Decls = append(c.Decls, d); group.Tok == token.CONST {
			constants = d
		}
	}
}

func startOf(node ast.Node, doc *ast.CommentGroup) token.Pos {
	if doc != nil {
		return doc.Pos()
	}
	return node.Pos()
}

func receiverName(receiver ast.Expr) string {
	for node := range ast.Preorder(receiver) {
		if id, ok := node.(*ast.Ident); ok {
			return id.Name
		}
	}
	return "_"
}
