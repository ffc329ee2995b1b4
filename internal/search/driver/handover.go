package driver

// handover is how one solver's board becomes the next one's start.
type handover struct {
	full     bool // the current board is full, and its cost known
	disowned bool // an Attempt has begun, which is to start afresh
	offered  bool // the next Start or Individual takes the current board
	taken    bool // one did, so the next try is no restart
}

// Offer makes the current board the next start, if there is one.
func (r *Run) Offer() { r.handover.offered = r.handover.full && !r.handover.disowned }

// HasStart reports whether the next start is given.
func (r *Run) HasStart() bool { return r.handover.offered || r.From != nil }

func (r *Run) takeOffer() bool {
	h := &r.handover
	offered := h.offered
	h.offered, h.taken = false, h.taken || offered
	return offered
}

// Natural returns the kind of move that suits the run.
func (r *Run) Natural() Kind {
	if r.problem == nil && !r.handover.offered && !r.handover.taken {
		return Swap
	}
	return r.naturalFor(r.board)
}

// naturalFor is Slide for queens that share a column, which no swap can mend.
func (r *Run) naturalFor(board []int) Kind {
	switch {
	case r.problem != nil:
		return r.problem.Natural
	case IsPermutation(board) && len(r.rows) > 1:
		return Swap
	}
	return Slide
}

// Kind returns the kind of move of the try under way, or false if that makes no moves.
func (m *Mover) Kind() (Kind, bool) { return m.kind, m.run.isTrying(ByMoves) }

// Resume lets a solver move on from the board that another has left, if that is full: by the kind of move
// that it made before, if it did.
func (m *Mover) Resume(kind Kind, moved bool) {
	r := m.run
	if r.handover.offered = false; !r.handover.full {
		return
	}
	if !moved {
		kind = r.naturalFor(r.board)
	}
	r.handover.taken = true
	m.enter(r.approach(kind))
	m.reload()
}

// reload makes the tally count the current board, which a Breeder may have used for another.
func (m *Mover) reload() {
	if r := m.run; r.problem == nil {
		r.tally.Load(r.board)
	}
}

// Set takes a copy of a full board that has been checked.
func (m *Mover) Set(board []int) {
	r := m.run
	r.prepare()
	if r.From != nil {
		r.Fail("it cannot honour From: it called Set without asking for a start")
	}
	r.Meter.spend(1, moveWork*int64(r.N))
	kind, moved := m.Kind()
	if !moved {
		kind = r.naturalFor(board)
	}
	r.takeOffer()
	r.handover.taken = r.handover.taken || r.inTry
	m.enter(r.approach(kind))
	copy(r.board, board)
	r.arrive(r.costOf(r.board, m.walker.problem), 0)
	m.stopIfNoMove()
}

// Aside is a search that improves one individual. Its evaluations count, but its moves and tries are no part of
// the population's course, and stay out of the journal.
type Aside struct {
	breeder            *Breeder
	outer              *Aside
	progress           Progress
	kind               Kind
	problem            *Problem
	tracing, recording bool
}

// BeginAside returns the whole board of an individual. The caller must defer [Aside.End].
func (b *Breeder) BeginAside(individual []int) (*Aside, []int) {
	r := b.run
	r.requireTry("Improve", ByGenerations)
	if r.problem != nil {
		b.checkPlaces(individual)
	} else {
		b.check(individual)
	}
	r.aside = &Aside{b, r.aside, r.progress, b.kind, b.problem, r.Journal.tracing, r.Journal.recording}
	r.Journal.tracing, r.Journal.recording = false, false
	return r.aside, b.expand(individual)
}

// End returns to the population.
func (a *Aside) End() {
	b, r := a.breeder, a.breeder.run
	if r.Meter.ended {
		return
	}
	r.leaveTry()
	r.aside, r.inTry, b.kind, b.problem = a.outer, true, a.kind, a.problem
	r.progress.Method, r.progress.Moves, r.progress.Tries = ByGenerations, a.progress.Moves, a.progress.Tries
	r.Journal.tracing, r.Journal.recording = a.tracing, a.recording
}

// Keep writes the current board into an individual. A row whose queen has gone to a fixed one's column keeps what it had.
func (a *Aside) Keep(individual []int) {
	if r := a.breeder.run; r.handover.full {
		a.breeder.shrinkInto(individual, r.board)
	}
}

// endAsides closes the trace of a run that ends aside with the board that it has come to, as a last generation.
func (r *Run) endAsides() {
	for r.aside != nil {
		r.aside.End()
	}
	r.progress.Moves++
	r.log(r.Scale.Value(r.progress.Cost))
}

// reported returns the counters that the journal shows.
func (r *Run) reported() Progress {
	progress := r.progress
	for a := r.aside; a != nil; a = a.outer {
		progress = a.progress
	}
	return progress
}
