package cells

import (
	"fmt"
	"go/ast"
	"go/token"
	"slices"
	"strings"

	"github.com/nqlab/nqlab/internal/cell/journal"
	"github.com/nqlab/nqlab/internal/kernel/source"
)

// Gonbui is GoNB's own package for cells.
const Gonbui = "github.com/janpfeifer/gonb/gonbui"

// controlFuncs are the functions of package nb that declare a control.
var controlFuncs = []string{"Choice", "LogSlider", "Slider"}

// A Program is a cell, ready to be built and run. It never changes.
type Program struct {
	Text    string // one file of package main; "" if the cell only declares, and so has nothing to run
	Imports []string
	Test    bool // it is built as go test would
	Args    []string
	Notes   []string // for the reader, before it runs

	Timed    bool // it may measure time
	Controls bool // it may declare a control, and so be run again
	Prompts  bool // it asks the kernel for input
	UsesGoNB bool // it may speak to GoNB itself
	// Unforeseen says that it was compiled against a notebook from [Program.Foresee], and will turn out otherwise.
	Unforeseen bool

	source        *source.Source
	before, after *Notebook // without the cell, and with its declarations
	sources       source.Sources
	out           string // the name under which its last expression lasts
	carries       bool   // it has variables

	loaded   []*variable
	bindings map[string]*variable    // what the program may save, without values, by the IDs of the slots
	made     []*variable             // the variables that it is expected to leave
	hidden   map[string]*source.Decl // what a value may need declared
	makers   []string

	innerTypes []string   // the types that functions declare within them
	unmade     []string   // as in a plan
	unlasting  []*setting // the settings that it changes, and that cannot last
	ended      []string   // the variables of its own main
}

func newProgram(before *Notebook, f *File, g *graph, pl *plan) *Program {
	refers := func(path string, names ...string) bool { return g.refers(pl.units, path, names...) }
	p := &Program{
		Test: f.cell.Test, Args: argumentsOf(f.cell), Notes: notesOn(before, f),
		Timed:    f.cell.Test || refers(Module+"/pkg/nb", "Time", "Timeit") || refers("time", "Now", "Since") || refers(Module+"/pkg/lab", "Times", "Seconds") || refers("testing"),
		Controls: refers(Module+"/pkg/nb", controlFuncs...),

		source: f.cell.Source, sources: f.nb.sources, out: source.OutName(f.cell.Source.Number), before: before, after: f.nb, bindings: map[string]*variable{}, hidden: map[string]*source.Decl{},
		unmade: pl.unmade, ended: f.mainVariables(),
	}
	for _, u := range pl.units {
		for _, ref := range g.foreign[u] {
			p.UsesGoNB = p.UsesGoNB || strings.HasPrefix(ref.path(), Gonbui) || slices.Contains(f.nb.lib.Imports(ref.path()), Gonbui)
		}
	}
	reads := g.usesLibraries(f, pl.units) || refers("os", "Stdin") || refers("fmt", "Scan", "Scanf", "Scanln")
	for _, s := range pl.loaded(g) {
		p.loaded, p.Unforeseen = append(p.loaded, s.stored), p.Unforeseen || s.stored.group.unforeseen
		reads = reads || slices.ContainsFunc(s.stored.group.needs, func(n need) bool { return n.key == "os.Stdin" })
	}
	p.Prompts = reads && !p.UsesGoNB
	for _, u := range f.statements {
		for _, s := range g.makes[u] {
			p.made = append(p.made, &variable{name: s.name, typ: s.typ, group: &group{unforeseen: s.typ.code == "" || holds(s.of, isDynamic)}})
		}
	}
	p.carries = len(f.statements) > 0 && len(p.loaded)+len(p.made) > 0
	p.unlasting = slices.DeleteFunc(slices.Clone(pl.settings.changed), func(s *setting) bool { return s.lasting != never })
	return p
}

func notesOn(before *Notebook, f *File) (notes []string) {
	if old := before.declOf("init"); old != nil && old.Text != f.nb.declOf("init").Text {
		notes = append(notes, fmt.Sprintf("A notebook has one init. This one takes the place of that in cell [%d].", old.At.Source.Number))
	}
	if n := len(f.statements); n > 0 {
		if last, ok := f.nodes[f.statements[n-1]].(*ast.ExprStmt); ok && f.appendHint(last.X) != "" && len(f.cell.Source.Timings) == 0 {
			notes = append(notes, source.AsTyped(f.appendHint(last.X)))
		}
	}
	return notes
}

// argumentsOf follows GoNB: without arguments, %test runs the tests and benchmarks that its cell declares.
func argumentsOf(cell *source.Cell) []string {
	if !cell.Test || cell.Args != "" {
		return source.Words(cell.Args)
	}
	args := []string{"-test.v"}
	var names []string
	for _, d := range cell.Decls {
		if d.Kind == token.FUNC && testName.MatchString(d.Name()) && d.Name() != "TestMain" {
			names = append(names, "^"+d.Name()+"$")
		}
	}
	if len(names) > 0 {
		args = append(args, "-test.run="+strings.Join(names, "|"), "-test.bench="+strings.Join(names, "|"))
	}
	return args
}

// Manifest returns what a run of the program must be told, given the folder of the variables' files.
func (p *Program) Manifest(dir string) journal.Manifest {
	m := journal.Manifest{Dir: dir, Out: p.out, Files: map[string]string{}}
	for _, v := range p.loaded {
		m.Files[v.name] = v.group.file
	}
	return m
}

// Foresee returns the notebook that the cell is expected to leave, without any values. It serves to build the next cell ahead.
func (p *Program) Foresee() *Notebook {
	next := p.declared()
	for _, v := range p.made {
		next.set(v)
	}
	return next
}

// declared returns a new notebook with those of the cell's declarations that last.
func (p *Program) declared() *Notebook {
	next := p.after.clone()
	next.decls = slices.DeleteFunc(next.decls, func(d *source.Decl) bool { return d.Name() == "main" || d.Name() == "_" })
	for _, name := range p.ended {
		next.ended[name] = true
	}
	return next
}
