package driver

// Attempt is one try of a solver inside another. It is not a function that calls the solver,
// because the panic that ends a short run takes longer with each frame that it passes.
type Attempt struct {
	run                     *Run
	depth                   int
	evalsBefore, outerLimit int64
}

// BeginAttempt allows the next try cutoff evaluations, or with 0 all that are left.
// If that cuts it short, the caller must defer [Attempt.Catch].
func (r *Run) BeginAttempt(cutoff int64) (a Attempt, cutShort bool) {
	m := &r.Meter
	a = Attempt{r, r.attempts, m.evals, m.evalLimit}
	r.leaveTry()
	r.attempts++
	r.handover.disowned = !r.handover.offered
	if cutShort = cutoff != 0 && cutoff < m.Left(); cutShort {
		m.evalLimit = m.evals + cutoff
	}
	return a, cutShort
}

// Catch recovers from the end of the try, and from nothing else.
func (a *Attempt) Catch() {
	if m := &a.run.Meter; !m.ended {
		m.evalLimit = a.outerLimit
		if cause := recover(); cause != nil && cause != tryEnded {
			panic(cause)
		}
	}
}

// End pays for the try itself.
func (a *Attempt) End() {
	m := &a.run.Meter
	a.run.attempts, a.run.handover = a.depth, handover{full: a.run.handover.full}
	a.run.stopIfImpossible()
	if m.evals == a.evalsBefore {
		m.spend(1, moveWork) // or a solver that does nothing could be tried for ever
	}
	m.spend(0, 100*moveWork) // starting a solver, and unwinding it, take that long
}

// InAttempt reports whether the solver at work is one try of another.
func (r *Run) InAttempt() bool { return r.attempts > 0 }
