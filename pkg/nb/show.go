package nb

import (
	"errors"
	"fmt"
	"reflect"
	"time"

	"github.com/nqlab/nqlab/internal/cell/display"
	"github.com/nqlab/nqlab/internal/cell/journal"
)

const unsetHint = "Assign it in a cell without a %% line: what a cell with one does to a variable ends with that cell."

// Show displays each value below the cell: results, tables, boards and charts
// in their own form, anything with an HTML() string method as that HTML, and
// anything else as fmt prints it.
//
// An error, or a value whose Err method returns one, fails the cell with the
// cause. A nil error in last place is left out, so that Show(f()) works where f
// returns an error, or a value and an error.
//
// A cell does this with its last expression.
func Show(values ...any) {
	if last := len(values) - 1; last >= 0 {
		if err, ok := values[last].(error); ok && !isNil(err) {
			fail(err)
		} else if values[last] == nil {
			values = values[:last]
		}
	}
	for _, value := range values {
		bundle, err := bundleOf(value)
		if err != nil {
			fail(err)
		}
		bundle.Show()
	}
}

func bundleOf(value any) (display.Bundle, error) {
	if fallible, ok := value.(interface{ Err() error }); ok {
		if isNil(value) || (reflect.ValueOf(value).IsZero() && fallible.Err() != nil) {
			return display.Bundle{}, fmt.Errorf("this %T was never set.\n%s", value, unsetHint)
		}
		if err := fallible.Err(); err != nil {
			return display.Bundle{}, err
		}
	}
	if kind := reflect.ValueOf(value).Kind(); isNil(value) && kind != reflect.Slice && kind != reflect.Map {
		return display.Bundle{Text: "<nil>"}, nil
	}

	switch value := value.(type) {
	case error:
		return display.Bundle{}, value
	case time.Duration:
		return display.Bundle{Text: value.String(), Varies: true}, nil
	case interface{ HTML() string }:
		if journal.Active() {
			if bundle, isChart := display.Undrawn(value); isChart {
				return bundle, nil
			}
		}
		bundle := display.Bundle{Text: fmt.Sprint(value)}
		if display.InNotebook() {
			bundle.HTML = value.HTML()
		}
		return bundle, nil
	case fmt.Stringer:
		if columns, ok := asBoard(value); ok {
			return boardBundle(columns, value), nil
		}
	default:
		if t := reflect.TypeOf(value); t.Kind() == reflect.Func && t.NumIn() == 0 && t.NumOut() == 1 {
			return display.Bundle{}, errors.New("this is a function, such as nb.Keep returns: add () to get its value")
		} else if t.Kind() == reflect.Func {
			return display.Bundle{Text: t.String()}, nil // fmt would print its address
		}
	}
	return display.Bundle{Text: fmt.Sprint(value)}, nil
}

func isNil(value any) bool {
	switch v := reflect.ValueOf(value); v.Kind() {
	case reflect.Pointer, reflect.Slice, reflect.Map, reflect.Func, reflect.Chan:
		return v.IsNil()
	default:
		return value == nil
	}
}
