package problems

// A descent weighs every move from one place. These do so with what the moves share looked up once.

// ReverseDeltas sets deltas[j] to [TSP.ReverseDelta] for each j > i.
func (p *TSP) ReverseDeltas(tour []int, i int, deltas []int) {
	last := len(tour) - 1
	if p.table == nil {
		for j := i + 1; j <= last; j++ {
			deltas[j] = p.ReverseDelta(tour, i, j)
		}
		return
	}
	if i == last {
		return
	}
	from := p.row(before(tour, i))
	weighReversals(deltas[i+1:last], tour[i+1:], from, p.row(tour[i]), p.table, int(from[tour[i]]))
	deltas[last] = p.ReverseDelta(tour, i, last)
}

// weighReversals weighs the stretches that end at each city of a path but its last. from and first are the distances from the
// city before the stretch and from its first, which are cut apart. It stands alone so that its loop gets all the registers.
//
//go:noinline
func weighReversals(deltas, path []int, from, first, table []int32, cut int) {
	n, end := len(from), path[0]
	first, path = first[:n], path[1:][:len(deltas)]
	joined := int(from[end]) - cut
	for k, next := range path {
		deltas[k] = joined + int(first[next]) - int(table[end*n+next])
		joined, end = int(from[next])-cut, next
	}
}

// InsertDeltas sets deltas[j] to [TSP.InsertDelta] for each j other than i.
func (p *TSP) InsertDeltas(tour []int, i int, deltas []int) {
	last := len(tour) - 1
	if p.table == nil {
		for j := range tour {
			deltas[j] = p.InsertDelta(tour, i, j)
		}
		return
	}
	saved := p.detour(before(tour, i), tour[i], after(tour, i))
	p.detours(tour[i], tour[last], tour[:i], saved, deltas)
	if i < last {
		p.detours(tour[i], tour[i+1], tour[i+2:], saved, deltas[i+1:])
	}
	deltas[0], deltas[last] = p.InsertDelta(tour, i, 0), p.InsertDelta(tour, i, last)
}

// detours weighs a visit to city on each leg of a path that sets out from start.
func (p *TSP) detours(city, start int, path []int, saved int, deltas []int) {
	via, table, n := p.row(city), p.table, p.n
	deltas = deltas[:len(path)]
	for k, next := range path {
		deltas[k] = int(via[start]) + int(via[next]) - int(table[start*n+next]) - saved
		start = next
	}
}

// row returns the tabulated distances from a city.
func (p *TSP) row(city int) []int32 { return p.table[city*p.n:][:p.n] }
