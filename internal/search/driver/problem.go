package driver

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
)

// DefaultBudget is for a problem whose run has none. The limit on work cannot stand in, since it cannot know how long a cost takes.
const DefaultBudget = 200_000

// MaxValues is the most that a place can take.
const MaxValues = 100_000

const (
	maxCost  = 1_000_000_000_000_000 // leaves room to add costs up
	costWork = 64                    // besides n, so that a slow cost of a short x is still open to cancellation
)

// The methods of a queens.Problem.
type (
	coster interface{ Cost(x []int) int }
	valuer interface{ Values() int }
	goaler interface{ Goal() int }
	lener  interface{ Len() int }
	errer  interface{ Err() error }
)

// Swapper is a problem that weighs a swap.
type Swapper interface{ SwapDelta(x []int, i, j int) int }

// Slider is a problem that weighs a slide.
type Slider interface {
	SlideDelta(x []int, i, value int) int
}

// Reverser is a problem that weighs a reversal.
type Reverser interface{ ReverseDelta(x []int, i, j int) int }

// Inserter is a problem that weighs an insertion.
type Inserter interface{ InsertDelta(x []int, i, j int) int }

// Problem is a cost that the driver knows nothing about, with whatever shortcuts it offers.
type Problem struct {
	Values  int  // that each place can take; 0 for a permutation
	Goal    int  // the cost at which it is solved
	Natural Kind // the kind of move that suits it

	run        *Run
	coster     coster
	swap       Swapper
	slide      Slider
	reverse    Reverser
	insert     Inserter
	reversals  ReverseBatcher
	insertions InsertBatcher
	highest    uint // cost
	costed     bool // whether the cost has been seen to leave x alone
}

// Pose makes p the run's problem in place of N-Queens.
func (r *Run) Pose(p coster) error {
	own := &Problem{run: r, coster: p, highest: maxCost}
	var (
		values valuer
		goal   goaler
		length lener
	)
	// A constant name in each call of MethodByName lets the linker go on dropping unused methods.
	t := reflect.TypeOf(p)
	if t.Kind() != reflect.Pointer {
		t = reflect.PointerTo(t)
	}
	err := cmp.Or(
		optional(p, &values, has(t.MethodByName("Values")), "Values() int"),
		optional(p, &goal, has(t.MethodByName("Goal")), "Goal() int"),
		optional(p, &length, has(t.MethodByName("Len")), "Len() int"),
		optional(p, &own.swap, has(t.MethodByName("SwapDelta")), "SwapDelta(x []int, i, j int) int"),
		optional(p, &own.slide, has(t.MethodByName("SlideDelta")), "SlideDelta(x []int, i, value int) int"),
		optional(p, &own.reverse, has(t.MethodByName("ReverseDelta")), "ReverseDelta(x []int, i, j int) int"),
		optional(p, &own.insert, has(t.MethodByName("InsertDelta")), "InsertDelta(x []int, i, j int) int"),
		optional(p, &own.reversals, has(t.MethodByName("ReverseDeltas")), "ReverseDeltas(x []int, i int, deltas []int)"),
		optional(p, &own.insertions, has(t.MethodByName("InsertDeltas")), "InsertDeltas(x []int, i int, deltas []int)"),
	)
	if e, ok := p.(errer); ok && err == nil {
		err = e.Err()
	}
	if err != nil {
		return err
	}
	if length != nil && length.Len() != r.N {
		return fmt.Errorf("its Len is %d, but n is %d: pass Len() as n", length.Len(), r.N)
	}
	if goal != nil {
		if own.Goal = goal.Goal(); own.Goal < 0 {
			return fmt.Errorf("its Goal is %d, but no cost is below 0", own.Goal)
		}
	}
	if own.reverse != nil || own.reversals != nil {
		own.Natural = Reverse
	} else if own.insert != nil || own.insertions != nil {
		own.Natural = Insert
	}
	if values != nil {
		if own.Values, own.Natural = values.Values(), Slide; own.Values < 2 || own.Values > MaxValues {
			return fmt.Errorf("its Values is %d: it must be from 2 to %d. For a permutation, leave the method out", own.Values, MaxValues)
		}
	}
	if r.Plain {
		own.swap, own.slide = nil, nil
	}
	if r.Plain || r.splitsFreePlaces() { // the problem's methods do not know that a move passes over those
		own.reverse, own.insert = nil, nil
	}
	if r.Plain || len(r.Fixed) > 0 {
		own.reversals, own.insertions = nil, nil
	}
	r.adopt(own)
	return nil
}

func (r *Run) adopt(p *Problem) { r.problem, r.goal, r.values = p, p.Goal, p.Values }

func has(_ reflect.Method, found bool) bool { return found }

// optional finds a method. One of that name that does not fit would be ignored in silence, and so is an error.
func optional[Method any](p coster, method *Method, named bool, signature string) error {
	var fits bool
	if *method, fits = p.(Method); named && !fits {
		return fmt.Errorf("a method must be %s, and if its receiver is a pointer, On must be given a pointer", signature)
	}
	return nil
}

// Problem returns the run's problem, or nil for N-Queens.
func (r *Run) Problem() *Problem { return r.problem }

// Values returns how many values a slide chooses among.
func (r *Run) Values() int { return r.values }

// RequireQueens ends a run on another problem, for a solver that does what only N-Queens allows.
func (r *Run) RequireQueens(does string) {
	if r.problem != nil {
		r.Fail("it %s, so it solves N-Queens only. For a Problem, try Anneal, Tabu, HillClimb, Beam, Genetic or MIMIC", does)
	}
}

// ReverseWithFixed is a refusal that is no fault of the solver's.
const ReverseWithFixed = "Reverse cannot honour Fixed, nor can Insert, since they move every queen of a stretch: use Swap"

// approach settles how a try moves: by which kind of move, and on which Problem if the tally cannot weigh it.
func (r *Run) approach(kind Kind) (Kind, *Problem) {
	switch p := r.problem; {
	case p != nil && p.Values > 0 && kind == Swap: // so that a solver written for N-Queens runs on bits
		return Slide, p
	case p != nil:
		p.requireKind(kind)
		return kind, p
	case kind == Swap || kind == Slide:
		return kind, nil
	case len(r.Fixed) > 0:
		r.Fail(ReverseWithFixed)
	}
	return kind, &Problem{run: r, coster: recount{r}, highest: maxCost, costed: true}
}

// recount is N-Queens as any other problem.
type recount struct{ run *Run }

func (q recount) Cost(board []int) int { return q.run.costOf(board, nil) }

func (p *Problem) requireKind(kind Kind) {
	if (kind == Slide) != (p.Values > 0) {
		p.refuseKind()
	}
}

func (p *Problem) refuseKind() {
	if p.Values > 0 {
		p.run.Fail("the problem has Values, so a move is a Slide, which changes one. Any other would only rearrange them")
	}
	p.run.Fail("x is a permutation, which a Slide would break: use Swap, Reverse or Insert, or give the problem a Values method")
}

// Check says what keeps x from being one of the problem's. Its length is the caller's to check.
func (p *Problem) Check(x []int) error {
	values := cmp.Or(p.Values, len(x))
	for place, value := range x {
		if uint(value) >= uint(values) {
			return fmt.Errorf("has the value %d in place %d: values go from 0 to %d", value, place, values-1)
		}
	}
	if p.Values == 0 && !IsPermutation(x) {
		return fmt.Errorf("repeats a value, but must be a permutation: %s", Excerpt(x))
	}
	return nil
}

func (p *Problem) cost(x []int) int {
	if !p.costed {
		p.costed = true
		before := slices.Clone(x)
		defer p.requireUnchanged(before, x)
	}
	cost := p.coster.Cost(x)
	if uint(cost) > p.highest {
		p.run.Fail("the cost of %s is %d: it must be from 0 to 10¹⁵, and lower is better", Excerpt(x), cost)
	}
	return cost
}

func (p *Problem) requireUnchanged(before, after []int) {
	if !slices.Equal(before, after) {
		p.run.Fail("the problem's Cost changed %s to %s: it must only read x", Excerpt(before), Excerpt(after))
	}
}

// weigh returns how a move would change the cost of x. For a swap or a reversal, i is at most j.
func (p *Problem) weigh(x []int, cost int, kind Kind, i, j int) (delta int) {
	switch {
	case kind == Slide && x[i] == j, kind != Slide && i == j:
		return 0
	case kind == Reverse && p.reverse != nil:
		return p.reverse.ReverseDelta(x, i, j)
	case kind == Insert && p.insert != nil:
		return p.insert.InsertDelta(x, i, j)
	case kind == Swap && p.swap != nil:
		return p.swap.SwapDelta(x, i, j)
	case kind == Slide && p.slide != nil:
		return p.slide.SlideDelta(x, i, j)
	}
	back := p.run.apply(x, move{kind, i, j})
	delta = p.cost(x) - cost
	p.run.apply(x, back)
	return delta
}

func (p *Problem) hasDeltas() bool {
	return p.swap != nil || p.slide != nil || p.reverse != nil || p.insert != nil || p.reversals != nil || p.insertions != nil
}

const misweighed = "its Delta methods disagree with its Cost. queenstest.CheckProblem shows where"

// Audit returns the value of the best x of a run that has ended. It recounts it, so that a cost made of wrong deltas is never reported.
func (r *Run) Audit() (value float64) {
	best, cost := r.Best()
	if r.problem == nil || best == nil || r.Meter.status == Invalid {
		return r.Scale.Value(cost)
	}
	status, reason := r.Meter.Outcome()
	r.Meter.ended = false // so that a failure or a panic becomes the outcome
	if r.problem.hasDeltas() {
		if recounted := r.problem.cost(best); recounted != cost {
			r.Fail("the best x came to %d during the run, but the problem's Cost of it is %d: %s", cost, recounted, misweighed)
		}
	}
	value = r.bestValue(best, cost)
	r.Meter.End(status, reason)
	return value
}
