package course

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/nqlab/nqlab/internal/e2e/harness"
)

// A mutant is some code with one small mistake.
type mutant struct {
	code string
	line string // the line with the mistake
}

var otherOperators = map[token.Token][]string{
	token.ADD: {"-"}, token.SUB: {"+"}, token.MUL: {"/"}, token.QUO: {"*"}, token.REM: {"/"},
	token.LSS: {"<=", ">"}, token.LEQ: {"<"}, token.GTR: {">=", "<"}, token.GEQ: {">"}, token.EQL: {"!="}, token.NEQ: {"=="},
	token.LAND: {"||"}, token.LOR: {"&&"}, token.SHL: {">>"}, token.SHR: {"<<"}, token.OR: {"&"}, token.AND: {"|"},
}

// mutants returns the declarations in code with each mistake that a student might make: a wrong
// operator, a number that is off by one, arguments in the wrong order, a term, an element or a statement left out, a loop that
// ends early, and a size that is fixed where it should be the one given. Not all of them compile.
func mutants(t *testing.T, code string) (all []mutant) {
	const head = "package p\n"
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, "", head+code, parser.SkipObjectResolution)
	harness.Must(t, err)
	offset := func(pos token.Pos) int { return fset.Position(pos).Offset - len(head) }
	text := func(n ast.Node) string { return code[offset(n.Pos()):offset(n.End())] }
	replace := func(from, to token.Pos, with string) {
		before, after := code[:offset(from)], code[offset(to):]
		rest, _, _ := strings.Cut(after, "\n")
		line := strings.TrimSpace(before[strings.LastIndex(before, "\n")+1:] + with + rest)
		all = append(all, mutant{before + with + after, line})
	}
	leaveOut := func(n ast.Node) { replace(n.Pos(), n.End(), "/* "+strings.Join(strings.Fields(text(n)), " ")+" */") }

	ast.Inspect(file, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.BinaryExpr:
			for _, op := range otherOperators[n.Op] {
				replace(n.OpPos, n.OpPos+token.Pos(len(n.Op.String())), op)
			}
			replace(n.Pos(), n.End(), text(n.X))
			replace(n.Pos(), n.End(), text(n.Y))
		case *ast.UnaryExpr:
			replace(n.Pos(), n.End(), text(n.X))
		case *ast.BasicLit:
			if number, err := strconv.Atoi(n.Value); err == nil {
				replace(n.Pos(), n.End(), fmt.Sprintf("(%d)", number+1))
				replace(n.Pos(), n.End(), fmt.Sprintf("(%d)", number-1))
			} else if n.Kind == token.FLOAT {
				replace(n.Pos(), n.End(), "(2*"+n.Value+")")
			}
		case *ast.CallExpr:
			if len(n.Args) == 2 && text(n.Args[0]) != text(n.Args[1]) {
				replace(n.Args[0].Pos(), n.Args[1].End(), text(n.Args[1])+", "+text(n.Args[0]))
			}
		case *ast.Ident:
			if with, ok := map[string]string{"true": "false", "false": "true", "n": "8", "min": "max", "max": "min"}[n.Name]; ok {
				replace(n.Pos(), n.End(), with)
			}
		case *ast.SelectorExpr:
			if n.Sel.Name == "N" {
				replace(n.Pos(), n.End(), "8")
			}
		case *ast.CompositeLit:
			for i := 1; i < len(n.Elts); i++ {
				replace(n.Elts[i-1].End(), n.Elts[i].End(), "")
			}
		case *ast.RangeStmt:
			replace(n.X.Pos(), n.X.End(), text(n.X)+"-1")
			replace(n.X.Pos(), n.X.End(), text(n.X)+"[1:]")
		case *ast.AssignStmt, *ast.IncDecStmt, *ast.BranchStmt:
			leaveOut(n)
		case *ast.ExprStmt:
			if strings.HasPrefix(text(n), "nb.") { // it shows something, or is the check
				return false
			}
			leaveOut(n)
		}
		return true
	})
	return all
}

func TestMutantsMakeTheUsualMistakes(t *testing.T) {
	var lines []string
	for _, m := range mutants(t, "func f(p P) (sum int) {\n\tfor _, step := range []int{5, 3} {\n\t\tsum += step * p.N\n\t}\n\tnb.Show(1 + 1)\n\treturn sum\n}") {
		lines = append(lines, m.line)
	}
	for _, want := range []string{"for _, step := range []int{5} {", "for _, step := range []int{(4), 3} {", "sum += step * 8", "sum += step / p.N", "sum += step"} {
		if !slices.Contains(lines, want) {
			t.Errorf("%q is not among %q", want, lines)
		}
	}
	if strings.Contains(strings.Join(lines, "\n"), "nb.Show") {
		t.Errorf("a call that only shows something was changed: %q", lines)
	}
}
