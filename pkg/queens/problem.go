package queens

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/nqlab/nqlab/internal/search/driver"
)

// Problem is something to solve in place of N-Queens: see [On]. Without more methods, x is a permutation of
// 0 to n-1, and the problem is solved at cost 0. Each of these optional methods says more:
//
//	Values() int // x is any vector whose places take 0 to Values-1: 2 for bits
//	Goal() int   // it is solved at this cost or less
//	Len() int    // the only n that it has
//	Err() error  // it is not well made, and no run may begin
//
//	Neighborhood() Neighborhood // the move that suits it, if [Search.Neighborhood] would choose another
//
// Others weigh a move without a recount. Each returns the cost after the move less the cost of x, and only reads x.
// It is asked only about a move that changes x, and for a swap or a reversal with i < j.
// queenstest.CheckProblem holds them to Cost.
//
//	SwapDelta(x []int, i, j int) int      // x[i] and x[j] change places
//	SlideDelta(x []int, i, value int) int // x[i] becomes value
//	ReverseDelta(x []int, i, j int) int   // x[i] to x[j], both included, are turned round
//	InsertDelta(x []int, i, j int) int    // x[i] is taken out, and put in so that it becomes x[j]
//
// Where it is faster to weigh many moves together, these fill in deltas[j] for each j > i, and for each j ≠ i:
//
//	ReverseDeltas(x []int, i int, deltas []int)
//	InsertDeltas(x []int, i int, deltas []int)
type Problem interface {
	// Cost is from 0 to 10¹⁵, and lower is better. It must be a pure function of x, which it
	// neither changes nor keeps, and be safe for concurrent use.
	Cost(x []int) int
}

// CostFunc makes a function of a permutation a [Problem].
type CostFunc func(x []int) int

// Cost calls f.
func (f CostFunc) Cost(x []int) int { return f(x) }

// String returns the function's name as a label, or "CostFunc" if it has none.
func (f CostFunc) String() string { return functionName(f, "CostFunc") }

// On solves p in place of N-Queens. n is the length of x, and [Result.Board] holds the best x.
// Where [Search] speaks of a board, its rows and columns, read x, its places and values.
//
// Without a [Budget], the run gets 200,000 evaluations. [Fixed] holds a place at a value. [Blocked], [Measure] and the solvers that need queens
// ([Backtrack], [ExactCover], [Greedy], [LasVegas], [MinConflicts], [Repair]) make the result [Invalid].
func On(p Problem) Option { return Option{kind: onOption, problem: p} }

// Values returns how many values a [Slide] chooses among: n for N-Queens, and 0 for a [Problem] over permutations.
func (s *Search) Values() int { return s.run.Values() }

// Neighborhood returns the kind of move that suits the run: [Slide] for a [Problem] with Values,
// [Reverse] for one with a ReverseDelta, [Insert] for one with an InsertDelta, and otherwise [Swap].
// A problem or an [Objective] may name another. Queens that are handed over by [Search.Continue] with two in one column get Slide.
func (s *Search) Neighborhood() Neighborhood {
	return Slide + Neighborhood(slices.Index(kinds[Slide:], s.run.Natural()))
}

// prefer makes h the move that suits a problem.
func prefer(p *driver.Problem, h Neighborhood) error {
	switch err := neighborhoodNames.check("its Neighborhood", h); {
	case err != nil || h == Natural:
		return err
	case h == Slide && p.Values == 0:
		return errors.New("its Neighborhood is Slide, which would break a permutation: give it Values, or name another")
	case h != Slide && p.Values > 0:
		return fmt.Errorf("its Neighborhood is %v, but it has Values, which only Slide can search", h)
	}
	p.Natural = kinds[h]
	return nil
}

func (s *Search) onProblem() bool   { return s.run.Problem() != nil }
func (s *Search) onObjective() bool { return s.run.Scale.Ordinal }

// problemLabel is never empty, since that stands for N-Queens.
func problemLabel(p Problem) string { return cmp.Or(describe(p), "problem") }

// checkProblem checks the options that go with On, and supplies the budget.
func (c *settings) checkProblem() error {
	switch {
	case c.objective == nil && isNil(c.problem):
		return errors.New("the Problem given to On is nil")
	case c.N < 1 || c.N > driver.MaxN:
		return fmt.Errorf("n is %d: for a Problem it must be from 1 to %d", c.N, driver.MaxN)
	case c.closesSquares():
		return errors.New("blocked squares and excluded diagonals are for N-Queens only: with On, let the Cost punish what is not allowed")
	case c.hasMetric:
		return errors.New("the option Measure is for N-Queens only: with On, the problem's Cost is the measure")
	}
	c.sortFixed()
	if !c.HasBudget {
		c.Budget, c.HasBudget, c.BudgetIsDefault = driver.DefaultBudget, true, true
	}
	return nil
}

// pose hands the problem to the run. It calls the problem's own code, and so may panic.
func (s *Search) pose(c *settings) error {
	if c.objective != nil {
		if err := c.objective.pose(&s.run); err != nil {
			return fmt.Errorf("%v: %w", Optimize(*c.objective), err)
		}
	} else if err := poseProblem(&s.run, c.problem); err != nil {
		return fmt.Errorf("%v: %w", On(c.problem), err)
	}
	if err := checkFixedPlaces(c.Fixed, s.N(), s.Values()); err != nil {
		return err
	}
	if c.hasFrom {
		return s.checkWhole("the start given to From", c.From)
	}
	return nil
}

func poseProblem(run *driver.Run, p Problem) error {
	if err := run.Pose(p); err != nil {
		return err
	}
	if chooser, ok := p.(interface{ Neighborhood() Neighborhood }); ok {
		return prefer(run.Problem(), chooser.Neighborhood())
	}
	return nil
}

func checkFixedPlaces(fixed []driver.Square, n, values int) error {
	holder := map[int]driver.Square{}
	for k, q := range fixed {
		option := Fixed(q.Row, q.Col)
		switch other, taken := holder[q.Col]; {
		case q.Row < 0 || q.Row >= n || q.Col < 0 || q.Col >= cmp.Or(values, n):
			return fmt.Errorf("%v is out of range: places go from 0 to %d, and values from 0 to %d", option, n-1, cmp.Or(values, n)-1)
		case k > 0 && fixed[k-1].Row == q.Row:
			return fmt.Errorf("%v and %v give one place two values", Fixed(q.Row, fixed[k-1].Col), option)
		case taken && values == 0:
			return fmt.Errorf("%v and %v repeat a value, but x is a permutation", Fixed(other.Row, other.Col), option)
		}
		holder[q.Col] = q
	}
	return nil
}

// checkWhole checks a full board, or an x, that comes from outside.
func (s *Search) checkWhole(what string, x Board) error {
	switch p := s.run.Problem(); {
	case p == nil:
		return checkBoard(what, x, &s.run.Settings)
	case len(x) != s.N():
		return fmt.Errorf("%s has length %d, but n is %d", what, len(x), s.N())
	case p.Check(x) != nil:
		return fmt.Errorf("%s %w", what, p.Check(x))
	}
	for _, q := range s.run.Fixed {
		if x[q.Row] != q.Col {
			return fmt.Errorf("%s has the value %d in place %d, against %v", what, x[q.Row], q.Row, Fixed(q.Row, q.Col))
		}
	}
	return nil
}
