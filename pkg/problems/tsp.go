package problems

import (
	"cmp"
	"errors"
	"slices"
	"strconv"
)

// TSP is the travelling salesman's problem. x is the order in which a round trip visits the cities,
// counted from 0, and its cost is the length. Distances are whole numbers, and the same both ways.
type TSP struct {
	Name   string // its label; empty gives "a tour of 50 cities"
	Target int    // a run is solved at this length or less

	distances
	names []string
	err   error
}

// City is a place in the plane. Each coordinate is at most 100,000,000 from 0.
type City struct{ X, Y float64 }

// NewTSP returns the problem with straight-line distances, rounded to the nearest whole number. It refuses cities so close
// together, as in the unit square, that this changes the way to the nearest by more than 15% on average.
func NewTSP(cities []City) *TSP {
	if err := checkCities(cities); err != nil {
		return &TSP{err: err}
	}
	p := &TSP{distances: measure(slices.Clone(cities), euclidean)}
	if err := p.checkRounding(); err != nil {
		return &TSP{err: err}
	}
	return p
}

// newGlobeTSP takes degrees, and measures in the largest unit that rounding does not spoil.
func newGlobeTSP(places []City) *TSP {
	if err := checkCities(places); err != nil {
		return &TSP{err: err}
	}
	for _, unit := range []rule{kilometres, metres} {
		if d := measure(places, unit); d.checkRounding() == nil {
			return &TSP{distances: d}
		}
	}
	return &TSP{err: errors.New(spoiled + " of metres: give them as x and y, in a smaller unit")}
}

// RandomTSP scatters n cities over a square of side 1,000.
func RandomTSP(n int, seed uint64) *TSP {
	if err := checkLen("cities", n); err != nil {
		return &TSP{err: err}
	}
	rng, cities := seeded(seed), make([]City, n)
	for i := range cities {
		cities[i] = City{float64(rng.IntN(1000)), float64(rng.IntN(1000))}
	}
	return &TSP{distances: measure(cities, euclidean)}
}

// Len returns the number of cities.
func (p *TSP) Len() int { return p.n }

// Goal returns the Target.
func (p *TSP) Goal() int { return p.Target }

// Cities returns a copy of the places, for drawing, or nil if only the distances are known.
// For places on the globe, X is the longitude.
func (p *TSP) Cities() []City { return slices.Clone(p.cities) }

// OnGlobe reports whether the [TSP.Cities] are degrees of longitude and latitude.
func (p *TSP) OnGlobe() bool { return p.rule >= geographic }

// Names returns a copy of the cities' names, or nil if the file that they were read from has none.
func (p *TSP) Names() []string { return slices.Clone(p.names) }

// Distance returns how far city a is from city b.
func (p *TSP) Distance(a, b int) int { return p.between(a, b) }

// Cost returns the length of the round trip.
func (p *TSP) Cost(tour []int) (length int) {
	for i, city := range tour {
		length += p.between(before(tour, i), city)
	}
	return length
}

// ReverseDelta weighs turning tour[i] to tour[j] round, which replaces only the legs at its two ends.
func (p *TSP) ReverseDelta(tour []int, i, j int) int {
	if j-i == len(tour)-1 {
		return 0
	}
	from, first, last, to := before(tour, i), tour[i], tour[j], after(tour, j)
	if d, n := p.table, p.n; d != nil { // a search does little else than this, so it looks for the table once
		return int(d[from*n+last]) + int(d[first*n+to]) - int(d[from*n+first]) - int(d[last*n+to])
	}
	return p.between(from, last) + p.between(first, to) - p.between(from, first) - p.between(last, to)
}

// InsertDelta weighs taking tour[i] out, and putting it in so that it becomes tour[j].
func (p *TSP) InsertDelta(tour []int, i, j int) int {
	if max(i-j, j-i) == len(tour)-1 { // from one end to the other, which is the same round trip
		return 0
	}
	from, to := tour[j], after(tour, j)
	if j < i {
		from, to = before(tour, j), tour[j]
	}
	return p.detour(from, tour[i], to) - p.detour(before(tour, i), tour[i], after(tour, i))
}

// detour is how much longer the way between two cities gets by way of a third.
func (p *TSP) detour(from, via, to int) int {
	return p.between(from, via) + p.between(via, to) - p.between(from, to)
}

// SwapDelta weighs exchanging tour[i] and tour[j].
func (p *TSP) SwapDelta(tour []int, i, j int) int {
	return p.replacing(tour, i, tour[j]) + p.replacing(tour, j, tour[i])
}

// replacing weighs the two legs at tour[i] if city took its place. A leg between the two that are swapped stays.
func (p *TSP) replacing(tour []int, i, city int) (delta int) {
	for _, next := range [...]int{before(tour, i), after(tour, i)} {
		if next != city {
			delta += p.between(next, city) - p.between(next, tour[i])
		}
	}
	return delta
}

func before(tour []int, i int) int {
	if i == 0 {
		i = len(tour)
	}
	return tour[i-1]
}

func after(tour []int, i int) int {
	if i == len(tour)-1 {
		return tour[0]
	}
	return tour[i+1]
}

// Err says what was wrong with the arguments that made p.
func (p *TSP) Err() error { return cmp.Or(p.err, checkLen("cities", p.n)) }

// String returns a label for legends.
func (p *TSP) String() string {
	unit := map[rule]string{kilometres: " in kilometres", metres: " in metres"}[p.rule]
	return cmp.Or(p.Name, "a tour of "+strconv.Itoa(p.n)+" cities"+unit)
}
