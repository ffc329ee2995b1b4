package carry

import (
	"reflect"
	"slices"
	"sync"
	"unsafe"
)

// A walker finds the memory that variables reach. It keeps a list of work, so that a long chain needs no deep stack.
type walker struct {
	globals *globalIndex
	funcs   funcIndex
	dynamic dynamicTypes
	digest  *digest // set for a fingerprint, which refuses nothing and must see every byte

	spans []span // memory with an identity
	texts []span // memory that never changes, and so joins no variables
	maps  map[unsafe.Pointer]int32

	covered coverage
	work    []job

	// Of the variable that is being walked:
	owner   int32
	boxes   map[referent]bool
	newMaps []unsafe.Pointer
	shares  map[int32]bool // the owners of the maps that it met again
	extra   uintptr        // its bytes outside spans and texts
}

// A job is memory whose contents are still to be walked.
type job struct {
	kind jobKind
	at   unsafe.Pointer
	size uintptr
	plan *plan
}

type jobKind uint8

const (
	blockJob jobKind = iota
	boxJob           // the value in an interface
	mapJob
)

func (p *Program) newWalker() *walker {
	return &walker{
		globals: p.indexGlobals(), funcs: p.indexFuncs(), dynamic: dynamicTypes{},
		maps: map[unsafe.Pointer]int32{}, covered: coverage{pages: map[uintptr]*coveragePage{}},
	}
}

// variable walks all that address leads to. If that is refused, the walker is as if it had never seen it.
func (w *walker) variable(owner int32, address any) error {
	w.owner, w.boxes, w.newMaps, w.shares, w.extra = owner, map[referent]bool{}, nil, map[int32]bool{}, 0
	spans, texts := len(w.spans), len(w.texts)
	err := attempt(func() {
		w.refer(headerOf(address).data, planOf(reflect.TypeOf(address).Elem()), 1)
		for len(w.work) > 0 {
			next := w.work[len(w.work)-1]
			w.work = w.work[:len(w.work)-1]
			w.do(next)
		}
	})
	w.covered.settle(err == nil)
	if err != nil {
		w.spans, w.texts, w.work = w.spans[:spans], w.texts[:texts], nil
		for _, m := range w.newMaps {
			delete(w.maps, m)
		}
	}
	return err
}

func (w *walker) do(j job) {
	switch j.kind {
	case blockJob:
		start, end := uintptr(j.at), uintptr(j.at)+j.size
		for gap := w.covered.firstGap(start, end); gap < end; gap = w.covered.firstGap(gap, end) {
			offset := (gap - start) / j.plan.size * j.plan.size
			gap = start + offset + j.plan.size
			w.covered.cover(start+offset, gap)
			w.value(j.plan, unsafe.Add(j.at, offset))
		}
	case boxJob:
		w.value(j.plan, j.at)
	case mapJob:
		w.grow(uintptr(mapValue(j.plan, j.at).Len()) * (j.plan.key.size + j.plan.elem.size))
		if w.digest != nil || !j.plan.key.flat || !j.plan.elem.flat {
			eachEntry(j.plan, j.at, func(key, value unsafe.Pointer) { w.entry(j.at, j.plan.key, j.plan.elem, key, value) })
		}
	}
}

func (w *walker) entry(m unsafe.Pointer, keyPlan, valuePlan *plan, key, value unsafe.Pointer) {
	if w.digest != nil {
		w.digest.add(m, bytesAt(key, keyPlan.size), bytesAt(value, valuePlan.size))
	}
	w.value(keyPlan, key)
	w.value(valuePlan, value)
}

func (w *walker) grow(size uintptr) {
	if w.extra += size; w.extra > Limit && w.digest == nil {
		refuse(ErrTooLarge)
	}
}

// refer notes count values in a row.
func (w *walker) refer(at unsafe.Pointer, p *plan, count int) {
	size := p.size * uintptr(count)
	if size == 0 {
		return
	}
	if size > Limit && w.digest == nil {
		refuse(ErrTooLarge)
	}
	w.spans = push(w.spans, span{at: at, size: size, unit: p.unit, owner: w.owner})
	if !p.flat {
		w.work = push(w.work, job{blockJob, at, size, p.unit})
	}
}

// push doubles a full list, which append would copy five times over on the way to a million.
func push[T any](list []T, item T) []T {
	if len(list) == cap(list) {
		list = slices.Grow(list, len(list)+1)
	}
	return append(list, item)
}

func (w *walker) text(at unsafe.Pointer, size uintptr) {
	// A label that every row of a table repeats is noted once.
	for _, recent := range w.texts[max(len(w.texts)-4, 0):] {
		if recent.at == at && recent.size == size && recent.owner == w.owner {
			return
		}
	}
	if size > 0 {
		w.texts = push(w.texts, span{at: at, size: size, owner: w.owner})
	}
}

// value notes what one value refers to. It keeps no hold on base, which may be a copy.
func (w *walker) value(p *plan, base unsafe.Pointer) {
	for i := range p.steps {
		s := &p.steps[i]
		switch at := unsafe.Add(base, s.offset); s.kind {
		case arrayStep:
			for offset := uintptr(0); offset < s.size; offset += s.plan.size {
				w.value(s.plan, unsafe.Add(at, offset))
			}
		case stringStep:
			if text := *(*string)(at); len(text) > maxInline || w.digest != nil {
				w.text(unsafe.Pointer(unsafe.StringData(text)), uintptr(len(text)))
			} else {
				w.grow(uintptr(len(text)))
			}
		case pointerStep:
			if w.isOwn(s.plan, *word(at)) {
				if w.digest == nil && belongsToLibrary(s.plan.elem, *word(at)) {
					refuse(errLibrary)
				}
				w.refer(*word(at), s.plan.elem, 1)
			}
		case sliceStep:
			w.refer((*sliceHeader)(at).data, s.plan.elem, (*sliceHeader)(at).cap)
		case mapStep:
			if m := *word(at); w.isOwn(s.plan, m) && w.isNewMap(m) {
				w.work = push(w.work, job{kind: mapJob, at: m, plan: s.plan})
			}
		case interfaceStep:
			w.boxed(s.plan, (*interfaceHeader)(at))
		case syncMapStep:
			w.syncMap(at)
		case funcStep, channelStep, obstacleStep:
			w.opaque(s, at)
		}
	}
}

// isOwn reports whether data is neither nil nor a global.
func (w *walker) isOwn(p *plan, data unsafe.Pointer) bool {
	_, isGlobal := w.globals.find(p, data)
	return data != nil && !isGlobal
}

func (w *walker) isNewMap(m unsafe.Pointer) bool {
	owner, seen := w.maps[m]
	if !seen {
		w.maps[m], w.newMaps = w.owner, append(w.newMaps, m)
	} else if owner != w.owner {
		w.shares[owner] = true
	}
	return !seen
}

func (w *walker) boxed(static *plan, header *interfaceHeader) {
	if header.table == nil {
		return
	}
	p := w.dynamic.of(static, header)
	if !w.isOwn(p, header.data) {
		return
	}
	if p.direct {
		w.value(p, unsafe.Pointer(&header.data))
		return
	}
	if p.inline {
		w.value(p, header.data)
	} else {
		box := referent{header.data, p}
		if w.boxes[box] {
			return
		}
		w.boxes[box], w.work = true, push(w.work, job{kind: boxJob, at: header.data, plan: p})
	}
	w.grow(p.size)
	if w.digest != nil {
		w.text(header.data, p.size)
	}
}

func (w *walker) syncMap(at unsafe.Pointer) {
	if w.digest != nil && !w.isNewMap(at) {
		return
	}
	eachSyncEntry(at, func(key, value unsafe.Pointer) {
		w.grow(2 * anyPlan().size)
		w.entry(at, anyPlan(), anyPlan(), key, value)
	})
}

func eachSyncEntry(at unsafe.Pointer, visit func(key, value unsafe.Pointer)) {
	// Range would set up a map that was never used, which is a change.
	if isZero(at, unsafe.Sizeof(sync.Map{})) {
		return
	}
	for key, value := range (*sync.Map)(at).Range {
		visit(unsafe.Pointer(&key), unsafe.Pointer(&value))
	}
}

func isZero(at unsafe.Pointer, size uintptr) bool {
	return !slices.ContainsFunc(bytesAt(at, size), func(b byte) bool { return b != 0 })
}

// opaque handles what cannot be looked into.
func (w *walker) opaque(s *step, at unsafe.Pointer) {
	switch {
	case isZero(at, s.size):
	case w.digest != nil:
		if s.kind == channelStep {
			w.digest.channels[*word(at)] = valueAt(s.plan.typ, at).Len()
		}
	case s.kind == funcStep:
		w.funcs.name(*word(at))
	case s.kind == channelStep:
		refuse(errChannel)
	default:
		refuse(s.reason)
	}
}
