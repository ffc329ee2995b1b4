package cells

import (
	"context"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/nqlab/nqlab/internal/kernel/source"
)

// A writer makes the text of a program. That depends only on what the cell reaches, so that a built program can be used again.
type writer struct {
	file  *File
	graph *graph
	plan  *plan

	program *Program
	runtime string // the alias of package program

	edits     []edit
	declared  map[*slot]bool
	eachRound map[types.Object]bool
	literals  []literal
	closures  []*ast.FuncLit // those that nb.Keep is told about
}

func write(ctx context.Context, before *Notebook, f *File, g *graph, p *plan) *Program {
	w := &writer{
		file: f, graph: g, plan: p, program: newProgram(before, f, g, p), runtime: alias(f.nb.support + "/program"),
		declared: map[*slot]bool{}, eachRound: madeEachRound(f),
	}
	imports := w.usedImports()
	runs := len(f.statements) > 0 || f.cell.IsProgram() || f.cell.Declares("init")
	if !runs && !slices.ContainsFunc(f.cell.Imports, func(spec source.Import) bool { return spec.Name == "_" }) {
		return w.program
	}

	w.editLiterals()
	w.editLocalTypes()
	w.editClosures()
	w.editSetters()
	w.editNames()
	w.editUnused()
	w.editTimings()
	w.editLoops()
	w.editMain()
	w.sortEdits()

	body := w.declarations() + w.statements() + w.entry(ctx)
	for _, id := range slices.Sorted(maps.Keys(g.slots)) {
		if s := g.slots[id]; s.typ.code != "" && (p.included[s.mention] || p.included[s.load] || w.declared[s]) {
			body += fmt.Sprintf("var %s *%s\n", s.id, s.typ.code)
		}
	}
	aliased, _ := aliasesIn(body)
	imports = append(imports, aliased...)
	for _, spec := range imports {
		w.program.Imports = append(w.program.Imports, spec.Path)
	}
	w.program.Text = fileHead(imports) + body
	return w.program
}

// usedImports returns the reader's imports, written or implied, that the program's units use.
func (w *writer) usedImports() []source.Import {
	imports := slices.DeleteFunc(slices.Clone(w.file.imports), func(spec source.Import) bool {
		if spec.Name == "_" {
			_, err := w.file.nb.lib.Import(spec.Path)
			return err != nil
		}
		return strings.HasPrefix(spec.Name, aliasPrefix) || !slices.ContainsFunc(w.plan.units, func(u *unit) bool {
			return u.source() != nil && slices.ContainsFunc(w.graph.foreign[u], func(ref reference) bool { return w.through(spec, ref) })
		})
	})
	slices.SortStableFunc(imports, func(a, b source.Import) int { return strings.Compare(a.Path, b.Path) })
	return imports
}

// through reports whether a reference goes through an import.
func (w *writer) through(spec source.Import, ref reference) bool {
	if _, isImport := ref.obj.(*types.PkgName); isImport || spec.Name != "." {
		return isImport && ref.path() == spec.Path && (spec.Name == "" || spec.Name == ref.obj.Name())
	}
	return ref.path() == spec.Path && isTopLevel(ref.obj) && w.file.body[w.file.offset(ref.id.Pos())-1] != '.'
}

// declarations returns the types, constants and functions.
func (w *writer) declarations() string {
	var text strings.Builder
	for _, u := range w.file.units {
		switch why, isStub := w.plan.stubs[u]; {
		case isStub:
			fmt.Fprintf(&text, "{ %s.Fail(%q); select {} }\n", w.runtime, why)
		case u.decl == nil || !w.plan.included[u]:
		case slices.ContainsFunc(w.literals, func(l literal) bool { return l.name == u.decl.Name() }): // its cell runs again
		default:
			text.WriteString(w.edited(u.start, u.end))
		}
	}
	written := map[string]bool{} // one within an older literal may be there twice
	for _, named := range w.literals {
		if !written[named.name] {
			written[named.name] = true
			text.WriteString(w.snippetOf(named, w.edited).String())
		}
	}
	return text.String()
}

// entry returns the function that loads the variables, and runs the statements. It comes before a cell's own main.
func (w *writer) entry(ctx context.Context) string {
	name := "main"
	if w.file.cell.IsProgram() {
		name = "init"
	}
	link, table := w.linkCode(ctx), ""
	if w.tellsCode() {
		link, table = fmt.Sprintf("%s.Know(_nqCode{}, %s)", alias(w.file.nb.support+"/keep"), link), w.codeTable()
	}
	start := link + "\n" + w.loadCode() + w.settingsCode()
	if w.program.Prompts {
		start = w.runtime + ".Prompt()\n" + start // it replaces os.Stdin, which a variable may hold
	}
	return fmt.Sprintf("%sfunc %s() {\n%s%s()\n}\n%s", generated, name, start, statementsFunc, table)
}

// bind notes that the program may tell the kernel of a slot, and returns its ID.
func (w *writer) bind(s *slot, of *setting) string {
	w.program.bindings[s.id] = &variable{name: s.name, typ: s.typ, setting: of}
	return s.id
}

func (w *writer) loadCode() (code string) {
	for _, s := range w.plan.loaded(w.graph) {
		var shown string
		if w.plan.required[s] {
			shown = source.AsTyped(s.name)
		} else if slices.Contains(w.plan.settings.replayed, s) {
			shown = "what " + s.stored.setting.setter + " set"
		}
		_, isOut := source.OutNumber(s.name)
		code += fmt.Sprintf("%s.Stored{ID: %q, Name: %q, Slot: &%s, Shown: %q, Copy: %t},\n", w.runtime, w.bind(s, s.stored.setting), s.name, s.id, shown, isOut)
	}
	if code == "" {
		return ""
	}
	return fmt.Sprintf("%s.Load(\n%s)\n", w.runtime, code)
}

// loaded returns the slots whose variables the program reads from their files.
func (p *plan) loaded(g *graph) (slots []*slot) {
	for _, id := range slices.Sorted(maps.Keys(g.slots)) {
		if p.included[g.slots[id].load] {
			slots = append(slots, g.slots[id])
		}
	}
	return slots
}

func quoted(texts []string) string {
	var list []string
	for _, text := range texts {
		list = append(list, strconv.Quote(text))
	}
	return strings.Join(list, ", ")
}

// mainVariables returns the variables of a cell's own main.
func (f *File) mainVariables() (names []string) {
	for _, node := range f.Syntax.Decls {
		if main, ok := node.(*ast.FuncDecl); ok && main.Name.Name == "main" && main.Recv == nil {
			for _, stmt := range main.Body.List {
				if assignment, ok := stmt.(*ast.AssignStmt); ok && assignment.Tok == token.DEFINE {
					for _, left := range assignment.Lhs {
						names = append(names, types.ExprString(left))
					}
				}
			}
		}
	}
	return names
}
