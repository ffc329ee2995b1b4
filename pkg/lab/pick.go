package lab

import (
	"cmp"
	"fmt"
	"reflect"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"github.com/nqlab/nqlab/pkg/queens"
)

// A Setting is one combination of the values that a design picks. [Trials.Explore] and [Trials.Tune] make them.
type Setting struct {
	choose  func(p *Setting, name string, count int) int // nil once the design has returned
	choices []choice
	picked  []Parameter
}

// A choice is a call of Pick: which of how many values it returned.
type choice struct {
	name         string
	index, count int
}

// Pick declares a parameter with the values to try, and returns the one of this setting. The values may be numbers,
// operators, whole solvers or anything else, and may depend on an earlier Pick. A name is picked once in a setting.
// With a nil Setting it returns the first value, so design(nil) is a solver.
func Pick[T any](p *Setting, name string, values ...T) T {
	switch {
	case len(values) == 0:
		panic(misuse(fmt.Sprintf("Pick has no values for %q", name)))
	case p == nil:
		return values[0]
	case p.choose == nil:
		panic(misuse(fmt.Sprintf("Pick of %q came after the design had returned: pick first, and use the value in the solver", name)))
	case name == "":
		panic(misuse("Pick was given an empty name"))
	case slices.ContainsFunc(p.choices, func(c choice) bool { return c.name == name }):
		panic(misuse(fmt.Sprintf("%q is picked twice: pick it once into a variable, or give the second another name", name)))
	}
	i := p.choose(p, name, len(values))
	parameter := parameterOf(name, values[i])
	if !parameter.IsNumber {
		twins := 1
		for _, earlier := range values[:i] {
			if parameterOf(name, earlier).Label == parameter.Label {
				twins++
			}
		}
		if twins > 1 {
			parameter.Label = numbered(parameter.Label, twins)
		}
	}
	p.choices, p.picked = append(p.choices, choice{name, i, len(values)}), append(p.picked, parameter)
	return values[i]
}

// misuse unwinds a design that picks wrongly. It becomes the error of the table.
type misuse string

func parameterOf(name string, value any) Parameter {
	v := reflect.ValueOf(value)
	p := Parameter{Name: name, Label: labelOf(value)}
	switch _, named := value.(fmt.Stringer); {
	case named:
	case v.Kind() == reflect.Pointer && !v.IsNil() && v.NumMethod() == 0:
		return parameterOf(name, v.Elem().Interface())
	case v.CanInt(), v.CanUint(), v.CanFloat():
		x, _ := strconv.ParseFloat(fmt.Sprint(value), 64) // by way of its digits, float32(0.1) is 0.1
		if !finite(x) {
			panic(misuse(fmt.Sprintf("Pick was given %v for %q: a number must be finite", x, name)))
		}
		return numberParameter(name, x)
	}
	return p
}

// labelOf describes a value without an address, so that it reads the same in every process.
func labelOf(value any) string {
	v := reflect.ValueOf(value)
	if !v.IsValid() || (v.Kind() == reflect.Pointer || v.Kind() == reflect.Func) && v.IsNil() {
		return "nil"
	}
	switch value := value.(type) {
	case queens.Solver:
		return queens.Label(value)
	case fmt.Stringer:
		return fmt.Sprint(value)
	}
	var parts []string
	switch v = reflect.Indirect(v); v.Kind() {
	case reflect.Func:
		path := runtime.FuncForPC(v.Pointer()).Name()
		return path[strings.LastIndex(path, ".")+1:]
	case reflect.Slice, reflect.Array:
		for _, item := range v.Seq2() {
			parts = append(parts, flatLabel(item))
		}
		return "[" + strings.Join(parts, " ") + "]"
	case reflect.Struct:
		for field, item := range v.Fields() {
			parts = append(parts, field.Name+" "+flatLabel(item))
		}
		if parts != nil {
			return strings.TrimSpace(v.Type().Name() + " (" + strings.Join(parts, ", ") + ")")
		}
	}
	return flatLabel(v)
}

// flatLabel writes a number, a truth value or a string, and of anything else its type.
func flatLabel(v reflect.Value) string {
	if v.CanInt() || v.CanUint() || v.CanFloat() || v.Kind() == reflect.Bool || v.Kind() == reflect.String {
		return fmt.Sprint(v)
	}
	return cmp.Or(v.Type().Name(), v.Kind().String())
}
