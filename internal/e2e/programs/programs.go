// Package programs makes random Go programs, both whole and cut into cells, for
// testing that plain cells print what their statements would as one program.
package programs

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
)

// A Batch is many programs that have no variable in common. They run in the
// same cells, since each cell costs a build.
type Batch struct {
	cells [][]string // each program's part of each cell
	whole string     // the same statements, as package main
}

const (
	programsInBatch = 24
	firstRisky      = 14 // from this one on, programs also do what cannot outlast a cell
	mostStatements  = 9  // of one program in one cell
)

// New returns the batch for a seed, cut into the given number of cells.
func New(seed uint64, cells int) Batch {
	rng := rand.New(rand.NewPCG(seed, 0))
	var programs []*program
	for i := range programsInBatch {
		programs = append(programs, &program{rng: rng, prefix: fmt.Sprintf("p%d", i), risky: i >= firstRisky, names: map[string][]string{}})
	}

	var batch Batch
	var main strings.Builder
	blocks := 0
	for number := range cells {
		parts := make([]string, len(programs))
		for i, p := range programs {
			for _, l := range p.part(number%4 == 0, number == cells-1) {
				parts[i] += l.inCell + "\n"
				fmt.Fprintln(&main, l.inWhole)
				if strings.HasPrefix(l.inWhole, "{") {
					blocks++
				}
			}
		}
		batch.cells = append(batch.cells, parts)
	}
	batch.whole = fmt.Sprintf("package main\n%s\n%s\nfunc main() {\n%s%s}\n", imports, prelude, &main, strings.Repeat("}", blocks))
	return batch
}

// A line is one step of a program. In the whole program a new name opens a block, so that it can hide an older one.
type line struct{ inCell, inWhole string }

func same(code string) line { return line{code, code} }

type program struct {
	rng    *rand.Rand
	prefix string
	risky  bool
	count  int
	names  map[string][]string // by type
	calls  []string            // functions that change variables
	// pinned are the names that a function uses. It would follow a name that is made again, unlike a closure in Go.
	pinned []string
	inFunc bool

	before  []line   // its steps in the last cell
	made    []string // the names that those made
	retyped bool     // one of them may have had another type earlier in that cell
}

func pick[T any](p *program, from []T) T { return from[p.rng.IntN(len(from))] }

func (p *program) newName() string {
	p.count++
	return fmt.Sprintf("%sv%d", p.prefix, p.count)
}

// part returns the program's lines for one cell: vars alone, or any steps. The last prints every variable.
func (p *program) part(onlyVars, last bool) (lines []line) {
	if onlyVars && !last {
		for range 3 {
			lines = append(lines, p.define(p.newName, true))
		}
		p.before = nil
		return lines
	}
	if p.rng.IntN(3) == 0 {
		lines = p.editedAgain()
	}
	p.made, p.retyped = nil, len(lines) > 0
	for range p.rng.IntN(mostStatements + 1) {
		lines = append(lines, p.step())
	}
	p.before = lines
	for _, typ := range types {
		for _, name := range p.names[typ] {
			if last || p.rng.IntN(8) == 0 {
				lines = append(lines, same(fmt.Sprintf("fmt.Println(%q, text(%[1]s, 0))", name)))
			}
		}
	}
	if p.risky && p.rng.IntN(4) == 0 {
		lines = append(lines, p.putOff())
	}
	return lines
}

// editedAgain returns the lines of the program's last cell, without some that make nothing, if they can run twice.
func (p *program) editedAgain() []line {
	if p.retyped || slices.ContainsFunc(p.made, func(name string) bool { return slices.Contains(p.pinned, name) }) {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(p.before), func(l line) bool { return l.inCell == l.inWhole && p.rng.IntN(3) == 0 })
}

// putOff returns a change that a cell makes at another time than the whole program does.
func (p *program) putOff() line {
	change := p.withinFunc(p.change)
	if p.rng.IntN(2) == 0 {
		return same("defer func() { " + change + " }()")
	}
	return line{"go func() { time.Sleep(time.Hour); " + change + " }()", change} // as if it ran between two cells
}

func (p *program) step() line {
	switch chance := p.rng.IntN(20); {
	case chance < 7:
		return p.define(p.newName, p.rng.IntN(2) == 0)
	case chance < 8:
		return p.define(p.takeName, p.rng.IntN(2) == 0)
	case chance < 10:
		name, body := p.newName(), p.withinFunc(func() string { return p.change() + "; " + p.change() })
		p.calls = append(p.calls, name)
		return line{fmt.Sprintf("func %s() { %s }", name, body), fmt.Sprintf("{ %s := func() { %s }; _ = %[1]s", name, body)}
	case chance < 13 && len(p.calls) > 0:
		return same(pick(p, p.calls) + "()")
	case chance < 14 && p.risky:
		return same("aside(func() { " + p.withinFunc(p.change) + " })")
	}
	return same(p.change())
}

func (p *program) define(name func() string, byVar bool) line {
	typ := pick(p, types)
	if typ == channel && !p.risky {
		typ = "int"
	}
	value := p.value(typ, 0)
	if p.rng.IntN(4) == 0 { // an initialiser with a side effect
		value = p.withinFunc(func() string { return "func() " + typ + " { " + p.change() + "; return " + p.value(typ, 1) + " }()" })
	}
	made := name()
	p.names[typ], p.made = append(p.names[typ], made), append(p.made, made)
	code := made + " := (" + typ + ")(" + value + ")"
	if byVar {
		code = "var " + made + " " + typ + " = " + value
	}
	return line{code, "{ " + code + "; _ = " + made}
}

// takeName frees a name to be made again, with any type.
func (p *program) takeName() string {
	typ := pick(p, types)
	i := slices.IndexFunc(p.names[typ], func(name string) bool { return !slices.Contains(p.pinned, name) })
	if i < 0 {
		return p.newName()
	}
	name := p.names[typ][i]
	p.retyped = true
	p.names[typ] = slices.Delete(p.names[typ], i, i+1)
	return name
}

func (p *program) withinFunc(body func() string) string {
	defer func(before bool) { p.inFunc = before }(p.inFunc)
	p.inFunc = true
	return body()
}

func (p *program) change() string { return p.fill(p.pickForm(changes), 0) }

func (p *program) value(typ string, depth int) string {
	switch {
	case len(p.names[typ]) > 0 && (depth > 1 || p.rng.IntN(5) < 1+depth):
		return p.variable(typ)
	case depth > 2:
		return values[typ][0]
	}
	form := p.pickForm(values[typ])
	if strings.HasPrefix(form, "func(") {
		return p.withinFunc(func() string { return p.fill(form, depth+1) })
	}
	return p.fill(form, depth+1)
}

func (p *program) variable(typ string) string {
	name := pick(p, p.names[typ])
	if p.inFunc {
		p.pinned = append(p.pinned, name)
	}
	return name
}

// A hole in a form is «T» for any value of a type, ‹T› for a variable, or # for a number.
var hole = regexp.MustCompile(`«(.*?)»|‹(.*?)›|#`)

// pickForm picks among the forms for which the program has the variables.
func (p *program) pickForm(forms []string) string {
	return pick(p, slices.DeleteFunc(slices.Clone(forms), func(form string) bool {
		if strings.HasPrefix(form, "adder(") && !p.risky {
			return true
		}
		return slices.ContainsFunc(hole.FindAllStringSubmatch(form, -1), func(match []string) bool { return match[2] != "" && len(p.names[match[2]]) == 0 })
	}))
}

func (p *program) fill(form string, depth int) string {
	return hole.ReplaceAllStringFunc(form, func(match string) string {
		switch parts := hole.FindStringSubmatch(match); {
		case parts[1] != "":
			return "(" + p.value(parts[1], depth) + ")"
		case parts[2] != "":
			return p.variable(parts[2])
		}
		return fmt.Sprint(p.rng.IntN(100))
	})
}
