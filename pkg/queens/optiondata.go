package queens

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// OptionData is an [Option] as plain data, for a file.
type OptionData struct {
	Name  string  `json:"name"`            // of the function that makes the option, such as "Budget"
	Args  []int64 `json:"args,omitempty"`  // its numbers; a seed has the bits of its uint64
	Label string  `json:"label,omitempty"` // the name of a metric, a problem or an objective
}

// optionForms has, by kind, the name of each option and how many numbers it takes, if that is fixed.
var optionForms = [...]struct {
	name string
	args int
}{
	{"", 0}, seedOption: {"Seed", 1}, budgetOption: {"Budget", 1}, fromOption: {"From", -1}, fixedOption: {"Fixed", 2},
	measureOption: {"Measure", 0}, plainOption: {"Plain", 0}, recordOption: {"Record", 0}, noTraceOption: {"NoTrace", 0},
	onOption: {"On", 0}, blockedOption: {"Blocked", 2}, sumOption: {"ExcludedSum", 1}, differenceOption: {"ExcludedDifference", 1},
	recordLastOption: {"RecordLast", 1}, optimizeOption: {"Optimize", 0},
}

// Data returns the option as plain data. Of [On] and [Optimize], which hold code, that keeps only the label.
func (o Option) Data() OptionData {
	form := optionForms[o.kind]
	d := OptionData{Name: form.name}
	switch {
	case form.args == 1:
		d.Args = []int64{int64(o.number)}
	case form.args == 2:
		d.Args = []int64{int64(o.square.Row), int64(o.square.Col)}
	case o.kind == fromOption:
		d.Args = each(o.board, func(col int) int64 { return int64(col) })
	case o.kind == measureOption:
		d.Label = Metric(o.number).String()
	case o.kind == onOption:
		d.Label = problemLabel(o.problem)
	case o.kind == optimizeOption:
		d.Label = o.objective.label()
	}
	return d
}

// String returns the call that makes the option.
func (o Option) String() string { return o.Data().String() }

// String returns the call that makes the option.
func (d OptionData) String() string {
	args := each(d.Args, func(arg int64) string { return strconv.FormatInt(arg, 10) })
	switch {
	case d.Name == "":
		return "Option{}"
	case d.Name == "From":
		return fmt.Sprintf("From(%v)", d.board())
	case d.Name == "Seed" && len(args) == 1:
		args[0] = strconv.FormatUint(uint64(d.Args[0]), 10)
	}
	return d.Name + "(" + d.Label + strings.Join(args, ", ") + ")"
}

func (d OptionData) board() Board { return each(d.Args, func(col int64) int { return int(col) }) }

// Option returns the option that [Option.Data] was given. It is an error for [On] and [Optimize].
func (d OptionData) Option() (Option, error) {
	var o Option
	for kind, form := range optionForms {
		if form.name == d.Name {
			o.kind = optionKind(kind)
		}
	}
	switch args := optionForms[o.kind].args; {
	case o.kind == 0:
		return Option{}, fmt.Errorf("%q is not the name of an option", d.Name)
	case o.kind == onOption || o.kind == optimizeOption:
		return Option{}, fmt.Errorf("the option %v holds code, which data cannot", d)
	case args >= 0 && args != len(d.Args):
		return Option{}, fmt.Errorf("the option %v has the wrong number of arguments: it takes %d", d, args)
	case args == 1:
		o.number = uint64(d.Args[0])
	case args == 2:
		o.square = Square{int(d.Args[0]), int(d.Args[1])}
	case o.kind == fromOption:
		o.board = d.board()
	case o.kind == measureOption:
		metric := slices.Index(metricNames, d.Label)
		if metric < 0 {
			return Option{}, fmt.Errorf("%v: the metric must be Surplus or Attacks", d)
		}
		o.number = uint64(metric)
	}
	return o, nil
}
