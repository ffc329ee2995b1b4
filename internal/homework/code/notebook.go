package code

import (
	"cmp"
	"crypto/rand"
	"fmt"
	"go/ast"
	"go/token"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/nqlab/nqlab/internal/kernel"
	"github.com/nqlab/nqlab/internal/kernel/library"
)

const markPackage = library.Module + "/" + kernel.Support + "/mark"

// An Assignment is what the lecturer's notebook says about names.
type Assignment struct {
	allowed   Allowed
	answers   map[string]token.Token // what students are to declare
	mentioned map[string]bool        // by the given cells and the checks
	modelUses map[string]bool        // mentioned by the model answers
	live      map[string]bool        // mentioned by a given function
	helpers   map[string]string      // by a model answer's text, the given functions in it
}

// NewAssignment takes the texts of the lecturer's code cells. marker is in each part of an answer that students do not get.
func NewAssignment(given, checks, answers []string, marker string, allowed Allowed) *Assignment {
	a := &Assignment{allowed, map[string]token.Token{}, map[string]bool{}, map[string]bool{}, map[string]bool{}, map[string]string{}}
	for i, text := range slices.Concat(given, checks) {
		c, _ := parse(text) // running it will tell what is wrong
		c.mentions(c.whole(), a.mentioned)
		for _, d := range c.declarations() {
			for node := range ast.Preorder(d.node) {
				switch node.(type) {
				case *ast.FuncDecl, *ast.FuncLit:
					if i < len(given) {
						c.mentions(spanOf(node), a.live)
					}
				}
			}
		}
	}
	var models []*cell
	for _, text := range answers {
		c, _ := parse(text) // likewise
		c.mentions(c.whole(), a.modelUses)
		for _, d := range c.declarations() {
			if d.kind != token.IMPORT {
				a.answers[d.name] = d.kind
			}
		}
		models = append(models, c)
	}
	for i, c := range models {
		a.helpers[answers[i]] = a.takeHelpers(c, marker)
	}
	return a
}

// takeHelpers finds the functions and constants in an answer's cell that are no part of the answer, and that a check relies on.
func (a *Assignment) takeHelpers(c *cell, marker string) string {
	var imports, helpers string
	for _, d := range c.declarations() {
		text, uses := c.of(spanOf(d.node)), map[string]bool{}
		c.mentions(spanOf(d.node), uses)
		needsAnswer := slices.ContainsFunc(slices.Collect(maps.Keys(uses)), func(name string) bool { return name != d.name && a.answers[name] != 0 })
		switch {
		case d.kind == token.IMPORT:
			imports += "import " + text + "\n"
		case (d.kind == token.FUNC || strings.HasPrefix(text, "const ")) && a.mentioned[d.name] && !needsAnswer && !strings.Contains(text, marker):
			if !strings.Contains(helpers, text) { // one line may declare several constants
				helpers += text + "\n"
			}
			delete(a.answers, d.name)
			maps.Copy(a.mentioned, uses)
		}
	}
	if helpers == "" {
		return ""
	}
	return imports + helpers
}

// Helpers returns the given functions in a model answer's cell, as a cell of the lecturer's, or "".
func (a *Assignment) Helpers(model string) string { return a.helpers[model] }

// A Notebook takes the cells of one submission in order, and returns the text to run for each.
//
// The kernel has one name space. So a student's name that the lecturer also uses gets a suffix,
// and a name that only hidden tests should know gets another. Nobody can guess either.
type Notebook struct {
	*Assignment
	secret    string
	selected  map[string]bool // the names before a dot in the student's cells
	members   map[string]bool // and after one
	theirs    map[string]bool // all names there but the members
	free      map[string]bool // those that some cell uses without declaring them
	typeSpecs map[string]ast.Expr

	spelling map[string]string  // of the names that the lecturer has declared so far
	given    map[string]string  // the words of those declarations, as handed out
	view     map[string]meaning // what a name means in the student's next cell
}

type meaning struct {
	spelling string
	path     string // of an import
	given    bool   // the lecturer declared it
	guarded  bool   // a variable that the student can only read
}

// Start begins a submission, given the texts of all the student's code cells.
func (a *Assignment) Start(texts []string) *Notebook {
	n := &Notebook{
		Assignment: a, secret: "_" + strings.ToLower(rand.Text()[:12]), selected: map[string]bool{}, members: map[string]bool{}, theirs: map[string]bool{}, free: map[string]bool{},
		typeSpecs: map[string]ast.Expr{}, spelling: map[string]string{}, given: map[string]string{}, view: map[string]meaning{},
	}
	for _, text := range texts {
		c, _ := parse(text) // Student reports it
		c.mentions(c.whole(), n.theirs)
		for _, ref := range c.references(map[string]ast.Expr{}) {
			n.free[ref.Name] = n.free[ref.Name] || !ref.own
		}
		tokens := c.code()
		for i := 1; i < len(tokens); i++ {
			if tokens[i].Kind == token.PERIOD {
				n.selected[tokens[i-1].Text] = true
			} else if tokens[i-1].Kind == token.PERIOD {
				n.members[tokens[i].Text] = true
			}
		}
	}
	return n
}

func (n *Notebook) studentName(name string) string { return name + n.secret + "s" }
func (n *Notebook) hiddenName(name string) string  { return name + n.secret + "h" }

// Restore takes the suffixes out of what a cell has printed.
func (n *Notebook) Restore(text string) string {
	return strings.NewReplacer(n.studentName(""), "", n.hiddenName(""), "").Replace(text)
}

func isReserved(name string) bool {
	return name == "_" || name == "." || name == "main" || name == "init"
}

// A Given is the text to run for one of the lecturer's cells.
type Given struct {
	Whole   string
	Visible string   // without the hidden tests
	Copies  []string // cells to run next, each of which gives the student their own copy of a variable
}

// Lecturer takes a given cell or a check, whole and as it was handed out.
func (n *Notebook) Lecturer(whole, handed string) Given {
	c, _ := parse(whole) // what is not understood runs as it is
	visible, _ := parse(handed)
	hides := whole != handed
	shown := map[string]bool{}
	for _, d := range visible.declarations() {
		// A variable of a check may have been through its hidden tests.
		shown[d.name] = !hides || d.kind != token.VAR
	}
	before := maps.Clone(n.spelling)
	for _, d := range c.declarations() {
		if _, known := n.spelling[d.name]; !known {
			n.spelling[d.name] = d.name
			if !shown[d.name] && d.kind != token.IMPORT && d.receiver == "" && !isReserved(d.name) && !n.modelUses[d.name] {
				n.spelling[d.name] = n.hiddenName(d.name)
			}
		}
	}
	result := Given{Whole: n.respelt(c, before), Visible: n.respelt(visible, before)}

	for _, d := range visible.declarations() {
		shared := d.kind != token.VAR || n.modelUses[d.name] || n.live[d.name]
		if shown[d.name] || n.modelUses[d.name] {
			n.view[d.name] = meaning{n.spelling[d.name], d.path, true, d.kind == token.VAR && !n.modelUses[d.name]}
			if n.given[d.name] = visible.words(spanOf(d.node)); !shared {
				n.view[d.name] = meaning{spelling: n.studentName(d.name), given: true}
			}
		}
	}
	mentioned := map[string]bool{}
	c.mentions(c.whole(), mentioned)
	for _, name := range slices.Sorted(maps.Keys(mentioned)) {
		if m := n.view[name]; !hides && m.given && m.spelling == n.studentName(name) && n.free[name] && !isReserved(name) {
			result.Copies = append(result.Copies, n.importMark()+fmt.Sprintf("%s := %s.Copy(%s)", m.spelling, n.hiddenName("mark"), n.spelling[name]))
		}
	}
	return result
}

func (n *Notebook) respelt(c *cell, before map[string]string) string {
	e := edits{}
	for _, ref := range c.references(n.typeSpecs) {
		spelling := before[ref.Name]
		if ref.own {
			spelling = n.spelling[ref.Name]
		}
		e[spanOf(ref)] = cmp.Or(spelling, ref.Name)
	}
	return c.edited(e)
}

func (n *Notebook) importMark() string {
	return fmt.Sprintf("import %s %q\n", n.hiddenName("mark"), markPackage)
}

var hasBody = regexp.MustCompile(`(?m)^(%%|%main)(\s|$)`) // where no import can stand

// Closed returns a check that ends by writing its verdicts to a file.
func (n *Notebook) Closed(check, file string) string {
	closing := fmt.Sprintf("%s.Close(%q)", n.hiddenName("mark"), file)
	if hasBody.MatchString(check) {
		return n.importMark() + check + "\n" + closing
	}
	return check + "\n" + n.importMark() + closing
}

var question = regexp.MustCompile(`^\s*(\?+\s*[\pL\pN_.]+|[\pL\pN_.]+\s*\?+)\s*$`)

// Student takes an answer or an added cell. With an error, it must not run. The notes are for the lecturer.
func (n *Notebook) Student(text string) (run string, notes []string, err error) {
	if question.MatchString(text) {
		return "", nil, nil
	}
	c, err := parse(text)
	e := edits{}
	if refusal := n.allowed.plain(c, e); refusal != nil || err != nil {
		if refusal == nil && n.allowed.has(allowShell) && strings.HasPrefix(text, "%%") && !timing.MatchString(text) && !bodyLine.MatchString(text) {
			return text, nil, nil // a script
		}
		return "", nil, cmp.Or(refusal, err)
	}
	own, notes, err := n.declare(c, e)
	if err == nil {
		err = n.resolve(c, own, e)
	}
	if err == nil {
		err = n.checkWords(c, e)
	}
	if err != nil {
		return "", nil, err
	}
	maps.Copy(n.view, own)
	return c.edited(e), notes, nil
}

// declare returns what the names that a student's cell declares will mean.
func (n *Notebook) declare(c *cell, e edits) (own map[string]meaning, notes []string, err error) {
	own = map[string]meaning{}
	for _, d := range c.declarations() {
		at, now := spanOf(d.node), n.view[d.name]
		_, isAnswer := n.answers[d.name]
		same := n.given[d.name] == c.words(at)
		switch {
		case d.kind == token.IMPORT && d.name == ".":
			return nil, nil, &Refusal{Deed: "has an import with a dot"}
		case d.kind == token.IMPORT && !n.allowed.imports(d.path):
			if d.path == "C" {
				return nil, nil, &Refusal{Deed: "uses cgo", Allow: allowCgo}
			}
			return nil, nil, &Refusal{Deed: fmt.Sprintf("imports %.60q", d.path), Allow: d.path}
		case d.name == "init" && n.mentioned[d.name]: // a notebook has one
			if e.erase(c, at); !same {
				notes = append(notes, "The lecturer's init ran in place of a different one.")
			}
		case isReserved(d.name):
		case d.receiver != "": // see guardMethods
		case d.path == "C":
			own[d.name] = meaning{spelling: d.name, path: d.path}
		case d.kind == token.IMPORT:
			own[d.name] = meaning{spelling: n.studentName(d.name), path: d.path}
			e[at] = fmt.Sprintf("%s %q", n.studentName(d.name), d.path)
		case isAnswer:
			own[d.name] = meaning{spelling: d.name}
		case same && now.given && (d.kind == token.TYPE || d.kind == token.VAR && now.spelling != n.studentName(d.name) && !strings.Contains(c.of(at), ":=")):
			// A pasted type or shared variable must stay the one that the checks know.
			own[d.name] = now
			e.erase(c, at)
		case n.mentioned[d.name] || n.selected[d.name]: // should this cell fail, the name must not come to mean a package
			own[d.name] = meaning{spelling: n.studentName(d.name)}
			if now.given && !same && (d.kind != token.VAR || n.modelUses[d.name] && n.live[d.name]) {
				notes = append(notes, fmt.Sprintf("The student's own %s served their code, and the lecturer's served the checks.", d.name))
			}
		default:
			own[d.name] = meaning{spelling: d.name}
		}
	}
	return own, append(notes, n.guardMethods(c, own, e)...), nil
}

// printing are the methods that fmt calls unasked.
var printing = []string{"String", "Error", "Format", "GoString"}

// guardMethods keeps a student from changing what a given type does. A type has one method of a name, so a suffix cannot help.
func (n *Notebook) guardMethods(c *cell, own map[string]meaning, e edits) (notes []string) {
	for _, d := range c.declarations() {
		receiver, declared := own[d.receiver]
		if !declared {
			receiver = n.view[d.receiver]
		}
		_, isAnswer := n.answers[d.name]
		_, isGiven := n.spelling[d.name]
		switch at := spanOf(d.node); {
		case d.receiver == "" || isAnswer || receiver.spelling == n.studentName(d.receiver):
		case isGiven:
			if e.erase(c, at); n.given[d.name] != c.words(at) {
				notes = append(notes, fmt.Sprintf("The lecturer's method %s ran in place of a different one.", d.name))
			}
		case !receiver.given || !slices.Contains(printing, d.id.Name):
		case n.members[d.id.Name]:
			notes = append(notes, fmt.Sprintf("The student's method %s also changes how the checks print that type.", d.name))
		default:
			e.erase(c, at)
			notes = append(notes, fmt.Sprintf("The method %s was left out, since it would change how the checks print that type.", d.name))
		}
	}
	return notes
}

// resolve spells each name as its meaning has it, and refuses what is not allowed.
func (n *Notebook) resolve(c *cell, own map[string]meaning, e edits) error {
	for _, ref := range c.references(n.typeSpecs) {
		m, known := n.view[ref.Name]
		if ref.own && !isReserved(ref.Name) {
			m, known = own[ref.Name]
		}
		if !known {
			m.spelling = ref.Name
		}
		// An answer that is missing could leave its name to a package.
		unsure := !known || n.answers[ref.Name] == token.FUNC
		isPackage := m.path != "" || unsure && token.IsExported(ref.member)
		switch name := ref.Name + "." + ref.member; {
		case isPackage && ref.member != "" && !n.allowed.selects(ref.Name, m.path, ref.member):
			return &Refusal{Deed: "uses " + name, Allow: name, unsure: m.path == ""}
		case isPackage && ref.written:
			return &Refusal{Deed: "changes " + name}
		case m.guarded && ref.written:
			return &Refusal{Deed: "changes the given variable " + ref.Name}
		case !known && ref.Name == "Out":
			return &Refusal{Deed: "uses Out"}
		case !known && n.spelling[ref.Name] == ref.Name: // the lecturer's, and not in the student's view
			m.spelling = n.studentName(ref.Name)
		}
		e[spanOf(ref)] = m.spelling
	}
	return nil
}

// checkWords refuses what no scope shows: the method that writes files, and the names in the kernel's generated code.
func (n *Notebook) checkWords(c *cell, e edits) error {
	for _, t := range c.tokens {
		switch {
		case t.Kind != token.IDENT:
		case strings.HasPrefix(t.Text, "_nq"):
			return &Refusal{Deed: "uses the kernel's own name " + t.Text}
		case t.Text != saveMethod || n.allowed.has(saveMethod):
		case n.theirs[saveMethod] && !n.modelUses[saveMethod]: // they declare one, and can call only that
			e[span{t.Offset, t.Offset + len(t.Text)}] = n.studentName(saveMethod)
		default:
			return &Refusal{Deed: "uses Save", Allow: saveMethod}
		}
	}
	return nil
}
