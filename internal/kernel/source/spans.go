package source

import (
	"go/scanner"
	"go/token"
	"strings"
)

// A span is a declaration at the top level of a cell, with the comment above it.
type span struct{ start, end int }

// declarationsIn finds the declarations among statements, since Go's parser takes only
// the one or the other. A var counts as a statement: it runs once, in its turn.
func declarationsIn(code string) (spans []span) {
	list := Scan(code)
	previousEnd := 0
	for i := 0; i < len(list); {
		end := i
		for depth := 0; end < len(list) && (depth > 0 || list[end].Kind != token.SEMICOLON); end++ {
			depth += list[end].Depth()
		}
		if end > i && startsDeclaration(list[i:end]) {
			spans = append(spans, span{commentAbove(code, previousEnd, list[i].Offset), list[end-1].End})
		}
		if end > i {
			previousEnd = list[end-1].End
		}
		i = end + 1
	}
	return spans
}

func startsDeclaration(list []Token) bool {
	switch list[0].Kind {
	case token.IMPORT, token.TYPE, token.CONST:
		return true
	case token.FUNC:
		if len(list) > 1 && list[1].Kind == token.IDENT {
			return true
		}
		// A method has a name and parameters after its receiver, where a literal has results or a body.
		depth := 0
		for i := 1; i+2 < len(list); i++ {
			if depth += list[i].Depth(); depth == 0 {
				return list[i+1].Kind == token.IDENT && list[i+2].Kind == token.LPAREN
			}
		}
	}
	return false
}

// commentAbove returns where the comments that end just above offset start, looking no further back than from.
func commentAbove(code string, from, offset int) int {
	comments := scan(code[from:offset], scanner.ScanComments)
	for i := len(comments) - 1; i >= 0 && comments[i].Kind == token.COMMENT; i-- {
		start, end := from+comments[i].Offset, from+comments[i].End
		trailing := from > 0 && !strings.Contains(code[from:start], "\n")
		if trailing || strings.Count(code[end:offset], "\n") > 1 {
			break
		}
		offset = start
	}
	return offset
}
