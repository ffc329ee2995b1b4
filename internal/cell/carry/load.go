package carry

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"reflect"
	"slices"
	"sync"
	"unsafe"
)

// Load sets each slot, a **T under its variable's name, to the variable's storage. Other variables in the file are not read.
// One that cannot be restored gets a reason, as in Split; its slot is left alone, and it does not spoil the others.
func (p *Program) Load(path string, slots map[string]any) (failed map[string]error) {
	var size int64
	file, err := os.Open(path)
	if err == nil {
		defer file.Close()
		size, err = file.Seek(0, io.SeekEnd)
	}
	return p.load(io.NewSectionReader(file, 0, size), err, slots)
}

// Decode is [Program.Load] for a file's content.
func (p *Program) Decode(content []byte, slots map[string]any) (failed map[string]error) {
	return p.load(io.NewSectionReader(bytes.NewReader(content), 0, int64(len(content))), nil, slots)
}

func (p *Program) load(file *io.SectionReader, openErr error, slots map[string]any) (failed map[string]error) {
	failed = map[string]error{}
	l := &loader{program: p, spelled: p.spelledTypes(slots), tables: map[[2]*plan]unsafe.Pointer{}}
	unreadable := attempt(func() {
		refuseUnread(openErr)
		l.open(file)
	})
	for _, name := range slices.Sorted(maps.Keys(slots)) {
		if unreadable != nil {
			failed[name] = unreadable
		} else if err := l.variable(name, slots[name]); err != nil {
			failed[name] = err
		}
	}
	return failed
}

type loader struct {
	*input
	program *Program
	spelled typesByBrief

	table     int64
	names     []string
	types     []savedType
	variables map[string]savedVariable

	tables  map[[2]*plan]unsafe.Pointer // the first word of an interface, by its static and dynamic type
	objects []unsafe.Pointer            // by number; nil until something refers to it

	// Of the variable that is being loaded:
	made        []int32
	work, boxes []unfilled
}

type savedType struct {
	id    typeID
	plan  *plan // found when it is first needed
	slice reflect.Type
}

type savedVariable struct {
	id          typeID
	tag, offset int
}

// unfilled is an object that has its address, but not yet its contents.
type unfilled struct {
	kind          jobKind
	number, count int
	plan          *plan
}

func (l *loader) open(file *io.SectionReader) {
	l.input = newInput(file)
	end := l.size - trailerSize
	trailer := l.section(end, l.size)
	table, contents := trailer.fixed(), trailer.fixed()
	if trailer.fixed() != seal+end {
		refuse(errCut)
	}
	c := l.section(contents, end)
	l.table, l.objects, l.variables = table, make([]unsafe.Pointer, (contents-table)/entrySize), map[string]savedVariable{}
	for range c.number() {
		l.names = append(l.names, c.string())
	}
	for range c.number() {
		l.types = append(l.types, savedType{id: c.typeID()})
	}
	for range c.number() {
		name, v := c.string(), savedVariable{id: c.typeID(), tag: c.number()}
		if v.tag >= tagFirst {
			v.offset = c.number()
		}
		l.variables[name] = v
	}
}

// variable loads all that one variable leads to. If that fails, the objects that it made are forgotten, being half filled.
func (l *loader) variable(name string, slot any) error {
	v, found := l.variables[name]
	if !found {
		return errors.New("was not saved")
	}
	if err := v.id.changeIn(reflect.TypeOf(slot).Elem().Elem()); err != nil {
		return err
	}
	l.made, l.work, l.boxes = l.made[:0], nil, nil
	err := attempt(func() {
		storage := nothing
		if v.tag >= tagFirst {
			storage = unsafe.Add(l.block(v.tag-tagFirst), v.offset)
		}
		for len(l.work)+len(l.boxes) > 0 {
			l.drain(&l.work)
			l.drain(&l.boxes)
		}
		*word(headerOf(slot).data) = storage
	})
	if err != nil {
		for _, number := range l.made {
			l.objects[number] = nil
		}
	}
	return err
}

// entry reads an object's row of the table, and where its body ends.
func (l *loader) entry(number int) (e entry, end int64) {
	row := l.table + int64(number)*entrySize
	c := l.section(row, row+entrySize+8)
	offset, rest := c.fixed(), c.fixed()
	return entry{uint64(offset), uint32(rest >> 32), uint32(rest)}, c.fixed()
}

func (l *loader) typ(number int) *savedType {
	t := &l.types[number]
	if t.plan == nil {
		t.plan = planOf(t.id.find(l.spelled))
	}
	return t
}

func (l *loader) remember(number int, at unsafe.Pointer) {
	l.objects[number], l.made = at, push(l.made, int32(number))
}

// block gives the address of a block or long text.
func (l *loader) block(number int) unsafe.Pointer {
	if at := l.objects[number]; at != nil {
		return at
	}
	e, end := l.entry(number)
	if e.count == 0 {
		// A flat block stays where it was read, which spares a small one its allocation and a large one its copy.
		l.remember(number, unsafe.Pointer(unsafe.SliceData(l.section(int64(e.offset), end))))
		return l.objects[number]
	}
	t, count := l.typ(int(e.typ)), int(e.count)
	if count == 1 {
		l.remember(number, reflect.New(t.plan.typ).UnsafePointer())
	} else {
		if t.slice == nil {
			t.slice = reflect.SliceOf(t.plan.typ)
		}
		l.remember(number, reflect.MakeSlice(t.slice, count, count).UnsafePointer())
	}
	l.work = push(l.work, unfilled{blockJob, number, count, t.plan})
	return l.objects[number]
}

func (l *loader) drain(list *[]unfilled) {
	for len(*list) > 0 {
		u := (*list)[len(*list)-1]
		*list = (*list)[:len(*list)-1]
		e, end := l.entry(u.number)
		c, at := l.section(int64(e.offset), end), l.objects[u.number]
		if u.kind == mapJob {
			l.entries(&c, u, mapValue(u.plan, at))
			continue
		}
		for i := range uintptr(u.count) {
			l.value(&c, u.plan, unsafe.Add(at, i*u.plan.size))
		}
	}
}

func (l *loader) entries(c *cursor, u unfilled, m reflect.Value) {
	key, value := reflect.New(u.plan.key.typ), reflect.New(u.plan.elem.typ)
	for range u.count {
		value.Elem().SetZero()
		l.key(c, u.plan.key, key.UnsafePointer())
		l.value(c, u.plan.elem, value.UnsafePointer())
		m.SetMapIndex(key.Elem(), value.Elem())
	}
}

// key reads a value that is about to be hashed, for which what its interfaces hold must be complete.
func (l *loader) key(c *cursor, p *plan, at unsafe.Pointer) {
	l.value(c, p, at)
	l.drain(&l.boxes)
}

func (l *loader) value(c *cursor, p *plan, base unsafe.Pointer) {
	for i := range p.steps {
		s := &p.steps[i]
		switch at := unsafe.Add(base, s.offset); s.kind {
		case rawStep, clockStep:
			copy(bytesAt(at, s.size), c.bytes(int(s.size)))
		case arrayStep:
			for offset := uintptr(0); offset < s.size; offset += s.plan.size {
				l.value(c, s.plan, unsafe.Add(at, offset))
			}
		case stringStep:
			if tag := c.number(); tag == tagEmpty {
				*(*string)(at) = c.string()
			} else {
				*(*string)(at) = unsafe.String((*byte)(l.place(c, tag)), c.number())
			}
		case sliceStep:
			*(*sliceHeader)(at) = sliceHeader{l.place(c, c.number()), c.number(), c.number()}
		case pointerStep, mapStep, interfaceStep:
			l.reference(c, s, at)
		case funcStep:
			var record unsafe.Pointer
			if tag := c.number(); tag != tagNil {
				record = l.program.record(function{l.names[c.number()], tag == tagSymbol}, s.plan.typ)
			}
			*word(at) = record
		case syncMapStep:
			for c.number() != tagNil {
				var key, value any
				l.key(c, anyPlan(), unsafe.Pointer(&key))
				l.value(c, anyPlan(), unsafe.Pointer(&value))
				(*sync.Map)(at).Store(key, value)
			}
		}
	}
}

// reference reads a pointer, map or interface, any of which may be a global.
func (l *loader) reference(c *cursor, s *step, at unsafe.Pointer) {
	switch tag := c.number(); {
	case tag == tagGlobal || tag == tagGlobalAddress:
		l.program.setGlobal(valueAt(s.plan.typ, at), global{l.names[c.number()], tag == tagGlobalAddress})
	case s.kind == pointerStep:
		*word(at) = l.place(c, tag)
	case s.kind == mapStep:
		*word(at) = l.mapReference(c, s.plan, tag)
	default:
		l.boxed(c, s.plan, tag, (*interfaceHeader)(at))
	}
}

func (l *loader) place(c *cursor, tag int) unsafe.Pointer {
	switch tag {
	case tagNil:
		return nil
	case tagEmpty:
		return nothing
	}
	return unsafe.Add(l.block(tag-tagFirst), c.number())
}

func (l *loader) mapReference(c *cursor, p *plan, tag int) unsafe.Pointer {
	if tag == tagNil {
		return nil
	}
	number, count := tag-tagFirst, c.number()
	if l.objects[number] == nil {
		l.remember(number, reflect.MakeMapWithSize(p.typ, count).UnsafePointer())
		l.work = push(l.work, unfilled{mapJob, number, count, p})
	}
	return l.objects[number]
}

func (l *loader) boxed(c *cursor, static *plan, tag int, header *interfaceHeader) {
	if tag == tagNil {
		*header = interfaceHeader{}
		return
	}
	p := l.typ(tag - tagFirst).plan
	header.table = l.methodTable(static, p)
	switch {
	case p.direct:
		header.data = nil
		l.value(c, p, unsafe.Pointer(&header.data))
	case p.inline:
		header.data = reflect.New(p.typ).UnsafePointer()
		l.value(c, p, header.data)
	default:
		number := c.number() - tagFirst
		if l.objects[number] == nil {
			l.remember(number, reflect.New(p.typ).UnsafePointer())
			l.boxes = push(l.boxes, unfilled{boxJob, number, 1, p})
		}
		header.data = l.objects[number]
	}
}

// methodTable gives the first word of an interface that holds the dynamic type.
func (l *loader) methodTable(static, dynamic *plan) unsafe.Pointer {
	pair := [2]*plan{static, dynamic}
	table := l.tables[pair]
	if table == nil {
		if !dynamic.typ.Implements(static.typ) {
			refuse(fmt.Errorf("holds a value of type %s, which no longer implements %s", shortName(dynamic.typ.String()), shortName(static.typ.String())))
		}
		sample := reflect.New(static.typ)
		sample.Elem().Set(reflect.Zero(dynamic.typ))
		table = (*interfaceHeader)(sample.UnsafePointer()).table
		l.tables[pair] = table
	}
	return table
}
