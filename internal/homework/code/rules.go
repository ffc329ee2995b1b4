package code

import (
	"fmt"
	"go/token"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/nqlab/nqlab/internal/kernel/library"
)

// Computing are the standard packages that any answer may use. None reaches a file, a
// process, the network or the program's own memory, nor calls a method by its name.
var Computing = strings.Fields(`bufio bytes cmp container/heap container/list container/ring context
	encoding/base64 encoding/binary encoding/csv encoding/hex encoding/json errors fmt hash hash/crc32 hash/fnv hash/maphash
	io iter log log/slog maps math math/big math/bits math/cmplx math/rand/v2 math/rand regexp slices sort strconv strings
	sync sync/atomic text/tabwriter time unicode unicode/utf16 unicode/utf8 unique`)

var (
	// alsoComputing are single names from other packages.
	alsoComputing = []string{"reflect.DeepEqual", "runtime.GC", "runtime.GOMAXPROCS", "runtime.Gosched", "runtime.NumCPU"}
	// withFiles are the functions of nqlab's own packages that read a file.
	withFiles = []string{"lab.Load", "nb.Source"}
)

const chartOptions = "github.com/go-echarts/go-echarts/v2/opts"

// What an assignment can allow, beside packages and their names.
const (
	allowShell      = "shell" // with every command of the kernel's
	allowCgo        = "cgo"
	allowDirectives = "directives"
	saveMethod      = "Save" // of tables and charts
)

// Allowed lists what an assignment lets answers use beyond computing: import paths, names such as os.Stdout, and the words above.
type Allowed []string

var (
	allowLine = regexp.MustCompile(`(?m)^[ \t]*//[ \t]*(?i:allow)[ \t]*:(.*)$`)
	allowItem = regexp.MustCompile(`^(Save|[a-z][a-z0-9]*(/[a-z0-9]+)*(\.[A-Z]\w*)?)$`)
)

// Add reads the ALLOW lines of one of the lecturer's cells.
func (a *Allowed) Add(text string) error {
	for _, line := range allowLine.FindAllStringSubmatch(text, -1) {
		for _, item := range strings.Fields(strings.ReplaceAll(line[1], ",", " ")) {
			if !allowItem.MatchString(item) {
				return fmt.Errorf("allows %q. Name a standard package, as in os or os/exec, one name such as os.Stdout, or one of: Save, shell, cgo, directives", item)
			}
			if !a.has(item) {
				*a = append(*a, item)
			}
		}
	}
	return nil
}

func (a Allowed) has(item string) bool { return slices.Contains(a, item) }

// Markdown tells students the rules.
func (a Allowed) Markdown() string {
	quoted := func(items []string) string { return "`" + strings.Join(items, "`, `") + "`" }
	text := "## What your code may use\n\nYour cells may use nqlab's packages, " + quoted(slices.Concat(Computing, alsoComputing)) + ", `%time` and `%timeit`.\n\n"
	if len(a) > 0 {
		text += "This assignment also allows " + quoted(a) + ".\n\n"
	}
	return text + "Marking does not run a cell that uses anything else: another package, a function that reads or writes a file " +
		"(" + quoted(append(withFiles, saveMethod)) + "), a shell command, another `%` command, `Out`, cgo or a compiler directive. Keep such experiments in cells of their own."
}

func (a Allowed) packages() []string {
	return slices.Concat(Computing, library.Own, []string{chartOptions}, a)
}

// imports reports whether an answer may import a package, if only for one name.
func (a Allowed) imports(path string) bool {
	return slices.Contains(a.packages(), path) || path == "C" && a.has(allowCgo) ||
		slices.ContainsFunc(slices.Concat(alsoComputing, a), func(item string) bool { return strings.HasPrefix(item, path+".") })
}

// selects reports whether an answer may use a member of a package. path is "" where no import gives it.
func (a Allowed) selects(name, path, member string) bool {
	if path != "" {
		name = packageName(path)
	}
	isPackage := func(candidate string) bool { return candidate == path || path == "" && packageName(candidate) == name }
	for _, item := range slices.Concat(alsoComputing, a) {
		if candidate, ok := strings.CutSuffix(item, "."+member); ok && isPackage(candidate) {
			return true
		}
	}
	return path == "C" && a.has(allowCgo) || !slices.Contains(withFiles, name+"."+member) && slices.ContainsFunc(a.packages(), isPackage)
}

// A Refusal says what a cell does that is not allowed.
type Refusal struct {
	Deed   string // such as "uses os.Exit"
	Allow  string // what an ALLOW line would have to name, or ""
	unsure bool   // the package's name may as well be a misspelt variable's
}

func (r *Refusal) Error() string {
	if r.unsure {
		return "it " + r.Deed + ", which is neither declared nor allowed in this assignment"
	}
	return "it " + r.Deed + ", which this assignment does not allow"
}

var (
	idleCommand = regexp.MustCompile(`^(%who|%whos|%ls|%list|%help|package\s+\w+)\s*$`)
	directive   = regexp.MustCompile(`^(//go:|//line |/\*line )`)
)

// plain refuses a cell's commands and directives. It also edits out whatever a
// kernel, which reads lines and not tokens, could take for a command.
func (a Allowed) plain(c *cell, e edits) error {
	for _, command := range c.commands {
		switch text := c.of(command); {
		case idleCommand.MatchString(text):
			e.erase(c, command)
		case a.has(allowShell), strings.TrimSpace(text) == "%%", timing.FindString(text) == text:
		case text[0] == '!':
			return &Refusal{Deed: "runs a shell command", Allow: allowShell}
		default:
			return &Refusal{Deed: fmt.Sprintf("has the command %.40s", strings.Fields(text)[0]), Allow: allowShell}
		}
	}
	for _, t := range c.tokens {
		switch s := (span{t.Offset, t.Offset + len(t.Text)}); {
		case t.Kind == token.COMMENT && directive.MatchString(t.Text):
			if !a.has(allowDirectives) {
				return &Refusal{Deed: "has a compiler directive", Allow: allowDirectives}
			}
		case t.Kind == token.COMMENT && !a.has(allowCgo) && !a.has(allowShell):
			e.erase(c, s)
		case t.Kind == token.STRING && strings.Contains(t.Text, "\n"):
			lines := strings.SplitAfter(strings.Trim(t.Text, "`"), "\n")
			for i, line := range lines {
				lines[i] = strconv.Quote(line)
			}
			e[s] = "(" + strings.Join(lines, " +\n") + ")"
		}
	}
	tokens := c.code()
	for i, t := range tokens {
		if t.Text[0] == '!' && c.startsLine(tokens, i) {
			e[span{t.Offset, t.Offset + 1}] = "/**/!"
		}
	}
	return nil
}
