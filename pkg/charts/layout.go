package charts

import (
	"slices"
	"strings"

	"github.com/nqlab/nqlab/pkg/lab"
)

// An axis is a number that every row of a table has.
type axis struct {
	name   string
	log    bool
	of     func(lab.Row) float64
	isSize bool // it is the rows' N, and no parameter
}

// axesOf returns what t's rows lie along: the one or two numbers that they all have as parameters,
// or else their size, if each instance has its own. Whatever else varies makes the series.
func axesOf(t *lab.Table) []axis {
	var axes []axis
	for _, p := range t.Rows[0].Parameters {
		a := axis{name: p.Name, of: func(r lab.Row) float64 { return r.Value(p.Name) }}
		if slices.ContainsFunc(t.Rows, func(r lab.Row) bool { return !finite(a.of(r)) }) {
			continue
		}
		a.log = slices.ContainsFunc(t.Rows, func(r lab.Row) bool { own, _ := r.Parameter(p.Name); return own.Log })
		axes = append(axes, a)
	}
	if varying := slices.DeleteFunc(slices.Clone(axes), func(a axis) bool { return !differ(t.Rows, a.of) }); len(varying) > 0 || scales(t) {
		axes = varying
	}
	if len(axes) == 0 && scales(t) {
		return []axis{{name: "n", log: true, of: func(r lab.Row) float64 { return float64(r.N) }, isSize: true}}
	}
	return axes
}

// scales reports whether t has several instances, each of its own size.
func scales(t *lab.Table) bool {
	instances := map[int]string{}
	for _, r := range t.Rows {
		if other, seen := instances[r.N]; seen && other != r.Instance {
			return false
		}
		instances[r.N] = r.Instance
	}
	return len(instances) > 1
}

// isGrid reports whether each of t's rows has a cell of its own on two axes.
func isGrid(t *lab.Table) bool {
	axes := axesOf(t)
	return len(axes) == 2 && !hasRace(t) && !differ(seriesOf(t, axes), func(name string) string { return name })
}

// isSweep reports whether t's rows make curves. The rows of a race do not, since their runs differ.
func isSweep(t *lab.Table) bool {
	axes := axesOf(t)
	if len(axes) != 1 || hasRace(t) {
		return false
	}
	names := seriesOf(t, axes)
	slices.Sort(names)
	curves := len(slices.Compact(names))
	if severalProblems(t) && !axes[0].isSize && curves > paletteSize { // a curve for each instance would be a thicket
		return false
	}
	return differ(t.Rows, axes[0].of) && curves < len(t.Rows)
}

// seriesOf names each row by what varies in t beside the axes, or else by its solver.
func seriesOf(t *lab.Table, axes []axis) []string {
	varies := map[string]bool{}
	for _, r := range t.Rows {
		for _, p := range r.Parameters {
			if _, known := varies[p.Name]; !known {
				varies[p.Name] = differ(t.Rows, func(r lab.Row) string { return r.Label(p.Name) }) &&
					!slices.ContainsFunc(axes, func(a axis) bool { return a.name == p.Name && !a.isSize })
			}
		}
	}
	solvers := differ(t.Rows, lab.Row.Name)
	instances := differ(t.Rows, rowInstance) && !slices.ContainsFunc(axes, func(a axis) bool { return a.isSize })
	names := make([]string, len(t.Rows))
	for i, r := range t.Rows {
		var parts []string
		for _, p := range shownParameters(r) {
			if varies[p.Name] {
				parts = append(parts, p.Name+" = "+valueLabel(p))
			}
		}
		if solvers || parts == nil && !instances {
			parts = slices.Insert(parts, 0, r.Name())
		}
		if instances {
			parts = append(parts, instanceLabel(r))
		}
		names[i] = strings.Join(parts, ", ")
	}
	return names
}

// shownParameters leaves out the parameter that only repeats the row's Name.
func shownParameters(r lab.Row) []lab.Parameter {
	if r.Setting() == r.Name() {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(r.Parameters), func(p lab.Parameter) bool { return p.Name == "solver" && p.Label == r.Name() })
}
