package lab

import (
	"errors"
	"fmt"
	"maps"
	"slices"
)

// Join returns one table with the rows of all, in order, each of which still runs with its own solver and options.
// Rows on the same problem are on one instance, and sweeps of one solver over different values make one curve.
// Where a solver met an instance under different options or targets, those become parameters. Where it repeats
// a setting, its name gets a number. The tables are unchanged, and must count conflicts alike.
func Join(tables ...*Table) *Table {
	if len(tables) == 0 {
		return failure(errors.New("there is no table to Join: pass at least one"))
	}
	if len(tables) == 1 {
		return tables[0].checked()
	}
	joined := new(Table)
	var ends []int
	for i, t := range tables {
		switch t = t.checked(); {
		case t.err != nil:
			return t
		case i == 0:
			joined.Metric, joined.crew = t.Metric, t.crew
		case t.Metric != joined.Metric:
			return failure(fmt.Errorf("the rows count conflicts differently, as %v and as %v: give them the same queens.Measure", joined.Metric, t.Metric))
		}
		joined.Rows, joined.Times, joined.made = append(joined.Rows, t.Rows...), append(joined.Times, t.Times...), append(joined.made, t.made...)
		joined.timed, ends = joined.timed || t.timed, append(ends, len(joined.Rows))
	}
	joined.nameInstances()
	joined.tellApart(optionsParameter, commonOptions())
	joined.tellApart(targetParameter, Row.targetText)
	joined.nameSolvers(ends)
	if err := joined.checkEditions(ends); err != nil {
		return failure(err)
	}
	return joined.renumbered()
}

// renumbered makes t the table that its rows' Index refers to, and returns it.
func (t *Table) renumbered() *Table {
	for i := range t.Rows {
		t.Rows[i].Index = i
	}
	return t
}

// tellApart gives every row a parameter, if the rows of one solver on one instance differ in it.
func (t *Table) tellApart(parameter string, label func(Row) string) {
	alike := grouped(t.Rows, func(r Row) [2]string { return [2]string{r.Instance, r.Name()} })
	if slices.ContainsFunc(alike, func(rows []Row) bool { return len(grouped(rows, label)) > 1 }) {
		for i, r := range t.Rows {
			t.Rows[i].setLabel(parameter, label(r))
		}
	}
}

// nameSolvers numbers a solver that repeats a setting of an earlier table, and makes its name a parameter.
// The rows of each table end at one of ends.
func (t *Table) nameSolvers(ends []int) {
	type spot struct {
		instance, name, parameters string
		raced                      bool
	}
	spotOf := func(r *Row, name string) spot { return spot{r.Instance, name, at(r.parameterTexts()), r.Raced} }
	rows := make([]*Row, len(t.Rows))
	for i := range rows {
		rows[i] = &t.Rows[i]
	}
	taken, several, first := map[spot]bool{}, len(grouped(t.Rows, Row.Name)) > 1, 0
	for _, end := range ends {
		for _, namesakes := range grouped(rows[first:end], (*Row).Name) {
			given := namesakes[0].Name()
			name := given
			for k := 2; slices.ContainsFunc(namesakes, func(r *Row) bool { return taken[spotOf(r, name)] }); k++ {
				name = numbered(given, k)
			}
			for _, r := range namesakes {
				if taken[spotOf(r, name)] = true; several || name != given {
					r.rename(name)
				}
			}
		}
		first = end
	}
}

// rename sets r's Name, and its parameter "solver" unless that is the reader's own.
func (r *Row) rename(name string) {
	if p, has := r.Parameter(solverParameter); !has || r.saysName(p) {
		r.setLabel(solverParameter, name)
	}
	if r.kind == "" {
		r.Solver = name
	} else {
		r.kind = name
	}
}

// checkEditions makes sure that no curve, and no instance, continues under another version of the reader's code.
// The rows of each table end at one of ends.
func (t *Table) checkEditions(ends []int) error {
	earlier, first := map[string]map[string]bool{}, 0
	for _, end := range ends {
		editions := editionsOf(t.Rows[first:end])
		for _, name := range slices.Sorted(maps.Keys(editions)) {
			// A table may have several under one name, where a number chooses among functions.
			known := func(edition string) bool { return earlier[name][edition] }
			if earlier[name] != nil && !slices.ContainsFunc(slices.Collect(maps.Keys(editions[name])), known) {
				return fmt.Errorf("the tables ran different code as %s: run the cell that made the older table again, or give the two different names", name)
			}
		}
		maps.Copy(earlier, editions)
		first = end
	}
	return nil
}

// editionsOf returns the editions of the reader's code that ran under the name of each curve and instance.
func editionsOf(rows []Row) map[string]map[string]bool {
	editions := map[string]map[string]bool{}
	for _, r := range rows {
		if r.origin == nil {
			continue
		}
		r.Parameters = slices.DeleteFunc(slices.Clone(r.Parameters), func(p Parameter) bool { return p.IsNumber })
		for name, edition := range map[string]string{"the solver " + r.Setting(): r.origin.edition, "the problem " + r.Instance: r.origin.shared.edition} {
			if edition == "" {
				continue
			}
			if editions[name] == nil {
				editions[name] = map[string]bool{}
			}
			editions[name][edition] = true
		}
	}
	return editions
}
