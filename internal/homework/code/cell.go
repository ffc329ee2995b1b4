// Package code decides what marking runs for each cell. It keeps the names that a student
// declares apart from the lecturer's, and refuses a student's cell that does more than compute.
//
// It reads cells by itself, with go/parser, and lets through only what it has understood.
package code

import (
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"regexp"
	"slices"
	"strings"

	"github.com/nqlab/nqlab/internal/cell/gosource"
)

// The limits of a cell, which bound the time to read it.
const (
	largestCell  = 256 << 10
	mostCommands = 100
)

// A cell is a text, parsed. All places in it are offsets in that text.
type cell struct {
	text       string
	commands   []span
	tokens     []gosource.Token // of its Go, comments included
	decls      []ast.Decl       // imports and functions
	statements []ast.Stmt       // the rest
	unresolved []*ast.Ident     // the names that it uses, and declares in no enclosing block
}

type span struct{ start, end int }

func (c *cell) of(s span) string { return c.text[s.start:s.end] }

// Go parses a cell in two parts, each after one of these. They are equally long.
const (
	beforeDecls      = "package p;         "
	beforeStatements = "package p;func _(){"
)

func offset(pos token.Pos) int  { return int(pos) - 1 - len(beforeDecls) }
func spanOf(node ast.Node) span { return span{offset(node.Pos()), offset(node.End())} }

var (
	timing   = regexp.MustCompile(`^(%%?time(it)?([ \t]+-[nr][ \t]*\d+)*)(\s|$)`)
	fullLine = regexp.MustCompile(`^(.*\\\n)*.*`)
	bodyLine = regexp.MustCompile(`^(%%|%main|%args)(\s|$)`) // what follows is the body of main
)

// parse returns the cell even with an error, as far as it was understood.
func parse(text string) (*cell, error) {
	c := &cell{text: strings.ReplaceAll(text, "\r", "")}
	if len(text) > largestCell {
		return c, fmt.Errorf("it is longer than %d KiB", largestCell>>10)
	}
	goText, end := []byte(c.text), "\n}"
	for { // a command may hold any quotes, so the scan starts again after each
		c.tokens = slices.Collect(gosource.Tokens(string(goText)))
		command, found := c.firstCommand(string(goText))
		if !found {
			break
		}
		if c.commands = append(c.commands, command); len(c.commands) > mostCommands {
			return c, fmt.Errorf("it has more than %d commands", mostCommands)
		}
		blank(goText, command)
	}
	decls, statements, err := c.split(goText)
	if err != nil {
		return c, err
	}
	if i := slices.IndexFunc(c.commands, func(s span) bool { return bodyLine.MatchString(c.of(s)) }); i >= 0 {
		statements[c.commands[i].start], end = '{', "\n}}"
	}
	for _, source := range []string{beforeDecls + string(decls), beforeStatements + string(statements) + end} {
		file, err := parser.ParseFile(token.NewFileSet(), "", source, 0)
		if list, ok := errors.AsType[scanner.ErrorList](err); ok {
			return c, c.syntaxError(list[0].Pos.Offset-len(beforeDecls), list[0].Msg)
		}
		c.unresolved = append(c.unresolved, file.Unresolved...)
		if strings.HasPrefix(source, beforeDecls) {
			c.decls = file.Decls
		} else {
			c.statements = file.Decls[0].(*ast.FuncDecl).Body.List
		}
	}
	return c, nil
}

// A SyntaxError keeps a cell from being read, as it would keep it from running.
type SyntaxError string

func (e SyntaxError) Error() string { return string(e) }

func (c *cell) syntaxError(at int, message string) error {
	at = min(max(at, 0), len(c.text))
	return SyntaxError(fmt.Sprintf("line %d: syntax error: %s", 1+strings.Count(c.text[:at], "\n"), message))
}

func blank(text []byte, s span) {
	for i := s.start; i < s.end; i++ {
		if text[i] != '\n' {
			text[i] = ' '
		}
	}
}

// code returns the tokens without the comments.
func (c *cell) code() []gosource.Token {
	return slices.DeleteFunc(slices.Clone(c.tokens), func(t gosource.Token) bool { return t.Kind == token.COMMENT })
}

// startsLine reports whether tokens[i] is the first on its line.
func (c *cell) startsLine(tokens []gosource.Token, i int) bool {
	return i == 0 || strings.Contains(c.text[min(tokens[i-1].Offset+len(tokens[i-1].Text), tokens[i].Offset):tokens[i].Offset], "\n")
}

// goesOn reports whether Go reads on past the end of a line that ends in t.
func goesOn(t gosource.Token) bool {
	ends := []token.Token{token.RPAREN, token.RBRACK, token.RBRACE, token.INC, token.DEC, token.SEMICOLON, token.BREAK, token.CONTINUE, token.RETURN, token.FALLTHROUGH}
	return !t.Kind.IsLiteral() && !slices.Contains(ends, t.Kind)
}

// firstCommand finds what is for the kernel or the shell, and not Go.
func (c *cell) firstCommand(goText string) (span, bool) {
	tokens := c.code()
	for i, t := range tokens {
		first, rest := c.startsLine(tokens, i), goText[t.Offset:]
		if t.Kind == token.REM && (first || tokens[i-1].Kind == token.ASSIGN || tokens[i-1].Kind == token.DEFINE) {
			if match := timing.FindStringSubmatch(rest); match != nil {
				return span{t.Offset, t.Offset + len(match[1])}, true
			}
		}
		if first && (t.Kind == token.PACKAGE || rest[0] == '%' || rest[0] == '!' && (i == 0 || !goesOn(tokens[i-1]))) {
			return span{t.Offset, t.Offset + len(fullLine.FindString(rest))}, true
		}
	}
	return span{}, false
}

// split returns two copies of the text: one with only what cannot stand in a function, and one without that.
func (c *cell) split(goText []byte) (decls, statements []byte, err error) {
	decls, statements = slices.Clone(goText), slices.Clone(goText)
	blank(decls, span{0, len(decls)})
	tokens := c.code()
	start, depth := 0, 0
	for i, t := range tokens {
		switch t.Kind {
		case token.LPAREN, token.LBRACK, token.LBRACE:
			depth++
		case token.RPAREN, token.RBRACK, token.RBRACE:
			if depth--; depth < 0 {
				return nil, nil, c.syntaxError(t.Offset, "this "+t.Text+" closes nothing")
			}
		}
		if i+1 == len(tokens) || depth == 0 && (t.Kind == token.SEMICOLON || c.startsLine(tokens, i+1) && !goesOn(t)) {
			if s := (span{tokens[start].Offset, min(t.Offset+len(t.Text), len(goText))}); isDecl(tokens[start : i+1]) {
				copy(decls[s.start:], goText[s.start:s.end])
				blank(statements, s)
			}
			start = i + 1
		}
	}
	return decls, statements, nil
}

// isDecl reports whether the tokens are an import, a function or a method.
func isDecl(tokens []gosource.Token) bool {
	if tokens[0].Kind != token.FUNC || len(tokens) < 2 {
		return tokens[0].Kind == token.IMPORT
	}
	// After its receiver a method has a name and parameters, where a literal has results or a body.
	after := 1 + slices.IndexFunc(tokens, func(t gosource.Token) bool { return t.Kind == token.RPAREN })
	return tokens[1].Kind == token.IDENT || after+1 < len(tokens) && tokens[after].Kind == token.IDENT && tokens[after+1].Kind == token.LPAREN
}

// words returns the Go in a span, without its layout and comments.
func (c *cell) words(s span) string {
	var words []string
	for t := range gosource.Tokens(c.of(s)) {
		if t.Kind != token.COMMENT && t.Kind != token.SEMICOLON {
			words = append(words, t.Text)
		}
	}
	return strings.Join(words, " ")
}

// mentions adds to names the identifiers in a span that follow no dot.
func (c *cell) mentions(s span, names map[string]bool) {
	previous := token.ILLEGAL
	for t := range gosource.Tokens(c.of(s)) {
		if t.Kind == token.IDENT && previous != token.PERIOD {
			names[t.Text] = true
		}
		previous = t.Kind
	}
}

func (c *cell) whole() span { return span{0, len(c.text)} }

// edits holds a new text for some spans. One that lies in another is lost.
type edits map[span]string

func (c *cell) edited(e edits) string {
	spans := make([]span, 0, len(e))
	for s := range e {
		spans = append(spans, s)
	}
	slices.SortFunc(spans, func(a, b span) int {
		if a.start != b.start {
			return a.start - b.start
		}
		return b.end - a.end
	})
	var out strings.Builder
	done := 0
	for _, s := range spans {
		if s.start >= done {
			out.WriteString(c.text[done:s.start] + e[s])
			done = s.end
		}
	}
	return out.String() + c.text[done:]
}

// erase takes out a span, and keeps the numbers of the lines.
func (e edits) erase(c *cell, s span) {
	e[s] = " " + strings.Repeat("\n", strings.Count(c.of(s), "\n"))
}
