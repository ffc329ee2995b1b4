package driver

import (
	"iter"
	"slices"

	"github.com/nqlab/nqlab/internal/search/tally"
)

// Breeder draws and scores populations. An individual is a board without the rows and columns of the fixed queens.
// It is not generic in that board, or every cell would compile it anew.
type Breeder struct {
	run     *Run
	kind    Kind     // that Individual last drew
	problem *Problem // nil where the tally weighs neighbours
	costs   []int
	worst   int   // of costs, under an ordinal Scale
	small   bool  // whether the surplus of a permutation may be counted in a word
	whole   []int // an individual, with the fixed queens put back
}

// NewBreeder returns the Breeder of a run.
func NewBreeder(r *Run) Breeder {
	return Breeder{run: r, small: r.N <= 32 && !r.Plain && !r.Pairs && len(r.Fixed) == 0 && r.Closed == nil}
}

// maxPopulationCells bounds a population times n: 160 MB for each generation held.
const maxPopulationCells = 20_000_000

// LargestPopulation is at least 200, since a size that would leave no room ends the run here.
func (b *Breeder) LargestPopulation() int {
	b.run.checkSize()
	return maxPopulationCells / max(b.run.N, 10)
}

// Individual draws a member of a population.
func (b *Breeder) Individual(kind Kind) []int {
	r := b.run
	r.prepare()
	r.Meter.spend(0, int64(r.N))
	kind, b.problem = r.approach(kind)
	b.kind = kind
	if r.takeOffer() {
		x := make([]int, len(r.rows))
		b.shrinkInto(x, r.board)
		return x
	}
	if from := r.takeFrom(kind); from != nil {
		return b.shrink(from)
	}
	x, rng := make([]int, len(r.rows)), &r.Streams.starts
	values := b.Values()
	for k := range x {
		if kind == Slide {
			x[k] = rng.IntN(values)
			continue
		}
		other := rng.IntN(k + 1)
		x[k] = x[other]
		x[other] = k
	}
	return x
}

// Score weighs a generation.
func (b *Breeder) Score(population [][]int) []int {
	r := b.run
	r.prepare()
	if len(population) == 0 {
		r.Fail("Score was given no individuals")
	}
	r.Meter.spend(1, 0)                       // a generation counts only once its first individual is paid for
	if r.problem != nil && b.problem == nil { // no Individual was drawn
		b.kind, b.problem = r.approach(r.problem.Natural)
	}
	if r.isTrying(ByGenerations) {
		r.progress.Moves++
	} else {
		r.beginTry(ByGenerations)
	}

	affordable := population[:min(int64(len(population)), 1+r.Meter.Left())]
	costs, fittest, total := slices.Grow(b.costs[:0], len(population)), 0, 0.0
	for i, individual := range affordable {
		cost := b.costOf(individual)
		costs, total = append(costs, cost), total+float64(cost)
		if cost < costs[fittest] || i == 0 {
			fittest = i
			r.logLow(cost, r.Meter.evals+int64(i))
		}
		if cost <= r.goal {
			break
		}
	}
	b.costs = costs
	r.Meter.evals += int64(len(costs) - 1)

	r.saveBest()
	copy(r.board, b.expand(population[fittest]))
	mean := total / float64(len(costs))
	if r.Scale.Ordinal {
		mean, b.worst = r.Scale.meanValue(costs), slices.Max(costs)
	}
	r.arrive(costs[fittest], mean)
	r.stopIfImpossible()
	r.stopIfOneRowLeft()
	r.Meter.spend(int64(len(population)-len(costs)), int64(len(costs))*int64(r.N+4*moveWork))
	return costs
}

// Worst returns the highest cost in an objective's last generation.
func (b *Breeder) Worst() int { return b.worst }

// Neighbors yields each neighbour of an individual with its cost.
func (b *Breeder) Neighbors(individual []int) iter.Seq2[[]int, int] {
	return func(yield func([]int, int) bool) {
		r := b.run
		r.requireTry("Neighbors", ByGenerations)
		if b.problem != nil {
			b.askNeighbors(individual, yield)
			return
		}
		if r.Closed != nil {
			b.closedNeighbors(individual, yield)
			return
		}
		b.check(individual)
		cost, x := r.tally.Load(b.expand(individual)), slices.Clone(individual)
		rows, cols := r.rows, r.freeCols
		for i, own := range individual {
			if b.kind == Swap {
				for j := i + 1; j < len(x); j++ {
					r.Meter.spend(1, moveWork)
					delta := r.tally.SwapDelta(rows[i], cols[own], rows[j], cols[x[j]])
					if x[i], x[j] = x[j], own; !yield(x, cost+delta) {
						return
					}
					x[i], x[j] = own, individual[j]
				}
				continue
			}
			for j := range x {
				if j != own {
					r.Meter.spend(1, moveWork)
					if x[i] = j; !yield(x, cost+r.tally.SlideDelta(rows[i], cols[own], cols[j])) {
						return
					}
				}
			}
			x[i] = own
		}
	}
}

// askNeighbors is Neighbors for a Problem.
func (b *Breeder) askNeighbors(individual []int, yield func([]int, int) bool) {
	r := b.run
	cost, x := b.costOf(individual), slices.Clone(individual)
	whole, targets := slices.Clone(b.expand(individual)), len(x)
	if b.kind == Slide {
		targets = r.values
	}
	for i := range x {
		for j := range targets {
			if !b.kind.Lists(x, i, j) {
				continue
			}
			m := move{b.kind, r.rows[i], j}
			if b.kind != Slide {
				m.j = r.rows[j]
			}
			r.Meter.spend(1, int64(r.N)+costWork)
			next := cost + b.problem.weigh(whole, cost, m.kind, m.i, m.j)
			backI, backJ := b.kind.Apply(x, i, j)
			if next < r.best.cost && r.problem != nil {
				b.sight(b.expand(x), next)
			}
			if !yield(x, next) {
				return
			}
			b.kind.Apply(x, backI, backJ)
		}
	}
}

// sight keeps a neighbour that is better than any x so far. One that meets the goal ends the run, as a generation of its own.
func (b *Breeder) sight(x []int, cost int) {
	r := b.run
	if cost < 0 {
		r.Fail("a move takes the cost to %d, but the problem's Cost is %d: %s", cost, r.problem.cost(x), misweighed)
	}
	if cost <= r.goal {
		r.progress.Moves++
		copy(r.board, x)
		r.arrive(cost, r.Scale.Value(cost))
	}
	r.best = record{board: append(r.best.board[:0], x...), cost: cost}
	r.logLow(cost, r.Meter.evals)
}

// Values returns how many values an individual's place can take.
func (b *Breeder) Values() int {
	if r := b.run; r.problem != nil && r.values > 0 {
		return r.values
	}
	return b.run.N - len(b.run.Fixed)
}

// shrink takes the fixed queens out of the board given to From.
func (b *Breeder) shrink(board []int) []int {
	x := make([]int, len(b.run.rows))
	if row := b.shrinkInto(x, board); row >= 0 {
		b.run.Fail("the start given to From has the column of a Fixed queen in row %d, which an individual cannot", row)
	}
	return x
}

// shrinkInto makes x the individual of a board. It passes over a row that has a fixed queen's column, and returns the last such, or -1.
func (b *Breeder) shrinkInto(x, board []int) (clash int) {
	r, clash := b.run, -1
	if len(r.Fixed) == 0 {
		copy(x, board)
		return clash
	}
	for k, row := range r.rows {
		if col, free := slices.BinarySearch(r.freeCols, board[row]); free {
			x[k] = col
		} else {
			clash = row
		}
	}
	return clash
}

// expand puts the fixed queens back around an individual. The result is valid until the next call.
func (b *Breeder) expand(individual []int) []int {
	r := b.run
	if len(r.Fixed) == 0 {
		return individual
	}
	if b.whole == nil {
		b.whole = slices.Clone(r.board)
	}
	for k, col := range individual {
		b.whole[r.rows[k]] = r.freeCols[col]
	}
	return b.whole
}

func (b *Breeder) costOf(individual []int) int {
	r := b.run
	if r.problem != nil {
		return b.askCost(individual)
	}
	if b.small && len(individual) == r.N {
		if cost, isPermutation := tally.SmallSurplus(individual); isPermutation {
			return cost
		}
	}
	b.check(individual)
	cost := r.costOf(b.expand(individual), nil)
	if b.kind != Slide && r.tally.RepeatsColumn() {
		r.Fail("the individual %v repeats a column: under Swap, crossover and mutation must keep permutations (but see Genetic.RepeatColumns)", Excerpt(individual))
	}
	return cost
}

func (b *Breeder) askCost(individual []int) int {
	b.checkPlaces(individual)
	return b.run.problem.cost(b.expand(individual))
}

func (b *Breeder) checkPlaces(individual []int) {
	r := b.run
	if len(individual) != len(r.rows) {
		r.Fail("an individual has %d places: it must have %d, as Individual gives", len(individual), len(r.rows))
	}
	if err := r.problem.Check(individual); err != nil {
		r.Fail("an individual %v", err)
	}
}

func (b *Breeder) check(individual []int) {
	size := len(b.run.rows)
	if len(individual) != size {
		b.run.Fail("an individual has %d rows: it must have %d, as Individual gives", len(individual), size)
	}
	for _, col := range individual {
		if uint(col) >= uint(size) {
			b.run.Fail("the individual %v has column %d: columns go from 0 to %d", Excerpt(individual), col, size-1)
		}
	}
}
