package lab

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"time"

	"github.com/nqlab/nqlab/pkg/queens"
)

// head is all of a stored table but its runs: the first line of a file. [Table.Save] gives the format.
type head struct {
	fileMark
	Metric       queens.Metric    `json:"metric"`
	Instances    []storedInstance `json:"instances"`
	Rows         []storedRow      `json:"rows"`
	Timed        bool             `json:"timed,omitzero"`
	Racing       int              `json:"racing,omitzero"`
	Interruption *interruption    `json:"interruption,omitzero"`
}

// storedInstance is an instance in one experiment: its conditions.
type storedInstance struct {
	Name      string              `json:"name"`
	N         int                 `json:"n"`
	Problem   string              `json:"problem,omitzero"`
	Objective bool                `json:"objective,omitzero"`
	Maximize  bool                `json:"maximize,omitzero"`
	Best      *float64            `json:"best,omitzero"`
	Mark      string              `json:"mark,omitzero"`
	Seed      uint64              `json:"seed"`
	Options   []queens.OptionData `json:"options,omitempty"`
	Common    int                 `json:"common,omitzero"`
	Edition   string              `json:"edition,omitzero"`
}

type storedRow struct {
	Label        string            `json:"label"`
	Kind         string            `json:"name,omitzero"`
	Instance     int               `json:"instance"`
	InstanceName string            `json:"instanceName,omitzero"` // where the table has numbered it
	Parameters   []storedParameter `json:"parameters,omitzero"`
	Runs         int               `json:"runs"`
	Planned      int               `json:"planned"`
	First        int64             `json:"first,omitzero"`
	Time         time.Duration     `json:"nanoseconds"`
	EvalsUnknown bool              `json:"evalsUnknown,omitzero"`
	Raced        bool              `json:"raced,omitzero"`
	Solver       json.RawMessage   `json:"solver,omitzero"`      // a recipe; as maps, all rows' would fill the memory
	SolverLabel  string            `json:"solverLabel,omitzero"` // where that is not the row's
	Edition      string            `json:"edition,omitzero"`
	Target       *target           `json:"target,omitzero"`
	Unknown      bool              `json:"unknown,omitzero"`
}

type storedParameter struct {
	Name     string  `json:"name"`
	Label    string  `json:"label"`
	Value    float64 `json:"value,omitzero"`
	IsNumber bool    `json:"isNumber,omitzero"`
	Log      bool    `json:"log,omitzero"`
}

// storedRuns is the runs of a row, with their times unless those are unknown.
type storedRuns struct {
	Details []Run
	Times   []time.Duration
}

// stored describes a table that [Table.copied] made.
func (t *Table) stored() (head, []storedRuns) {
	h := head{fileMark: fileMark{fileFormat, fileVersion}, Metric: t.Metric, Timed: t.timed, Racing: t.racing}
	h.Interruption, _ = errors.AsType[*interruption](t.err)
	placeOf := perConditions(func(c *conditions) int {
		h.Instances = append(h.Instances, storedInstance{c.name, c.n, c.problem, c.objective, c.maximize, c.best, c.mark, c.seed, c.data(), c.common, c.edition})
		return len(h.Instances) - 1
	})
	var runs []storedRuns
	for i, r := range t.Rows {
		m, o := t.made[i], cmp.Or(r.origin, &origin{label: r.Solver, unknown: true})
		row := storedRow{
			Label: r.Solver, Kind: r.kind, Instance: placeOf(r), InstanceName: unless(r.Instance, r.conditions().name),
			Runs: len(r.Details), Planned: max(m.planned, len(r.Details)), First: o.first, Time: m.total, EvalsUnknown: r.EvalsUnknown, Raced: r.Raced,
			SolverLabel: unless(o.label, r.Solver), Edition: o.edition, Target: o.target, Unknown: o.unknown,
		}
		for _, p := range r.Parameters {
			row.Parameters = append(row.Parameters, storedParameter(p))
		}
		if recipe, ok := recipeOf(reflect.ValueOf(o.solver)); ok {
			row.Solver, _ = json.Marshal(recipe) // it holds only valid JSON
		}
		h.Rows, runs = append(h.Rows, row), append(runs, storedRuns{r.Details, m.timesOf(r)})
	}
	return h, runs
}

// unless returns text, or nothing if it is the usual one.
func unless(text, usual string) string {
	if text == usual {
		return ""
	}
	return text
}

// check holds a head to the limits of a table, before any run is read.
func (h *head) check() error {
	if len(h.Rows) == 0 || len(h.Rows) > maxRows {
		return fmt.Errorf("it has %d rows: a table has from 1 to %d", len(h.Rows), maxRows)
	}
	runs := 0
	for i, row := range h.Rows {
		if runs += row.Runs; row.Runs < 0 || row.Runs > maxRuns || runs > maxRuns {
			return fmt.Errorf("a row has %d runs: a table has from 0 to %d in all", row.Runs, maxRuns)
		}
		if row.Instance < 0 || row.Instance >= len(h.Instances) || row.Planned < row.Runs || row.Planned > maxRuns {
			return fmt.Errorf("row %d does not agree with the rest", i)
		}
	}
	for i, instance := range h.Instances {
		if instance.Common < 0 || instance.Common > len(instance.Options) {
			return fmt.Errorf("instance %d does not agree with its options", i)
		}
	}
	if h.Racing < 0 || h.Racing > maxRuns/max(1, len(h.Rows)/8) {
		return fmt.Errorf("its race of %d runs does not agree with its rows", h.Racing)
	}
	return nil
}

// table is the reverse of [Table.stored], for a head that was checked.
func (h *head) table(runs []storedRuns) *Table {
	t := &Table{Metric: h.Metric, timed: h.Timed, racing: h.Racing}
	if h.Interruption != nil {
		t.err = h.Interruption
	}
	instances := make([]*conditions, len(h.Instances))
	for i, s := range h.Instances {
		instances[i] = &conditions{
			identity: identity{s.Name, s.Problem, s.N, s.Mark}, objective: s.Objective, maximize: s.Maximize, best: s.Best,
			seed: s.Seed, common: s.Common, edition: s.Edition,
		}
		instances[i].setOptions(s.Options)
	}
	for i, s := range h.Rows {
		o := &origin{label: cmp.Or(s.SolverLabel, s.Label), edition: s.Edition, shared: instances[s.Instance], first: s.First, target: s.Target, unknown: s.Unknown}
		o.solver, _ = solverOf(s.Solver)
		r := Row{Solver: s.Label, kind: s.Kind, Instance: cmp.Or(s.InstanceName, o.shared.name), Details: runs[i].Details, EvalsUnknown: s.EvalsUnknown, Raced: s.Raced}
		for _, p := range s.Parameters {
			r.Parameters = append(r.Parameters, Parameter(p))
		}
		t.add(r, record{origin: o, planned: s.Planned, times: runs[i].Times, total: s.Time, stored: true})
		t.Rows[i].summarize()
	}
	return t
}

// solverOf reports false for the reader's own solver, and for one that this release lacks.
func solverOf(data json.RawMessage) (solver queens.Solver, ok bool) {
	const longest = 1 << 16
	var r recipe
	if len(data) <= longest && json.Unmarshal(data, &r) == nil {
		solver, ok = r.made().(queens.Solver)
	}
	return solver, ok
}
