// Package source reads the text of a cell: it parts commands from Go, and
// declarations from statements. It knows nothing of other cells, nor of types.
package source

import (
	"crypto/sha256"
	"fmt"
	"go/token"
	"regexp"
	"strconv"
	"strings"
)

// A Source is the text of one run of a cell.
type Source struct {
	Number  int    // the execution count
	ID      string // a digest of the text: a program that held the number could not be used again
	Text    string
	Timings map[int]Timing // by line
}

func newSource(number int, text string) *Source {
	return &Source{Number: number, ID: IDOf(text), Text: text, Timings: map[int]Timing{}}
}

// IDOf returns the ID of a cell's text, with which its file's name ends in a stack trace.
func IDOf(text string) string { return fmt.Sprintf("%.6x", sha256.Sum256([]byte(text))) }

// A Timing is a %time or a %timeit.
type Timing struct {
	Repeated    bool
	Loops, Runs int // of %timeit; 0 leaves the choice to it
}

// A Place is where something was typed. Lines and columns count from 1.
type Place struct {
	Source       *Source
	Line, Column int
}

// PlaceOf returns the place of an offset in the text.
func (s *Source) PlaceOf(offset int) Place {
	before := s.Text[:offset]
	return Place{s, strings.Count(before, "\n") + 1, offset - strings.LastIndexByte(before, '\n')}
}

// Line returns a line of the text, or "".
func (s *Source) Line(n int) string {
	if lines := strings.Split(s.Text, "\n"); n >= 1 && n <= len(lines) {
		return lines[n-1]
	}
	return ""
}

// String returns the place as a line directive has it. Each cell has a file name of
// its own, so that the compiler and stack traces speak of the lines as typed.
func (p Place) String() string { return fmt.Sprintf("/cell-%s:%d:%d", p.Source.ID, p.Line, p.Column) }

var placeInText = regexp.MustCompile(`(?:\.\.?/)*/?cell-([0-9a-f]{12}):(\d+)(?::\d+)?`)

// Sources holds the cells that have run, by their IDs.
type Sources map[string]*Source

// Find returns the first place that a text of Go's mentions.
func (all Sources) Find(text string) (Place, bool) {
	parts := placeInText.FindStringSubmatch(text)
	if parts == nil || all[parts[1]] == nil {
		return Place{}, false
	}
	return Place{Source: all[parts[1]], Line: atoi(parts[2])}, true
}

// Respell puts the reader's words in for the places that a text of Go's mentions.
func (all Sources) Respell(text string, current *Source) string {
	if !strings.Contains(text, "cell-") {
		return text
	}
	return placeInText.ReplaceAllStringFunc(text, func(match string) string {
		if at, ok := all.Find(match); ok {
			return at.Name(current)
		}
		return match
	})
}

// A Snippet is a part of a cell, with what makes it stand alone.
type Snippet struct {
	At                   Place
	Prefix, Text, Suffix string
}

// Head is what goes before the text in a program.
func (s Snippet) Head() string {
	if s.Prefix == "" { // a //go: directive must start its line
		return "//line " + s.At.String() + "\n"
	}
	return fmt.Sprintf("//line %s\n%s/*line %[1]s*/", s.At, s.Prefix)
}

func (s Snippet) String() string { return s.Head() + s.Text + s.Suffix + "\n" }

// Mentions returns the identifiers in some code, but for those that follow a dot.
func Mentions(code string) (names []string) {
	previous := token.ILLEGAL
	for _, t := range Scan(code) {
		if t.Kind == token.IDENT && previous != token.PERIOD {
			names = append(names, code[t.Offset:t.End])
		}
		previous = t.Kind
	}
	return names
}

// Blank returns text with only its line breaks left, so that what follows keeps its place.
func Blank(text string) string {
	blanked := []byte(text)
	for i, c := range blanked {
		if c != '\n' {
			blanked[i] = ' '
		}
	}
	return string(blanked)
}

func atoi(digits string) int {
	n, _ := strconv.Atoi(digits)
	return n
}
