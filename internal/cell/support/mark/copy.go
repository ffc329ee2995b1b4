package mark

import (
	"reflect"
	"unsafe"
)

// Copy returns a value that equals v and shares no data with it, so that a student's code can
// have a lecturer's variable without changing it. Functions, channels and errors stay the same.
func Copy[T any](v T) T {
	copier{}.detach(reflect.ValueOf(&v).Elem())
	return v
}

// A copier remembers its copies, so that cycles end.
type copier map[origin]reflect.Value

type origin struct {
	address unsafe.Pointer
	length  int
	kind    reflect.Type
}

// detach replaces all that v points to with copies. v must have an address.
func (c copier) detach(v reflect.Value) {
	v = reflect.NewAt(v.Type(), v.Addr().UnsafePointer()).Elem() // it may be an unexported field
	if v.IsZero() || v.Type() == reflect.TypeFor[error]() {
		return
	}
	switch v.Kind() {
	case reflect.Struct:
		for i := range v.NumField() {
			c.detach(v.Field(i))
		}
	case reflect.Array:
		for i := range v.Len() {
			c.detach(v.Index(i))
		}
	case reflect.Interface:
		v.Set(c.copyOf(v.Elem()))
	case reflect.Pointer, reflect.Slice, reflect.Map:
		from := origin{v.UnsafePointer(), 0, v.Type()}
		if v.Kind() == reflect.Slice {
			from.length = v.Len()
		}
		if _, known := c[from]; !known {
			c.fill(from, v)
		}
		v.Set(c[from])
	}
}

func (c copier) fill(from origin, v reflect.Value) {
	switch v.Kind() {
	case reflect.Pointer:
		c[from] = reflect.New(v.Type().Elem())
		c[from].Elem().Set(c.copyOf(v.Elem()))
	case reflect.Slice:
		c[from] = reflect.MakeSlice(v.Type(), v.Len(), v.Len())
		reflect.Copy(c[from], v)
		for i := range v.Len() {
			c.detach(c[from].Index(i))
		}
	default:
		c[from] = reflect.MakeMap(v.Type())
		for key, value := range v.Seq2() {
			c[from].SetMapIndex(c.copyOf(key), c.copyOf(value))
		}
	}
}

func (c copier) copyOf(v reflect.Value) reflect.Value {
	copied := reflect.New(v.Type()).Elem()
	copied.Set(v)
	c.detach(copied)
	return copied
}
