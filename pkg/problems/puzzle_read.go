package problems

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/nqlab/nqlab/pkg/queens"
)

// ReadPuzzle reads an instance of CSPLib's problems 079 and 080, which gives n and then any of these:
//
//	letting init = [[0, 1], [3, 0]]  $ fixed queens, as row and column from 0
//	letting blocks = [[1, 2]]        $ blocked squares, as row and column from 1
//	diags = [[4, 1], [5, 0]]         $ excluded diagonals: row+col and 1, or row-col+n-1 and 0
//	numdiags = 1                     $ how many of the diags count, from the first
//
// The word letting may be left out, and $ begins a comment. The limits are 32 MB, 100,000 queens and 1,000,000 pairs in a list.
//
// A file may mix the lists, and "be" may stand for "=". Without numdiags, all diags count. Anything else is refused
// with its line and cause.
func ReadPuzzle(r io.Reader) (Puzzle, error) {
	text, err := readText(r)
	if err != nil {
		return Puzzle{}, err
	}
	in := &paramFile{rest: text, line: 1}
	in.advance()
	in.skipHeading()
	var p params
	for in.token != "" && in.err == nil {
		p.readStatement(in)
	}
	if in.err != nil {
		return Puzzle{}, in.err
	}
	return p.puzzle()
}

// maxPairs is the most that a generator makes. Each pair becomes an option, of many times its size in the file.
const maxPairs = 1_000_000

// params is what a file says, before it is checked against n, which may come last.
type params struct {
	given               []string
	n, numdiags         int
	init, blocks, diags []pair
}

type pair struct{ first, second, line int }

func (p *params) readStatement(in *paramFile) {
	in.accept("letting")
	name := in.token
	number, list := map[string]*int{"n": &p.n, "numdiags": &p.numdiags}[name], map[string]*[]pair{"init": &p.init, "blocks": &p.blocks, "diags": &p.diags}[name]
	switch {
	case number == nil && list == nil:
		in.refuse("n, init, blocks, numdiags or diags")
	case slices.Contains(p.given, name):
		in.fail("%s is given twice: a file holds one puzzle", name)
	}
	p.given = append(p.given, name)
	if in.advance(); !in.accept("be") {
		in.expect("=")
	}
	if number != nil {
		*number = in.number()
	} else if list != nil {
		*list = in.pairs()
	}
}

func (p *params) puzzle() (Puzzle, error) {
	if !slices.Contains(p.given, "n") {
		return Puzzle{}, errors.New(`there is no size: a puzzle begins with a line such as "letting n = 8"`)
	}
	if err := checkLen("queens", p.n); err != nil {
		return Puzzle{}, err
	}
	fixed, initErr := squaresOf("init", p.init, p.n, 0)
	blocked, blocksErr := squaresOf("blocks", p.blocks, p.n, 1)
	excluded, diagsErr := p.diagonals()
	if err := errors.Join(initErr, blocksErr, diagsErr); err != nil {
		return Puzzle{}, err
	}
	return Puzzle{N: p.n, Fixed: fixed, Blocked: blocked, Excluded: excluded}, nil
}

func squaresOf(name string, pairs []pair, n, base int) (squares []queens.Square, err error) {
	for _, p := range pairs {
		if min(p.first, p.second) < base || max(p.first, p.second) >= n+base {
			return nil, fmt.Errorf("line %d: [%d, %d] is off the board: in %s, rows and columns go from %d to %d", p.line, p.first, p.second, name, base, n-1+base)
		}
		squares = append(squares, queens.Square{Row: p.first - base, Col: p.second - base})
	}
	return squares, nil
}

func (p *params) diagonals() (excluded []queens.Diagonal, err error) {
	for _, d := range p.diags {
		switch {
		case d.first < 0 || d.first > 2*p.n-2 || d.second < 0 || d.second > 1:
			return nil, fmt.Errorf("line %d: [%d, %d] is no diagonal: give a number from 0 to %d, then 1 for a sum or 0 for a difference", d.line, d.first, d.second, 2*p.n-2)
		case d.second == 1:
			excluded = append(excluded, queens.Diagonal{Sum: true, Value: d.first})
		default:
			excluded = append(excluded, queens.Diagonal{Value: d.first - (p.n - 1)})
		}
	}
	switch {
	case !slices.Contains(p.given, "numdiags"):
		return excluded, nil
	case p.numdiags < 0 || p.numdiags > len(excluded):
		return nil, fmt.Errorf("numdiags is %d, but diags lists %d", p.numdiags, len(excluded))
	}
	return excluded[:p.numdiags], nil
}

// paramFile goes through the words, numbers and marks of a file. After the first error it finds no more.
type paramFile struct {
	token string // empty at the end
	line  int
	rest  string
	err   error
}

func (in *paramFile) advance() {
	for in.token = ""; in.token == "" && in.rest != ""; {
		end := strings.IndexFunc(in.rest, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune("[],=$", r) })
		switch {
		case end < 0:
			in.token, in.rest = in.rest, ""
		case end > 0 || strings.ContainsAny(in.rest[:1], "[],="):
			in.token, in.rest = in.rest[:max(end, 1)], in.rest[max(end, 1):]
		case in.rest[0] == '$':
			in.skipLine()
		default:
			after := strings.TrimLeftFunc(in.rest, unicode.IsSpace)
			if after != "" {
				in.line += strings.Count(in.rest[:len(in.rest)-len(after)], "\n")
			}
			in.rest = after
		}
	}
}

func (in *paramFile) skipLine() {
	_, in.rest, _ = strings.Cut(in.rest, "\n")
	in.line++
}

// skipHeading passes a line such as "language ESSENCE' 1.0".
func (in *paramFile) skipHeading() {
	if in.token == "language" {
		in.skipLine()
		in.advance()
	}
}

func (in *paramFile) accept(token string) bool {
	if in.token != token {
		return false
	}
	in.advance()
	return true
}

func (in *paramFile) expect(token string) {
	if !in.accept(token) {
		in.refuse(strconv.Quote(token))
	}
}

func (in *paramFile) number() int {
	number, err := strconv.Atoi(in.token)
	if err != nil {
		in.refuse("a whole number")
	}
	in.advance()
	return number
}

// pairs reads a list such as [[0, 1], [3, 0]], which may end with a comma.
func (in *paramFile) pairs() (pairs []pair) {
	in.expect("[")
	for in.token == "[" {
		if len(pairs) == maxPairs {
			in.fail("the list has more pairs than the limit of %d", maxPairs)
		}
		p := pair{line: in.line}
		in.advance()
		p.first = in.number()
		in.expect(",")
		p.second = in.number()
		in.expect("]")
		pairs = append(pairs, p)
		in.accept(",")
	}
	if !in.accept("]") {
		in.refuse(`a pair such as [1, 2], or "]"`)
	}
	return pairs
}

func (in *paramFile) refuse(wanted string) {
	if in.token == "" {
		in.fail("expected %s, but the file ends", wanted)
	}
	in.fail("expected %s, not %.40q", wanted, in.token)
}

func (in *paramFile) fail(format string, args ...any) {
	if in.err == nil {
		in.err = fmt.Errorf("line %d: %s", in.line, fmt.Sprintf(format, args...))
	}
	in.token, in.rest = "", ""
}
