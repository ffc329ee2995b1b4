package lab

import (
	"bytes"
	"cmp"
	"encoding/gob"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/nqlab/nqlab/pkg/queens"
)

// head1 is the first line of a file of version 1, where a row had a series and a place on two axes.
type head1 struct {
	Metric queens.Metric
	Series []string
	X, Y   Axis
	Scaled bool
	Rows   []row1
	archive1
}

type row1 struct {
	Label, Problem      string
	Series, N, Runs     int
	X, Y                float64
	Parameters          []storedParameter
	Nanoseconds         time.Duration
	EvalsUnknown, Raced bool
}

type archive1 struct {
	Experiments []struct {
		Seed    uint64
		Options []string // as they print
	}
	Sources      []source1 // by row
	Timed        bool
	Racing       int
	Interruption *interruption
}

type source1 struct {
	Experiment int // -1 if it is unknown
	First      int64
	Planned    int
	Solver     json.RawMessage
}

// migrated returns the same table in today's form.
func (old *head1) migrated() (head, error) {
	h := head{Metric: old.Metric, Timed: old.Timed, Racing: old.Racing, Interruption: old.Interruption}
	if len(old.Sources) != len(old.Rows) {
		return h, errors.New("its parts do not agree")
	}
	type key struct {
		experiment, n int
		problem       string
	}
	places, items, text := map[key]int{}, 0, 0
	for i, r := range old.Rows {
		s := old.Sources[i]
		if s.Experiment >= len(old.Experiments) || r.Series < 0 || r.Series >= len(old.Series) {
			return h, fmt.Errorf("row %d does not agree with the rest", i)
		}
		if text += len(old.Series[r.Series]) + len(old.X.Name) + len(old.Y.Name); text > maxHeadBytes { // each row now has these
			return h, errTooLarge
		}
		k := key{s.Experiment, r.N, r.Problem}
		if _, known := places[k]; !known {
			if items += old.itemsOf(s); items > maxItems {
				return h, errTooLarge
			}
			places[k], h.Instances = len(h.Instances), append(h.Instances, old.instanceOf(r, s))
		}
		row := storedRow{
			Label: r.Label, Instance: places[k], Runs: r.Runs, Planned: s.Planned, First: s.First, Time: r.Nanoseconds,
			EvalsUnknown: r.EvalsUnknown, Raced: r.Raced, Solver: s.Solver, Unknown: s.Experiment < 0,
		}
		old.setParameters(&row, r)
		if r.Problem != "" {
			row.Solver = swapping(row.Solver)
		}
		h.Rows = append(h.Rows, row)
	}
	return h, nil
}

// itemsOf estimates the options of a row and their numbers, which each instance has a copy of.
func (old *head1) itemsOf(s source1) (items int) {
	if s.Experiment >= 0 {
		for _, call := range old.Experiments[s.Experiment].Options {
			items += 1 + len(call)/4
		}
	}
	return items
}

func (old *head1) instanceOf(r row1, s source1) storedInstance {
	instance := storedInstance{Name: cmp.Or(r.Problem, strconv.Itoa(r.N)), N: r.N, Problem: r.Problem}
	if s.Experiment < 0 {
		return instance
	}
	experiment := old.Experiments[s.Experiment]
	instance.Seed, instance.Common = experiment.Seed, len(experiment.Options)
	for _, call := range experiment.Options {
		option := optionOf(call)
		if instance.Options = append(instance.Options, option); option.Name == "On" && r.Runs == 0 {
			instance.Name, instance.Problem = option.Label, option.Label // a row learned that from its first run
		}
	}
	if instance.Problem == "" {
		instance.Mark = markOf(instance.Options, nil)
	}
	return instance
}

// setParameters turns r's series and its place on the axes into parameters.
func (old *head1) setParameters(row *storedRow, r row1) {
	axes := slices.DeleteFunc([]Axis{old.X, old.Y}, func(a Axis) bool { return old.Scaled || len(a.Values) == 0 })
	var parameters []Parameter
	for i, axis := range axes {
		parameters = append(parameters, axis.parameter([]float64{r.X, r.Y}[i]))
	}
	for _, p := range distinctlyNamed(parameters) {
		row.Parameters = append(row.Parameters, storedParameter(p))
	}
	if len(axes) == 0 {
		row.Parameters = r.Parameters
	}
	name := old.Series[r.Series]
	switch picked := slices.IndexFunc(row.Parameters, func(p storedParameter) bool { return p.Name == solverParameter }); {
	case len(row.Parameters) == 0:
		row.Kind, row.Parameters = unless(name, r.Label), []storedParameter{{Name: solverParameter, Label: name}}
	case picked < 0 && len(old.Series) > 1:
		row.Kind, row.Parameters = name, append(row.Parameters, storedParameter{Name: solverParameter, Label: name})
	case picked < 0 || row.Parameters[picked].Label != r.Label:
		row.Kind = name
	}
}

// optionOf reads an option as it printed, such as "Budget(3000)".
func optionOf(call string) queens.OptionData {
	name, arguments, _ := strings.Cut(strings.TrimSuffix(call, ")"), "(")
	option := queens.OptionData{Name: name}
	for text := range strings.FieldsFuncSeq(arguments, func(r rune) bool { return strings.ContainsRune("[], ", r) }) {
		number, err := strconv.ParseInt(text, 10, 64)
		if err != nil || name == "On" {
			return queens.OptionData{Name: name, Label: arguments}
		}
		option.Args = append(option.Args, number)
	}
	return option
}

// swapping mends the recipe of a solver on a Problem. No Neighborhood meant Swap, and now means the move that suits the problem.
func swapping(data json.RawMessage) json.RawMessage {
	var r recipe
	if _, ok := solverOf(data); !ok || json.Unmarshal(data, &r) != nil {
		return nil
	}
	var mend func(r recipe) recipe
	mend = func(r recipe) recipe {
		if slices.Contains([]string{"HillClimb", "Anneal", "Beam"}, r.Type) && r.Values["Neighborhood"] == nil {
			if r.Values == nil {
				r.Values = map[string]json.RawMessage{}
			}
			r.Values["Neighborhood"] = json.RawMessage(strconv.Itoa(int(queens.Swap)))
		}
		for name, part := range r.Parts {
			r.Parts[name] = mend(part)
		}
		return r
	}
	data, _ = json.Marshal(mend(r)) // it was valid JSON
	return data
}

// gob1 is a table in version 1 of its gob. The first release wrote no Archive and no Times.
type gob1 struct {
	Data struct {
		Rows []struct {
			Solver, Problem     string
			Series, N           int
			X, Y                float64
			Details             []Run
			Parameters          []storedParameter
			EvalsUnknown, Raced bool
		}
		Series []string
		X, Y   Axis
		Scaled bool
		Metric queens.Metric
		Times  []time.Duration
	}
	Archive []byte
	Times   [][]time.Duration
}

func decodeGob1(data []byte) (*Table, error) {
	var stored gob1
	if err := gob.NewDecoder(bytes.NewReader(data)).Decode(&stored); err != nil {
		return nil, err
	}
	d := stored.Data
	if len(d.Rows) == 0 {
		return new(Table), nil
	}
	old := head1{Metric: d.Metric, Series: d.Series, X: d.X, Y: d.Y, Scaled: d.Scaled}
	runs := make([]storedRuns, len(d.Rows))
	for i, r := range d.Rows {
		row := row1{r.Solver, r.Problem, r.Series, r.N, len(r.Details), r.X, r.Y, r.Parameters, 0, r.EvalsUnknown, r.Raced}
		for k, run := range r.Details {
			r.Details[k].Value = float64(run.Cost)
		}
		if runs[i].Details = r.Details; i < len(stored.Times) {
			runs[i].Times = stored.Times[i]
		}
		if i < len(d.Times) {
			row.Nanoseconds = d.Times[i]
		}
		if old.Rows = append(old.Rows, row); stored.Archive == nil {
			old.Sources = append(old.Sources, source1{Experiment: -1, Planned: row.Runs})
		}
	}
	if stored.Archive != nil {
		if err := json.Unmarshal(stored.Archive, &old.archive1); err != nil {
			return nil, err
		}
	}
	h, err := old.migrated()
	if err = cmp.Or(err, h.check()); err != nil {
		return nil, err
	}
	t := h.table(runs)
	t.nameInstances()
	return t, nil
}
