package queens

import (
	"fmt"
	"slices"
	"strings"
)

// names spells the values of an enumeration, from 0.
type names[T ~int] []string

var (
	statusNames       = names[Status]{"Invalid", "Solved", "Stuck", "NoSolution", "OutOfBudget", "Canceled"}
	methodNames       = names[Method]{"ByMoves", "ByPlacing", "ByGenerations"}
	metricNames       = names[Metric]{"Surplus", "Attacks"}
	neighborhoodNames = names[Neighborhood]{"Natural", "Slide", "Reverse", "Swap", "Insert"}
	ruleNames         = names[Rule]{"Steepest", "FirstImprovement", "FirstChoice", "Stochastic"}
	pruningNames      = names[Pruning]{"NoPruning", "ForwardCheck", "FewestFirst"}
)

func (all names[T]) of(value T) string {
	if value < 0 || int(value) >= len(all) {
		return fmt.Sprint(int(value))
	}
	return all[value]
}

func (all names[T]) check(setting string, value T) error {
	if value < 0 || int(value) >= len(all) {
		return fmt.Errorf("%s is %d: it must be one of %s", setting, int(value), strings.Join(all, ", "))
	}
	return nil
}

func (all names[T]) parse(text []byte, value *T) error {
	i := slices.Index(all, string(text))
	if i < 0 {
		return fmt.Errorf("%q is not one of %s", text, strings.Join(all, ", "))
	}
	*value = T(i)
	return nil
}

// String returns the constant's name.
func (s Status) String() string { return statusNames.of(s) }

// MarshalText returns the constant's name.
func (s Status) MarshalText() ([]byte, error) {
	return []byte(s.String()), statusNames.check("Status", s)
}

// UnmarshalText reads a constant's name.
func (s *Status) UnmarshalText(text []byte) error { return statusNames.parse(text, s) }

// String returns the constant's name.
func (m Method) String() string { return methodNames.of(m) }

// MarshalText returns the constant's name.
func (m Method) MarshalText() ([]byte, error) {
	return []byte(m.String()), methodNames.check("Method", m)
}

// UnmarshalText reads a constant's name.
func (m *Method) UnmarshalText(text []byte) error { return methodNames.parse(text, m) }

// String returns the constant's name.
func (m Metric) String() string { return metricNames.of(m) }

// MarshalText returns the constant's name.
func (m Metric) MarshalText() ([]byte, error) {
	return []byte(m.String()), metricNames.check("Metric", m)
}

// UnmarshalText reads a constant's name.
func (m *Metric) UnmarshalText(text []byte) error { return metricNames.parse(text, m) }

// String returns the constant's name.
func (h Neighborhood) String() string { return neighborhoodNames.of(h) }

// String returns the constant's name.
func (r Rule) String() string { return ruleNames.of(r) }

// String returns the constant's name.
func (p Pruning) String() string { return pruningNames.of(p) }
