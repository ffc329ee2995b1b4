package lab

import (
	"errors"
	"fmt"
	"slices"

	"github.com/nqlab/nqlab/pkg/queens"
)

// Explore runs the solver that design makes of every combination of the values that it picks. The last [Pick] varies fastest.
//
//	t := lab.Trials{N: 30, Runs: 100}.Explore(func(p *lab.Setting) queens.Solver {
//		return queens.Beam{Width: lab.Pick(p, "width", 2, 8), Sideways: lab.Pick(p, "sideways", 0, 10)}
//	})
func (t Trials) Explore(design func(*Setting) queens.Solver) *Table {
	candidates, err := designer(design).list(maxRows + 1)
	if err != nil {
		return failure(err)
	}
	if len(candidates) > maxRows {
		return failure(fmt.Errorf("the design has more than %d settings, which is the limit of rows: Tune takes any number", maxRows))
	}
	markScales(candidates)
	return t.run(candidates)
}

type designer func(*Setting) queens.Solver

// A candidate is a solver with its setting.
type candidate struct {
	solver     queens.Solver
	parameters []Parameter
	kind       string   // see Row
	choices    []choice // of a design
}

func (c candidate) where() string {
	var texts []string
	for _, p := range c.parameters {
		texts = append(texts, p.Name+" = "+p.Label)
	}
	return at(texts)
}

// make calls the design, with choose deciding each Pick.
func (d designer) make(choose func(p *Setting, name string, count int) int) (c candidate, err error) {
	p := &Setting{choose: choose}
	defer func() {
		p.choose, c.parameters, c.choices = nil, p.picked, p.choices
		switch cause := recover().(type) {
		case nil:
			if c.solver == nil {
				err = fmt.Errorf("%sthe design returned a nil solver", c.where())
			}
		case misuse:
			err = errors.New(string(cause))
		default:
			err = fmt.Errorf("%sthe design is nil, or panicked: %v", c.where(), cause)
		}
	}()
	c.solver = d(p)
	if c.solver != nil && (Row{Parameters: p.picked}).Label(solverParameter) != queens.Label(c.solver) {
		c.kind = kindOf(c.solver)
	}
	return c, nil
}

// list returns the design's first settings, at most so many. It counts like an odometer whose wheels may depend on those before.
func (d designer) list(most int) ([]candidate, error) {
	const unsteady = misuse("the design picked differently when called again: it may depend only on the values that Pick returns")
	var all []candidate
	var wheels []choice
	for len(all) < most {
		c, err := d.make(func(p *Setting, name string, count int) int {
			if len(p.choices) >= len(wheels) {
				return 0
			}
			wheel := wheels[len(p.choices)]
			if wheel.name != name || wheel.count != count {
				panic(unsteady)
			}
			return wheel.index
		})
		if err == nil && len(c.choices) < len(wheels) {
			err = errors.New(string(unsteady))
		}
		if err != nil {
			return nil, err
		}
		all, wheels = append(all, c), append(wheels[:0], c.choices...)
		for len(wheels) > 0 && wheels[len(wheels)-1].index == wheels[len(wheels)-1].count-1 {
			wheels = wheels[:len(wheels)-1]
		}
		if len(wheels) == 0 {
			break
		}
		wheels[len(wheels)-1].index++
	}
	return all, nil
}

// markScales says of each number that was picked whether its values suit a logarithmic scale.
func markScales(candidates []candidate) {
	values := map[string][]float64{}
	for _, c := range candidates {
		for _, p := range c.parameters {
			values[p.Name] = append(values[p.Name], p.Value)
		}
	}
	log := map[string]bool{}
	for name, all := range values {
		slices.Sort(all)
		log[name] = Values(name, slices.Compact(all)...).Log
	}
	for _, c := range candidates {
		for i, p := range c.parameters {
			c.parameters[i].Log = log[p.Name]
		}
	}
}
