package queens

// How the defaults notice, on a [Problem], that a search has stopped getting anywhere. N-Queens has so many solutions
// that they need not.

// boardSet remembers boards by a hash, and forgets them all when it is full.
type boardSet map[uint64]bool

// add reports whether the board is new.
func (set boardSet) add(b Board) bool {
	const mostKept = 1 << 16
	hash := uint64(0)
	for _, value := range b {
		hash = (hash ^ hash>>29 + uint64(value) + 1) * 0x9e3779b97f4a7c15
	}
	if len(set) == mostKept {
		clear(set)
	}
	isNew := !set[hash]
	set[hash] = true
	return isNew
}

// visits tells a search that wanders from one that stands still or goes in circles.
type visits struct {
	seen    boardSet
	repeats int // in a row
}

// circling notes the present board, and reports whether it and the two noted before it had all been noted earlier.
// If so, it forgets them all.
func (v *visits) circling(s *Search) bool {
	const enough = 3
	if v.seen == nil {
		v.seen = boardSet{}
	}
	if v.repeats++; v.seen.add(s.Board()) {
		v.repeats = 0
	}
	if v.repeats < enough {
		return false
	}
	clear(v.seen)
	v.repeats = 0
	return true
}

// neighborCount is about how many neighbours an x has.
func neighborCount(s *Search) int64 {
	n := int64(len(s.Rows()))
	if s.Values() > 0 {
		return n * int64(s.Values()-1)
	}
	return max(n*(n-1)/2, 1)
}

// stagnation tells when a population has converged. Its zero value never does.
type stagnation struct {
	patience  int64 // in generations
	age, idle int64 // the generations in all, and since the last with news
	record    int
	holders   boardSet // of the record
}

// watchStagnation waits at least as long as it takes to try each neighbour ten times.
func watchStagnation(s *Search, population int) stagnation {
	return stagnation{patience: max(5, 10*neighborCount(s)/int64(population))}
}

// reached notes a generation, and reports whether the population has now gone for two thirds of its life
// without a better individual, or a new one that is as good as its best.
func (g *stagnation) reached(s *Search, population []Board, costs []int) bool {
	if g.patience == 0 {
		return false
	}
	if g.age == 0 || s.Cost() < g.record {
		g.record, g.holders = s.Cost(), boardSet{}
	}
	g.age, g.idle = g.age+1, g.idle+1
	for i, cost := range costs {
		if cost == g.record && g.holders.add(population[i]) {
			g.idle = 0
		}
	}
	if g.idle < max(g.patience, 2*g.age/3) {
		return false
	}
	g.age = 0
	return true
}

// startOver replaces a population by a random one, as a restart, and returns its costs.
func startOver(s *Search, population []Board, repeatColumns bool) (costs []int) {
	_ = s.Attempt(SolverFunc(func(s *Search) error { // which cannot fail
		randomize(s, population, repeatColumns)
		costs = s.Score(population...)
		return nil
	}), 0)
	return costs
}
