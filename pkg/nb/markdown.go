package nb

import (
	"fmt"
	"strings"

	"github.com/nqlab/nqlab/internal/cell/display"
)

// Markdown shows prose with computed values in it, so that a conclusion follows the reader's edits:
//
//	nb.Markdown("Steepest solves **%s** of its runs.", t.Rows[0].RateText())
//
// The format is Markdown, with the verbs of [fmt.Printf]. The arguments stay text, whatever they hold.
func Markdown(format string, args ...any) {
	texts := make([]any, len(args))
	for i, arg := range args {
		if fallible, ok := arg.(interface{ Err() error }); ok && !isNil(arg) && fallible.Err() != nil {
			fail(fallible.Err())
		}
		if texts[i] = (verbatim{arg}); isWidth(arg) {
			texts[i] = arg
		}
	}
	display.Bundle{Text: fmt.Sprintf(format, args...), Markdown: fmt.Sprintf(format, texts...)}.Show()
}

// isWidth reports whether fmt could take arg for the * in a verb.
func isWidth(arg any) bool {
	_, isInt := arg.(int)
	return isInt
}

// verbatim prints as its value does, but so that Markdown finds nothing of its own in that.
type verbatim struct{ value any }

func (v verbatim) Format(state fmt.State, verb rune) {
	for _, r := range fmt.Sprintf(fmt.FormatString(state, verb), v.value) {
		switch {
		case r == '$': // MathJax looks for these in the page, but within one element only
			fmt.Fprint(state, "<span>&#36;</span>")
		case strings.ContainsRune("\\`*_[]<>&#|~\n", r):
			fmt.Fprintf(state, "&#%d;", r)
		default:
			fmt.Fprintf(state, "%c", r)
		}
	}
}
