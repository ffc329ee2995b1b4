package queens_test

import (
	"fmt"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/nqlab/nqlab/pkg/problems"
	"github.com/nqlab/nqlab/pkg/queens"
)

func TestContinueKeepsTheBoardAndTheCallersMoves(t *testing.T) {
	tour := problems.RandomTSP(9, 1)
	for _, start := range []func(s *queens.Search) queens.Board{
		func(s *queens.Search) queens.Board { s.Start(queens.Reverse); return s.Board() },
		func(s *queens.Search) queens.Board { b := s.Individual(queens.Swap); s.Score(b); return b },
	} {
		r := queens.Solve(9, queens.SolverFunc(func(s *queens.Search) error {
			s.Start(queens.Insert)
			own := queens.Board{8, 1, 2, 3, 4, 5, 6, 7, 0}
			s.Set(own)
			var found queens.Board
			err := s.Continue(queens.Restart{Solver: mine(func(s *queens.Search) { found = start(s) }), Tries: 1}, 0)
			if moves := len(slices.Collect(s.Moves())); !slices.Equal(found, own) || s.Cost() != tour.Cost(own) || moves != 8*8 {
				return fmt.Errorf("the solver found [%v], and left cost %d and %d moves", found, s.Cost(), moves)
			}
			return err
		}), queens.On(tour))
		if r.Status != queens.Stuck || r.Restarts != 0 || r.Moves != 0 {
			t.Error(r)
		}
	}
}

func TestSetCostsOneEvaluationAndChecksItsBoard(t *testing.T) {
	board := queens.Board{0, 1, 2, 3}
	r := queens.Solve(4, mine(func(s *queens.Search) { s.Set(board); s.Swap(0, 1); s.Set(queens.Board{1, 3, 0, 2}) }))
	if r.Status != queens.Solved || r.Evals != 3 || r.Moves != 1 || r.Restarts != 0 || board[0] != 0 {
		t.Error(r, board)
	}
	wantInvalid(t, queens.Solve(5, mine(func(s *queens.Search) { s.Set(board) })), "given to Set has 4 rows")
	wantInvalid(t, queens.Solve(4, mine(func(s *queens.Search) { s.Set(board) }), queens.Fixed(0, 1)), "against Fixed")
	wantInvalid(t, queens.Solve(4, mine(func(s *queens.Search) { s.Set(board) }), queens.From(board)), "From")
}

func TestAChainEndsWhereNoneOfItsMovesGains(t *testing.T) {
	kinds := []queens.Neighborhood{queens.Swap, queens.Insert, queens.Reverse}
	var climbs []queens.Solver
	for _, h := range kinds {
		climbs = append(climbs, queens.HillClimb{Neighborhood: h})
	}
	for seed := range uint64(20) {
		tour := queens.On(problems.RandomTSP(25, seed))
		r := queens.Solve(25, chain(climbs...), tour)
		if !slices.IsSortedFunc(traceCosts(r), func(a, b int) int { return b - a }) || r.Status != queens.Stuck || r.Restarts != 0 {
			t.Fatal(r)
		}
		for _, climb := range climbs {
			if more := queens.Solve(25, climb, tour, queens.From(r.Board)); more.Moves != 0 {
				t.Fatal(r, more)
			}
		}
	}
}

func TestARestartedChainStartsAfresh(t *testing.T) {
	tour, climb := queens.On(problems.RandomTSP(12, 1)), queens.HillClimb{}
	starts := func(solver queens.Solver) (costs []int) {
		for _, p := range queens.Solve(12, queens.Restart{Solver: solver, Tries: 5}, tour).Trace {
			if p.Try == len(costs) {
				costs = append(costs, p.Cost)
			}
		}
		return costs
	}
	if plain, chained := starts(climb), starts(chain(climb)); len(plain) != 5 || !slices.Equal(plain, chained) {
		t.Error(plain, chained)
	}
}

func TestIteratedKicksTheBestBoard(t *testing.T) {
	var best queens.Board
	tries, p := 0, digits{Base: 50}
	climb := mine(func(s *queens.Search) {
		s.Start(queens.Slide)
		changed := 0
		for place := range best {
			changed += min(best[place]^s.Col(place), 1)
		}
		if tries++; best != nil && (changed < 1 || changed > 2) {
			t.Errorf("[%v] was kicked to [%v]", best, s.Board())
		}
		if best == nil || s.Cost() <= p.Cost(best) {
			best = s.Board()
		}
	})
	if r := queens.Solve(200, queens.Iterated{Solver: climb, Kick: 2}, queens.On(p), queens.Budget(200)); tries < 40 || r.Restarts != 0 {
		t.Error(tries, r)
	}
}

func TestCompositionsBeatTheirParts(t *testing.T) {
	cost := func(solver queens.Solver) (total int) {
		for seed := range uint64(3) {
			total += queens.Solve(70, solver, queens.On(problems.RandomTSP(70, seed)), queens.Budget(2e6)).Cost
		}
		return total
	}
	climb := queens.HillClimb{Rule: queens.FirstImprovement}
	if iterated, restarted := cost(queens.Iterated{Solver: climb}), cost(queens.Restart{Solver: climb}); iterated >= restarted {
		t.Errorf("iterated %d, restarted %d", iterated, restarted)
	}
}

func TestTheGreedyStartLeavesAboutFiftyMoves(t *testing.T) {
	var moves []int64
	for seed := range uint64(101) {
		r := queens.Solve(1000, chain(queens.Greedy{}, queens.MinConflicts{}), queens.Seed(seed))
		if moves = append(moves, r.Moves); r.Status != queens.Solved || r.Trace[0].Evals < 1000 {
			t.Fatal(r)
		}
	}
	if slices.Sort(moves); moves[50] < 40 || moves[50] > 60 {
		t.Errorf("the median is %d moves", moves[50])
	}
}

func TestAMemeticRunCountsGenerationsOfLocalMinima(t *testing.T) {
	tour := queens.On(problems.RandomTSP(20, 1))
	r := queens.Solve(20, queens.Genetic{Population: 4, Generations: 3, Improve: queens.HillClimb{}}, tour)
	if r.Method != queens.ByGenerations || r.Moves != 3 || r.Restarts != 0 || len(r.Trace) != 4 || r.Evals < 9*190 || r.Trace[3].Cost != r.Cost {
		t.Error(r, r.Trace)
	}
	if more := queens.Solve(20, queens.HillClimb{}, tour, queens.From(r.Board)); more.Moves != 0 {
		t.Error(more)
	}
}

func TestPlaceMutationChangesEachPlaceAtItsRate(t *testing.T) {
	const n, draws = 10, 20_000
	rng, changed, untouched := seededRand(), 0, 0
	for range draws {
		bits := make(queens.Board, n)
		queens.PlaceMutation{Values: 2}.Mutate(bits, rng)
		changed, untouched = changed+bits[3], untouched+1-slices.Max(bits)
	}
	wantShare(t, "one bit flips", changed, draws, 0.1)
	wantShare(t, "none flips", untouched, draws, 0.3487)
}

func TestInsertionsReachEachNeighborOnce(t *testing.T) {
	want := map[string]bool{}
	for i := range 6 {
		for j := range 6 {
			want[fmt.Sprint(slices.Insert(slices.Delete([]int{0, 1, 2, 3, 4, 5}, i, i+1), j, i))] = true
		}
	}
	delete(want, "[0 1 2 3 4 5]")
	queens.Solve(6, mine(func(s *queens.Search) {
		s.Start(queens.Insert)
		for _, m := range slices.Collect(s.Moves()) {
			s.Set(queens.Board{0, 1, 2, 3, 4, 5})
			s.Make(m)
			if x := fmt.Sprint([]int(s.Board())); !want[x] || s.Col(m.To) != m.Row {
				t.Errorf("%v gives %s", m, x)
			} else {
				delete(want, x)
			}
		}
	}), queens.On(problems.RandomTSP(6, 1)))
	if len(want) > 0 {
		t.Errorf("never reached: %v", want)
	}
}

func TestBadCompositionsAreNamed(t *testing.T) {
	for word, solver := range map[string]queens.Solver{
		"no Solvers": queens.Chain{}, "is nil": chain(nil), "Solver to try is nil": queens.Iterated{}, "Kick": queens.Iterated{Kick: -1},
		"PlaceMutation.Rate":   queens.Genetic{Mutation: queens.PlaceMutation{Rate: 2}},
		"PlaceMutation.Values": queens.Genetic{Mutation: queens.PlaceMutation{Values: 2}},
		"Sideways":             queens.Genetic{Improve: queens.HillClimb{Sideways: -1}},
	} {
		wantInvalid(t, queens.Solve(20, solver), word)
	}
}

// drawComposition nests solvers at random. Those that never stop come with a cut-off.
func drawComposition(t *rapid.T, depth int) queens.Solver {
	if depth == 0 {
		return rapid.SampledFrom([]queens.Solver{
			queens.HillClimb{}, queens.HillClimb{Rule: queens.FirstChoice, Sideways: 2}, queens.HillClimb{RandomTies: true}, queens.Beam{Width: 2},
			queens.Genetic{Population: 3, Generations: 2}, queens.MIMIC{Population: 5, Generations: 1},
			queens.Restart{Solver: queens.Tabu{}, Tries: 1, Cutoff: 50}, queens.Restart{Solver: queens.Anneal{}, Tries: 2, Cutoff: 20},
		}).Draw(t, "solver")
	}
	inner := drawComposition(t, depth-1)
	return rapid.SampledFrom([]queens.Solver{
		chain(inner, drawComposition(t, depth-1)), queens.Iterated{Solver: inner}, queens.Genetic{Population: 3, Generations: 2, Improve: inner},
		queens.Restart{Solver: inner, Tries: rapid.IntRange(0, 2).Draw(t, "tries"), Cutoff: rapid.Int64Range(0, 80).Draw(t, "cutoff")},
	}).Draw(t, "composition")
}

func TestAnyNestingOfSolversKeepsItsBooks(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		solver, p := drawComposition(t, rapid.IntRange(1, 3).Draw(t, "depth")), drawProblem(t, 10)
		cost := func(b queens.Board) int { return recount(b, p.metric) }
		if rapid.Bool().Draw(t, "on a problem") {
			other := rapid.SampledFrom(someProblems(p.n, 1)).Draw(t, "problem")
			cost, p.opts = func(b queens.Board) int { return other.Cost(b) }, []queens.Option{queens.On(other), queens.Budget(p.budget)}
		}
		r := p.solve(solver)
		if r.Err() != nil || r.Evals > p.budget || r.Restarts < 0 || !equalResults(r, p.solve(solver, queens.Plain())) {
			t.Fatal(r)
		}
		if r.Board != nil && (cost(r.Board) != r.Cost || r.Lows[len(r.Lows)-1].Cost != r.Cost) {
			t.Fatalf("the lows are %v, but: %v", r.Lows, r)
		}
	})
}
