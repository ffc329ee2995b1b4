package kept

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"hash/crc32"
	"maps"
	"reflect"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unsafe"

	"github.com/nqlab/nqlab/internal/cell/carry"
)

// A description is the whole content of some values, and of the code in them. It
// is the same in every process: it has no addresses, and its maps are in order.
type description struct {
	text  []byte
	seen  map[identity]int // the order in which things were first met
	types map[reflect.Type]bool
	named map[string]bool // the code that has been added

	variables []carry.Variable // that code reads
	shallow   bool             // it leaves out the variables that code reads, and what it cannot describe
}

type identity struct {
	address unsafe.Pointer
	length  int
	typ     reflect.Type
}

// longestText bounds a description's memory: longer text gives way to its digest.
const longestText = 1 << 20

var errOpaque = errors.New("which cannot be compared between runs")

func newDescription() *description {
	return &description{seen: map[identity]int{}, types: map[reflect.Type]bool{}, named: map[string]bool{}}
}

// addressable returns v or a copy of it, through which unexported fields can be read.
func addressable(v reflect.Value) reflect.Value {
	if v.CanAddr() {
		return reflect.NewAt(v.Type(), v.Addr().UnsafePointer()).Elem()
	}
	copied := reflect.New(v.Type()).Elem()
	copied.Set(v)
	return copied
}

// metBefore makes a description finite, and lets it tell what is shared.
func (d *description) metBefore(id identity) bool {
	order, met := d.seen[id]
	if met {
		d.text = strconv.AppendInt(append(d.text, '@'), int64(order), 10)
	} else {
		d.seen[id] = len(d.seen)
	}
	return met
}

func (d *description) add(v reflect.Value) (err error) {
	if d.shallow {
		defer func() { err = nil }()
	}
	if len(d.text) > longestText {
		d.text = append(d.text[:0], checksum(d.text)...)
	}
	if err := d.addType(v.Type()); err != nil {
		return err
	}
	d.text = append(d.text, '(')
	switch kind := v.Kind(); {
	case isNumber(kind):
		d.text = append(d.text, unsafe.Slice((*byte)(v.Addr().UnsafePointer()), v.Type().Size())...)
	case kind == reflect.String:
		d.text = append(strconv.AppendInt(d.text, int64(v.Len()), 10), ':')
		d.text = append(d.text, v.String()...)
	case kind == reflect.Struct:
		err = d.addStruct(v)
	case kind == reflect.Array:
		err = d.addElements(v.Slice(0, v.Len()))
	case v.IsNil():
		d.text = append(d.text, "nil"...)
	case kind == reflect.Func:
		err = d.addFunc(v)
	case kind == reflect.Interface:
		d.text = append(d.text, v.Elem().Type().String()...)
		err = d.add(addressable(v.Elem()))
	case kind == reflect.Slice:
		err = cmp.Or(d.addElements(v), d.addRoom(v))
	case kind == reflect.Chan || kind == reflect.UnsafePointer:
		return fmt.Errorf("holds a %s, %w", kind, errOpaque)
	case d.metBefore(identity{v.UnsafePointer(), 0, v.Type()}):
	case kind == reflect.Pointer:
		err = d.add(v.Elem())
	default:
		err = d.addMap(v)
	}
	d.text = append(d.text, ')')
	return err
}

func isNumber(kind reflect.Kind) bool { return reflect.Bool <= kind && kind <= reflect.Complex128 }

// checksum is for long data, where the processor computes these two far faster than FNV.
func checksum(data []byte) string {
	return fmt.Sprint(len(data), crc32.ChecksumIEEE(data), crc32.Checksum(data, crc32.MakeTable(crc32.Castagnoli)))
}

func (d *description) addStruct(v reflect.Value) error {
	if t := v.Type(); t.PkgPath() == "os" && t.Name() == "file" {
		return fmt.Errorf("holds an open file, %w", errOpaque)
	}
	for i := range v.NumField() {
		if err := d.add(addressable(v.Field(i))); err != nil {
			return err
		}
	}
	return nil
}

func (d *description) addElements(slice reflect.Value) error {
	if element := slice.Type().Elem(); isNumber(element.Kind()) {
		memory := unsafe.Slice((*byte)(slice.UnsafePointer()), uintptr(slice.Len())*element.Size())
		if len(memory) > longestText {
			memory = []byte(checksum(memory))
		}
		d.text = append(append(strconv.AppendInt(d.text, int64(slice.Len()), 10), ':'), memory...)
		return nil
	}
	if slice.Len() > 0 && d.metBefore(identity{slice.UnsafePointer(), slice.Len(), slice.Type()}) {
		return nil
	}
	for i := range slice.Len() {
		if err := d.add(slice.Index(i)); err != nil {
			return err
		}
	}
	return nil
}

// addRoom adds what lies between a slice's length and its capacity, which a cell's
// function can read too. Room that is empty does not count.
func (d *description) addRoom(slice reflect.Value) error {
	if slice.Len() == slice.Cap() {
		return nil
	}
	room := slice.Slice(slice.Len(), slice.Cap())
	size := int(slice.Type().Elem().Size())
	used := len(bytes.TrimRight(unsafe.Slice((*byte)(room.UnsafePointer()), room.Len()*size), "\x00"))
	if used == 0 {
		return nil
	}
	return d.addElements(room.Slice(0, (used+size-1)/size))
}

func (d *description) addMap(m reflect.Value) error {
	type entry struct {
		order      string
		key, value reflect.Value
	}
	var entries []entry
	for key, value := range m.Seq2() {
		alone := newDescription()
		alone.seen[identity{m.UnsafePointer(), 0, m.Type()}] = 0 // a key may lead back to its map
		if err := alone.add(addressable(key)); err != nil {
			return err
		}
		entries = append(entries, entry{string(alone.text), addressable(key), addressable(value)})
	}
	slices.SortFunc(entries, func(a, b entry) int { return cmp.Compare(a.order, b.order) })
	for _, e := range entries {
		if err := cmp.Or(d.add(e.key), d.add(e.value)); err != nil {
			return err
		}
	}
	return nil
}

// addType adds a type's name and fields and, for those of the notebook's within it, their methods.
func (d *description) addType(t reflect.Type) error {
	if d.types[t] {
		return nil
	}
	d.types[t] = true
	d.text = append(d.text, t.String()...)
	if t.Kind() == reflect.Struct {
		for field := range t.Fields() {
			d.text = fmt.Appendf(d.text, " %s %q", field.Name, field.Tag)
		}
	}
	isPunctuation := func(r rune) bool { return r != '.' && r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	for name := range strings.FieldsFuncSeq(t.String(), isPunctuation) {
		// A type that is declared within a function has no code of its own.
		if strings.HasPrefix(name, "main.") && program.Code(name).Digest != "" {
			if err := d.addCode(name); err != nil {
				return fmt.Errorf("holds a %s, which %w", strings.TrimPrefix(name, "main."), err)
			}
		}
	}
	return nil
}

func (d *description) addFunc(f reflect.Value) error {
	if d.metBefore(identity{addressOf(f), 0, f.Type()}) {
		return nil
	}
	if found, ok := closures.Load(addressOf(f)); ok {
		return cmp.Or(d.addCode(found.(closure).name), d.addVariables(found.(closure).captured))
	}
	name := strings.NewReplacer("(*", "", ")", "").Replace(runtime.FuncForPC(f.Pointer()).Name())
	if d.shallow {
		name = strings.ReplaceAll(name, "[...]", "")
	}
	own := strings.HasPrefix(name, "main.")
	switch {
	case own && program.Code(name).Digest != "":
		return d.addCode(name)
	case own || strings.Contains(name, ".func") || strings.HasSuffix(name, "-fm") || strings.Contains(name, "[") || strings.HasPrefix(name, "reflect."):
		return errors.New("is or holds a closure, whose content cannot be seen: use a named function, or write the func in the call")
	}
	d.text = append(d.text, name...)
	return nil
}

func (d *description) addCode(name string) error {
	code := program.Code(name)
	d.text = append(d.text, code.Digest...)
	if d.named[name] {
		return nil
	}
	if d.named[name] = true; d.shallow {
		return nil
	}
	if code.Unknown != "" {
		return errors.New(code.Unknown)
	}
	return d.addVariables(code.Reads)
}

func (d *description) addVariables(addresses map[string]any) error {
	for _, name := range slices.Sorted(maps.Keys(addresses)) {
		d.text = append(d.text, name...)
		if address := reflect.ValueOf(addresses[name]); !address.IsNil() {
			d.variables = append(d.variables, carry.Variable{Name: name, Address: addresses[name]})
		}
		if err := d.add(addressable(reflect.ValueOf(addresses[name]))); err != nil {
			return fmt.Errorf("reads %s, which %w", name, err)
		}
	}
	return nil
}
