// Package driver is the bookkeeping behind queens.Search, whose methods state each call's contract.
//
// A [Run] holds what every solver has: a board, a [Meter], random [Streams] and a [Journal].
// A [Mover], a [Placer] and a [Breeder] each add one way of working on it.
package driver

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/nqlab/nqlab/internal/search/closed"
	"github.com/nqlab/nqlab/internal/search/thin"
)

// MaxN is the largest board that a Mover, a Placer or a Breeder works on, and MaxBuiltN the largest that is built whole.
const (
	MaxN      = 100_000
	MaxBuiltN = 100_000_000
)

// Method is queens.Method.
type Method int

// The methods.
const (
	ByMoves Method = iota
	ByPlacing
	ByGenerations
)

// Square is queens.Square.
type Square struct{ Row, Col int }

// Settings are a run's options, which the caller has checked.
type Settings struct {
	N                      int
	Label                  string
	Seed                   uint64
	Budget                 int64
	HasBudget              bool
	BudgetIsDefault        bool
	From                   []int           // nil once a solver has taken it
	Fixed                  []Square        // by row, without repeats
	Closed                 *closed.Squares // nil if a queen may take any square
	Pairs                  bool            // the cost is the attacking pairs, not the surplus
	Scale                  Scale
	Plain, Record, NoTrace bool
	RecordLast             int // with Record, how many steps to keep of the end; 0 keeps the beginning
}

// Run is the state that all ways of working share.
type Run struct {
	Settings
	Meter   Meter
	Streams Streams
	Journal Journal

	problem *Problem // nil for N-Queens
	goal    int
	values  int // that a slide chooses among

	workspace
	spare    *spare
	prepared bool // whether the workspace is this run's

	progress Progress
	inTry    bool // whether the method, and the state that goes with it, are set up
	attempts int  // the Attempts under way

	// Each is isFree while a try of its kind is under way, and else nil, so that one test of a row covers both.
	movable, placeable []bool
	// A step is free if its rows were weighed since the board last changed: if weighedAt[row] == epoch.
	epoch int64

	best     record
	handover handover
	aside    *Aside
}

// Progress is how far a run has come.
type Progress struct {
	Method Method
	Tries  int
	Moves  int64
	Cost   int
	Unseen bool // some of the work was done out of sight
}

// Open readies a blank Run, with the memory left by an earlier one.
func (r *Run) Open(ctx context.Context) {
	r.best.cost, r.values = -1, r.N
	r.borrow()
	r.Meter.open(ctx, r)
	r.Streams.seed(r.Seed)
	r.Journal.tracing, r.Journal.recording = !r.NoTrace, r.Record
	r.Journal.keepsLows = !r.NoTrace
	r.Journal.replay.last = r.RecordLast
}

// Progress returns the counters.
func (r *Run) Progress() Progress { return r.progress }

// Cost returns the cost of the current board.
func (r *Run) Cost() int { return r.progress.Cost }

// Rows returns a copy of the free rows.
func (r *Run) Rows() []int {
	r.prepare()
	return slices.Clone(r.rows)
}

// Board returns a copy of the current board.
func (r *Run) Board() []int {
	r.prepare()
	return slices.Clone(r.board)
}

// Col returns the column of the queen in row.
func (r *Run) Col(row int) int {
	r.prepare()
	r.checkIndex("Col", "row", row)
	return r.board[row]
}

// Note adds a value of the solver's own to the journal.
func (r *Run) Note(name string, value float64) {
	if err := r.Journal.note(name, Sample{r.progress.Moves, r.Meter.evals, value}); err != nil {
		r.Fail("%v", err)
	}
}

// Charge pays for evaluations that the solver made by its own means.
func (r *Run) Charge(evals int64) {
	if evals < 0 {
		r.Fail("Charge was given %d evaluations: they must not be negative", evals)
	}
	evals = min(evals, math.MaxInt64/(2*moveWork))
	r.Meter.spend(evals, moveWork*evals)
}

// IsClosed reports whether no queen may take a square.
func (r *Run) IsClosed(row, col int) bool {
	r.RequireQueens("places queens")
	r.checkIndex("Closed", "row", row)
	r.checkIndex("Closed", "column", col)
	return r.Closed != nil && r.Closed.At(row, col) != 0
}

// beginTry counts a new try, and closes the one before.
func (r *Run) beginTry(method Method) {
	r.leaveTry()
	r.progress.Method, r.inTry = method, true
	if !r.handover.taken {
		r.progress.Tries++
	}
	r.handover = handover{}
}

func (r *Run) leaveTry() {
	r.saveBest()
	r.inTry, r.movable, r.placeable = false, nil, nil
	r.epoch++
}

func (r *Run) isTrying(method Method) bool { return r.inTry && r.progress.Method == method }

// arrive notes the full board that the search has come to, and ends the run if it is a solution.
func (r *Run) arrive(cost int, mean float64) {
	r.progress.Cost, r.handover.full = cost, true
	if uint(cost) < uint(r.best.cost) { // which -1, for none, is above
		r.best.cost, r.best.unsaved = cost, true
		r.logLow(cost, r.Meter.evals)
	}
	r.log(mean)
	if cost <= r.goal {
		r.Meter.stop(Solved, "")
	}
}

// countMove comes before the board changes.
func (r *Run) countMove(delta int) {
	r.Meter.work += moveWork
	if delta > 0 {
		r.saveBest()
	}
	r.epoch++
	r.progress.Moves++
}

// costOf counts a full board afresh, by the tally unless there is a problem.
func (r *Run) costOf(x []int, p *Problem) int {
	if p != nil {
		return p.cost(x)
	}
	if r.Closed != nil {
		return r.tally.Load(x) + r.Closed.Count(x)
	}
	return r.tally.Load(x)
}

// log adds the current state to the journal.
func (r *Run) log(mean float64) {
	if r.Journal.tracing || r.Journal.recording {
		r.logPoint(mean)
	}
}

func (r *Run) logPoint(mean float64) {
	p := Point{Move: r.progress.Moves, Evals: r.Meter.evals, Cost: r.progress.Cost, Mean: mean, Try: r.progress.Tries - 1}
	if r.Journal.tracing {
		thin.Add(r.Journal.trace, p, float64(p.Cost))
		if r.progress.Method == ByPlacing {
			r.Journal.addLow(p, p.Cost > 0)
		}
	}
	if r.Journal.recording {
		r.Journal.replay.add(p, r.board)
	}
}

// takeFrom returns the board given to From, once.
func (r *Run) takeFrom(kind Kind) []int {
	from := r.From
	if from != nil && kind != Slide && !IsPermutation(from) {
		r.Fail("the start given to From repeats a column, which no swap can mend: give a permutation, or use Slide")
	}
	r.From = nil
	return from
}

// stopIfImpossible ends the run at once on the small boards without a solution, where no incomplete search would ever end.
func (r *Run) stopIfImpossible() {
	if r.N <= 3 {
		r.stopIfTooSmall()
	}
}

func (r *Run) stopIfTooSmall() {
	switch {
	case r.N > 1 && r.problem == nil:
		r.Meter.stop(Stuck, fmt.Sprintf("%d queens have no solution, as Backtrack proves. Try n = 4 or more", r.N))
	case r.Closed != nil:
		r.Meter.stop(Stuck, "the only square is closed, so there is no solution")
	}
}

func (r *Run) stopIfOneRowLeft() {
	switch {
	case len(r.rows) > 1:
	case r.problem != nil && len(r.Fixed) > 0 && (len(r.rows) == 0 || r.problem.Values == 0):
		r.Meter.stop(Stuck, "the Fixed places leave no other x to try")
	case r.Closed != nil:
		r.Meter.stop(Stuck, "the Fixed queens leave one row and one column, and that square is attacked or closed")
	case r.problem == nil:
		r.Meter.stop(Stuck, "the Fixed queens leave one row and one column, and that square is attacked")
	case r.problem.Values == 0:
		r.Meter.stop(Stuck, "n is 1, so there is no other permutation to try")
	}
}
