package queens

import (
	"context"
	"fmt"
	"path"
	"reflect"
	"runtime"
	"strings"
	"sync"
	"time"

	"github.com/nqlab/nqlab/internal/search/driver"
)

// Solver is a search algorithm.
//
// Run works on s until it has nothing left to try, and then returns nil: the run is [Stuck]. It need not
// check for success, the budget or cancellation, because s ends the run from inside the call that meets one.
// An error or a panic makes the result [Invalid].
//
// Many runs may share one Solver at the same time, so Run keeps its state in local variables
// and takes its random numbers from [Search.Rand].
type Solver interface {
	Run(s *Search) error
}

// SolverFunc makes a function a [Solver]. Use [Named] to give it a label.
// For a function that makes its board without a [Search], see [BoardFunc].
type SolverFunc func(s *Search) error

// Run calls f.
func (f SolverFunc) Run(s *Search) error { return f(s) }

// Solve runs solver on a board of n queens. n goes from 1 to 100,000, or to 100,000,000 for [Repair].
// A bad setting gives an [Invalid] result that names it; Solve does not panic.
func Solve(n int, solver Solver, opts ...Option) Result {
	return SolveContext(context.Background(), n, solver, opts...)
}

// SolveContext is [Solve], ending as [Canceled] with the best board so far once ctx is done.
func SolveContext(ctx context.Context, n int, solver Solver, opts ...Option) Result {
	began := time.Now()
	c := settings{Settings: driver.Settings{N: n, Label: LabelFor(solver, opts...)}}
	err := c.read(opts)
	if n, ok := solver.(named); ok && !isNil(n.solver) {
		solver = n.solver // a frame less for the panic that ends the run
	}
	s := newSearch(ctx, &c)
	var value float64
	switch {
	case err != nil:
		s.run.Meter.End(driver.Invalid, err.Error())
	case ctx == nil:
		s.run.Meter.End(driver.Invalid, "the context is nil: pass context.Background(), or call Solve")
	case isNil(solver):
		s.run.Meter.End(driver.Invalid, "the solver is nil: pass one, such as queens.HillClimb{}")
	case c.hasProblem:
		value = s.driveOn(c, solver)
	default:
		s.drive(solver)
	}
	r := resultOf(&s.run, &c)
	if r.Value = float64(r.Cost); r.Objective != "" && r.Board != nil {
		r.Value = value
	}
	s.close(solver)
	r.Elapsed = time.Since(began)
	return r
}

// searches are blank. Allocating one would take a fifth of a short run.
var searches = sync.Pool{New: func() any { return new(Search) }}

func newSearch(ctx context.Context, c *settings) *Search {
	s := searches.Get().(*Search)
	s.run.Settings = c.Settings
	s.run.Open(ctx)
	s.mover, s.placer, s.breeder = driver.NewMover(&s.run), driver.NewPlacer(&s.run), driver.NewBreeder(&s.run)
	return s
}

// close hands the Search on, unless a reader's code may have kept it: there it must go on refusing every call.
func (s *Search) close(solver Solver) {
	if s.run.Close(); isAllBuiltIn(solver) {
		*s = Search{}
		searches.Put(s)
	}
}

// isAllBuiltIn knows the solvers that make short runs.
func isAllBuiltIn(solver Solver) bool {
	switch s := solver.(type) {
	case Restart:
		return isAllBuiltIn(s.Solver)
	case HillClimb, Anneal, SpeedAnneal, Tabu, MinConflicts, Beam, Backtrack, LasVegas, ExactCover:
		return true
	}
	return false
}

// drive runs the solver, and turns every way in which it can end into a status.
func (s *Search) drive(solver Solver) {
	run, meter := &s.run, &s.run.Meter
	defer func() { s.caught(recover()) }()
	meter.Poll()
	err := solver.Run(s)
	switch _, reason := meter.Outcome(); {
	case err != nil:
		meter.End(driver.Invalid, fmt.Sprintf("%s: %v", run.Label, err))
	case run.From != nil:
		meter.End(driver.Invalid, run.Label+" cannot honour From: it never asked for a start")
	case reason != "":
		meter.End(driver.Stuck, reason)
	case run.Progress().Tries == 0:
		meter.End(driver.Stuck, "the solver never put a board on its Search: begin with Start, Clear or Score. "+
			"For a function that makes a board of its own, use queens.BoardFunc")
	default:
		meter.End(driver.Stuck, "the solver stopped before it found a solution. Try another Seed, or wrap it in Restart")
	}
}

// driveOn is drive for a Problem, whose code may also panic before and after the solver's. It returns the best value.
func (s *Search) driveOn(c settings, solver Solver) float64 {
	s.drive(SolverFunc(func(*Search) error {
		if err := s.pose(&c); err != nil {
			return err
		}
		return solver.Run(s)
	}))
	defer func() { s.caught(recover()) }()
	return s.run.Audit()
}

// caught makes a panic the end of the run, unless the end of the run was its cause.
func (s *Search) caught(cause any) {
	if run := &s.run; cause != nil && !run.Meter.Ended() {
		run.Meter.End(driver.Invalid, fmt.Sprintf("%s panicked at n=%d with seed %d: %v%s", run.Label, run.N, run.Seed, cause, panicSite()))
	}
}

// panicSite names the reader's line that has led to a panic or, failing that, our function.
// Above the panic are itself, caught and the deferred function.
func panicSite() (site string) {
	ours, _, _ := strings.Cut(reflect.TypeFor[Search]().PkgPath(), "pkg/")
	var stack [32]uintptr
	frames := runtime.CallersFrames(stack[:runtime.Callers(4, stack[:])])
	for more := true; more; {
		var frame runtime.Frame
		frame, more = frames.Next()
		first, _, _ := strings.Cut(frame.Function, "/")
		name := frame.Function[strings.LastIndex(frame.Function, "/")+1:]
		switch isOurs := strings.HasPrefix(frame.Function, ours) && !strings.HasSuffix(frame.File, "_test.go"); {
		case strings.HasSuffix(name, ".drive"):
			return site
		case isOurs && site == "":
			site = " (in " + name + ")"
		case !isOurs && (strings.HasPrefix(first, "main.") || first != frame.Function && strings.Contains(first, ".")):
			return fmt.Sprintf(" (in %s, %s:%d)", name, path.Base(frame.File), frame.Line)
		}
	}
	return site
}

func resultOf(run *driver.Run, c *settings) Result {
	status, reason := run.Meter.Outcome()
	best, cost := run.Best()
	progress := run.Progress()
	r := Result{
		Status: Status(status), Reason: reason, Board: best, Cost: cost,
		Method: Method(progress.Method), Moves: progress.Moves, Evals: run.Meter.Evals(), EvalsUnknown: progress.Unseen,
		Restarts: max(progress.Tries-1, 0),
		Steps:    each(run.Journal.Steps(), func(s driver.Step) Step { return Step{Point(s.Point), squares(s.Changes)} }),
		N:        c.N, Solver: c.Label, Seed: c.Seed, Metric: c.metric, Fixed: squares(c.Fixed),
		Blocked: c.blocked, Excluded: c.excluded,
	}
	if c.objective != nil {
		r.Objective, r.Maximize = c.objective.label(), c.objective.Maximize
		r.Problem = r.Objective
	} else if c.hasProblem {
		r.Problem = problemLabel(c.problem)
	}
	if p := run.Problem(); p != nil {
		r.Goal, r.Values = p.Goal, p.Values
	}
	r.Trace, r.Lows = points(run.Journal.Trace()), points(run.Journal.Lows())
	for name, samples := range run.Journal.Notes {
		r.Notes = append(r.Notes, Note{name, each(samples, func(s driver.Sample) Sample { return Sample(s) })})
	}
	return r
}

// points is each without a call for every item, since every run pays for this copy.
func points(all []driver.Point) (converted []Point) {
	if len(all) > 0 {
		converted = make([]Point, len(all))
	}
	for i := range converted {
		converted[i] = Point(all[i])
	}
	return converted
}

func squares(all []driver.Square) []Square {
	return each(all, func(q driver.Square) Square { return Square(q) })
}

// each converts the items. Without any it returns nil, as decoding a Result does.
func each[From, To any](items []From, convert func(From) To) (converted []To) {
	if len(items) > 0 {
		converted = make([]To, len(items))
	}
	for i := range converted {
		converted[i] = convert(items[i])
	}
	return converted
}
