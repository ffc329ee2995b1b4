package source

import (
	"regexp"
	"strings"
)

// habits are what a reader brings from other languages, by the start of Go's message and by the typed line.
var habits = []struct {
	message string
	line    *regexp.Regexp
	hint    string
}{
	{"syntax error", regexp.MustCompile(`^(import \w|from \S+ import)`), `Cells are Go, and need no imports for nqlab's packages or the standard library. Others go in quotes.`},
	{"syntax error", regexp.MustCompile(`^def \w+\(`), "In Go, a function is written func f(x int) int { … }"},
	{"syntax error", regexp.MustCompile(`^for [\w, ]+ in `), "In Go, a loop is written for i := range 10 { … } or for i, x := range list { … }"},
	{"syntax error", regexp.MustCompile(`^while\b`), "In Go, that loop is written for x < 10 { … }"},
	{"syntax error", regexp.MustCompile(`^(if|for|elif|else)\b[^{]*:$`), "In Go, a block stands in braces, with no colon."},
	{"syntax error", regexp.MustCompile(`(^|[=(] *)\[[^][]+,[^][]+\]\)*$`), "In Go, a list is written with its type: []int{1, 2, 3}"},
	{"syntax error", regexp.MustCompile(`\w\{(.*, *)? *\w+ *=[^=]|^\w+ *=[^=].*,$`), "In braces, a field takes a colon, as in queens.HillClimb{Sideways: 3}"},
	{"syntax error", regexp.MustCompile(`^else\b`), "In Go, else stands on the line of the closing brace: } else {"},
	{"syntax error: illegal rune literal", regexp.MustCompile(`'`), "In Go, text stands in double quotes."},
	{"syntax error: illegal character U+003F", regexp.MustCompile(`\?$`), "For help, put a name and ? alone in a cell, as in queens.Solve?, or press Shift-Tab on the name."},
	{"syntax error: expected 1 expression", regexp.MustCompile(`,`), "To display several values, write nb.Show(a, b)."},
	{"undefined: help", regexp.MustCompile(`^help\(`), "For help, put a name and ? alone in a cell, as in queens.Solve?"},
	{"undefined: True", regexp.MustCompile(``), "In Go, it is true."},
	{"undefined: False", regexp.MustCompile(``), "In Go, it is false."},
	{"undefined: None", regexp.MustCompile(``), "In Go, it is nil."},
}

var plainAssignment = regexp.MustCompile(`^([\pL\pN_, ]+?) *=[^=]`)

// habitHint says how Go writes what the reader seems to mean, or returns "".
func (m Mistake) habitHint() string {
	if m.At.Source == nil {
		return ""
	}
	line := strings.TrimSpace(m.At.Source.Line(m.At.Line))
	braceBelow := strings.HasPrefix(line, "{") || strings.TrimSpace(m.At.Source.Line(m.At.Line+1)) == "{"
	if braceBelow && strings.HasPrefix(m.Message, "syntax error") {
		return "In Go, the opening brace { ends the line before it, and has no line of its own."
	}
	for _, habit := range habits {
		if strings.HasPrefix(m.Message, habit.message) && habit.line.MatchString(line) {
			return habit.hint
		}
	}
	if name, undefined := strings.CutPrefix(m.Message, "undefined: "); undefined {
		if match := plainAssignment.FindStringSubmatch(line); match != nil && strings.Contains(", "+match[1]+",", " "+name+",") {
			return "To make a new variable, write := in place of =. " + m.Hint
		}
	}
	return ""
}
