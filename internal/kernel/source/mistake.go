package source

import (
	"cmp"
	"fmt"
	"strings"
	"unicode/utf8"
)

const mostMistakes = 10

// A Failure is why a cell did not run to its end, in words for its reader.
type Failure struct {
	Kind string // such as "compile error"
	Text string
}

func (f *Failure) Error() string { return f.Text }

// A Mistake is one thing that is wrong with a cell.
type Mistake struct {
	At            Place // may be zero
	Message, Hint string
}

// Refuse reports mistakes that keep a cell from running.
func Refuse(current *Source, mistakes ...Mistake) *Failure {
	var texts []string
	for _, m := range mistakes[:min(len(mistakes), mostMistakes)] {
		texts = append(texts, m.Describe(current))
	}
	if more := len(mistakes) - mostMistakes; more > 0 {
		texts = append(texts, fmt.Sprintf("and %d more", more))
	}
	return &Failure{Kind: "compile error", Text: strings.Join(texts, "\n")}
}

// Describe words the mistake for the reader of the current cell.
func (m Mistake) Describe(current *Source) string {
	text := m.Message
	if m.At.Source != nil {
		text = m.At.Name(current) + ": " + text + m.At.Quote()
	}
	if hint := cmp.Or(m.habitHint(), m.Hint); hint != "" {
		text += "\n" + hint
	}
	return AsTyped(text)
}

// Name words the place for the reader of the current cell.
func (p Place) Name(current *Source) string {
	if p.Source.ID == current.ID {
		return fmt.Sprintf("line %d", p.Line)
	}
	return fmt.Sprintf("cell [%d], line %d", p.Source.Number, p.Line)
}

// Quote returns the typed line and, if the column is known, a mark under it.
func (p Place) Quote() string {
	line := p.Source.Line(p.Line)
	shown := strings.TrimSpace(line)
	if shown == "" {
		return ""
	}
	quoted := "\n    " + strings.ReplaceAll(shown, "\t", " ")
	if indent := strings.Index(line, shown); p.Column > indent && p.Column <= len(line)+1 {
		quoted += "\n    " + strings.Repeat(" ", utf8.RuneCountInString(line[indent:p.Column-1])) + "^"
	}
	return quoted
}
