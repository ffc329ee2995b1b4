package benchmarks

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/nqlab/nqlab/pkg/problems"
	"github.com/nqlab/nqlab/pkg/queens"
)

// plainAnneal is 2-opt annealing as one would write it for tours alone. It returns the best tour.
func plainAnneal(distance [][]int, evals int, hot, cold float64, rng *rand.Rand) []int {
	n := len(distance)
	tour := rng.Perm(n)
	best, aboveBest := slices.Clone(tour), 0
	t, factor := hot, math.Pow(cold/hot, 1/float64(evals))
	for range evals {
		t *= factor
		i, j := rng.IntN(n), rng.IntN(n)
		if i, j = min(i, j), max(i, j); i == j || j-i == n-1 {
			continue
		}
		from, to := tour[(i+n-1)%n], tour[(j+1)%n]
		delta := distance[from][tour[j]] + distance[tour[i]][to] - distance[from][tour[i]] - distance[tour[j]][to]
		if delta <= 0 || rng.Float64() < math.Exp(-float64(delta)/t) {
			slices.Reverse(tour[i : j+1])
			if aboveBest += delta; aboveBest < 0 {
				best, aboveBest = append(best[:0], tour...), 0
			}
		}
	}
	return best
}

func distancesOf(p *problems.TSP) [][]int {
	distance := make([][]int, p.Len())
	for from := range distance {
		for to := range distance {
			distance[from] = append(distance[from], p.Distance(from, to))
		}
	}
	return distance
}

func BenchmarkTour(b *testing.B) {
	const n, evals = 100, 2_000_000
	p := problems.RandomTSP(n, 1)
	distance := distancesOf(p)
	race(b, n,
		entrant{"plain", func(b *testing.B, round uint64) { // about the temperatures that Anneal measures
			b.ReportMetric(float64(p.Cost(plainAnneal(distance, evals, 130, 2.6, rand.New(rand.NewPCG(round, 0))))), "length")
		}},
		entrant{"Solve", func(b *testing.B, round uint64) {
			r := queens.Solve(n, queens.Anneal{}, queens.On(p), queens.Budget(evals), queens.Seed(round))
			b.ReportMetric(float64(r.Cost), "length")
		}})
}

func BenchmarkEvaluation(b *testing.B) {
	for _, c := range []struct {
		name string
		n    int
		p    queens.Problem
	}{{"tour", 52, problems.RandomTSP(52, 1)}, {"FourPeaks", 60, problems.FourPeaks{}}} {
		for _, solver := range []queens.Solver{queens.Anneal{}, queens.Genetic{}, queens.MIMIC{}} {
			b.Run(c.name+"/"+queens.Label(solver), func(b *testing.B) {
				evals := int64(0)
				for seed := uint64(0); b.Loop(); seed++ {
					r := queens.Solve(c.n, solver, queens.On(c.p), queens.Seed(seed))
					if evals += r.Evals; r.Err() != nil {
						b.Fatal(r)
					}
				}
				b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(evals), "ns/evaluation")
			})
		}
	}
}

// plainIterated is iterated local search over reversals and insertions, by first improvement, as one would write it for tours alone.
func plainIterated(distance [][]int, evals int, rng *rand.Rand) (shortest int) {
	n := len(distance)
	tour, length := rng.Perm(n), 0
	for i, city := range tour {
		length += distance[city][tour[(i+1)%n]]
	}
	reversal := func(i, j int) int {
		if j-i == n-1 {
			return 0
		}
		from, to := tour[(i+n-1)%n], tour[(j+1)%n]
		return distance[from][tour[j]] + distance[tour[i]][to] - distance[from][tour[i]] - distance[tour[j]][to]
	}
	reverseOne := func() bool {
		for i := 0; i < n-1 && evals > 0; i++ {
			from, first := distance[tour[(i+n-1)%n]], distance[tour[i]]
			for j := i + 1; j < n; j++ {
				last, to := tour[j], tour[0]
				if j+1 < n {
					to = tour[j+1]
				}
				if delta := from[last] + first[to] - from[tour[i]] - distance[last][to]; delta < 0 && j-i < n-1 {
					slices.Reverse(tour[i : j+1])
					length, evals = length+delta, evals-(j-i)
					return true
				}
			}
			evals -= n - 1 - i
		}
		return false
	}
	insertOne := func() bool {
		for i := 0; i < n && evals > 0; i++ {
			city, before, after := tour[i], tour[(i+n-1)%n], tour[(i+1)%n]
			via, from := distance[city], tour[n-1]
			saved := via[before] + via[after] - distance[before][after]
			for j, to := range tour {
				if delta := via[from] + via[to] - distance[from][to] - saved; delta < 0 && from != city && to != city {
					if length, evals = length+delta, evals-j; j > i {
						j--
					}
					tour = slices.Insert(slices.Delete(tour, i, i+1), j, city)
					return true
				}
				from = to
			}
			evals -= n - 2
		}
		return false
	}
	best, shortest := slices.Clone(tour), length
	for evals > 0 {
		for before := math.MaxInt; length < before; {
			for before = length; reverseOne(); {
			}
			for insertOne() {
			}
		}
		if length <= shortest {
			best, shortest = append(best[:0], tour...), length
		}
		tour, length = append(tour[:0], best...), shortest
		for range 8 {
			i := rng.IntN(n - 1)
			j := i + 1 + rng.IntN(n-1-i)
			length += reversal(i, j)
			slices.Reverse(tour[i : j+1])
		}
	}
	return shortest
}

func BenchmarkIterated(b *testing.B) {
	const evals = 5_000_000
	solver := queens.Iterated{Solver: queens.Chain{Solvers: []queens.Solver{
		queens.HillClimb{Rule: queens.FirstImprovement, Neighborhood: queens.Reverse},
		queens.HillClimb{Rule: queens.FirstImprovement, Neighborhood: queens.Insert},
	}}}
	for _, n := range []int{52, 100} {
		p := problems.RandomTSP(n, 1)
		distance := distancesOf(p)
		race(b, n,
			entrant{"plain", func(b *testing.B, round uint64) {
				b.ReportMetric(float64(plainIterated(distance, evals, rand.New(rand.NewPCG(round, 0)))), "length")
			}},
			entrant{"Solve", func(b *testing.B, round uint64) {
				b.ReportMetric(queens.Solve(n, solver, queens.On(p), queens.Budget(evals), queens.Seed(round)).Value, "length")
			}})
	}
}

// BenchmarkObjective anneals one cheap function, as a Problem and as an Objective.
func BenchmarkObjective(b *testing.B) {
	const n = 20
	p := problems.RandomTSP(n, 1)
	annealing := func(name string, option queens.Option) entrant {
		return entrant{name, func(b *testing.B, round uint64) {
			b.ReportMetric(queens.Solve(n, queens.Anneal{}, option, queens.Seed(round)).Value, "length")
		}}
	}
	race(b, n, annealing("Problem", queens.On(queens.CostFunc(p.Cost))),
		annealing("Objective", queens.Optimize(queens.Objective{Func: func(x []int) float64 { return float64(p.Cost(x)) }})))
}

func BenchmarkGreedy(b *testing.B) {
	const n = 1000
	repairing := func(name string, solver queens.Solver) entrant {
		var moves int64
		return entrant{name, func(b *testing.B, round uint64) {
			moves += queens.Solve(n, solver, queens.Seed(round)).Moves
			b.ReportMetric(float64(moves)/float64(round), "moves")
		}}
	}
	race(b, n, repairing("random", queens.MinConflicts{}),
		repairing("greedy", queens.Chain{Solvers: []queens.Solver{queens.Greedy{}, queens.MinConflicts{}}}))
}
