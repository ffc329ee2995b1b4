package cells

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/constant"
	"go/types"
	"slices"
	"strings"

	"github.com/nqlab/nqlab/internal/kernel/source"
)

// A lasting says how a change to a library's settings comes to a later cell.
type lasting int

const (
	lastCall  lasting = iota + 1 // the last call of the setter is made again
	everyCall                    // all its calls are made again
	lastValue                    // a variable gets the value that it had at the end of the cell
	flagSet                      // the flags are defined again
	never                        // the next cell that uses the package fails
)

// everything stands for the users of a setting that any program feels.
const everything = "*"

// librarySettings lists the standard library's setters, and the packages that feel each, beside its own.
// The working folder and the environment need no entry, and neither does an assignment to a library's variable.
var librarySettings = []struct {
	path, setters string
	lasting       lasting
	feltBy        string
}{
	{"log", "SetFlags SetOutput SetPrefix", lastCall, "log/slog"},
	{"log/slog", "SetDefault SetLogLoggerLevel", lastCall, "log"},
	{"runtime", "GOMAXPROCS SetBlockProfileRate SetMutexProfileFraction", lastCall, everything},
	{"runtime/debug", "SetGCPercent SetMaxStack SetMaxThreads SetMemoryLimit SetPanicOnFault SetTraceback", lastCall, everything},
	{"syscall", "Umask", lastCall, everything},
	{"encoding/gob", "Register RegisterName", everyCall, ""},
	{"mime", "AddExtensionType", everyCall, "net/http"},
	{"image", "RegisterFormat", everyCall, ""},
	{"crypto", "RegisterHash", everyCall, ""},
	{"archive/zip", "RegisterCompressor RegisterDecompressor", never, ""},
	{"database/sql", "Register", never, ""},
	{"expvar", "NewFloat NewInt NewMap NewString Publish", never, ""},
	{"math/rand", "Seed", never, ""},
	{"net/http", "Handle HandleFunc", never, ""},
	{"net/rpc", "HandleHTTP Register RegisterName", never, ""},
	{"os/signal", "Ignore", never, ""},
	{"runtime/debug", "SetCrashOutput", never, ""},
	{"runtime/pprof", "NewProfile StartCPUProfile", never, ""},
	{"runtime/trace", "Start", never, ""},
}

// A setting is one thing that a cell can change in a library. The notebook holds it in a hidden variable.
type setting struct {
	setter  string // as the reader writes it, such as log.SetFlags
	detail  string // tells calls apart that neither replace each other nor last, such as "/path" for a handler
	lasting lasting
	code    string // of the function, or of the variable
	feltBy  []string
}

func (s *setting) name() string { return "_nqSet" + escape(s.setter+s.detail) }

// A settingsPlan is what a program does about libraries' settings.
type settingsPlan struct {
	calls    map[*ast.Ident]*setting // the mentions of setters whose calls are recorded
	changed  []*setting              // what the statements may change
	replayed []*slot
	flags    []string // the names of the flags that the program defines
}

func (nb *Notebook) settingsType() spelling {
	return spelling{code: alias(nb.support+"/program") + ".Calls", shape: nb.support + "/program.Calls"}
}

func planSettings(f *File, g *graph, e *effects, units []*unit) (p settingsPlan, mistakes []source.Mistake) {
	p.calls = map[*ast.Ident]*setting{}
	calls := map[*ast.Ident]*ast.CallExpr{}
	f.walk(nil, func(_ *unit, node ast.Node, _ []ast.Node) {
		if call, ok := node.(*ast.CallExpr); ok {
			calls[NameIn(call.Fun)] = call
		}
	})
	byStatements, setHere := g.runnable(f.statements...), map[string]bool{}
	for _, u := range units {
		for _, ref := range g.foreign[u] {
			texts := f.constantTexts(calls[ref.id])
			s := settingOf(ref, e.mentions[ref.id], texts)
			if s == nil && ref.is("log", "SetFlags", "SetOutput", "SetPrefix") && g.refers(units, "log", "Default") {
				s = &setting{setter: "log.Default", lasting: never, feltBy: []string{"log", "log/slog"}}
			}
			if s == nil {
				continue
			}
			if s.lasting == flagSet && !ref.is("flag", "Lookup", "Set") {
				p.flags = append(p.flags, texts...)
			}
			setHere[s.name()] = setHere[s.name()] || s.lasting != flagSet && s.lasting != everyCall
			if !slices.Contains(byStatements, u) {
				continue
			}
			if s.lasting == lastCall || s.lasting == everyCall {
				p.calls[ref.id] = s
			}
			if !slices.ContainsFunc(p.changed, func(other *setting) bool { return other.name() == s.name() }) {
				p.changed = append(p.changed, s)
			}
		}
	}

	for _, s := range deferredRemovals(f, g, e) {
		p.changed, setHere[s.name()] = append(p.changed, s), true
	}

	for _, v := range f.outline.variables {
		if v.setting == nil {
			continue
		}
		at, felt := g.firstUse(f, units, v.setting.feltBy)
		mayBeFelt := felt || slices.Contains(v.setting.feltBy, everything) || g.usesLibraries(f, units)
		switch {
		case v.group != nil && (mayBeFelt || v.setting.lasting == flagSet && f.cell.Args != ""):
			p.replayed = append(p.replayed, g.slotFor(v.name, v.typ))
		case v.setting.feltBy == nil && !setHere[v.name]:
			mistakes = append(mistakes, f.usesRemoved(units, v.setting.detail)...)
		case v.group == nil && felt && !setHere[v.name]:
			mistakes = append(mistakes, source.Mistake{
				At: at, Message: fmt.Sprintf("what %s set in an earlier cell is gone: %s", v.setting.setter, v.lost.reason),
				Hint: fmt.Sprintf("Set it again in this cell, or in a func init, which runs at the start of every cell. To go on without it, write %%rm %s", v.setting.setter),
			})
		}
	}
	return p, mistakes
}

// settingOf returns the setting that a reference changes, or nil. texts are the constant arguments of its call.
func settingOf(ref reference, a access, texts []string) *setting {
	if _, isImport := ref.obj.(*types.PkgName); isImport || !isTopLevel(ref.obj) {
		return nil
	}
	s := &setting{setter: ref.obj.Pkg().Name() + "." + ref.obj.Name(), code: codeOf(ref.obj), feltBy: []string{ref.path()}}
	_, isVar := ref.obj.(*types.Var)
	switch {
	case isVar && a&assigned != 0:
		s.lasting, s.feltBy = lastValue, append(s.feltBy, everything)
		if ref.is("os", "Stdout", "Stdin") {
			s.feltBy = append(s.feltBy, "fmt")
		}
		return s
	case ref.is("flag"):
		return &setting{setter: "flag", lasting: flagSet, feltBy: s.feltBy}
	case isVar && (a&assignedInPart != 0 || ref.is("net/http", "DefaultServeMux")):
		s.lasting = never
		return s
	}
	for _, entry := range librarySettings {
		if ref.is(entry.path, strings.Fields(entry.setters)...) {
			if s.lasting, s.feltBy = entry.lasting, append(s.feltBy, entry.feltBy); s.lasting == never {
				s.detail = strings.Join(texts, " ")
			}
			return s
		}
	}
	return nil
}

// constantTexts returns the first constant string among a call's arguments, if any.
func (f *File) constantTexts(call *ast.CallExpr) []string {
	for i := 0; call != nil && i < len(call.Args); i++ {
		if value := f.Info.Types[call.Args[i]].Value; value != nil && value.Kind() == constant.String {
			return []string{constant.StringVal(value)}
		}
	}
	return nil
}

// firstUse returns where some units first mention one of some packages, in the cell itself if possible.
func (g *graph) firstUse(f *File, units []*unit, paths []string) (at source.Place, found bool) {
	for _, u := range units {
		for _, ref := range g.foreign[u] {
			if slices.Contains(paths, ref.path()) && u.source() != nil && at.Source != f.cell.Source {
				at = f.PlaceOf(ref.id.Pos())
			}
		}
	}
	return at, at.Source != nil
}

// settingCode returns the code of a program.Setting.
func (w *writer) settingCode(s *setting) string {
	slot := w.graph.slotFor(s.name(), w.file.nb.settingsType())
	w.declared[slot] = true
	return fmt.Sprintf("%s.Setting{ID: %q, Name: %q, Slot: &%s, Adds: %t}", w.runtime, w.bind(slot, s), slot.name, slot.id, s.lasting == everyCall)
}

// editSetters has the calls of setters recorded.
func (w *writer) editSetters() {
	w.file.walk(w.plan.included, func(_ *unit, node ast.Node, stack []ast.Node) {
		if id, _ := node.(*ast.Ident); w.plan.settings.calls[id] != nil {
			if selector, ok := stack[len(stack)-1].(*ast.SelectorExpr); ok {
				node = selector
			}
			w.insert(node.Pos(), fmt.Sprintf("%s.Record(%s, ", w.runtime, w.settingCode(w.plan.settings.calls[id])))
			w.insert(node.End(), ")")
		}
	})
}

// settingsCode returns the statements that repeat earlier cells' settings, and note those that only the cell's end can tell.
func (w *writer) settingsCode() (code string) {
	flags := alias(w.file.nb.support + "/flags")
	for _, slot := range w.plan.settings.replayed {
		s := slot.stored.setting
		setter := s.code
		switch s.lasting {
		case lastValue:
			setter = fmt.Sprintf("%s.Assign(&%s)", w.runtime, s.code)
		case flagSet:
			setter = fmt.Sprintf("%s.Define(%s)", flags, quoted(w.plan.settings.flags))
		}
		code += fmt.Sprintf("%s.Earlier{Setter: %s, Calls: %s}, ", w.runtime, setter, slot.id)
	}
	if code != "" {
		code = fmt.Sprintf("%s.Replay(%s)\n", w.runtime, code)
	}
	for _, s := range w.plan.settings.changed {
		if s.lasting == lastValue || s.lasting == flagSet {
			code += fmt.Sprintf("%s.Finally(%s, func() interface{} { return %s })\n", w.runtime, w.settingCode(s), cmp.Or(s.code, flags+".All()"))
		}
	}
	return code
}
