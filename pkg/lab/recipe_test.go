package lab

import (
	"go/ast"
	"go/parser"
	"go/token"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/nqlab/nqlab/pkg/queens"
)

// functionsOfQueens reads the exported functions and methods from the source, so that no list can lag behind it.
func functionsOfQueens(t *testing.T) (functions []*ast.FuncDecl) {
	t.Helper()
	paths, _ := filepath.Glob("../queens/*.go")
	for _, path := range slices.DeleteFunc(paths, func(p string) bool { return strings.HasSuffix(p, "_test.go") }) {
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.SkipObjectResolution)
		if err != nil {
			t.Fatal(err)
		}
		for _, decl := range file.Decls {
			if f, ok := decl.(*ast.FuncDecl); ok && f.Name.IsExported() {
				functions = append(functions, f)
			}
		}
	}
	return functions
}

// firstType names the type of the first field, or of what that points to.
func firstType(fields *ast.FieldList) string {
	if fields.NumFields() > 0 {
		for node := range ast.Preorder(fields.List[0].Type) {
			if name, ok := node.(*ast.Ident); ok {
				return name.Name
			}
		}
	}
	return ""
}

func TestEveryBuiltInCanBeStored(t *testing.T) {
	options := map[string]bool{"On": true, "Optimize": true, "Seed": true} // a problem is code, and a table chooses the seeds
	for _, option := range []queens.Option{
		queens.Budget(1 << 40), queens.From(queens.Board{1, 0}), queens.Fixed(1, 2), queens.Measure(queens.Attacks), queens.Plain(), queens.NoTrace(),
		queens.Record(), queens.RecordLast(3), queens.Blocked(1, 2), queens.ExcludedSum(3), queens.ExcludedDifference(-3),
	} {
		name, _, _ := strings.Cut(option.String(), "(")
		back, err := optionOf(option.String()).Option()
		options[name] = err == nil && reflect.DeepEqual(back, option)
	}
	types := map[string]bool{}
	for _, f := range functionsOfQueens(t) {
		switch name, receiver := f.Name.Name, firstType(f.Recv); {
		case receiver == "" && firstType(f.Type.Results) == "Option" && !options[name]:
			t.Errorf("queens.%s cannot be stored, or is missing from this test", name)
		case ast.IsExported(receiver) && !strings.HasSuffix(receiver, "Func") && slices.Contains([]string{"Run", "Temperature", "Select", "Cross", "Mutate"}, name):
			if types[receiver] = true; builtInType(receiver) == nil {
				t.Errorf("queens.%s is missing from builtIn", receiver)
			}
		}
	}
	if len(types) != len(builtIn) {
		t.Errorf("the source has %d solvers, schedules and operators, and builtIn %d", len(types), len(builtIn))
	}
}
