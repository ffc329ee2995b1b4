package driver

import (
	"context"
	"errors"
	"math"

	"github.com/nqlab/nqlab/internal/search/stray"
	"github.com/nqlab/nqlab/internal/turn"
	"github.com/nqlab/nqlab/internal/words"
)

// Status is queens.Status.
type Status int

// The ways in which a run ends.
const (
	Invalid Status = iota
	Solved
	Stuck
	NoSolution
	OutOfBudget
	Canceled
)

// The reasons for Canceled.
const (
	CanceledReason = "the run was canceled"
	DeadlineReason = "the deadline passed"
)

const (
	moveWork    = 4
	workPerPoll = 1 << 15
)

// Meter counts a run's effort against its limits, and ends the run.
//
// Evaluations differ a thousandfold in time, so the limit that stands in for a missing Budget counts work:
// units of a few nanoseconds. A shortcut and its plain version are charged alike, so Plain changes no result.
type Meter struct {
	evals, work int64
	evalLimit   int64 // the budget, or the cut-off of the current try if that comes first
	workLimit   int64
	nextPoll    int64 // the work at which to look at workLimit and the context again

	ctx context.Context
	run *Run

	ended  bool
	status Status
	reason string
}

func (m *Meter) open(ctx context.Context, r *Run) {
	m.ctx, m.run = ctx, r
	m.evalLimit, m.workLimit, m.nextPoll = r.Budget, math.MaxInt64, workPerPoll
	if !r.HasBudget {
		m.evalLimit = math.MaxInt64
		m.workLimit = 8_000_000*int64(min(r.N, 100)) + 800_000*int64(min(r.N, 5000))
	}
}

// Evals returns the evaluations so far.
func (m *Meter) Evals() int64 { return m.evals }

// Left returns how many more evaluations the current try can afford.
func (m *Meter) Left() int64 { return m.evalLimit - m.evals }

// Work returns the work so far, and its limit.
func (m *Meter) Work() (done, limit int64) { return m.work, m.workLimit }

// Outcome returns how the run ended. Before that, the reason is the one last given to GiveUp.
func (m *Meter) Outcome() (status Status, reason string) { return m.status, m.reason }

// Ended reports whether the outcome is final.
func (m *Meter) Ended() bool { return m.ended }

// spend pays for evaluations, and does not return if the run or the try cannot afford them.
func (m *Meter) spend(evals, work int64) {
	m.evals += evals
	m.work += work
	if m.evals > m.evalLimit || m.work > m.nextPoll {
		m.checkLimits()
	}
}

// spendEach is spend(1, work) so many times over. It looks at the limits just where those calls would, and so ends a run at the same count.
func (m *Meter) spendEach(evals, work int64) {
	for evals > 0 {
		unchecked := max(min(evals-1, m.Left(), (m.nextPoll-m.work)/work), 0)
		m.spend(unchecked+1, (unchecked+1)*work)
		evals -= unchecked + 1
	}
}

// SpendWork pays for steps that are no evaluations.
func (m *Meter) SpendWork(steps int) { m.spend(0, int64(steps)) }

func (m *Meter) checkLimits() {
	if m.evals > m.evalLimit {
		m.evals = m.evalLimit
		if m.ended {
			m.unwind(runEnded)
		}
		if m.run.HasBudget && m.evals == m.run.Budget {
			m.stop(OutOfBudget, m.spent())
		}
		m.unwind(tryEnded)
	}
	m.Poll()
	m.run.stopIfImpossible()
	if m.work > m.workLimit {
		m.stop(OutOfBudget, "the run met the limit on work for a call without a Budget. Give it a larger Budget, or try another solver")
	}
	m.nextPoll = m.work + workPerPoll
}

func (m *Meter) spent() string {
	if m.run.BudgetIsDefault {
		return "the " + words.Count(m.evals, "evaluation") + " that a problem gets by default are spent. Give it a Budget"
	}
	return "the Budget of " + words.Count(m.evals, "evaluation") + " is spent. Try a larger one, or another solver"
}

// Poll ends the run if it has been canceled, or has ended before.
func (m *Meter) Poll() {
	turn.Yield()
	if err := m.ctx.Err(); errors.Is(err, context.DeadlineExceeded) {
		m.stop(Canceled, DeadlineReason)
	} else if err != nil || m.ended {
		m.stop(Canceled, CanceledReason)
	}
}

// GiveUp keeps the reason for a run that ends as Stuck.
func (m *Meter) GiveUp(reason string) {
	if !m.ended {
		m.reason = reason
	}
}

// End sets the outcome, once. From then on nothing is affordable, even to a solver that recovers from the panic.
func (m *Meter) End(status Status, reason string) {
	if !m.ended {
		if m.run.aside != nil {
			m.run.endAsides()
		}
		m.ended, m.status, m.reason = true, status, reason
		m.evalLimit, m.nextPoll = m.evals, -1
		m.run.leaveTry()
		m.run.Journal.close()
	}
}

func (m *Meter) stop(status Status, reason string) {
	m.End(status, reason)
	m.unwind(runEnded)
}

// unwinding is the private panic that ends a run or a try. Its text shows only where nothing recovers it.
type unwinding struct{ wholeRun bool }

var runEnded, tryEnded any = unwinding{true}, unwinding{false}

func (unwinding) Error() string {
	return "queens: a Search was used from another goroutine, or after its run ended. " +
		"Call its methods only from the goroutine that runs the solver, and let lab.Trials use the other cores"
}

func (m *Meter) unwind(cause any) {
	stray.Check(m.ctx)
	panic(cause)
}
