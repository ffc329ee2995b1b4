package queens

import (
	"cmp"
	"errors"
	"fmt"
	"math"

	"github.com/nqlab/nqlab/internal/search/driver"
)

// Objective is a function to minimise or maximise, in its own terms: see [Optimize].
type Objective struct {
	Name string // by default the function's
	// Func may return any finite value. It must be a pure function of x, which it neither changes nor keeps,
	// and be safe for concurrent use.
	Func     func(x []int) float64
	Maximize bool
	Values   int      // how many each place of x can take: 2 for bits, and 0 for a permutation
	Goal     *float64 // the run is solved at this value or better; nil for none

	// Neighborhood is the move that suits it. By default that is [Slide] with Values, and otherwise [Swap].
	Neighborhood Neighborhood
}

// Optimize is [On] for an [Objective]. [Result.Value] holds the best value.
//
// Solvers still lower a whole cost, which here only numbers the values in order: costs can be compared, but their size
// means nothing. [Search.Rise] and [Result.ValueOf] give the objective's own figures.
func Optimize(o Objective) Option {
	if o.Goal != nil {
		o.Goal = new(*o.Goal)
	}
	return Option{kind: optimizeOption, objective: &o}
}

// Rise returns how much worse the board would get by a move for which [Search.Try] gave delta. That is delta itself,
// except for an [Objective], where it is in the objective's units. It costs no evaluation.
func (s *Search) Rise(delta int) float64 { return s.run.Rise(delta) }

// ValueOf returns the value that a cost of this run stands for, such as that of a [Point].
// That is the cost itself, except for an [Objective].
func (r Result) ValueOf(cost int) float64 {
	if r.Objective != "" && cost == r.Cost {
		return r.Value
	}
	return driver.Scale{Ordinal: r.Objective != "", Maximize: r.Maximize}.Value(cost)
}

func (o *Objective) label() string {
	if o.Name != "" || o.Func == nil {
		return cmp.Or(o.Name, "objective")
	}
	return functionName(o.Func, "objective")
}

func (o *Objective) pose(run *driver.Run) error {
	switch {
	case o.Func == nil:
		return errors.New("its Func is nil")
	case o.Values != 0 && (o.Values < 2 || o.Values > driver.MaxValues):
		return fmt.Errorf("its Values is %d: it must be from 2 to %d, or 0 for a permutation", o.Values, driver.MaxValues)
	case o.Goal != nil && !(math.Abs(*o.Goal) <= math.MaxFloat64):
		return fmt.Errorf("its Goal is %v: it must be a finite number, or nil for none", *o.Goal)
	}
	natural := driver.Swap
	if o.Values > 0 {
		natural = driver.Slide
	}
	run.PoseObjective(o.Func, o.Values, o.Goal, natural)
	return prefer(run.Problem(), o.Neighborhood)
}
