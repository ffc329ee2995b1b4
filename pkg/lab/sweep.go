package lab

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/nqlab/nqlab/pkg/queens"
)

// Compare runs each solver, and gives it a row, whose one parameter is "solver".
func (t Trials) Compare(solvers ...queens.Solver) *Table {
	labels := make([]string, len(solvers))
	for i, solver := range solvers {
		if solver == nil {
			return failure(fmt.Errorf("solver %d is nil", i+1))
		}
		labels[i] = queens.Label(solver)
	}
	numberRepeats(labels)
	candidates := make([]candidate, len(solvers))
	for i, solver := range solvers {
		candidates[i] = candidate{solver: solver, parameters: []Parameter{{Name: solverParameter, Label: labels[i]}}}
	}
	return t.run(candidates)
}

// Scale is Compare on an instance of each size.
// The rows go through all sizes for the first solver, then for the next.
func (t Trials) Scale(sizes []int, solvers ...queens.Solver) *Table {
	switch {
	case len(t.Instances) > 0:
		return failure(errors.New("Scale makes an instance of each size, and Trials has Instances already: use Compare"))
	case len(sizes) == 0:
		return failure(errors.New("Scale has no values of n: pass at least one size"))
	case slices.Min(sizes) < 1:
		return failure(fmt.Errorf("at n = %d: a size must be at least 1", slices.Min(sizes)))
	}
	for _, n := range sizes {
		t.Instances = append(t.Instances, Instance{N: n})
	}
	table := t.Compare(solvers...)
	if table.Rows == nil {
		return table
	}
	return table.with(slices.Concat(grouped(table.Rows, Row.Name)...)).renumbered()
}

// Sweep runs the solver that each function makes of each value of x.
// The rows go through all values for the first function, then for the next.
// Their parameters are x and "solver", which names the function's solvers.
func (t Trials) Sweep(x Axis, solvers ...func(x float64) queens.Solver) *Table {
	if err := cmp.Or(x.check(), t.check(float64(len(solvers))*float64(len(x.Values)))); err != nil {
		return failure(err)
	}
	series := make([][]candidate, len(solvers))
	for i, solver := range solvers {
		for _, value := range x.Values {
			c, err := swept(i, func() queens.Solver { return solver(value) }, x.parameter(value))
			if err != nil {
				return failure(err)
			}
			series[i] = append(series[i], c)
		}
	}
	return t.run(named(series, solvers...))
}

// Grid runs the solver that the function makes of each pair of values.
// The rows go through all values of y for the first x, then for the next.
func (t Trials) Grid(x, y Axis, solver func(x, y float64) queens.Solver) *Table {
	if err := cmp.Or(x.check(), y.check(), t.check(float64(len(x.Values))*float64(len(y.Values)))); err != nil {
		return failure(err)
	}
	var all []candidate
	for _, a := range x.Values {
		for _, b := range y.Values {
			c, err := swept(0, func() queens.Solver { return solver(a, b) }, x.parameter(a), y.parameter(b))
			if err != nil {
				return failure(err)
			}
			all = append(all, c)
		}
	}
	return t.run(named([][]candidate{all}, solver))
}

// swept calls the reader's function with the given number, from 0.
func swept(function int, call func() queens.Solver, parameters ...Parameter) (c candidate, err error) {
	c.parameters = distinctlyNamed(parameters)
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%sthe function that makes solver %d is nil, or panicked: %v", c.where(), function+1, cause)
		}
	}()
	if c.solver = call(); c.solver == nil {
		return c, fmt.Errorf("%ssolver %d is nil", c.where(), function+1)
	}
	return c, nil
}
