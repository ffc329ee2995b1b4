package cells

import (
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"slices"
)

// An access is what one mention does with a variable. Zero is a plain read.
type access uint8

const (
	// lent: other code may come to hold a reference to the variable's memory.
	lent access = 1 << iota
	// changed: it assigns to the variable or a part of it, takes its address, or calls a method that could assign.
	changed
	assigned // it assigns to the whole variable
	assignedInPart
)

// accessOf follows a mention of a variable outwards, through the parts that are taken of it.
func (f *File) accessOf(id *ast.Ident, stack []ast.Node) access {
	var part ast.Expr = id
	lending := func(t types.Type) access {
		if holds(t, isReference) {
			return lent
		}
		return 0
	}
	assigning := func() access {
		if NameIn(part) == id && withoutTypeArguments(part) == part {
			return assigned | changed | lending(f.Info.TypeOf(part))
		}
		return assignedInPart | changed | lending(f.Info.TypeOf(part))
	}
	for _, parent := range slices.Backward(stack) {
		switch parent := parent.(type) {
		case *ast.ParenExpr, *ast.StarExpr:
		case *ast.SelectorExpr:
			if selection := f.Info.Selections[parent]; selection != nil && selection.Kind() == types.MethodVal {
				receiver := selection.Obj().(*types.Func).Signature().Recv().Type()
				if _, byPointer := receiver.(*types.Pointer); byPointer || types.IsInterface(receiver) {
					return lent | changed
				}
				return lending(receiver)
			}
		case *ast.IndexExpr:
			if parent.X != part {
				return lending(f.Info.TypeOf(part)) // as a key, it may be stored
			}
		case *ast.SliceExpr:
			if parent.X != part {
				return 0
			}
		case *ast.AssignStmt:
			if slices.Contains(parent.Lhs, part) {
				return assigning()
			}
			return lending(f.Info.TypeOf(part))
		case *ast.IncDecStmt:
			return assigning()
		case *ast.RangeStmt:
			if parent.X != part {
				return assigning()
			}
			if t := f.Info.TypeOf(part); t != nil && !isDynamic(t.Underlying()) && !slices.ContainsFunc(partsOf(t.Underlying()), func(t types.Type) bool { return lending(t) != 0 }) {
				return 0
			}
			return lent
		case *ast.UnaryExpr:
			if parent.Op == token.AND {
				return lent | changed
			}
			return lending(f.Info.TypeOf(part))
		case *ast.CallExpr:
			if builtin, ok := f.Info.Uses[NameIn(parent.Fun)].(*types.Builtin); ok && (builtin.Name() == "len" || builtin.Name() == "cap") {
				return 0
			}
			return lending(f.Info.TypeOf(part))
		default:
			return lending(f.Info.TypeOf(part))
		}
		part = parent.(ast.Expr)
	}
	return 0
}

// effects says what a file's code may do to the notebook's variables, and to its goroutines.
type effects struct {
	graph    *graph
	mentions map[*ast.Ident]access
	accesses map[*unit]map[*slot]access
	// aliases joins the variables that may share memory: those that one statement lends.
	aliases map[*slot]*slot

	spawns map[*unit]bool // it may start a goroutine
	blocks map[*unit]bool // it may wait for one
	defers map[*unit]bool // it is a statement that puts a call off until the cell's end
}

func effectsOf(f *File, g *graph) *effects {
	e := &effects{
		graph: g, mentions: map[*ast.Ident]access{}, accesses: map[*unit]map[*slot]access{}, aliases: map[*slot]*slot{},
		spawns: map[*unit]bool{}, blocks: map[*unit]bool{}, defers: map[*unit]bool{},
	}
	f.walk(nil, func(u *unit, node ast.Node, stack []ast.Node) { e.note(f, u, node, stack) })
	for _, s := range g.slots {
		if s.load != nil && slices.ContainsFunc(g.may[s.load], func(u *unit) bool { return u.load != nil && u.load != s }) {
			e.add(s.load, s, lent)
		}
	}
	for _, u := range f.statements {
		e.join(f, u)
	}
	return e
}

// join notes that what a statement lends, and what it makes, may share memory from then on.
func (e *effects) join(f *File, statement *unit) {
	var shared []*slot
	for s, a := range e.reach(statement) {
		if a&lent != 0 {
			shared = append(shared, s)
		}
	}
	assignment, _ := f.nodes[statement].(*ast.AssignStmt)
	apart := len(shared) == 0 && assignment != nil && len(assignment.Rhs) > 1 // as in a, b := new(int), new(int)
	for _, s := range e.graph.makes[statement] {
		if holds(s.of, isReference) && !apart {
			shared = append(shared, s)
		}
		if holds(s.of, isReference) {
			e.add(statement, s, lent)
		}
	}
	for _, s := range shared {
		if first := e.leader(shared[0]); e.leader(s) != first {
			e.aliases[e.leader(s)] = first
		}
	}
}

func (e *effects) note(f *File, u *unit, node ast.Node, stack []ast.Node) {
	inFunction := func() bool { return u.statement == nil || slices.ContainsFunc(stack, isFuncLit) }
	switch node := node.(type) {
	case *ast.GoStmt:
		e.spawns[u] = true
	case *ast.DeferStmt:
		e.defers[u] = e.defers[u] || !inFunction()
	case *ast.SendStmt, *ast.SelectStmt:
		e.blocks[u] = true
	case *ast.UnaryExpr:
		e.blocks[u] = e.blocks[u] || node.Op == token.ARROW
	case *ast.RangeStmt:
		if t := f.Info.TypeOf(node.X); t != nil {
			_, overChannel := t.Underlying().(*types.Chan)
			e.blocks[u] = e.blocks[u] || overChannel
		}
	case *ast.Ident:
		switch obj := f.used(node).(type) {
		case *types.Func:
			if obj.Pkg() != nil && !IsOwn(obj) {
				e.spawns[u] = e.spawns[u] || slices.Contains([]string{"Go", "AfterFunc", "Pull", "Pull2"}, obj.Name())
				e.blocks[u] = e.blocks[u] || obj.Pkg().Path() == "sync"
			}
		case *types.Var:
			if s := e.graph.slotOf(obj); s != nil || isTopLevel(obj) {
				a := f.accessOf(node, stack)
				if e.mentions[node] = a; a != 0 && inFunction() { // whoever holds the function can change it
					a |= lent
				}
				if s != nil {
					e.add(u, s, a)
				}
			}
		}
	}
}

func (e *effects) add(u *unit, s *slot, a access) {
	if e.accesses[u] == nil {
		e.accesses[u] = map[*slot]access{}
	}
	e.accesses[u][s] |= a
}

func (e *effects) leader(s *slot) *slot {
	for e.aliases[s] != nil {
		s = e.aliases[s]
	}
	return s
}

func (e *effects) reach(statement *unit) map[*slot]access {
	all := map[*slot]access{}
	for _, u := range e.graph.runnable(statement) {
		for s, a := range e.accesses[u] {
			all[s] |= a
		}
	}
	return all
}

// changes returns the names of the variables that some statements could change, directly or through shared memory.
func (e *effects) changes(statements ...*unit) []string {
	leaders, names := map[*slot]bool{}, map[string]bool{}
	for _, u := range statements {
		for s, a := range e.reach(u) {
			if a != 0 {
				leaders[e.leader(s)] = true
			}
		}
	}
	for _, s := range e.graph.slots {
		if leaders[e.leader(s)] {
			names[s.name] = true
		}
	}
	return slices.Sorted(maps.Keys(names))
}

func isFuncLit(node ast.Node) bool {
	_, ok := node.(*ast.FuncLit)
	return ok
}
