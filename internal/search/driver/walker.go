package driver

// walker is the Mover's way for a Problem: it weighs a move by asking, and has no tally to keep.
type walker struct {
	run     *Run
	problem *Problem // nil where the tally weighs moves

	// The move last weighed, which is most often the one that is made.
	last      move
	lastDelta int
	lastEpoch int64

	levelEpoch int64 // when a move that keeps the cost was last weighed

	deltas []int // room for a batch
}

func (w *walker) try(call string, kind Kind, i, j int) int {
	r := w.run
	if uint(i) >= uint(j) || uint(j) >= uint(r.N) || kind == Slide || w.problem.Values > 0 || !r.isTrying(ByMoves) || len(r.Fixed) > 0 {
		i, j = w.check(call, kind, i, j)
	}
	r.Meter.spend(1, int64(r.N)+costWork)
	weighedAt, epoch := r.weighedAt, r.epoch
	if weighedAt[i] = epoch; kind != Slide {
		weighedAt[j] = epoch
	}
	w.last, w.lastEpoch = move{kind, i, j}, epoch
	delta := w.problem.weigh(r.board, r.progress.Cost, kind, i, j)
	if w.lastDelta = delta; delta == 0 {
		w.levelEpoch = w.lastEpoch
	} else if r.progress.Cost+delta < r.best.cost {
		w.sight(w.last, delta)
	}
	return delta
}

// sight keeps a neighbour that is better than any x so far, whether or not the solver goes there, since the evaluation is paid for.
// One that meets the goal ends the run. The queens' best board is one that they stood on, as under the other moves.
func (w *walker) sight(m move, delta int) {
	switch r := w.run; {
	case r.problem == nil:
	case r.Cost()+delta <= r.goal:
		w.advance(m, delta)
	default:
		r.sight(m, r.Cost()+delta)
	}
}

func (w *walker) make(call string, kind Kind, i, j int) {
	r := w.run
	i, j = w.check(call, kind, i, j)
	if r.weighedAt[i] != r.epoch || kind != Slide && r.weighedAt[j] != r.epoch {
		w.try(call, kind, i, j)
	}
	m, delta := move{kind, i, j}, w.lastDelta
	if w.last != m || w.lastEpoch != r.epoch {
		delta = w.problem.weigh(r.board, r.Cost(), kind, i, j)
	}
	w.advance(m, delta)
}

// advance makes a move that has been weighed.
func (w *walker) advance(m move, delta int) {
	r := w.run
	if uint(r.Cost()+delta) > w.problem.highest {
		r.saveBest()
		r.apply(r.board, m)
		r.Fail("a move takes the cost from %d to %d, but the problem's Cost is %d: %s", r.Cost(), r.Cost()+delta, w.problem.cost(r.board), misweighed)
	}
	r.leaveBy(m)
	r.countMove(delta)
	r.apply(r.board, m)
	r.arrive(r.Cost()+delta, 0)
}

// check ends the run unless the move can be made, and puts its places in order.
func (w *walker) check(call string, kind Kind, i, j int) (int, int) {
	r := w.run
	r.requireTry(call, ByMoves)
	w.problem.requireKind(kind)
	r.checkPlace(call, i)
	if kind != Slide {
		r.checkPlace(call, j)
		if kind == Insert {
			return i, j
		}
		return min(i, j), max(i, j)
	}
	if uint(j) >= uint(r.values) {
		r.Fail("%s was given the value %d: it must be from 0 to %d", call, j, r.values-1)
	}
	return i, j
}

func (r *Run) checkPlace(call string, place int) {
	if r.checkIndex(call, "place", place); !r.isFree[place] {
		r.Fail("%s was given place %d, which is Fixed: take places from Rows", call, place)
	}
}
