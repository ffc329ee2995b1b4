package cells

import (
	"cmp"
	"go/token"
	"regexp"
	"slices"
	"strings"

	"github.com/nqlab/nqlab/internal/cell/journal"
	"github.com/nqlab/nqlab/internal/kernel/source"
)

// mostOuts is how many cells' last expressions Out holds.
const mostOuts = 20

// An Ending is how a program ended.
type Ending struct {
	Journal     []journal.Entry
	Status      string // such as "exit status 1"; "" for success
	Crash       string // what Go's runtime printed
	Interrupted bool
}

// last returns the words of the last entry of a kind, and whether there is one.
func (end Ending) last(event journal.Event) ([]string, bool) {
	for _, entry := range slices.Backward(end.Journal) {
		if entry.Event == event {
			return entry.Words, true
		}
	}
	return nil, false
}

func (end Ending) has(event journal.Event) bool {
	_, found := end.last(event)
	return found
}

// Save returns the entries of the last whole save, or nil.
func (end Ending) Save() (save []journal.Entry) {
	start := 0
	for i, entry := range end.Journal {
		switch entry.Event {
		case journal.Saving:
			start = i
		case journal.Saved:
			save = end.Journal[start:i]
		}
	}
	return save
}

// Finish returns the notebook after the program has ended, and the failure, if there was one.
func (p *Program) Finish(end Ending) (*Notebook, *source.Failure) {
	failure := p.Explain(end)
	if failure != nil && !end.has(journal.Running) {
		if old := p.before.declOf("init"); old != nil && old == p.after.declOf("init") && !end.Interrupted {
			failure.Text += "\nThe notebook's init runs at the start of every cell. Declare it again, or drop it with %rm init"
		}
		return p.before, failure
	}

	next, save := p.declared(), end.Save()
	var more string
	switch cause, unsaved := end.last(journal.Unsaved); {
	case save != nil:
		p.take(next, end, save)
		if spared, _ := (Ending{Journal: save}).last(journal.Spared); len(spared) > 0 {
			more = "The line that was running could change " + strings.Join(spared, ", ") + ". These are as they were before this cell."
		}
	case unsaved:
		more = "The variables could not be saved: " + cause[0] + ". They are as they were before this cell."
	case end.has(journal.Begun) && p.carries:
		more = "The program ended before it could save its variables. They are as they were before this cell."
	}
	if more != "" && failure == nil {
		failure = &source.Failure{Kind: "error", Text: more}
	} else if more != "" {
		failure.Text += "\n" + more
	}
	next.dropUnneeded()
	return next, failure
}

// take makes a save part of the next notebook.
func (p *Program) take(next *Notebook, end Ending, save []journal.Entry) {
	set := func(id string, saved *group, lost absence) {
		v := *p.bindings[id]
		if v.group, v.lost = saved, lost; id == theOut {
			v.name = p.out
		}
		if reason := unnameable(&v); reason != "" && saved != nil {
			v.group, v.lost = nil, absence{reason, makeAgain(v.name)}
		}
		next.set(&v)
	}
	var saved *group
	var members []string
	for _, entry := range save {
		switch words := entry.Words; entry.Event {
		case journal.Group:
			saved, members = &group{file: words[0]}, words[1:]
			for _, id := range members {
				set(id, saved, absence{})
			}
		case journal.Lost:
			set(words[0], nil, absence{"it " + words[1], cmp.Or(words[2], makeAgain(p.bindings[words[0]].name))})
		case journal.NeedsType, journal.NeedsFunc, journal.NeedsCode, journal.NeedsVar:
			for _, key := range words {
				saved.needs = append(saved.needs, p.needFor(next, entry.Event, key))
				for _, name := range p.innerTypes {
					if entry.Event == journal.NeedsType && next.declOf(name) != nil && slices.Contains(ownNamesIn(key), name) {
						for _, id := range members {
							set(id, nil, absence{"it holds a value of type " + name + ", and several types have that name", "Give the one within a function another name."})
						}
					}
				}
			}
		}
	}
	for _, s := range p.unlasting {
		next.set(&variable{name: s.name(), typ: next.settingsType(), setting: s, lost: absence{reason: "it cannot outlast its cell"}})
	}
	p.dropUnread(next, end)
}

func makeAgain(name string) string {
	return "Such a value cannot be carried to another cell. Use it in the cell that makes it, or make " + name + " again in the cell that needs it."
}

// unnameable says why no later cell can declare a variable, or returns "".
func unnameable(v *variable) string {
	switch {
	case strings.Contains(v.typ.shown, "invalid type"): // all else has passed the check
		v.typ = spelling{shown: "(from C)"}
		return "it got its type from C, and not as in var " + v.name + " int = int(…)"
	case v.typ.code == "":
		return "it has a type, " + v.typ.shown + ", that another cell cannot name"
	}
	return ""
}

// dropUnread drops each variable that could not be loaded, if one that shares its memory was loaded and has changed.
func (p *Program) dropUnread(next *Notebook, end Ending) {
	reasons, changed := map[string]string{}, map[*group]bool{}
	for _, entry := range end.Journal {
		if entry.Event == journal.Unread {
			reasons[entry.Words[0]] = "it " + entry.Words[1]
		}
	}
	for _, v := range p.loaded {
		changed[v.group] = changed[v.group] || next.variables[v.name] != v
	}
	for _, v := range next.variables {
		if changed[v.group] && (reasons[v.name] != "" || !slices.Contains(p.loaded, v)) {
			lost := absence{cmp.Or(reasons[v.name], "it had a type that was declared again in another shape"), "Run the cell that makes " + v.name + " again."}
			next.variables[v.name] = &variable{name: v.name, typ: v.typ, setting: v.setting, lost: lost}
		}
	}
}

var (
	localName = regexp.MustCompile(localPrefix + `\w+`)
	ownName   = regexp.MustCompile(`(?:^|[^\w./])main\.([\pL\pN_]+)`)
)

// ownNamesIn returns the notebook's names in a type, as package carry writes it.
func ownNamesIn(key string) (names []string) {
	for _, match := range ownName.FindAllStringSubmatch(key, -1) {
		names = append(names, match[1])
	}
	return names
}

func (p *Program) needFor(next *Notebook, kind journal.Event, key string) need {
	n := need{kind: kind, key: key}
	declare := func(name string) {
		if d := p.hidden[name]; d != nil {
			next.declare(d)
		}
	}
	switch locals := localName.FindAllString(key, -1); {
	case kind == journal.NeedsFunc:
		declare(key)
		n.code = key
	case kind == journal.NeedsVar && strings.HasSuffix(key, "()"):
		n.code = singletonCode(alias(next.support+"/program"), fromPaths(key))
	case kind == journal.NeedsVar:
		n.code = "&" + fromPaths(key)
	case len(locals) > 0:
		for _, name := range locals {
			declare(name)
			n.makers = append(n.makers, name+"()")
		}
	default:
		if code := fromPaths(key); code != "" && kind == journal.NeedsType {
			n.code = "(*" + code + ")(nil)"
		}
		if next.makers[key] == nil || len(ownNamesIn(key)) > 0 {
			next.makers[key] = p.makers
		}
		if !isPlainlyNameable(key, p.innerTypes) || kind != journal.NeedsType {
			n.makers = next.makers[key]
		}
	}
	return n
}

// isPlainlyNameable reports whether code for a type is sure to compile, so that it needs no makers.
func isPlainlyNameable(key string, innerTypes []string) bool {
	for _, parts := range qualifiedName.FindAllStringSubmatch(key, -1) {
		if parts[1] == mainPackage && slices.Contains(innerTypes, parts[2]) || parts[1] != mainPackage && (!Importable(parts[1]) || !token.IsExported(parts[2])) {
			return false
		}
	}
	return !strings.ContainsAny(key, "{·")
}

// dropUnneeded forgets the older entries of Out, and the hidden declarations that no variable needs.
func (nb *Notebook) dropUnneeded() {
	var outs []int
	for name := range nb.variables {
		if number, isOut := source.OutNumber(name); isOut {
			outs = append(outs, number)
		}
	}
	slices.Sort(outs)
	for _, number := range outs[:max(len(outs)-mostOuts, 0)] {
		delete(nb.variables, source.OutName(number))
	}

	needed := map[string]bool{}
	for _, v := range nb.variables {
		if v.group != nil {
			for _, code := range v.group.codes() {
				needed[strings.TrimSuffix(code, "()")] = true
			}
		}
	}
	nb.decls = slices.DeleteFunc(nb.decls, func(d *source.Decl) bool { return IsHidden(d.Name()) && !needed[d.Name()] })
}
