package assist

import (
	"cmp"
	"context"
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"slices"
	"strings"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/nqlab/nqlab/internal/kernel/cells"
	"github.com/nqlab/nqlab/internal/kernel/source"
)

// A Completion is a name that fits at the cursor.
type Completion struct {
	Name      string
	Kind      string // one of IPython's, for which JupyterLab has marks
	Signature string
}

// placeholder stands for the name that is being typed.
const placeholder = "_nqTyped"

// Complete returns the names that can replace text[start:offset].
func (a Assistant) Complete(ctx context.Context, text string, offset int) (found []Completion, start int) {
	start = wordStart(text, offset, isNamePart)
	line := text[strings.LastIndexByte(text[:start], '\n')+1 : start]
	if line == "%" || line == "%%" {
		start -= len(line)
		for _, name := range source.CommandNames() {
			found = append(found, Completion{Name: name, Kind: "magic"})
		}
	} else if at, ok := a.locate(ctx, text[:start]+placeholder+text[wordEnd(text, offset):], start, start+len(placeholder)); ok {
		found = a.candidates(at)
	}

	typed := strings.ToLower(text[start:offset])
	seen := map[string]bool{"_": true}
	return slices.DeleteFunc(found, func(c Completion) bool {
		defer func() { seen[c.Name] = true }()
		return seen[c.Name] || cells.IsHidden(c.Name) || !strings.HasPrefix(strings.ToLower(c.Name), typed)
	}), start
}

// candidates lists the nearest names first.
func (a Assistant) candidates(at cursor) (found []Completion) {
	if selector, ok := at.parent().(*ast.SelectorExpr); ok && selector.Sel == at.id {
		if imported, ok := at.Info.Uses[cells.NameIn(selector.X)].(*types.PkgName); ok {
			return completions(objectsIn(imported.Imported().Scope()))
		}
		return completions(membersOf(at.Info.TypeOf(selector.X)))
	}

	parent := at.parent()
	if pair, ok := parent.(*ast.KeyValueExpr); ok && pair.Key == at.id {
		parent = at.stack[len(at.stack)-2]
	}
	if literal, ok := parent.(*ast.CompositeLit); ok && at.Info.TypeOf(literal) != nil {
		found = completions(fieldsOf(at.Info.TypeOf(literal)))
	}
	for scope := at.Pkg.Scope().Innermost(at.id.Pos()); scope != nil; scope = scope.Parent() {
		found = append(found, completions(slices.DeleteFunc(objectsIn(scope), func(obj types.Object) bool {
			_, visible := scope.LookupParent(obj.Name(), at.id.Pos())
			return visible != obj
		}))...)
	}
	packages := append(slices.Sorted(maps.Keys(a.Library.Known())), a.Notebook.ImportNames()...)
	for _, name := range packages {
		found = append(found, Completion{Name: name, Kind: "module"})
	}
	for keyword := token.BREAK; keyword.IsKeyword(); keyword++ {
		found = append(found, Completion{Name: keyword.String(), Kind: "keyword"})
	}
	return found
}

func objectsIn(scope *types.Scope) (objects []types.Object) {
	for _, name := range scope.Names() {
		objects = append(objects, scope.Lookup(name))
	}
	return objects
}

func fieldsOf(t types.Type) (fields []types.Object) {
	if pointer, ok := t.Underlying().(*types.Pointer); ok {
		t = pointer.Elem()
	}
	if structure, ok := t.Underlying().(*types.Struct); ok {
		for field := range structure.Fields() {
			fields = append(fields, field)
		}
	}
	return fields
}

// membersOf returns the fields and methods of a type, with those of the types that it embeds.
func membersOf(t types.Type) (members []types.Object) {
	if t == nil {
		return nil
	}
	members = fieldsOf(t)
	for i := 0; i < len(members); i++ {
		if members[i].(*types.Var).Embedded() {
			members = append(members, slices.DeleteFunc(fieldsOf(members[i].Type()), func(field types.Object) bool { return slices.Contains(members, field) })...)
		}
	}
	for _, method := range typeutil.IntuitiveMethodSet(t, nil) {
		members = append(members, method.Obj())
	}
	slices.SortStableFunc(members, func(a, b types.Object) int { return cmp.Compare(a.Name(), b.Name()) })
	return members
}

func completions(objects []types.Object) (found []Completion) {
	for _, obj := range objects {
		if obj.Exported() || obj.Pkg() == nil || cells.IsOwn(obj) {
			c := Completion{Name: obj.Name(), Kind: kindOf(obj)}
			if signature := types.TypeString(obj.Type(), cells.ByName); c.Kind != "class" && signature != "invalid type" {
				c.Signature = strings.TrimPrefix(signature, "func")
			}
			found = append(found, c)
		}
	}
	return found
}
