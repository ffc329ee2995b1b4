package cells

import (
	"go/token"
	"slices"

	"github.com/nqlab/nqlab/internal/kernel/source"
)

// A plan says which units make up a cell's program.
type plan struct {
	included map[*unit]bool
	units    []*unit          // the included ones that have text, in its order
	stubs    map[*unit]string // the methods that no longer compile, and why
	unused   []token.Pos      // the variables that nothing uses, which is no error in a cell

	required map[*slot]bool // the program fails if it cannot load these
	unmade   []string       // the variables that a function or method could reach before they are made

	effects  *effects
	settings settingsPlan
}

func planOf(f *File, g *graph) (*plan, []source.Mistake) {
	v := judge(f, g)
	// What the cell runs but for its statements: the init, a main, tests, and the files beside it.
	starting := slices.Clone(g.beside)
	for _, u := range f.units {
		if d := u.decl; d != nil && (d.Name() == "init" || d.Name() == "main" || f.cell.Test && v.isNew(u) && testName.MatchString(d.Name())) {
			starting = append(starting, u)
		}
	}
	if mistakes := v.mistakes(slices.Concat(starting, f.statements)); len(mistakes) > 0 {
		return nil, mistakes
	}

	p := &plan{included: map[*unit]bool{}, stubs: map[*unit]string{}, unused: v.unused, required: map[*slot]bool{}, effects: effectsOf(f, g)}
	made := map[string]bool{}
	var include func(u *unit)
	include = func(u *unit) {
		if v.obstacle[u] != nil && u.signature != nil && v.obstacle[u.signature] == nil {
			p.stubs[u], u = v.whyUseless(u), u.signature
		}
		if v.obstacle[u] != nil || p.included[u] {
			return
		}
		p.included[u] = true
		for _, next := range slices.Concat(g.uses[u], g.may[u]) {
			include(next)
		}
		if s := u.slot; s != nil && !made[s.name] && s.load != nil {
			p.required[s] = true
			include(s.load)
		} else if s != nil && !made[s.name] {
			p.unmade = append(p.unmade, s.name)
		}
	}
	for _, u := range f.statements {
		include(u)
		for _, s := range g.makes[u] {
			made[s.name] = true
			include(s.mention)
		}
	}
	for _, u := range f.units {
		if f.cell.Test && u.decl != nil && testName.MatchString(u.decl.Name()) { // its arguments may name an older test
			include(u)
		}
	}
	for _, u := range starting {
		include(u)
	}
	includedUnits := func() []*unit {
		return slices.DeleteFunc(slices.Clone(f.units), func(u *unit) bool { return !p.included[u] })
	}

	var mistakes []source.Mistake
	p.settings, mistakes = planSettings(f, g, p.effects, includedUnits())
	for _, s := range p.settings.replayed {
		include(s.load)
	}
	p.units = includedUnits()
	return p, mistakes
}
