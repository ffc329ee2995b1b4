package lab

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/nqlab/nqlab/internal/words"
)

// A Parameter is one value of a row's setting.
type Parameter struct {
	Name     string
	Label    string  // the value as text
	Value    float64 // 0 unless IsNumber
	IsNumber bool
	Log      bool `json:",omitzero"` // whether its values in the experiment suit a logarithmic scale
}

// The parameters that the package gives a row by itself.
const (
	solverParameter  = "solver"  // which of the solvers or functions given
	optionsParameter = "options" // from Join, where one solver met an instance under different options
	targetParameter  = "target"  // from Join, where it met an instance with different targets
)

func numberParameter(name string, x float64) Parameter {
	return Parameter{Name: name, Label: words.Setting(x, 6), Value: x, IsNumber: true}
}

// Value returns the number that the named parameter has in this row. It is NaN if there is none, or it is no number.
func (r Row) Value(name string) float64 {
	if p, _ := r.Parameter(name); p.IsNumber {
		return p.Value
	}
	return math.NaN()
}

// Label returns the value of the named parameter as text, or "" if the row has none.
func (r Row) Label(name string) string {
	p, _ := r.Parameter(name)
	return p.Label
}

// Parameter returns the named parameter, and whether this row has it.
func (r Row) Parameter(name string) (Parameter, bool) {
	if i := slices.IndexFunc(r.Parameters, func(p Parameter) bool { return p.Name == name }); i >= 0 {
		return r.Parameters[i], true
	}
	return Parameter{}, false
}

// setLabel gives r a parameter that is no number. Other rows may share the old Parameters.
func (r *Row) setLabel(name, label string) {
	p := Parameter{Name: name, Label: label}
	r.Parameters = slices.Clone(r.Parameters)
	if i := slices.IndexFunc(r.Parameters, func(p Parameter) bool { return p.Name == name }); i >= 0 {
		r.Parameters[i] = p
	} else {
		r.Parameters = append(r.Parameters, p)
	}
}

// Name is what the row's solver is called without the values of its parameters: its label if the solver was given
// whole, as to [Trials.Compare], and otherwise as a rule its type.
func (r Row) Name() string { return cmp.Or(r.kind, r.Solver) }

// Setting names the solver with its parameters, as in "Anneal, start = 1". It is the same on every instance.
func (r Row) Setting() string {
	return strings.Join(append([]string{r.Name()}, r.parameterTexts()...), ", ")
}

// saysName reports whether a parameter only repeats the row's Name.
func (r Row) saysName(p Parameter) bool {
	return p.Name == solverParameter && (r.kind == "" || p.Label == r.Name())
}

func (r Row) parameterTexts() (texts []string) {
	for _, p := range r.Parameters {
		if !r.saysName(p) {
			texts = append(texts, p.Name+" = "+p.Label)
		}
	}
	return texts
}

// at begins a message with the values of parameters.
func at(texts []string) string {
	if len(texts) == 0 {
		return ""
	}
	return "at " + strings.Join(texts, ", ") + ": "
}

// parameterNames lists the parameters that need a column, in the order in which they first appear.
func (t *Table) parameterNames() (names []string) {
	seen, options := map[string]bool{}, commonOptions()
	for _, r := range t.Rows {
		for _, p := range r.Parameters {
			if !seen[p.Name] && !r.saysName(p) && (p.Name != optionsParameter || p.Label != options(r)) {
				names, seen[p.Name] = append(names, p.Name), true
			}
		}
	}
	return names
}

// commonOptions returns a function that lists the options which a row's experiment gave to all its instances.
func commonOptions() func(Row) string {
	return perConditions(func(c *conditions) string { return optionsText(c.data()[:c.common]) })
}

// ownOptions is commonOptions with those of the row's instance. It is nil if all rows have the same.
func (t *Table) ownOptions() func(Row) string {
	options := perConditions(func(c *conditions) string { return optionsText(c.data()) })
	if len(grouped(t.Rows, options)) == 1 {
		return nil
	}
	return options
}
