package queens

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
)

// Named gives a solver the label under which it appears in results, tables and legends.
func Named(label string, s Solver) Solver { return named{label, s} }

type named struct {
	label  string
	solver Solver
}

func (n named) Run(s *Search) error {
	if isNil(n.solver) {
		return errors.New("the solver given to Named is nil")
	}
	return n.solver.Run(s)
}

func (n named) String() string { return n.label }

// Label returns the short name of a solver: what its String method gives, or else the name of its type
// with its exported fields. It never holds an address, so it is the same in every process.
func Label(s Solver) string { return describe(s) }

// LabelFor returns the label that a run with these options gives a solver. It is [Label], but that
// on a [Problem] it says of an [Anneal] whose default schedule depends on the budget that it does.
func LabelFor(s Solver, opts ...Option) string {
	for i := range opts {
		if kind := opts[i].kind; kind == onOption || kind == optimizeOption {
			return describe(markBudgeted(s))
		}
	}
	return describe(s)
}

// markBudgeted returns a copy of a solver, for its label only, in which each default schedule is overBudget.
func markBudgeted(solver Solver) Solver {
	switch s := solver.(type) {
	case *Anneal:
		if s != nil {
			return markBudgeted(*s)
		}
	case Anneal:
		if s.Schedule == nil {
			s.Schedule = overBudget{}
		}
		return s
	case Restart:
		s.Solver = markBudgeted(s.Solver)
		return s
	case Iterated:
		s.Solver = markBudgeted(s.Solver)
		return s
	case Genetic:
		s.Improve = markBudgeted(s.Improve)
		return s
	case Chain:
		return Chain{each(s.Solvers, markBudgeted)}
	}
	return solver
}

// describe labels a solver, a schedule or an operator.
func describe(part any) string {
	if n, ok := part.(named); ok {
		return n.label
	}
	if isNil(part) {
		return "nil"
	}
	if stringer, ok := part.(fmt.Stringer); ok {
		return stringOf(stringer)
	}
	const depth = 3
	return describeValue(reflect.ValueOf(part), depth)
}

// stringOf survives a String method that panics, as fmt does, which would add a twentieth to a short run.
func stringOf(stringer fmt.Stringer) (text string) {
	defer func() {
		if recover() != nil {
			text = fmt.Sprint(stringer)
		}
	}()
	return stringer.String()
}

func describeValue(v reflect.Value, depth int) string {
	switch v.Kind() {
	case reflect.Invalid:
		return "nil"
	case reflect.Pointer, reflect.Interface:
		if depth == 0 {
			return "…"
		}
		return describeField(v.Elem(), depth-1)
	case reflect.Struct:
		var fields []string
		for i := range v.NumField() {
			if field := v.Type().Field(i); field.IsExported() && depth > 0 {
				fields = append(fields, field.Name+" "+describeField(v.Field(i), depth-1))
			}
		}
		return label(cmp.Or(v.Type().Name(), "struct"), fields...)
	case reflect.Func, reflect.Chan, reflect.Map, reflect.Slice, reflect.Array, reflect.UnsafePointer, reflect.Uintptr:
		return cmp.Or(v.Type().Name(), v.Kind().String())
	}
	if v.Type().PkgPath() != "" {
		return label(v.Type().Name(), fmt.Sprint(v))
	}
	return fmt.Sprint(v)
}

func describeField(v reflect.Value, depth int) string {
	if v.IsValid() {
		if stringer, ok := v.Interface().(fmt.Stringer); ok {
			return describe(stringer)
		}
	}
	return describeValue(v, depth)
}

// label joins a name with those details that are not empty: "steepest climb (slide, 100 sideways)".
func label(name string, details ...string) string {
	details = slices.DeleteFunc(details, func(d string) bool { return d == "" })
	if len(details) == 0 {
		return name
	}
	return name + " (" + strings.Join(details, ", ") + ")"
}

// detail formats a setting for label, or leaves it out if it is zero, which is its default.
func detail[T comparable](format string, value T) string {
	var zero T
	if value == zero {
		return ""
	}
	return fmt.Sprintf(format, value)
}

// optionalDetail is detail for a setting whose default is nil.
func optionalDetail[T any](format string, value *T) string {
	if value == nil {
		return ""
	}
	return fmt.Sprintf(format, *value)
}

// partDetail is detail for a schedule or an operator.
func partDetail(part any) string {
	if part == nil {
		return ""
	}
	return describe(part)
}

// neighborhoodDetail is detail for a kind of move.
func neighborhoodDetail(h Neighborhood) string {
	return switchDetail(strings.ToLower(h.String()), h != Natural)
}

// switchDetail is detail for a setting that is on or off.
func switchDetail(name string, on bool) string {
	if on {
		return name
	}
	return ""
}
