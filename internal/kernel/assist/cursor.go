package assist

import (
	"context"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/nqlab/nqlab/internal/kernel/cells"
	"github.com/nqlab/nqlab/internal/kernel/source"
)

// typing is the execution count of a cell that has not run.
const typing = 0

// A cursor is an identifier in a cell that is being typed.
type cursor struct {
	*cells.File
	id    *ast.Ident
	stack []ast.Node // what is around it
}

func isNamePart(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) }

// wordStart returns where the run of matching characters before an offset starts.
func wordStart(text string, offset int, matches func(rune) bool) int {
	return len(strings.TrimRightFunc(text[:offset], matches))
}

func wordEnd(text string, offset int) int {
	return len(text) - len(strings.TrimLeftFunc(text[offset:], isNamePart))
}

// locate checks a half-typed cell, and finds the identifier from start to end.
// It tries the whole text, then the text up to there, then the dotted name alone.
func (a Assistant) locate(ctx context.Context, text string, start, end int) (cursor, bool) {
	dotted := wordStart(text, start, func(r rune) bool { return r == '.' || isNamePart(r) })
	var closers string
	for _, l := range source.Scan(text[:end]) {
		if l.Depth() > 0 {
			closers = map[token.Token]string{token.LPAREN: ")", token.LBRACK: "]", token.LBRACE: "}"}[l.Kind] + closers
		} else if l.Depth() < 0 && closers != "" {
			closers = closers[1:]
		}
	}
	inLine := strings.TrimRight(closers, "}")
	for _, mended := range []string{
		text, text[:end] + closers, text[:end] + inLine + " {}" + closers[len(inLine):], text[:end] + inLine + ":" + closers[len(inLine):],
		source.Blank(text[:dotted]) + text[dotted:end],
	} {
		cell, err := a.Notebook.Read(typing, mended)
		if err != nil {
			continue
		}
		at := cell.Source.PlaceOf(start)
		found := cursor{File: a.Notebook.Check(ctx, cell)}
		ast.PreorderStack(found.Syntax, nil, func(node ast.Node, stack []ast.Node) bool {
			if id, ok := node.(*ast.Ident); ok && found.PlaceOf(id.Pos()) == at {
				found.id, found.stack = id, slices.Clone(stack)
			}
			return true
		})
		return found, found.id != nil
	}
	return cursor{}, false
}

func (c cursor) parent() ast.Node { return c.stack[len(c.stack)-1] }

// ByteOffset turns Jupyter's count of characters into an offset in text.
func ByteOffset(text string, characters int) (offset int) {
	for ; characters > 0 && offset < len(text); characters-- {
		_, size := utf8.DecodeRuneInString(text[offset:])
		offset += size
	}
	return offset
}

func kindOf(obj types.Object) string {
	switch obj.(type) {
	case *types.Func, *types.Builtin:
		return "function"
	case *types.TypeName:
		return "class"
	case *types.PkgName:
		return "module"
	}
	return "instance"
}
