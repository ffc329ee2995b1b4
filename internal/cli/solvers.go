package cli

import (
	"fmt"
	"strings"

	"github.com/nqlab/nqlab/pkg/queens"
)

type namedSolver struct {
	name, about string
	solver      queens.Solver
}

// namedSolvers returns the values of solve --solver, set up for n queens.
func namedSolvers(n int) []namedSolver {
	return []namedSolver{
		{"repair", "greedy placement, then swaps; by far the fastest", queens.Repair{}},
		{"backtrack", "the first solution in order; slow past N = 30", queens.Backtrack{}},
		{"forward-check", "backtracking that looks ahead", queens.Backtrack{Prune: queens.ForwardCheck}},
		{"fewest-first", "backtracking, the tightest row first", queens.Backtrack{Prune: queens.FewestFirst}},
		{"exact-cover", "backtracking, the tightest row or column first; for a FILE", queens.ExactCover{}},
		{"las-vegas", "N/3 random queens, then backtracking", queens.LasVegas{Prefix: n / 3}},
		{"hill-climb", "one steepest climb, which often gets stuck", queens.HillClimb{}},
		{"first-improvement", "one climb by the first better swap", queens.HillClimb{Rule: queens.FirstImprovement}},
		{"first-choice", "one climb by a random better swap", queens.HillClimb{Rule: queens.FirstChoice}},
		{"stochastic", "one climb, by chance in proportion to the gain", queens.HillClimb{Rule: queens.Stochastic}},
		{"restart", "steepest climbs, until one succeeds", queens.Restart{Solver: queens.HillClimb{}}},
		{"speed-anneal", "the blog's annealing, at speed 100", queens.SpeedAnneal{Speed: 100}},
		{"anneal", "simulated annealing", queens.Anneal{}},
		{"genetic", "a genetic algorithm", queens.Genetic{}},
		{"min-conflicts", "move an attacked queen to her best square", queens.MinConflicts{}},
		{"tabu", "tabu search", queens.Tabu{}},
		{"beam", "local beam search", queens.Beam{}},
		{"mimic", "boards drawn from a model of the best; for small N", queens.MIMIC{}},
		{"greedy", "a greedy start, then min-conflicts", queens.Chain{Solvers: []queens.Solver{queens.Greedy{}, queens.MinConflicts{}}}},
		{"iterated", "steepest climbs, each from the best board after a kick", queens.Iterated{Solver: queens.HillClimb{}}},
		{"memetic", "a genetic algorithm whose children climb", queens.Genetic{Population: 10, Improve: queens.HillClimb{}}},
	}
}

// solverNamed also takes a name as Go spells it: HillClimb for hill-climb.
func solverNamed(name string, n int) (namedSolver, error) {
	bare := strings.NewReplacer("-", "", "_", "").Replace
	for _, s := range namedSolvers(n) {
		if strings.EqualFold(bare(s.name), bare(name)) {
			return s, nil
		}
	}
	return namedSolver{}, fmt.Errorf("there is no solver %q. These are the solvers:\n%s", name, solverList())
}

func solverList() string {
	var lines []string
	for _, s := range namedSolvers(0) {
		lines = append(lines, fmt.Sprintf("  %-18s %s", s.name, s.about))
	}
	return strings.Join(lines, "\n")
}
