package cells

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/nqlab/nqlab/internal/kernel/source"
)

// An outline says what goes into a draft.
type outline struct {
	decls      []*source.Decl
	variables  []*variable
	statements []*source.Statement

	reused map[*source.Statement][]source.Name // what a := assigns to, as in Go, where it also makes other variables
	made   map[string]spelling                 // the types that the statements leave their variables with; the first check finds them
}

// A draft is the file whose types are checked, but for its imports:
//
//	func f() { … x … }    // each declaration
//	var x string          // each variable, with the type that it has after the cell
//	func _nqStatements() {
//		var x int         // what it was before, if that differs
//		{ x := strconv.Itoa(x)
//		{ y := x          // a block for each :=, so that any name can be made again
//	}}}
type draft struct {
	body  string
	units []*unit // in the order of the text

	statements []*unit
	variables  []*unit          // each is "var name …", for one of the notebook's variables
	earlier    map[string]*unit // those of them that have a variable's type from before the cell
	needs      map[string]*unit // by their code
}

// A unit is a part of a draft that a program takes or leaves whole.
type unit struct {
	start, text, end int // offsets in the draft, of which text is that of the reader's own; all 0 for a unit without text

	// At most one of these is set.
	decl      *source.Decl
	statement *source.Statement
	slot      *slot // the unit stands for mentioning that variable
	load      *slot // the unit stands for reading it from its file

	signature *unit // of a method
}

func (u *unit) source() *source.Source {
	switch {
	case u.decl != nil:
		return u.decl.At.Source
	case u.statement != nil:
		return u.statement.At.Source
	}
	return nil
}

const (
	statementsFunc = "_nqStatements"
	generatedFile  = "/generated"
	generated      = "//line " + generatedFile + ":1:1\n"
)

func (o *outline) draft() draft {
	d := draft{earlier: map[string]*unit{}, needs: map[string]*unit{}}
	var body strings.Builder
	add := func(u *unit, head, text string) *unit {
		u.start, u.text = body.Len(), body.Len()+len(head)
		body.WriteString(head + text)
		u.end, d.units = body.Len(), append(d.units, u)
		return u
	}
	addVariable := func(name, rest string) *unit {
		d.variables = append(d.variables, add(&unit{}, generated+"var ", name+" "+cmp.Or(rest, "_nqUnknown")+"\n"))
		return d.variables[len(d.variables)-1]
	}

	declared := map[string]bool{}
	for _, decl := range o.decls {
		for _, n := range decl.Names {
			declared[n.Text] = true
		}
		if decl.Receiver() == "" {
			add(&unit{decl: decl}, decl.Head(), decl.Text+decl.Suffix+"\n")
			continue
		}
		// A method's signature may still compile when its body does not.
		signature := add(&unit{decl: decl}, decl.Head(), decl.Text[:decl.Body])
		add(&unit{decl: decl, signature: signature}, "", decl.Text[decl.Body:]+"\n")
	}

	var retyped []*variable
	for _, v := range o.variables {
		if made := o.made[v.name]; made.code != "" && made.shape != v.typ.shape {
			retyped = append(retyped, v)
		} else {
			d.earlier[v.name], declared[v.name] = addVariable(v.name, v.typ.code), true
		}
		if v.group == nil {
			continue
		}
		for _, code := range v.group.codes() {
			if d.needs[code] == nil {
				d.needs[code] = add(&unit{}, generated, fmt.Sprintf("var _ interface{} = %s\n", code))
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(o.made)) {
		if !declared[name] && o.made[name].code != "" {
			addVariable(name, o.made[name].code)
		}
	}

	body.WriteString(generated + "func " + statementsFunc + "() {\n")
	for _, v := range retyped {
		d.earlier[v.name] = addVariable(v.name, v.typ.code)
	}
	blocks := 1
	for _, s := range o.statements {
		if len(s.Defines) > 0 {
			body.WriteString("{\n")
			blocks++
		}
		for _, n := range o.reused[s] {
			addVariable(n.Text, "= "+n.Text)
		}
		d.statements = append(d.statements, add(&unit{statement: s}, s.Head(), s.Text+"\n"))
	}
	d.body = body.String() + generated + strings.Repeat("}", blocks) + "\n"
	return d
}
