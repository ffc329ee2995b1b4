package nb

import (
	"errors"
	"fmt"
	"math"
	"path"
	"reflect"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/nqlab/nqlab/internal/cell/control"
	"github.com/nqlab/nqlab/internal/cell/param"
)

const mostOptions = 1000

// Slider puts a slider from low to high above the cell's output, and returns value.
// Moving it runs the cell's program again, with Slider returning the new number,
// and replaces the output. Such a run changes no variable of the notebook.
//
// The ends may follow an earlier control, and the value is then held between them.
// A control is also a parameter, as with [Param]. Outside a notebook it returns its default.
func Slider[T int | float64](name string, value, low, high T) T {
	kind := control.Real
	if _, whole := any(value).(int); whole {
		kind = control.Whole
	}
	return slide("Slider", kind, name, value, low, high)
}

// LogSlider is a [Slider] on which equal steps multiply the number by the same factor.
func LogSlider(name string, value, low, high float64) float64 {
	if low <= 0 {
		fail(fmt.Errorf("nb.LogSlider(%q): the low end is %v, and must be above 0", name, low))
	}
	return slide("LogSlider", control.Logarithmic, name, value, low, high)
}

func slide[T int | float64](function string, kind control.Kind, name string, value, low, high T) T {
	ordered := low <= high && !math.IsInf(float64(high)-float64(low), 0)
	if ordered && mayFollow(name) {
		value = min(max(value, low), high)
	}
	if within := low <= value && value <= high; !within || !ordered {
		fail(fmt.Errorf("nb.%s(%q): %v does not lie from %v to %v. The order is name, value, low, high", function, name, value, low, high))
	}
	// A parameter may lie beyond the ends, which then move.
	if value = Param(name, value); kind == control.Logarithmic && value <= 0 {
		fail(fmt.Errorf("%s%s=%v: expected a number above 0", param.ErrorPrefix, name, value))
	}
	low, high = min(low, value), max(high, value)
	c := control.Control{Kind: kind, Name: name, Default: fmt.Sprint(value), Range: []string{fmt.Sprint(low), fmt.Sprint(high)}}
	if moved, ok := control.Moved(name); ok {
		if number, err := strconv.ParseFloat(moved, 64); err == nil && !math.IsNaN(number) {
			value = T(min(max(number, float64(low)), float64(high))) // another control may have moved the ends
		}
	}
	c.Value = fmt.Sprint(value)
	declare(function, c)
	return value
}

// mayFollow reports whether a slider's ends may come from another control or from
// a parameter. If not, a value beyond them is a mistake in the order of the arguments.
func mayFollow(name string) bool {
	for other := range declared.Range {
		if other != name {
			return true
		}
	}
	return len(param.Entries()) > 0
}

// Choice is a control like [Slider] that offers a list, and returns the first of
// it by default. An option is shown, and named in --set, as it prints.
func Choice[T any](name string, options ...T) T {
	if len(options) == 0 || len(options) > mostOptions {
		fail(fmt.Errorf("nb.Choice(%q) has %d options, and takes from 1 to 1,000", name, len(options)))
	}
	var labels []string
	for i, option := range options {
		label := labelOf(option)
		if slices.Contains(labels, label) {
			label = fmt.Sprintf("%s (%d)", label, i+1)
		}
		labels = append(labels, label)
	}

	chosen := 0
	if set := strings.TrimSpace(Param(name, labels[0])); set != strings.TrimSpace(labels[0]) {
		var parsed T
		readable := param.Read(name, &parsed) == nil // as 1e3 is for 1000
		chosen = slices.Index(labels, set)
		if chosen < 0 {
			chosen = slices.IndexFunc(labels, func(label string) bool { return strings.EqualFold(label, set) || readable && label == labelOf(parsed) })
		}
		if chosen < 0 {
			fail(fmt.Errorf("%s%s=%s: expected one of %q", param.ErrorPrefix, name, set, labels))
		}
	}
	c := control.Control{Kind: control.Choice, Name: name, Default: control.Key(labels[chosen]), Range: labels}
	wanted, _ := control.Moved(name)
	if earlier, known := declared.Load(name); known && control.InCell() { // a map's keys may have come in another order then
		wanted = earlier.(control.Control).Value
	}
	if index := slices.IndexFunc(labels, func(label string) bool { return control.Key(label) == wanted }); index >= 0 {
		chosen = index
	}
	c.Value = control.Key(labels[chosen])
	declare("Choice", c)
	return options[chosen]
}

// labelOf names what fmt would print as an address or as bare braces.
func labelOf(option any) string {
	switch v := reflect.ValueOf(option); option.(type) {
	case nil, fmt.Stringer, error:
	default:
		if v.Kind() == reflect.Func && !v.IsNil() {
			name := strings.TrimPrefix(path.Base(runtime.FuncForPC(v.Pointer()).Name()), "main.")
			if strings.HasPrefix(name, "_") || strings.Contains(name, ".func") {
				return "func"
			}
			return name
		}
		if v = reflect.Indirect(v); v.Kind() == reflect.Struct {
			return strings.TrimSuffix(fmt.Sprintf("%s%+v", v.Type().Name(), v), "{}")
		}
	}
	return fmt.Sprint(option)
}

var declared sync.Map // of controls, by name

// declare lets a function with a control in it be called any number of times.
func declare(function string, c control.Control) {
	var err error
	switch earlier, known := declared.LoadOrStore(c.Name, c); {
	case c.Name == "" || strings.ContainsAny(c.Name, "=\x00"):
		err = errors.New("a control needs a name, without =")
	case !known:
		c.Declare()
	case control.InCell() && (earlier.(control.Control).Shape() != c.Shape() || earlier.(control.Control).Value != c.Value):
		err = errors.New("this cell has another control of that name")
	}
	if err != nil {
		fail(fmt.Errorf("nb.%s(%q): %w", function, c.Name, err))
	}
}
