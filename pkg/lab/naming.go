package lab

import (
	"fmt"
	"maps"
	"math"
	"reflect"
	"slices"
	"strings"

	"github.com/nqlab/nqlab/pkg/queens"
)

// kindOf names a solver by its type, which holds whatever its settings are, or by its label if the type says nothing.
func kindOf(solver queens.Solver) string {
	t := reflect.TypeOf(solver)
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	if t.Kind() != reflect.Struct || t.Name() == "" || isNamed(t) {
		return queens.Label(solver)
	}
	return t.Name()
}

// named gives the candidates that each function made a name of their own, and returns them all.
func named[F any](series [][]candidate, functions ...F) []candidate {
	names, fixed, places := make([]string, len(series)), make([][]string, len(series)), make([]int, len(series))
	for i, candidates := range series {
		names[i], fixed[i], places[i] = seriesName(candidates, functions[i]), fixedValues(candidates), i
	}
	// Two sweeps of a cooling factor are "annealing (Start 1)" and "annealing (Start 5)".
	for _, namesakes := range grouped(places, func(i int) string { return names[i] }) {
		shared := fixed[namesakes[0]]
		for _, i := range namesakes {
			shared = keep(shared, fixed[i], true)
		}
		for _, i := range namesakes {
			if own := keep(fixed[i], shared, false); len(own) > 0 {
				names[i] += " (" + strings.Join(own, ", ") + ")"
			}
		}
	}
	numberRepeats(names)
	var all []candidate
	for i, candidates := range series {
		for _, c := range candidates {
			c.kind, c.parameters = names[i], append(c.parameters, Parameter{Name: solverParameter, Label: names[i]})
			all = append(all, c)
		}
	}
	return all
}

// seriesName returns the label of what all the candidates have in common, or else their type, or else the function's own name.
func seriesName(candidates []candidate, function any) string {
	if common := commonPart(candidates); common != nil {
		return queens.Label(common)
	}
	for _, name := range []func(queens.Solver) string{queens.Label, kindOf} {
		first := name(candidates[0].solver)
		if len(candidates) > 1 && !slices.ContainsFunc(candidates, func(c candidate) bool { return name(c.solver) != first }) {
			return first
		}
	}
	if len(candidates) == 1 {
		return kindOf(candidates[0].solver)
	}
	// The compiler calls a function literal func1, or 1 inside another.
	if name := labelOf(function); strings.Trim(strings.TrimPrefix(name, "func"), "0123456789") != "" {
		return name
	}
	return "solver"
}

// commonPart returns the library's solver that has only the settings in which the candidates agree, or nil.
// A label leaves out a setting that is zero, so it names a curve: "speed annealing (gives up)".
func commonPart(candidates []candidate) queens.Solver {
	first := reflect.ValueOf(candidates[0].solver)
	t := first.Type()
	if t.Kind() != reflect.Struct || t.PkgPath() != reflect.TypeFor[queens.Board]().PkgPath() || isNamed(t) ||
		slices.ContainsFunc(candidates, func(c candidate) bool { return reflect.TypeOf(c.solver) != t }) {
		return nil
	}
	common := reflect.New(t).Elem()
	if t == reflect.TypeFor[queens.SpeedAnneal]() { // whose label names a speed of zero too
		common.Set(reflect.ValueOf(queens.SpeedAnneal{Speed: math.NaN()}))
	}
	for field := range t.Fields() {
		if !field.IsExported() {
			return nil
		}
		value := first.FieldByIndex(field.Index)
		varies := slices.ContainsFunc(candidates, func(c candidate) bool {
			return !reflect.DeepEqual(reflect.ValueOf(c.solver).FieldByIndex(field.Index).Interface(), value.Interface())
		})
		switch {
		case len(candidates) == 1 && holdsSwept(value, candidates[0].parameters): // as in a longer sweep, which this one may be joined to
		case !varies:
			common.FieldByIndex(field.Index).Set(value)
		case field.Type.PkgPath() != "" && field.Type != reflect.TypeFor[queens.Schedule](), field.Type.Kind() == reflect.Slice:
			return nil // its zero is a choice too, which the label would name
		}
	}
	return common.Interface().(queens.Solver)
}

// holdsSwept reports whether a setting is the value of one of some parameters, or has one in it.
func holdsSwept(v reflect.Value, parameters []Parameter) bool {
	switch v.Kind() {
	case reflect.Pointer, reflect.Interface:
		return !v.IsNil() && holdsSwept(v.Elem(), parameters)
	case reflect.Struct:
		for _, field := range v.Fields() {
			if holdsSwept(field, parameters) {
				return true
			}
		}
	case reflect.Int, reflect.Int64, reflect.Float64:
		number := v.Convert(reflect.TypeFor[float64]()).Float()
		return v.Type().PkgPath() == "" && slices.ContainsFunc(parameters, func(p Parameter) bool { return p.Value == number })
	}
	return false
}

// keep returns those items that are among the others, or those that are not.
func keep(items, others []string, among bool) []string {
	return slices.DeleteFunc(slices.Clone(items), func(item string) bool { return slices.Contains(others, item) != among })
}

// fixedValues lists the values that all the solvers have. It knows none of a solver that the reader wrote or named.
func fixedValues(candidates []candidate) (fixed []string) {
	for i, c := range candidates {
		r, ok := recipeOf(reflect.ValueOf(c.solver))
		if !ok || r.Type == namedType {
			return nil
		}
		if i == 0 {
			fixed = r.settings()
		}
		fixed = keep(fixed, r.settings(), true)
	}
	return fixed
}

// settings lists the parts and values of r, such as "Geometric" and "Start 5".
func (r recipe) settings() (settings []string) {
	for _, field := range slices.Sorted(maps.Keys(r.Values)) {
		settings = append(settings, r.valueText(field))
	}
	for _, field := range slices.Sorted(maps.Keys(r.Parts)) {
		settings = append(append(settings, r.Parts[field].Type), r.Parts[field].settings()...)
	}
	for _, field := range slices.Sorted(maps.Keys(r.Lists)) {
		for _, part := range r.Lists[field] {
			settings = append(append(settings, part.Type), part.settings()...)
		}
	}
	return settings
}

// valueText writes a field as in "Start 5", "GiveUp" or "Reverse".
func (r recipe) valueText(field string) string {
	if made := reflect.ValueOf(r.made()); made.IsValid() && r.Type != namedType {
		if value, ok := made.FieldByName(field).Interface().(fmt.Stringer); ok {
			return value.String()
		}
	}
	return strings.TrimSuffix(field+" "+string(r.Values[field]), " true")
}

// distinctlyNamed numbers the axes of a sweep that have the name of another of its parameters.
func distinctlyNamed(parameters []Parameter) []Parameter {
	names := []string{solverParameter}
	for _, p := range parameters {
		names = append(names, p.Name)
	}
	numberRepeats(names)
	for i := range parameters {
		parameters[i].Name = names[i+1]
	}
	return parameters
}

// numberRepeats tells equal labels apart, since a legend would merge them.
func numberRepeats(labels []string) {
	repeats, taken := map[string]int{}, map[string]bool{}
	for i, label := range labels {
		for taken[labels[i]] {
			repeats[label]++
			labels[i] = numbered(label, repeats[label]+1)
		}
		taken[labels[i]] = true
	}
}

func numbered(label string, number int) string { return fmt.Sprintf("%s #%d", label, number) }
