package lab

import (
	"fmt"
	"math"
	"slices"

	"github.com/nqlab/nqlab/internal/words"
)

// Axis is a parameter, with the values to try.
type Axis struct {
	Name   string
	Values []float64
	Log    bool // whether the values suit a logarithmic scale

	err error
}

// Values returns an axis of the given values. It is logarithmic if they are positive and span a factor of 100 or more.
func Values(name string, values ...float64) Axis {
	wide := len(values) > 2 && slices.Min(values) > 0 && slices.Max(values) >= 100*slices.Min(values)
	return Axis{Name: name, Values: slices.Clone(values), Log: wide}
}

// Linear returns an axis of count values in equal steps, from first to last inclusive.
func Linear(name string, first, last float64, count int) Axis {
	return spread(Axis{Name: name}, count, func(part float64) float64 {
		// Rounding each term first makes a value that should be 0 exactly 0.
		return words.Round(first*(1-part), 14) + words.Round(last*part, 14)
	})
}

// Log returns an axis of count values in equal ratios, from first to last inclusive. Both must be above 0.
func Log(name string, first, last float64, count int) Axis {
	if !(first > 0 && last > 0) {
		return Axis{Name: name, err: fmt.Errorf("the logarithmic axis %q goes from %v to %v: both must be above 0", name, first, last)}
	}
	return spread(Axis{Name: name, Log: true}, count, func(part float64) float64 { return first * math.Pow(last/first, part) })
}

// Whole returns the axis with its values rounded to whole numbers, none twice. It is for a parameter that is a count.
func (a Axis) Whole() Axis {
	a.Values = slices.Clone(a.Values)
	for i, x := range a.Values {
		a.Values[i] = math.Round(x)
	}
	a.Values = slices.Compact(a.Values)
	return a
}

func spread(a Axis, count int, at func(part float64) float64) Axis {
	if count < 2 || count > maxRows {
		a.err = fmt.Errorf("the axis %q has a count of %d: it must be from 2 to %d", a.Name, count, maxRows)
		return a
	}
	for i := range count {
		// Rounded, so that 100 is not 99.99999999999997 to int(x), and so that processors agree.
		a.Values = append(a.Values, words.Round(at(float64(i)/float64(count-1)), 10))
	}
	return a
}

func (a Axis) check() error {
	if a.err != nil {
		return a.err
	}
	if len(a.Values) == 0 {
		return fmt.Errorf("the axis %q has no values", a.Name)
	}
	for _, x := range a.Values {
		if !finite(x) {
			return fmt.Errorf("the axis %q holds %v: its values must be finite numbers", a.Name, x)
		}
	}
	return nil
}

func (a Axis) parameter(value float64) Parameter {
	p := numberParameter(a.Name, value)
	p.Log = a.Log
	return p
}
