package cells

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/nqlab/nqlab/internal/kernel/source"
)

// A verdict says which of go/types' errors count, and which units they make useless.
type verdict struct {
	file  *File
	graph *graph

	errors   map[*unit][]types.Error
	obstacle map[*unit]*unit // the unit, perhaps the same one, whose errors or missing value make a unit useless
	unused   []token.Pos
}

func judge(f *File, g *graph) *verdict {
	v := &verdict{file: f, graph: g, errors: map[*unit][]types.Error{}, obstacle: map[*unit]*unit{}}
	all, made := slices.Clone(f.units), map[string]bool{}
	for _, u := range f.units {
		for _, err := range f.errors[u] {
			if v.isUnusedVariable(err) {
				v.unused = append(v.unused, err.Pos)
			} else if !v.isDisplayed(u, err) {
				v.errors[u] = append(v.errors[u], err)
			}
		}
		if err, found := v.failedImport(u); found {
			v.errors[u] = append(v.errors[u], err)
		}
		if len(v.errors[u]) > 0 {
			v.obstacle[u] = u
		}
		for _, s := range g.makes[u] {
			made[s.name] = true
		}
	}
	for _, s := range g.slots {
		if all = append(all, s.mention); s.load != nil {
			all = append(all, s.load)
		}
		if f.gone[s.name].reason != "" && !made[s.name] {
			v.obstacle[s.mention] = s.mention
		}
	}
	for spreading := true; spreading; {
		spreading = false
		for _, u := range all {
			if i := slices.IndexFunc(g.uses[u], func(used *unit) bool { return v.obstacle[used] != nil }); i >= 0 && v.obstacle[u] == nil {
				v.obstacle[u], spreading = v.obstacle[g.uses[u][i]], true
			}
		}
	}
	return v
}

// isUnusedVariable knows that error as the only soft one at a variable's declaration.
func (v *verdict) isUnusedVariable(err types.Error) bool {
	obj, declares := v.file.Info.Defs[v.file.idents[v.file.offset(err.Pos)]]
	_, isVar := obj.(*types.Var)
	return err.Soft && declares && (isVar || obj == nil) // a type switch has a variable for each clause, and none for its name
}

// isDisplayed reports whether an error only says that a value goes unused, where the cell displays or times it.
func (v *verdict) isDisplayed(u *unit, err types.Error) bool {
	f := v.file
	stmt, isExpression := f.nodes[u].(*ast.ExprStmt)
	if !isExpression || err.Pos != stmt.Pos() && err.Pos != ast.Unparen(stmt.X).Pos() {
		return false
	}
	// Any other error at its start leaves it without a type.
	if value := f.Info.Types[stmt.X]; !value.IsValue() || value.Type.Underlying() == types.Typ[types.Invalid] {
		return false
	}
	_, timed := u.source().Timings[u.statement.At.Line]
	return timed || u == v.file.statements[len(v.file.statements)-1]
}

func (v *verdict) failedImport(u *unit) (types.Error, bool) {
	for _, ref := range v.graph.foreign[u] {
		if _, isImport := ref.obj.(*types.PkgName); isImport && ref.path() != "C" {
			if _, err := v.file.nb.lib.Import(ref.path()); err != nil {
				return types.Error{Pos: ref.id.Pos(), Msg: cannotImport(ref.path(), err)}, true
			}
		}
	}
	return types.Error{}, false
}

func cannotImport(path string, err error) string {
	return fmt.Sprintf("could not import %s: %v", path, err)
}

func (v *verdict) isNew(u *unit) bool { return u.source() == v.file.cell.Source }

// mistakes returns what keeps the cell from running, given the units that it runs.
func (v *verdict) mistakes(roots []*unit) (mistakes []source.Mistake) {
	f := v.file
	// A missing value comes first: the errors around it are of the type that it no longer has.
	var obstacles []*unit
	for _, root := range roots {
		for _, u := range v.graph.needed(root) {
			if u.slot != nil && root.decl != nil && root.decl.Name() == "init" {
				return []source.Mistake{v.initUses(root, u)}
			}
			if v.obstacle[u] == u && u.slot != nil {
				return []source.Mistake{v.missing(u.slot.name, v.firstMention(root, u))}
			}
			if v.obstacle[u] == u && !slices.Contains(obstacles, u) {
				obstacles = append(obstacles, u)
			}
		}
	}
	if mistakes = v.outOfOrder(); len(mistakes) > 0 {
		return mistakes
	}

	for _, spec := range f.cell.Imports {
		if _, err := f.nb.lib.Import(spec.Path); err != nil && (spec.Name == "_" || spec.Name == ".") {
			mistakes = append(mistakes, source.Mistake{At: spec.At, Message: cannotImport(spec.Path, err)})
		}
	}
	for _, u := range f.units {
		for _, err := range v.errors[u] {
			if v.isNew(u) {
				mistakes = append(mistakes, v.mistakeAt(err, f.hint(u, err)))
			}
		}
	}
	mistakes = append(mistakes, f.printsAddresses()...)
	slices.SortStableFunc(mistakes, func(a, b source.Mistake) int { return a.At.Line - b.At.Line })
	for _, u := range obstacles {
		if u.decl != nil && !v.isNew(u) {
			mistakes = append(mistakes, v.outdated(u))
		} else if len(mistakes) == 0 {
			mistakes = append(mistakes, source.Mistake{Message: v.errors[u][0].Msg})
		}
	}
	return mistakes
}

func (v *verdict) mistakeAt(err types.Error, hint string) source.Mistake {
	return source.Mistake{At: v.file.PlaceOf(err.Pos), Message: v.file.nb.sources.Respell(err.Msg, v.file.cell.Source), Hint: hint}
}

func (v *verdict) missing(name string, at source.Place) source.Mistake {
	return source.Mistake{At: at, Message: name + " is gone: " + v.file.gone[name].reason, Hint: v.file.gone[name].remedy}
}

func (v *verdict) initUses(init, variable *unit) source.Mistake {
	hint := "init is for a library's settings. To do this once, write it as plain statements."
	if !v.isNew(init) {
		hint += " To drop this init, write %rm init"
	}
	return source.Mistake{At: v.firstMention(init, variable), Message: "init runs at the start of every cell, so it cannot use the variable " + variable.slot.name, Hint: hint}
}

// firstMention returns where root mentions target, or what leads to it.
func (v *verdict) firstMention(root, target *unit) source.Place {
	for offset := root.text; offset < root.end; offset++ {
		id := v.file.idents[offset]
		if used := v.graph.unitOf[v.file.used(id)]; used != nil && slices.Contains(v.graph.needed(used), target) {
			return v.file.PlaceOf(id.Pos())
		}
	}
	return source.Place{}
}

// outdated describes a declaration of an earlier cell's that no longer compiles.
func (v *verdict) outdated(u *unit) source.Mistake {
	err := v.errors[u][0]
	if IsHidden(u.decl.Name()) {
		return v.mistakeAt(err, "This function literal no longer compiles. Assign it again.")
	}
	hint := fmt.Sprintf("%s no longer compiles. Declare it again, or drop it with %%rm %[1]s", u.decl.Name())
	if hiding := v.file.hidingHint(err); hiding != "" {
		hint = hiding + "\n" + hint
	}
	return v.mistakeAt(err, hint)
}

// whyUseless explains a unit's obstacle, in any cell.
func (v *verdict) whyUseless(u *unit) string {
	var m source.Mistake
	switch obstacle := v.obstacle[u]; {
	case obstacle.slot != nil:
		m = v.missing(obstacle.slot.name, v.firstMention(u, obstacle))
	case obstacle.decl != nil:
		m = v.outdated(obstacle)
	default:
		m.Message = v.errors[obstacle][0].Msg
	}
	if m.At.Source != nil { // the failure is respelled, with the cell's number and the typed line
		m.Message = m.At.String() + ": " + m.Message
	}
	return m.Message + "\n" + m.Hint
}
