package kept

import (
	"bytes"
	"cmp"
	"encoding/gob"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"unicode"

	"github.com/google/renameio/v2/maybe"

	"github.com/nqlab/nqlab/internal/cell/carry"
)

const (
	folder = ".nqlab-kept"
	// A file has a line with its version, a line with a digest of the rest, and the value.
	header    = "nqlab-kept 2"
	gobHeader = "nqlab-kept 1"
	valueName = "value"
)

var errDamaged = errors.New("is damaged")

// pathOf names a value's file. The key covers the name, which appears only for people.
func pathOf(name, key string) string {
	label := strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return r
		}
		return '_'
	}, name)
	return filepath.Join(cmp.Or(os.Getenv(EnvDir), folder), fmt.Sprintf("%.40s-%s.kept", label, key))
}

// load sets slot, a **T. A sound file may still name a function literal by a place that it no longer has.
func load(path string, links *carry.Program, slot any) error {
	content, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	version, content, _ := bytes.Cut(content, []byte("\n"))
	sum, payload, _ := bytes.Cut(content, []byte("\n"))
	switch sound := string(sum) == digest(payload); {
	case sound && string(version) == header:
		return links.Decode(payload, map[string]any{valueName: slot})[valueName]
	case sound && string(version) == gobHeader:
		return decodeGob(payload, reflect.ValueOf(slot).Elem())
	}
	return fmt.Errorf("%s %w", path, errDamaged)
}

// decodeGob reads version 1, the gob of a struct{ Value T }.
func decodeGob(payload []byte, address reflect.Value) error {
	box := reflect.New(reflect.StructOf([]reflect.StructField{{Name: "Value", Type: address.Type().Elem()}}))
	if err := gob.NewDecoder(bytes.NewReader(payload)).DecodeValue(box); err != nil {
		return err
	}
	address.Set(box.Elem().Field(0).Addr())
	return nil
}

// store replaces the file in one step, so that no reader sees a part of it and two kernels may write at once.
func store(path string, links *carry.Program, address any, read []carry.Variable) error {
	if err := errorIn(reflect.ValueOf(address).Elem(), 0); err != nil {
		return fmt.Errorf("the value carries an error: %w", err)
	}
	groups, refused := links.Split([]carry.Variable{{Name: valueName, Address: address}})
	if refused[valueName] != nil {
		return fmt.Errorf("the value %w", refused[valueName])
	}
	if name := groups[0].SharesWith(read); name != "" {
		return fmt.Errorf("the value shares a slice with %s, which one that is read back would not. Use slices.Clone", name)
	}
	var payload bytes.Buffer
	if _, err := groups[0].Save(&payload); err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	return maybe.WriteFile(path, append([]byte(header+"\n"+digest(payload.Bytes())+"\n"), payload.Bytes()...), 0o666)
}

// errorIn returns the error of a result or a table, be it the value or one of the values in its lists, maps and fields.
func errorIn(v reflect.Value, depth int) (err error) {
	const deepest = 6
	if kind := v.Kind(); depth > deepest || isNumber(kind) || !v.CanInterface() || (kind == reflect.Pointer || kind == reflect.Interface) && v.IsNil() {
		return nil
	}
	if fallible, ok := v.Interface().(interface{ Err() error }); ok {
		return fallible.Err()
	}
	switch v.Kind() {
	case reflect.Pointer, reflect.Interface:
		return errorIn(v.Elem(), depth+1)
	case reflect.Struct:
		for i := 0; i < v.NumField() && err == nil; i++ {
			err = errorIn(v.Field(i), depth+1)
		}
	case reflect.Slice, reflect.Array, reflect.Map:
		for _, item := range v.Seq2() {
			if err = errorIn(item, depth+1); err != nil || isNumber(item.Kind()) {
				break
			}
		}
	}
	return err
}
