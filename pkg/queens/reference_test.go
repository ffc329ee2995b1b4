package queens_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/nqlab/nqlab/pkg/lab"
	"github.com/nqlab/nqlab/pkg/queens"
)

// The solvers against figures from outside: the posts' own functions, the textbooks, and exact counts.

func TestClimbsFollowThePostsVectors(t *testing.T) {
	type climb struct {
		Board queens.Board
		Costs []int
	}
	type vector struct {
		Start            queens.Board
		Surplus, Attacks int
		First            climb `json:"first_choice"`
		Steepest         climb
	}
	for _, v := range readVectors[vector](t, "climbs.json") {
		if v.Start.Surplus() != v.Surplus || v.Start.Attacks() != v.Attacks {
			t.Errorf("[%v] costs %d and %d, want %d and %d", v.Start, v.Start.Surplus(), v.Start.Attacks(), v.Surplus, v.Attacks)
		}
		for rule, want := range map[queens.Rule]climb{queens.FirstImprovement: v.First, queens.Steepest: v.Steepest} {
			for _, way := range []queens.Option{queens.Seed(1), queens.Plain()} {
				r := queens.Solve(len(v.Start), queens.HillClimb{Rule: rule}, queens.From(v.Start), way)
				if !slices.Equal(r.Board, want.Board) || !slices.Equal(traceCosts(r), want.Costs) {
					t.Errorf("%v from [%v] with %v: [%v] by %v, want %v", rule, v.Start, way, r.Board, traceCosts(r), want)
				}
			}
		}
	}
}

func TestClimbsFromEveryStartOfEight(t *testing.T) {
	for rule, want := range map[queens.Rule]int{queens.FirstImprovement: 14738, queens.Steepest: 16528} {
		solved := 0
		for start := range queens.Permutations(8) {
			if queens.Solve(8, queens.HillClimb{Rule: rule}, queens.From(start), queens.NoTrace()).Status == queens.Solved {
				solved++
			}
		}
		if solved != want {
			t.Errorf("%v solves %d starts, want %d", rule, solved, want)
		}
	}
}

func TestSampledRates(t *testing.T) {
	first := queens.HillClimb{Rule: queens.FirstImprovement}
	givingUp := func(speed float64) queens.Solver { return queens.SpeedAnneal{Speed: speed, GiveUp: true} }
	for _, c := range []struct {
		solver  queens.Solver
		n, runs int
		want    float64
	}{
		{first, 16, 20000, 0.232}, {first, 40, 4000, 0.304}, {first, 50, 4000, 0.354},
		{queens.HillClimb{}, 16, 20000, 0.246}, {queens.HillClimb{}, 40, 4000, 0.304}, {queens.HillClimb{}, 50, 4000, 0.340},
		{queens.Restart{Solver: first, Tries: 10}, 50, 4000, 79.0 / 80},
		{givingUp(1), 8, 4000, 1}, {givingUp(10), 8, 10000, 0.486}, {givingUp(100), 8, 10000, 0.375}, {givingUp(1000), 8, 10000, 0.366},
		{givingUp(100), 50, 600, 0.763},
		{queens.SpeedAnneal{Speed: 100}, 50, 20, 1},
		{queens.LasVegas{Prefix: 1}, 4, 10000, 3.0 / 4}, {queens.LasVegas{Prefix: 2}, 6, 10000, 5.0 / 6}, {queens.LasVegas{Prefix: 2}, 8, 10000, 23.0 / 24},
	} {
		row := oneRow(t, lab.Trials{N: c.n, Runs: c.runs}, c.solver)
		wantShare(t, fmt.Sprintf("%v at n=%d", c.solver, c.n), row.Solved, row.Runs, c.want)
	}
}

func TestRussellAndNorvigsClimbs(t *testing.T) {
	trials := lab.Trials{N: 8, Runs: 8000, Options: []queens.Option{queens.Measure(queens.Attacks)}}
	for solver, want := range map[queens.HillClimb][3]float64{
		{Neighborhood: queens.Slide, RandomTies: true}: {0.140, 4.08, 3.06},
		{Neighborhood: queens.Slide, Sideways: 100}:    {0.944, 19.0, 62.6},
	} {
		row := oneRow(t, trials, solver)
		wantShare(t, solver.String(), row.Solved, row.Runs, want[0])
		wantMean(t, solver.String()+", moves when solved", row.Only(queens.Solved).Moves(), want[1], 0.05)
		wantMean(t, solver.String()+", moves when stuck", row.Only(queens.Stuck).Moves(), want[2], 0.05)
	}
}

func TestBrassardAndBratleysTable(t *testing.T) {
	nodes := []float64{114, 39.6, 28.2, 29.0, 35.1, 46.9, 53.5, 55.9}
	for prefix, success := range []float64{1, 1, .875, .493, .262, .162, .136, .129, .129} {
		solver, trials := queens.LasVegas{Prefix: prefix, Commit: true}, lab.Trials{N: 8, Runs: 5000}
		row := oneRow(t, trials, solver)
		wantShare(t, solver.String(), row.Solved, row.Runs, success)
		if prefix < len(nodes) {
			// Their nodes are the safe placements, and the empty board of each try.
			visited := oneRow(t, trials, queens.Restart{Solver: solver}).Sample(func(r lab.Run) float64 { return float64(r.Moves + int64(r.Restarts) + 1) })
			wantMean(t, solver.String()+", nodes", visited, nodes[prefix], 0.05)
		}
	}
}

func TestBacktrackingEffortAtEight(t *testing.T) {
	r := queens.Solve(8, queens.Backtrack{})
	if want := (queens.Board{0, 4, 7, 5, 2, 6, 1, 3}); !slices.Equal(r.Board, want) || r.Moves != 113 || r.Evals != 876 {
		t.Errorf("got %v; want 113 placements and 876 squares tested, to [%v]", r, want)
	}
}

func TestPruningPlacesFewerQueens(t *testing.T) {
	for n := 8; n <= 20; n += 4 {
		plain, forward := queens.Solve(n, queens.Backtrack{}), queens.Solve(n, queens.Backtrack{Prune: queens.ForwardCheck})
		fewest := queens.Solve(n, queens.Backtrack{Prune: queens.FewestFirst})
		if !slices.Equal(plain.Board, forward.Board) || fewest.Status != queens.Solved || forward.Moves >= plain.Moves || fewest.Moves >= plain.Moves {
			t.Errorf("n=%d:\n%v\n%v\n%v", n, plain, forward, fewest)
		}
	}
}

func TestNaucksPuzzle(t *testing.T) {
	b4d5 := []queens.Option{queens.Fixed(4, 1), queens.Fixed(3, 3)}
	want := map[string]bool{}
	for _, ranks := range []string{"64158273", "74258136"} { // of the files a to h
		board := make(queens.Board, 8)
		for file, rank := range fromOne(ranks) {
			board[7-rank] = file
		}
		want[board.String()] = true
	}
	found := map[string]bool{}
	for _, solver := range []queens.Solver{
		queens.Backtrack{}, queens.Backtrack{Prune: queens.FewestFirst}, queens.Restart{Solver: queens.HillClimb{}},
		queens.Anneal{}, queens.MinConflicts{}, queens.Tabu{}, queens.Genetic{}, queens.Restart{Solver: queens.Beam{}},
	} {
		for seed := range uint64(5) {
			r := queens.Solve(8, solver, append(b4d5, queens.Seed(seed))...)
			if found[r.Board.String()] = true; !want[r.Board.String()] {
				t.Errorf("not one of the two completions: %v", r)
			}
		}
	}
	if len(found) != 2 {
		t.Errorf("found %v, want both of %v", found, want)
	}
}
