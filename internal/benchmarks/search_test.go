package benchmarks

import (
	"fmt"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"

	"github.com/nqlab/nqlab/pkg/lab"
	"github.com/nqlab/nqlab/pkg/queens"
)

// plainClimb climbs in place under the surplus, weighing every swap in O(1) from counters, and returns its moves.
func plainClimb(board queens.Board, takeFirst bool) (moves int64) {
	n := len(board)
	sums, diffs := make([]int32, 2*n), make([]int32, 2*n)
	add := func(row int, queen int32) {
		sums[row+board[row]] += queen
		diffs[n+row-board[row]] += queen
	}
	cost := int32(0)
	for row, col := range board {
		cost += min(sums[row+col], 1) + min(diffs[n+row-col], 1)
		add(row, 1)
	}
	for ; cost > 0; moves++ {
		bestI, bestJ, lowest := 0, 0, int32(0)
	scan:
		for i, a := range board {
			for j := i + 1; j < n; j++ {
				b := board[j]
				var sameSum, sameDiff int32
				if i+a == j+b {
					sameSum = 1
				}
				if i-a == j-b {
					sameDiff = 1
				}
				delta := min(sums[i+b], 1) + min(sums[j+a]+sameDiff, 1) + min(diffs[n+i-b], 1) + min(diffs[n+j-a]+sameSum, 1) -
					min(sums[i+a]-1, 1) - min(sums[j+b]-1-sameSum, 1) - min(diffs[n+i-a]-1, 1) - min(diffs[n+j-b]-1-sameDiff, 1)
				if delta < lowest {
					if bestI, bestJ, lowest = i, j, delta; takeFirst {
						break scan
					}
				}
			}
		}
		if lowest == 0 {
			break
		}
		add(bestI, -1)
		add(bestJ, -1)
		board[bestI], board[bestJ] = board[bestJ], board[bestI]
		add(bestI, 1)
		add(bestJ, 1)
		cost += lowest
	}
	return moves
}

func start(n int, round uint64) queens.Board { return rand.New(rand.NewPCG(round, 0)).Perm(n) }

func TestClimbsMakeTheMovesOfTheirBaseline(t *testing.T) {
	for _, rule := range []queens.Rule{queens.Steepest, queens.FirstImprovement} {
		for _, n := range []int{8, 40, 64, 65, 100, 200} {
			for round := range uint64(10) {
				board := start(n, round)
				r := queens.Solve(n, queens.HillClimb{Rule: rule}, queens.From(board))
				if moves := plainClimb(board, rule == queens.FirstImprovement); moves != r.Moves || !slices.Equal(board, r.Board) {
					t.Fatalf("%v, n=%d, start %d: %d moves to %v, but the baseline makes %d to %v", rule, n, round, r.Moves, r.Board, moves, board)
				}
			}
		}
	}
}

func BenchmarkClimb(b *testing.B) {
	for _, rule := range []queens.Rule{queens.Steepest, queens.FirstImprovement} {
		b.Run(rule.String(), func(b *testing.B) {
			for _, n := range []int{40, 100, 1000} {
				race(b, n,
					entrant{"plain", func(_ *testing.B, round uint64) { plainClimb(start(n, round), rule == queens.FirstImprovement) }},
					entrant{"Solve", func(b *testing.B, round uint64) {
						if err := queens.Solve(n, queens.HillClimb{Rule: rule}, queens.From(start(n, round))).Err(); err != nil {
							b.Fatal(err)
						}
					}})
			}
		})
	}
}

// BenchmarkLowest races the solvers that look for the lowest move against themselves under Plain.
func BenchmarkLowest(b *testing.B) {
	for _, solver := range []queens.Solver{
		queens.Tabu{}, queens.HillClimb{RandomTies: true}, queens.HillClimb{Sideways: 100}, queens.HillClimb{Neighborhood: queens.Slide},
		queens.HillClimb{Neighborhood: queens.Slide, RandomTies: true}, queens.HillClimb{Neighborhood: queens.Slide, Sideways: 100},
	} {
		// One seed, since the plain version has time for few rounds, and both must make the same moves.
		solving := func(name string, n int, opts ...queens.Option) entrant {
			return entrant{name, func(b *testing.B, _ uint64) {
				if err := queens.Solve(n, solver, opts...).Err(); err != nil {
					b.Fatal(err)
				}
			}}
		}
		b.Run(queens.Label(solver), func(b *testing.B) {
			for _, n := range []int{100, 1000} {
				race(b, n, solving("Plain", n, queens.Plain()), solving("Solve", n))
			}
		})
	}
}

func BenchmarkSpeedAnneal(b *testing.B) {
	evals := int64(0)
	for seed := uint64(0); b.Loop(); seed++ {
		evals += queens.Solve(50, queens.SpeedAnneal{Speed: 100}, queens.Seed(seed)).Evals
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(evals), "ns/proposal")
}

func BenchmarkGeneration(b *testing.B) {
	generations := int64(0)
	for seed := uint64(0); b.Loop(); seed++ {
		generations += 1 + queens.Solve(32, queens.Genetic{Population: 300, Generations: 30}, queens.Seed(seed)).Moves
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(generations), "ns/generation")
}

func climbing(name string, t lab.Trials) entrant {
	return entrant{name, func(b *testing.B, _ uint64) {
		if err := t.Compare(queens.HillClimb{}).Err(); err != nil {
			b.Fatal(err)
		}
	}}
}

func BenchmarkTrialsCores(b *testing.B) {
	for _, t := range []lab.Trials{{N: 8, Runs: 100_000}, {N: 100, Runs: 5000}} {
		one, two := t, t
		one.Workers, two.Workers = 1, 2
		// On one core the collector must share it, or "one" would quietly use both.
		alone := entrant{"one", func(b *testing.B, round uint64) {
			defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
			climbing("", one).run(b, round)
		}}
		race(b, t.N, alone, climbing("two", two))
	}
}

func BenchmarkTrialsGrowth(b *testing.B) {
	var boards []lab.Instance
	for k := range 100 {
		boards = append(boards, lab.Instance{N: 10, Options: []queens.Option{queens.Blocked(k/10, k%10)}})
	}
	for _, runs := range []int{1e4, 1e5, 1e6} {
		b.Run(fmt.Sprint(runs), func(b *testing.B) {
			for b.Loop() {
				climbing("", lab.Trials{Instances: boards, Runs: runs / len(boards)}).run(b, 0)
			}
			var memory runtime.MemStats
			runtime.ReadMemStats(&memory)
			b.ReportMetric(float64(memory.Sys)/1e6, "MB-from-OS")
		})
	}
}

// BenchmarkShortRuns is nearly all overhead: a climb on 8 queens makes about three moves.
func BenchmarkShortRuns(b *testing.B) {
	for b.Loop() {
		climbing("", lab.Trials{N: 8, Runs: 20_000, Workers: 1}).run(b, 0)
	}
}
