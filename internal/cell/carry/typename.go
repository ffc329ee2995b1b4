package carry

import (
	"reflect"
	"strconv"
	"strings"
	"sync"
)

// A typeID is what tells a type in another program.
type typeID struct {
	text  string // with import paths as qualifiers
	brief string // as reflect prints it
	shape []definition
}

// A definition is that of a named type which a value can hold.
type definition struct{ brief, underlying string }

func identify(t reflect.Type) typeID {
	id := typeID{text: typeText(t), brief: t.String()}
	reach(t, map[reflect.Type]bool{}, func(part reflect.Type) {
		switch {
		case part.PkgPath() == "":
		case part.Kind() == reflect.Interface: // its methods matter only to the values in it, which are checked one by one
			id.shape = append(id.shape, definition{part.String(), "interface"})
		default:
			id.shape = append(id.shape, definition{part.String(), underlyingText(part)})
		}
	})
	return id
}

// reach visits t and the types that its values can hold outside interfaces, except those seen before.
func reach(t reflect.Type, seen map[reflect.Type]bool, visit func(reflect.Type)) {
	if seen[t] {
		return
	}
	seen[t] = true
	visit(t)
	switch t.Kind() {
	case reflect.Map:
		reach(t.Key(), seen, visit)
		reach(t.Elem(), seen, visit)
	case reflect.Array, reflect.Pointer, reflect.Slice:
		reach(t.Elem(), seen, visit)
	case reflect.Struct:
		for i := range t.NumField() {
			reach(t.Field(i).Type, seen, visit)
		}
	}
}

// localNames holds, by type, the names that NameLocal has given.
var localNames sync.Map

// NameLocal gives a type that is declared within a block a name, which tells it from others that are spelled alike. pointer is a *T.
func NameLocal(name string, pointer any) {
	localNames.LoadOrStore(reflect.TypeOf(pointer).Elem(), name)
}

func typeText(t reflect.Type) string {
	if name, isLocal := localNames.Load(t); isLocal {
		return t.PkgPath() + "." + name.(string)
	}
	switch {
	case t.Name() == "":
		return underlyingText(t)
	case t.PkgPath() == "":
		return t.Name()
	}
	return t.PkgPath() + "." + t.Name()
}

func underlyingText(t reflect.Type) string {
	switch t.Kind() {
	case reflect.Pointer:
		return "*" + typeText(t.Elem())
	case reflect.Slice:
		return "[]" + typeText(t.Elem())
	case reflect.Array:
		return "[" + strconv.Itoa(t.Len()) + "]" + typeText(t.Elem())
	case reflect.Map:
		return "map[" + typeText(t.Key()) + "]" + typeText(t.Elem())
	case reflect.Chan:
		if t.Elem().Kind() == reflect.Chan && t.Elem().Name() == "" {
			return t.ChanDir().String() + " (" + typeText(t.Elem()) + ")"
		}
		return t.ChanDir().String() + " " + typeText(t.Elem())
	case reflect.Func:
		return funcText(t)
	case reflect.Struct:
		return structText(t)
	case reflect.Interface: // only Method could list its methods
		return t.String()
	}
	return t.Kind().String()
}

func funcText(t reflect.Type) string {
	in, out := make([]string, t.NumIn()), make([]string, t.NumOut())
	for i := range in {
		in[i] = typeText(t.In(i))
	}
	for i := range out {
		out[i] = typeText(t.Out(i))
	}
	if t.IsVariadic() {
		in[len(in)-1] = "..." + strings.TrimPrefix(in[len(in)-1], "[]")
	}
	text := "func(" + strings.Join(in, ", ") + ")"
	switch len(out) {
	case 0:
		return text
	case 1:
		return text + " " + out[0]
	}
	return text + " (" + strings.Join(out, ", ") + ")"
}

func structText(t reflect.Type) string {
	if t.NumField() == 0 {
		return "struct {}"
	}
	fields := make([]string, t.NumField())
	for i := range fields {
		f := t.Field(i)
		fields[i] = typeText(f.Type)
		if !f.Anonymous {
			fields[i] = f.Name + " " + fields[i]
		}
		if f.Tag != "" {
			fields[i] += " " + strconv.Quote(string(f.Tag))
		}
	}
	return "struct { " + strings.Join(fields, "; ") + " }"
}

// shortName is a type as a cell would spell it, from the text that reflect prints.
func shortName(brief string) string {
	pieces := strings.Split(brief, "main.")
	for i, piece := range pieces[:len(pieces)-1] {
		if piece != "" && !strings.ContainsAny(piece[len(piece)-1:], "*[]( ,.") {
			pieces[i] += "main." // the end of another package's name
		}
	}
	return strings.Join(pieces, "")
}
