package source

import (
	"go/ast"
	"go/parser"
	"go/token"
	"regexp"
	"slices"
	"strings"
)

// A Cell is what a reader typed, parted into commands and Go.
type Cell struct {
	Source *Source
	// Commands are the % and ! lines that run before the Go code, in order.
	Commands []Command
	// Question is the name before or after a question mark, if that is the whole cell.
	Question string

	Imports    []Import
	Decls      []*Decl // what follows a %% line is the func main among them
	Statements []*Statement

	Timed *Timing // by %%time or %%timeit
	Test  bool    // it has a %test line
	Args  string  // of its program, as typed

	code string // the text, with all but Go blanked
	body int    // where the lines after %% start, or -1
}

// A Command is a line for the kernel or the shell.
type Command struct {
	Name string // such as "%env", or "!" for the shell
	Args string
	Body string // the rest of a cell such as %%bash
}

var (
	scriptCommands  = []string{"%%bash", "%%script", "%%sh", "%%writefile"}
	programCommands = []string{"%%", "%args", "%test"}
	timingCommands  = []string{"%time", "%timeit", "%%time", "%%timeit"}
	otherCommands   = []string{"%autoget", "%cd", "%env", "%goflags", "%help", "%list", "%ls", "%noautoget", "%remove", "%reset", "%rm", "%who", "%whos"}
	stockCommands   = []string{
		"%%gx", "%capture", "%exec", "%goworkfix", "%main", "%track", "%untrack", "%version", "%wasm", "%widgets", "%widgets_hb",
		"%with_inputs", "%with_password",
	}
)

const useStockKernel = "For GoNB's own dialect, choose the kernel Go (gonb)."

// CommandNames returns every command that starts with a percent sign.
func CommandNames() []string {
	return slices.Sorted(slices.Values(slices.Concat(scriptCommands, programCommands, otherCommands, timingCommands)))
}

var (
	question      = regexp.MustCompile(`^\s*(?:\?\??\s*([\pL_][\pL\pN_.]*)|([\pL_][\pL\pN_.]*)\s*\?\??)\s*$`)
	timingCommand = regexp.MustCompile(`^(?:\s*|[^"'/` + "`" + `%]*=\s*)(%%?time(it)?((?:\s+-[nr]\s*\d+)*))(?:\s|$)`)
	timingOption  = regexp.MustCompile(`-([nr])\s*(\d+)`)
	packageClause = regexp.MustCompile(`^package\s+\w+`)
	directive     = regexp.MustCompile(`^//(go:embed|go:debug|go:build|go:linkname|gonb)\b`)
)

// directives are the comments that mean something only to a file, and what to do in a cell.
var directives = map[string]string{
	"go:embed":    "Read the file with os.ReadFile.",
	"go:debug":    "Write %env GODEBUG=name=value.",
	"go:build":    "Delete the line: a cell is always built for this machine.",
	"go:linkname": "Put the declaration into a Go file beside the cells.",
	"gonb":        "Write the command without //gonb: before it. " + useStockKernel,
}

// Read parts the text of a cell that runs with the given execution count. With ownOut,
// the notebook has something named Out, so Out[3] is plain Go. The error is a [*Failure].
func Read(number int, text string, ownOut bool) (*Cell, error) {
	c, mistakes := readLines(number, text)
	if !ownOut {
		c.code = nameOuts(c.code)
	}
	if len(mistakes) == 0 {
		mistakes = c.readGo()
	}
	if len(mistakes) > 0 {
		return nil, Refuse(c.Source, mistakes...)
	}
	return c, nil
}

// Unfinished reports whether a console should ask for another line before it runs text.
func Unfinished(text string) bool {
	c, mistakes := readLines(0, text)
	if len(mistakes) > 0 {
		return false
	}
	isScript := len(c.Commands) > 0 && slices.Contains(scriptCommands, c.Commands[0].Name)
	if isScript || c.body >= 0 || c.Timed != nil {
		return !strings.HasSuffix(strings.TrimRight(text, " \t"), "\n")
	}
	var closer string
	for line := range strings.SplitSeq(c.code, "\n") {
		closer = stillOpen(line, closer)
	}
	return closer != "" || goesOn(c.code)
}

// readLines takes out what is not Go.
func readLines(number int, text string) (c *Cell, mistakes []Mistake) {
	text = strings.ReplaceAll(text, "\r\n", "\n")
	c = &Cell{Source: newSource(number, text), body: -1}
	first, rest, _ := strings.Cut(text, "\n")
	if name, args := cutWord(first); slices.Contains(scriptCommands, name) {
		c.Commands = []Command{{name, args, rest}}
		return c, nil
	}
	if match := question.FindStringSubmatch(text); match != nil {
		c.Question = match[1] + match[2]
		return c, nil
	}

	var code strings.Builder
	for closer := ""; code.Len() < len(text); {
		offset := code.Len()
		line, _, _ := strings.Cut(text[offset:], "\n")
		var wrong *Mistake
		if closer == "" {
			line, wrong = c.readLine(offset, line, code.String())
		}
		if wrong != nil {
			mistakes = append(mistakes, *wrong)
		}
		closer = stillOpen(line, closer)
		if code.WriteString(line); code.Len() < len(text) {
			code.WriteByte('\n')
		}
	}
	c.code = code.String()
	return c, mistakes
}

func cutWord(line string) (word, rest string) {
	word, rest, _ = strings.Cut(strings.ReplaceAll(strings.TrimSpace(line), "\t", " "), " ")
	return word, strings.TrimSpace(rest)
}

// readLine returns the Go in a line. A command may go on over further lines.
func (c *Cell) readLine(offset int, line, codeBefore string) (string, *Mistake) {
	at := c.Source.PlaceOf(offset)
	if match := timingCommand.FindStringSubmatchIndex(line); match != nil {
		start, end := match[2], match[3]
		return line[:start] + Blank(line[start:end]) + line[end:], c.readTiming(at, line[start:end], codeBefore)
	}

	switch trimmed := strings.TrimSpace(line); {
	case strings.HasPrefix(line, "!") && !goesOn(codeBefore): // otherwise it means "not"
	case strings.HasPrefix(trimmed, "%"):
	case strings.HasPrefix(trimmed, "#"):
		return Blank(line), &Mistake{at, "Go's comments start with //, not with #", ""}
	case directive.MatchString(trimmed):
		name := directive.FindStringSubmatch(trimmed)[1]
		return Blank(line), &Mistake{at, "//" + name + " has no effect in a cell", directives[name]}
	case packageClause.MatchString(line):
		return Blank(line), nil
	default:
		return line, nil
	}
	for rest := c.Source.Text[offset:]; strings.HasSuffix(line, `\`) && len(line) < len(rest); {
		next, _, _ := strings.Cut(rest[len(line)+1:], "\n")
		line += "\n" + next
	}
	return Blank(line), c.readCommand(at, offset+len(line), strings.TrimSpace(strings.ReplaceAll(line, "\\\n", " ")))
}

func (c *Cell) readTiming(at Place, command, codeBefore string) *Mistake {
	t := Timing{Repeated: strings.Contains(command, "timeit")}
	for _, option := range timingOption.FindAllStringSubmatch(command, -1) {
		if option[1] == "n" {
			t.Loops = atoi(option[2])
		} else {
			t.Runs = atoi(option[2])
		}
	}
	switch {
	case !strings.HasPrefix(command, "%%"):
		c.Source.Timings[at.Line] = t
	case len(Scan(codeBefore)) > 0 || c.Timed != nil:
		return &Mistake{at, "%%time and %%timeit belong on the first line of a cell", "To time one statement, put %time before it."}
	default:
		c.Timed = &t
	}
	return nil
}

func (c *Cell) readCommand(at Place, end int, line string) *Mistake {
	if shell, ok := strings.CutPrefix(line, "!"); ok {
		c.Commands = append(c.Commands, Command{Name: "!", Args: strings.TrimSpace(shell)})
		return nil
	}
	name, args := cutWord(line[1:])
	switch name = "%" + name; {
	case slices.Contains(otherCommands, name):
		c.Commands = append(c.Commands, Command{Name: name, Args: args})
		return nil
	case slices.Contains(scriptCommands, name):
		return &Mistake{at, name + " belongs on the first line of a cell", ""}
	case slices.Contains(stockCommands, name):
		return &Mistake{at, name + " is no command of this kernel", useStockKernel}
	case !slices.Contains(programCommands, name):
		return &Mistake{at, name + " is no command", "%help lists the commands. Go code needs no % or %% before it."}
	case name == "%%" && c.body >= 0:
		return &Mistake{at, "a cell can have only one %% line", "Delete it, or start a new cell here. Statements need no %% before them."}
	case name == "%%" && looksLikeCode(args):
		return &Mistake{at, "what follows %% on its line is the program's arguments, not code", "Delete the %%: statements need none."}
	case name == "%%":
		c.body = end
	case name == "%test":
		c.Test = true
	}
	c.Args = strings.TrimSpace(c.Args + " " + args)
	return nil
}

func looksLikeCode(args string) (found bool) {
	body, err := parser.ParseExpr("func() {" + args + "\n}")
	if err != nil {
		return false
	}
	for node := range ast.Preorder(body) {
		_, isCall := node.(*ast.CallExpr)
		assignment, _ := node.(*ast.AssignStmt)
		found = found || isCall || assignment != nil && assignment.Tok == token.DEFINE
	}
	return found
}

// literals matches, from the left, what can hide a quote or a slash. The last two stay open at the line's end.
var literals = regexp.MustCompile(`"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|//.*|/\*.*?\*/|` + "`[^`]*`|(`.*)|(/\\*.*)")

// stillOpen returns what must close the raw string or comment in which a line
// ends, or "". closer says the same of the line before.
func stillOpen(line, closer string) string {
	if closer != "" {
		var closed bool
		if _, line, closed = strings.Cut(line, closer); !closed {
			return closer
		}
	}
	for _, match := range literals.FindAllStringSubmatch(line, -1) {
		if match[1] != "" {
			return "`"
		} else if match[2] != "" {
			return "*/"
		}
	}
	return ""
}

var word = regexp.MustCompile(`(?:"(?:\\.|[^"\\])*"|[^\s"])+`)

// Words parts a command's arguments at spaces, but for those in double quotes.
func Words(args string) []string {
	words := word.FindAllString(args, -1)
	for i := range words {
		words[i] = strings.NewReplacer(`\"`, `"`, `\\`, `\`, `"`, "").Replace(words[i])
	}
	return words
}
