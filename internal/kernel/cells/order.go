package cells

import (
	"go/ast"
	"slices"

	"github.com/nqlab/nqlab/internal/kernel/source"
)

// outOfOrder finds the statements that use a variable which a later one makes, or makes with
// another type. A function is compiled once, so it knows one meaning for each name.
func (v *verdict) outOfOrder() (mistakes []source.Mistake) {
	f, g := v.file, v.graph
	now, made := map[string]*slot{}, map[string]bool{}
	for _, s := range g.slots {
		if s.load != nil && v.obstacle[s.load] == nil {
			now[s.name] = s
		}
	}
	for _, u := range f.statements {
		for _, id := range v.evaluated(u) {
			for _, used := range g.needed(g.unitOf[f.used(id)]) {
				at := f.PlaceOf(id.Pos())
				switch s := used.slot; {
				case s != nil && now[s.name] == nil && f.gone[s.name].reason != "":
					return []source.Mistake{v.missing(s.name, at)}
				case s != nil && now[s.name] == nil:
					return []source.Mistake{{At: at, Message: "undefined: " + s.name, Hint: "A later line makes " + s.name + ". Move that line up."}}
				case s != nil && now[s.name] != s:
					return []source.Mistake{twoMeanings(at, s.name, "types")}
				case used.decl != nil && made[used.decl.Name()] && g.unitOf[f.used(id)] != used && !v.isTypeOfVariable(used):
					return []source.Mistake{twoMeanings(at, used.decl.Name(), "meanings")}
				}
			}
		}
		for _, s := range g.makes[u] {
			now[s.name], made[s.name] = s, true
		}
	}
	return nil
}

func twoMeanings(at source.Place, name, what string) source.Mistake {
	return source.Mistake{At: at, Message: "this uses " + name + ", which has two " + what + " in this cell",
		Hint: "Give the new " + name + " another name, or start a new cell where it is made."}
}

// isTypeOfVariable lets node := node{} be used in its own cell.
func (v *verdict) isTypeOfVariable(u *unit) bool {
	for _, s := range v.graph.slots {
		if slices.Contains(v.graph.uses[s.mention], u) {
			return true
		}
	}
	return false
}

// evaluated returns a statement's mentions of the notebook's names, but for those that it
// only assigns to, and those in function literals, which may be called later.
func (v *verdict) evaluated(u *unit) (ids []*ast.Ident) {
	f := v.file
	if f.nodes[u] == nil {
		return nil
	}
	ast.Inspect(f.nodes[u], func(node ast.Node) bool {
		if id, ok := node.(*ast.Ident); ok && v.graph.unitOf[f.used(id)] != nil {
			revives := slices.Contains(v.graph.makes[u], v.graph.slotOf(f.used(id)))
			if !revives || !slices.Contains(u.statement.Assigns, source.Name{Text: id.Name, Offset: f.offset(id.Pos()) - u.text}) {
				ids = append(ids, id)
			}
		}
		return !isFuncLit(node)
	})
	return ids
}
