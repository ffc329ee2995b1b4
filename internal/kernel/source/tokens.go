package source

import (
	"go/scanner"
	"go/token"
)

// A Token is one word or sign of Go.
type Token struct {
	Kind        token.Token
	Offset, End int
}

// Scan returns the tokens of code, which need not be valid, with the semicolons that its lines imply.
func Scan(code string) []Token { return scan(code, 0) }

func scan(code string, mode scanner.Mode) (list []Token) {
	file := token.NewFileSet().AddFile("", -1, len(code))
	var s scanner.Scanner
	s.Init(file, []byte(code), nil, mode)
	for {
		pos, kind, text := s.Scan()
		if kind == token.EOF {
			return list
		}
		if text == "" {
			text = kind.String()
		}
		list = append(list, Token{kind, file.Offset(pos), min(file.Offset(pos)+len(text), len(code))})
	}
}

// Depth is 1 for an opening bracket, -1 for a closing one, and otherwise 0.
func (t Token) Depth() int {
	switch t.Kind {
	case token.LPAREN, token.LBRACK, token.LBRACE:
		return 1
	case token.RPAREN, token.RBRACK, token.RBRACE:
		return -1
	}
	return 0
}

// goesOn reports whether code ends within brackets, or in the middle of a statement.
func goesOn(code string) bool {
	depth, last := 0, token.SEMICOLON
	for _, t := range Scan(code) {
		depth, last = depth+t.Depth(), t.Kind
	}
	return depth > 0 || last != token.SEMICOLON
}
