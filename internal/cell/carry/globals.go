package carry

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"time"
	"unsafe"
)

// timeZones are globals of every program: a Time refers to them even where no cell names the package, and Local is filled in lazily.
var timeZones = map[string]any{"time.Local": new(time.Local), "time.UTC": new(time.UTC)}

// A referent is the target of a pointer, map or interface. The type tells a struct from its first field.
type referent struct {
	at   unsafe.Pointer
	plan *plan
}

// referentOf identifies a value of the plan's type by the word that an interface would hold for it.
func referentOf(p *plan, data unsafe.Pointer) referent {
	switch p.typ.Kind() {
	case reflect.Pointer:
		return referent{data, p.elem}
	case reflect.Map:
		return referent{at: data}
	}
	return referent{data, p}
}

// A global is the value of a library's variable, or its address.
type global struct {
	key     string
	address bool
}

// globalIndex finds the globals among the values that are met.
type globalIndex struct {
	globals map[referent]global
	filter  [256]bool // by address: it spares nearly every pointer the look-up
}

func filterSlot(at unsafe.Pointer) uint8 {
	return uint8(uint64(uintptr(at)) * 0x9E3779B97F4A7C15 >> 56)
}

// belongsToLibrary reports whether a pointer leads to a variable that the linker has laid out.
// An error that no cell can name is as good as its copy.
func belongsToLibrary(target *plan, at unsafe.Pointer) bool {
	return inImage(at, someCode) && target.size > 0 && genericName(target.typ) != "errors.errorString" && obstacleIn(target.typ) == nil
}

var someCode = reflect.ValueOf(codeOf).Pointer()

// WithGlobals returns a program that has further Globals.
func (p *Program) WithGlobals(more map[string]any) *Program {
	globals := maps.Clone(more)
	maps.Copy(globals, p.Globals)
	return &Program{Types: p.Types, Funcs: p.Funcs, Globals: globals}
}

// PinGlobals notes what the Globals hold now, before a cell can assign to them. Without it, a value that a cell has put in a
// global would be saved by that global's key, which stands for the initial value in the next program.
func (p *Program) PinGlobals() { p.pinned = p.indexGlobals() }

func (p *Program) indexGlobals() *globalIndex {
	if p.pinned != nil {
		return p.pinned
	}
	index := &globalIndex{globals: map[referent]global{}}
	add := func(value reflect.Value, g global) {
		r := referentOf(planOf(value.Type()), headerOf(value.Interface()).data)
		if _, taken := index.globals[r]; !taken && r.at != nil {
			index.globals[r], index.filter[filterSlot(r.at)] = g, true
		}
	}
	for _, addresses := range []map[string]any{p.Globals, timeZones} {
		for _, key := range slices.Sorted(maps.Keys(addresses)) {
			address := reflect.ValueOf(addresses[key])
			add(address, global{key, true})
			switch value := address.Elem(); value.Kind() {
			case reflect.Pointer, reflect.Map:
				add(value, global{key, false})
			case reflect.Interface:
				if !value.IsNil() && !planOf(value.Elem().Type()).inline {
					add(value.Elem(), global{key, false})
				}
			}
		}
	}
	return index
}

func (index *globalIndex) find(p *plan, data unsafe.Pointer) (global, bool) {
	if !index.filter[filterSlot(data)] {
		return global{}, false
	}
	g, found := index.globals[referentOf(p, data)]
	return g, found
}

// setGlobal stores this program's g in a pointer, map or interface.
func (p *Program) setGlobal(target reflect.Value, g global) {
	address := p.Globals[g.key]
	if address == nil {
		address = timeZones[g.key]
	}
	if address == nil {
		refuse(fmt.Errorf("holds %s, which this cell's program lacks", g.key))
	}
	value := reflect.ValueOf(address)
	if !g.address {
		value = reflect.ValueOf(value.Elem().Interface())
	}
	if !value.IsValid() || !value.CanConvert(target.Type()) {
		refuse(fmt.Errorf("holds %s, which is no longer a %s", g.key, shortName(target.Type().String())))
	}
	target.Set(value.Convert(target.Type()))
}
