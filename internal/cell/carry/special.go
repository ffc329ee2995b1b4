package carry

import (
	"errors"
	"reflect"
	"strings"
	"time"
	"unsafe"
)

// obstacles are the library's types whose bytes mean something only in the process that made them.
var obstacles = map[string]string{
	"os.file":                   "an open file",
	"os.root":                   "an open directory",
	"os.Process":                "a process",
	"net.netFD":                 "a network connection",
	"internal/poll.FD":          "an open file",
	"time.Timer":                "a timer",
	"time.Ticker":               "a timer",
	"reflect.rtype":             "a reflect.Type",
	"reflect.Value":             "a reflect.Value",
	"internal/abi.Type":         "a reflect.Type",
	"unique.Handle":             "a unique.Handle",
	"net/netip.Addr":            "a netip.Addr",
	"weak.Pointer":              "a weak pointer",
	"hash/maphash.Seed":         "a hash seed",
	"internal/sync.HashTrieMap": "a hash seed",
	"hash/crc32.digest":         "a checksum whose tables the library sets up for each program",
	"runtime/cgo.Handle":        "a cgo.Handle",
}

func obstacleIn(t reflect.Type) error {
	if what, found := obstacles[genericName(t)]; found {
		return errors.New("holds " + what)
	}
	switch t.Kind() {
	case reflect.UnsafePointer:
		return errUnsafe
	case reflect.Pointer:
		// These point at more than their types tell.
		if genericName(t.Elem()) == "runtime.Func" {
			return errors.New("holds a runtime.Func")
		}
		if strings.HasPrefix(t.Elem().Name(), "_Ctype_") {
			return errors.New("holds a pointer to C's memory")
		}
	}
	return nil
}

// genericName is a type's full name, without type arguments.
func genericName(t reflect.Type) string {
	name, _, _ := strings.Cut(t.Name(), "[")
	return t.PkgPath() + "." + name
}

// addSpecial appends the steps for a field that must not be copied as its layout says, and reports whether it is one.
func (p *plan) addSpecial(t reflect.Type, offset uintptr) bool {
	add := func(s step) {
		s.offset += offset
		p.steps = append(p.steps, s)
	}
	field := func(name string) reflect.StructField {
		f, _ := t.FieldByName(name)
		return f
	}
	switch name, reason := genericName(t), obstacleIn(t); {
	case reason != nil:
		add(step{kind: obstacleStep, size: t.Size(), reason: reason})
	case name == "sync/atomic.Pointer":
		// Its first field, a [0]*T, is there to mention T.
		add(step{kind: pointerStep, offset: field("v").Offset, size: wordSize, plan: lockedPlanOf(t.Field(0).Type.Elem())})
	case name == "sync.Map":
		add(step{kind: syncMapStep, size: t.Size()})
	case name == "sync.Pool":
		add(step{kind: droppedStep, size: field("New").Offset})
		p.add(field("New").Type, offset+field("New").Offset)
	case name == "sync.copyChecker", name == "sync.notifyList": // a Cond's own address, and its waiters
		add(step{kind: droppedStep, size: t.Size()})
	case t.Kind() == reflect.Struct && t.ConvertibleTo(reflect.TypeFor[time.Time]()):
		add(step{kind: clockStep, size: field("loc").Offset})
		p.add(field("loc").Type, offset+field("loc").Offset)
	default:
		return false
	}
	return true
}

// wallClock is the time at an address without its monotonic reading, which counts from the start of this process.
func wallClock(at unsafe.Pointer) time.Time { return (*time.Time)(at).Round(0) }
