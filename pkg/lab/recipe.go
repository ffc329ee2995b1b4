package lab

import (
	"encoding/json"
	"reflect"

	"github.com/nqlab/nqlab/pkg/queens"
)

// builtIn holds a value of each type of package queens that a stored solver can be made of.
var builtIn = []any{
	queens.Backtrack{}, queens.ExactCover{}, queens.LasVegas{}, queens.HillClimb{}, queens.Restart{}, queens.Anneal{},
	queens.SpeedAnneal{}, queens.Tabu{}, queens.Beam{}, queens.MinConflicts{}, queens.Genetic{}, queens.MIMIC{}, queens.Repair{},
	queens.Chain{}, queens.Iterated{}, queens.Greedy{}, queens.PlaceMutation{},
	queens.Geometric{}, queens.Linear{}, queens.Logarithmic{},
	queens.Tournament{}, queens.Roulette{}, queens.Rank{},
	queens.PMX{}, queens.OX{}, queens.CX{}, queens.OnePoint{}, queens.Uniform{},
	queens.SwapMutation{}, queens.InversionMutation{}, queens.SlideMutation{},
}

// A recipe is a solver, a schedule or an operator as data. Its Type is "Named" for what [queens.Named] returns.
type recipe struct {
	Type   string                     `json:"type"`
	Values map[string]json.RawMessage `json:"values,omitempty"` // the numbers, switches and text that are set, by field
	Parts  map[string]recipe          `json:"parts,omitempty"`
	Lists  map[string][]recipe        `json:"lists,omitempty"` // of parts
}

const namedType = "Named"

func isNamed(t reflect.Type) bool { return t == reflect.TypeOf(queens.Named("", nil)) }

// recipeOf reports false for whatever holds the reader's own code. It only reads v, which may be an unexported field.
func recipeOf(v reflect.Value) (recipe, bool) {
	for v.Kind() == reflect.Interface || v.Kind() == reflect.Pointer {
		v = v.Elem()
	}
	if !v.IsValid() {
		return recipe{}, false
	}
	r := recipe{v.Type().Name(), map[string]json.RawMessage{}, map[string]recipe{}, map[string][]recipe{}}
	if isNamed(v.Type()) {
		r.Type = namedType
	} else if builtInType(r.Type) != v.Type() {
		return r, false
	}
	for field, value := range v.Fields() {
		ok := true
		switch {
		case value.IsZero():
		case value.Kind() == reflect.Interface:
			r.Parts[field.Name], ok = recipeOf(value)
		case value.Kind() == reflect.Slice:
			r.Lists[field.Name], ok = recipesOf(value)
		default:
			r.Values[field.Name], ok = plainJSON(reflect.Indirect(value))
		}
		if !ok {
			return r, false
		}
	}
	return r, true
}

func recipesOf(list reflect.Value) (all []recipe, ok bool) {
	for _, item := range list.Seq2() {
		r, ok := recipeOf(item)
		if !ok {
			return nil, false
		}
		all = append(all, r)
	}
	return all, true
}

func plainJSON(v reflect.Value) (json.RawMessage, bool) {
	var plain any
	switch {
	case v.CanInt():
		plain = v.Int()
	case v.CanFloat():
		plain = v.Float()
	case v.Kind() == reflect.Bool:
		plain = v.Bool()
	case v.Kind() == reflect.String:
		plain = v.String()
	default:
		return nil, false
	}
	data, err := json.Marshal(plain)
	return data, err == nil
}

func builtInType(name string) reflect.Type {
	for _, value := range builtIn {
		if t := reflect.TypeOf(value); t.Name() == name {
			return t
		}
	}
	return nil
}

// made returns the value, or nil if the recipe names a type or a field that this release lacks.
func (r recipe) made() any {
	if r.Type == namedType {
		var label string
		solver, ok := r.Parts["solver"].made().(queens.Solver)
		if data := r.Values["label"]; !ok || data != nil && json.Unmarshal(data, &label) != nil {
			return nil
		}
		return queens.Named(label, solver)
	}
	t := builtInType(r.Type)
	if t == nil {
		return nil
	}
	v := reflect.New(t).Elem()
	for name, data := range r.Values {
		if field := v.FieldByName(name); !field.CanSet() || json.Unmarshal(data, field.Addr().Interface()) != nil {
			return nil
		}
	}
	for name, part := range r.Parts {
		field, value := v.FieldByName(name), reflect.ValueOf(part.made())
		if !field.CanSet() || !value.IsValid() || !value.Type().AssignableTo(field.Type()) {
			return nil
		}
		field.Set(value)
	}
	for name, parts := range r.Lists {
		field := v.FieldByName(name)
		for _, part := range parts {
			value := reflect.ValueOf(part.made())
			if !field.CanSet() || field.Kind() != reflect.Slice || !value.IsValid() || !value.Type().AssignableTo(field.Type().Elem()) {
				return nil
			}
			field.Set(reflect.Append(field, value))
		}
	}
	return v.Interface()
}
