package driver

import (
	"math"

	"github.com/nqlab/nqlab/internal/search/ordinal"
)

// Scale says how a cost stands for a value. Its zero value is that of N-Queens and of a Problem, where the two are one.
type Scale struct {
	Ordinal  bool // a cost only numbers the values in order
	Maximize bool
}

// Cost returns the cost that stands for a value of an objective.
func (s Scale) Cost(value float64) int {
	if s.Maximize {
		value = -value
	}
	return ordinal.Of(value)
}

// Value returns the value that a cost stands for.
func (s Scale) Value(cost int) float64 {
	switch {
	case !s.Ordinal || cost < 0:
		return float64(cost)
	case s.Maximize:
		return 0 - ordinal.Value(cost) // which, unlike a negation, never gives -0
	}
	return ordinal.Value(cost)
}

// Rise returns by how much the value gets worse when the present cost changes by delta.
func (r *Run) Rise(delta int) float64 {
	if r.Scale.Ordinal {
		return r.ordinalRise(delta)
	}
	return float64(delta)
}

func (r *Run) ordinalRise(delta int) float64 {
	return min(ordinal.Value(r.progress.Cost+delta)-ordinal.Value(r.progress.Cost), math.MaxFloat64)
}

// objective makes costs of a function's values.
type objective struct {
	run      *Run
	function func(x []int) float64
}

func (o *objective) Cost(x []int) int {
	value := o.function(x)
	if !(math.Abs(value) <= math.MaxFloat64) {
		o.run.Fail("the objective's value for %s is %v: it must be a finite number", Excerpt(x), value)
	}
	return o.run.Scale.Cost(value)
}

// PoseObjective makes a function the run's problem, on the Scale of its Settings. goal may be nil.
func (r *Run) PoseObjective(function func(x []int) float64, values int, goal *float64, natural Kind) {
	p := &Problem{Values: values, Goal: -1, Natural: natural, run: r, coster: &objective{r, function}, highest: math.MaxInt}
	if goal != nil {
		p.Goal = r.Scale.Cost(*goal)
	}
	r.adopt(p)
}

// bestValue returns the value of the best x, to the last bit.
func (r *Run) bestValue(best []int, cost int) float64 {
	value := r.Scale.Value(cost)
	if r.Scale.Ordinal && ordinal.Shared(value) {
		return r.problem.coster.(*objective).function(best)
	}
	return value
}

// meanValue is the mean of the values that some costs stand for.
func (s Scale) meanValue(costs []int) (mean float64) {
	for _, cost := range costs {
		mean += s.Value(cost) / float64(len(costs)) // divided first, since the sum might overflow
	}
	return mean
}
