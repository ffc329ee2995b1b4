package assist

import (
	"cmp"
	"context"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"strings"

	"github.com/nqlab/nqlab/internal/kernel/cells"
	"github.com/nqlab/nqlab/internal/kernel/source"
)

// Help describes the name at an offset or, between the brackets of a call or a
// literal, the name before them. It returns "" if there is none.
func (a Assistant) Help(ctx context.Context, text string, offset int) string {
	for _, offset := range []int{offset, openBracket(text[:offset])} {
		start, end := wordStart(text, offset, isNamePart), wordEnd(text, offset)
		if start == end {
			continue
		}
		at, ok := a.locate(ctx, text, start, end)
		if ok && at.Info.ObjectOf(at.id) != nil {
			return a.describe(at.File, at.Info.ObjectOf(at.id))
		}
		// A package's name is imported only where a dot follows it.
		if path := a.Library.Known()[text[start:end]]; path != "" && !strings.HasSuffix(text[:start], ".") {
			a.Library.Prepare(ctx, false, path)
			if pkg, err := a.Library.Import(path); err == nil {
				return a.describePackage(pkg)
			}
		}
	}
	return ""
}

// openBracket returns the offset of the last bracket that text leaves open, or 0.
func openBracket(text string) int {
	open := []int{0}
	for _, l := range source.Scan(text) {
		if l.Depth() > 0 {
			open = append(open, l.Offset)
		} else if l.Depth() < 0 && len(open) > 1 {
			open = open[:len(open)-1]
		}
	}
	return open[len(open)-1]
}

func (a Assistant) describe(f *cells.File, obj types.Object) string {
	if imported, ok := obj.(*types.PkgName); ok {
		return a.describePackage(imported.Imported())
	}
	parts := []string{types.ObjectString(obj, cells.ByName)}
	switch {
	case cells.IsOwn(obj):
		parts = append(parts, docOf(f.Syntax, func(id *ast.Ident) bool { return id.Pos() == obj.Pos() }))
	case obj.Pkg() == nil:
		parts = append(parts, a.docInFile(token.Position{Filename: "$GOROOT/src/builtin/builtin.go"}, obj.Name()))
	default:
		parts = append(parts, a.docInFile(a.Library.Position(obj.Pos()), obj.Name()))
	}

	if _, isVar := obj.(*types.Var); isVar {
		t := obj.Type()
		if pointer, ok := t.(*types.Pointer); ok {
			t = pointer.Elem()
		}
		if named, ok := t.(*types.Named); ok && named.Obj().Pkg() != nil {
			parts = append(parts, a.describe(f, named.Obj()))
		}
	}
	if _, isType := obj.(*types.TypeName); isType && obj.Pkg() != nil {
		if _, isStruct := obj.Type().Underlying().(*types.Struct); isStruct || types.IsInterface(obj.Type()) {
			parts[0] = "type " + types.TypeString(obj.Type(), cells.ByName)
		}
		var members []string
		for _, member := range membersOf(obj.Type()) {
			if member.Exported() || cells.IsOwn(member) {
				members = append(members, a.describeMember(member))
			}
		}
		parts = append(parts, strings.Join(members, "\n"))
	}
	return paragraphs(parts...)
}

func (a Assistant) describeMember(member types.Object) string {
	typ := types.TypeString(member.Type(), cells.ByName)
	if _, isField := member.(*types.Var); !isField {
		return "  " + member.Name() + strings.TrimPrefix(typ, "func")
	}
	var doc string
	if !cells.IsOwn(member) {
		doc = strings.Join(strings.Fields(a.docInFile(a.Library.Position(member.Pos()), member.Name())), " ")
	}
	return strings.TrimSuffix(fmt.Sprintf("  %s %s // %s", member.Name(), typ, doc), " // ")
}

func (a Assistant) describePackage(pkg *types.Package) string {
	var names, doc, someFile string
	for _, obj := range objectsIn(pkg.Scope()) {
		if obj.Exported() {
			names += " " + obj.Name()
			someFile = cmp.Or(someFile, a.Library.Position(obj.Pos()).Filename)
		}
	}
	for _, name := range a.Library.FilesBeside(someFile) {
		file, err := parser.ParseFile(token.NewFileSet(), name, a.Library.SourceOf(name), parser.PackageClauseOnly|parser.ParseComments)
		if err == nil && file.Name.Name == pkg.Name() && len(file.Doc.Text()) > len(doc) {
			doc = file.Doc.Text()
		}
	}
	return paragraphs(fmt.Sprintf("package %s // import %q", pkg.Name(), pkg.Path()), doc, names)
}

// docInFile returns the comment of the name that is declared at a position. A position without a line stands for any.
func (a Assistant) docInFile(at token.Position, name string) string {
	positions := token.NewFileSet()
	file, err := parser.ParseFile(positions, at.Filename, a.Library.SourceOf(at.Filename), parser.ParseComments|parser.SkipObjectResolution)
	if err != nil {
		return ""
	}
	return docOf(file, func(id *ast.Ident) bool {
		return id.Name == name && (at.Line == 0 || positions.Position(id.Pos()).Line == at.Line)
	})
}

// docOf returns the comment on the first declaration of a matching name.
func docOf(file *ast.File, matches func(*ast.Ident) bool) (doc string) {
	ast.PreorderStack(file, nil, func(node ast.Node, stack []ast.Node) bool {
		if id, ok := node.(*ast.Ident); ok && doc == "" && len(stack) > 1 && matches(id) {
			var group string
			if declaration, ok := stack[len(stack)-2].(*ast.GenDecl); ok {
				group = declaration.Doc.Text()
			}
			switch parent := stack[len(stack)-1].(type) {
			case *ast.FuncDecl:
				doc = parent.Doc.Text()
			case *ast.Field:
				doc = parent.Doc.Text() + parent.Comment.Text()
			case *ast.TypeSpec:
				doc = cmp.Or(parent.Doc.Text(), group)
			case *ast.ValueSpec:
				doc = cmp.Or(parent.Doc.Text()+parent.Comment.Text(), group)
			}
		}
		return doc == ""
	})
	return doc
}

func paragraphs(parts ...string) (text string) {
	for _, part := range parts {
		if strings.TrimSpace(part) != "" {
			text += strings.TrimRight(part, "\n") + "\n\n"
		}
	}
	return strings.TrimSuffix(text, "\n")
}
