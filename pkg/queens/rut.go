package queens

// How the defaults notice, on a [Problem], that a search has stopped getting anywhere. N-Queens has so many solutions
// that they need not.

// visits remembers boards by a hash, to tell a search that wanders from one that stands still or goes in circles.
type visits struct {
	seen    map[uint64]bool
	repeats int // in a row
}

// circling notes the present board, and reports whether it and the two noted before it had all been noted earlier.
// If so, it forgets them all.
func (v *visits) circling(s *Search) bool {
	const enough, mostKept = 3, 1 << 16
	hash := uint64(0)
	for place := range s.N() {
		hash = (hash ^ hash>>29 + uint64(s.Col(place)) + 1) * 0x9e3779b97f4a7c15
	}
	if v.seen == nil || len(v.seen) == mostKept {
		v.seen = map[uint64]bool{}
	}
	if v.repeats++; !v.seen[hash] {
		v.seen[hash], v.repeats = true, 0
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
	patience   int64 // in generations
	age, since int64 // the generations in all, and since the record
	record     int
}

// watchStagnation waits at least as long as it takes to try each neighbour ten times.
func watchStagnation(s *Search, population int) stagnation {
	return stagnation{patience: max(5, 10*neighborCount(s)/int64(population))}
}

// reached notes a generation, and reports whether its best cost has now stood for two thirds of the population's life.
func (g *stagnation) reached(s *Search) bool {
	if g.since++; g.age == 0 || s.Cost() < g.record {
		g.record, g.since = s.Cost(), 0
	}
	if g.age++; g.patience == 0 || g.since < max(g.patience, 2*g.age/3) {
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
