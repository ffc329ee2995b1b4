package kept

import (
	"maps"
	"reflect"
	"slices"
)

// editionOf digests the notebook's code in some values, and the variables that this code
// takes as given. One that it changes, such as a count of its calls, is no part of it.
func editionOf(values []any) string {
	found := newDescription()
	found.shallow = true
	for i := range values {
		_ = found.add(reflect.ValueOf(&values[i]).Elem()) // a shallow description never fails
	}
	if len(found.named) == 0 {
		return ""
	}

	var digests, changed []string
	given := map[string]any{}
	for name := range found.named {
		code := program.Code(name)
		digests, changed = append(digests, code.Digest), append(changed, code.Changes...)
		maps.Copy(given, code.Reads)
	}
	d := newDescription()
	d.shallow = true
	for _, name := range slices.Sorted(maps.Keys(given)) {
		if !slices.Contains(changed, name) {
			_ = d.addVariables(map[string]any{name: given[name]})
		}
	}
	for _, code := range slices.Compact(slices.Sorted(slices.Values(digests))) {
		d.text = append(d.text, code...)
	}
	return digest(d.text)
}
