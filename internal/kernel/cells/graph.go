package cells

import (
	"crypto/sha256"
	"fmt"
	"go/ast"
	"go/types"
	"slices"

	"github.com/nqlab/nqlab/internal/kernel/source"
)

// A graph joins the units of a checked file.
type graph struct {
	unitOf map[types.Object]*unit
	slots  map[string]*slot // by their IDs

	uses    map[*unit][]*unit // a unit cannot do without these
	may     map[*unit][]*unit // it has these if it can: a type's methods, the code in a value
	foreign map[*unit][]reference
	beside  []*unit // what the files beside the cells need

	makes map[*unit][]*slot // for each name that a statement gives a new variable
}

// A slot is the pointer through which a program reaches the variables of one name and type.
type slot struct {
	id   string // the pointer's name
	name string
	typ  spelling
	of   types.Type // nil for a setting

	mention *unit     // what code needs that mentions the variable
	stored  *variable // the value that it has when the program starts, if any
	load    *unit     // what it takes to read that
}

// A reference is one mention of something in another package.
type reference struct {
	id  *ast.Ident
	obj types.Object
}

// path returns the import path of the package that is named, or that has what is named.
func (ref reference) path() string {
	if imported, ok := ref.obj.(*types.PkgName); ok {
		return imported.Imported().Path()
	}
	return ref.obj.Pkg().Path()
}

func (ref reference) is(path string, names ...string) bool {
	return ref.path() == path && (len(names) == 0 || slices.Contains(names, ref.obj.Name()))
}

func graphOf(f *File) *graph {
	g := &graph{
		unitOf: map[types.Object]*unit{}, slots: map[string]*slot{},
		uses: map[*unit][]*unit{}, may: map[*unit][]*unit{}, foreign: map[*unit][]reference{}, makes: map[*unit][]*slot{},
	}
	g.addDeclarations(f)
	g.addVariables(f)
	g.addUses(f)
	g.addValues(f)
	return g
}

func (g *graph) addDeclarations(f *File) {
	for id, obj := range f.Info.Defs {
		if u := f.unitAt(id.Pos()); obj != nil && u != nil && u.decl != nil && isTopLevel(obj) {
			g.unitOf[obj] = u
		}
	}
	for _, method := range f.units {
		if method.signature == nil {
			continue
		}
		typ := f.Pkg.Scope().Lookup(method.decl.Receiver())
		if typ != nil {
			if named, ok := types.Unalias(typ.Type()).(*types.Named); ok {
				typ = named.Obj()
			}
		}
		if u := g.unitOf[typ]; u != nil {
			g.may[u] = append(g.may[u], method)
		}
		g.uses[method], g.unitOf[f.objectAt(method.signature, method.decl.Names[0])] = []*unit{method.signature}, method
	}
	delete(g.unitOf, nil)
}

// slotFor names a slot after what it holds, so that a program's text does not depend on the notebook's other variables.
func (g *graph) slotFor(name string, typ spelling) *slot {
	id := fmt.Sprintf("_nqv_%s_%.4x", name, sha256.Sum256([]byte(typ.shape)))
	if g.slots[id] == nil {
		s := &slot{id: id, name: name, typ: typ}
		s.mention, g.slots[id] = &unit{slot: s}, s
	}
	return g.slots[id]
}

// slotOf returns the slot of the notebook's variable obj, or nil.
func (g *graph) slotOf(obj types.Object) *slot {
	if u := g.unitOf[obj]; u != nil {
		return u.slot
	}
	return nil
}

func (g *graph) addVariables(f *File) {
	add := func(obj types.Object) *slot {
		s := g.slotFor(obj.Name(), spell(obj.Type()))
		if g.unitOf[obj] = s.mention; s.of == nil {
			s.of = obj.Type()
			for _, own := range ownTypesIn(s.of) {
				if u := g.unitOf[own]; u != nil {
					g.uses[s.mention] = append(g.uses[s.mention], u)
				}
			}
		}
		return s
	}
	for _, v := range f.outline.variables {
		if v.setting != nil {
			g.slotFor(v.name, v.typ)
		}
	}
	for _, u := range f.variables {
		if obj := f.objectAt(u, source.Name{}); obj != nil {
			add(obj)
		}
	}
	made := map[string]bool{}
	for _, u := range f.statements {
		for _, n := range u.statement.Defines {
			if obj := f.objectAt(u, n); obj != nil && !slices.Contains(f.outline.reused[u.statement], n) {
				g.makes[u], made[n.Text] = append(g.makes[u], add(obj)), true
			}
		}
		// Assigning to a variable that is gone needs no old value, and so makes it again.
		for _, n := range u.statement.Assigns {
			if s := g.slotOf(f.objectAt(u, n)); s != nil && f.gone[n.Text].reason != "" && !made[n.Text] && s.typ.code != "" {
				g.makes[u], made[n.Text] = append(g.makes[u], s), true
			}
		}
	}
}

func (g *graph) addUses(f *File) {
	f.walk(nil, func(u *unit, node ast.Node, _ []ast.Node) {
		id, _ := node.(*ast.Ident)
		obj := f.used(id)
		_, isImport := obj.(*types.PkgName)
		if used := g.unitOf[obj]; used != nil && used != u && !slices.Contains(g.uses[u], used) {
			g.uses[u] = append(g.uses[u], used)
		} else if isImport || obj != nil && obj.Pkg() != nil && !IsOwn(obj) {
			g.foreign[u] = append(g.foreign[u], reference{id, obj})
		}
	})
	for _, file := range f.beside {
		for node := range ast.Preorder(file) {
			if id, ok := node.(*ast.Ident); ok && g.unitOf[f.used(id)] != nil {
				g.beside = append(g.beside, g.unitOf[f.used(id)])
			}
		}
	}
}

// addValues ties each saved variable to those that share its file, and to the code that it holds.
func (g *graph) addValues(f *File) {
	members := map[*group][]*unit{}
	for _, v := range f.outline.variables {
		if f.gone[v.name].reason == "" {
			s := g.slotFor(v.name, v.typ)
			s.stored, s.load = v, &unit{load: s}
			g.uses[s.load], members[v.group] = g.uses[s.mention], append(members[v.group], s.load)
		}
	}
	for group, loads := range members {
		may := slices.Clone(loads)
		for _, n := range group.needs {
			codes := []string{n.code}
			if n.code == "" || len(f.errors[f.needs[n.code]]) > 0 {
				codes = n.makers
			}
			for _, code := range codes {
				may = append(may, f.needs[code])
			}
		}
		for _, u := range loads {
			g.may[u] = may
		}
	}
}

// needed returns some units and all that they cannot do without.
func (g *graph) needed(roots ...*unit) []*unit {
	return closure(roots, func(u *unit) []*unit { return g.uses[u] })
}

// runnable returns some units and all that they could come to run or read.
func (g *graph) runnable(roots ...*unit) []*unit {
	return closure(roots, func(u *unit) []*unit {
		if u.slot != nil && u.slot.load != nil {
			return append(slices.Clone(g.uses[u]), u.slot.load)
		}
		return slices.Concat(g.uses[u], g.may[u])
	})
}

func closure(roots []*unit, next func(*unit) []*unit) (reached []*unit) {
	seen := map[*unit]bool{}
	add := func(units []*unit) {
		for _, u := range units {
			if !seen[u] {
				seen[u], reached = true, append(reached, u)
			}
		}
	}
	add(roots)
	for i := 0; i < len(reached); i++ {
		add(next(reached[i]))
	}
	return reached
}

// usesLibraries reports whether some units call code of which the kernel knows nothing: a reader's library, or a file beside the cells.
func (g *graph) usesLibraries(f *File, units []*unit) bool {
	return len(f.beside) > 0 || slices.ContainsFunc(units, func(u *unit) bool {
		return slices.ContainsFunc(g.foreign[u], func(ref reference) bool { return f.nb.lib.Version(ref.path()) != "" })
	})
}

// refers reports whether one of some units mentions a package or, if given, one of some names in it.
func (g *graph) refers(units []*unit, path string, names ...string) bool {
	return slices.ContainsFunc(units, func(u *unit) bool {
		return slices.ContainsFunc(g.foreign[u], func(ref reference) bool { return ref.is(path, names...) })
	})
}
