package exercises

import (
	"github.com/nqlab/nqlab/pkg/lab"
	"github.com/nqlab/nqlab/pkg/nb"
	"github.com/nqlab/nqlab/pkg/queens"
)

// Surer checks "A surer solver", of lecture 00.
func Surer(solver queens.Solver) error {
	t := lab.Trials{N: 6, Runs: 500, Options: []queens.Option{queens.Budget(20_000)}}.Compare(solver)
	if t.Err() != nil {
		return t.Err()
	}
	if queens.Solve(6, solver, queens.Budget(20_000)).Method == queens.ByPlacing {
		return hint("That one builds a board, where we want to repair one. Begin with Drifter or queens.HillClimb.")
	}
	row := t.Rows[0]
	advice := "It stays in its traps. Let it start again, or sometimes go uphill."
	if restart, ok := solver.(queens.Restart); ok {
		switch {
		case row.Only(queens.Stuck).Runs > 0:
			advice = "It runs out of Tries. Allow more, or leave Tries out."
		case restart.Cutoff == 0:
			advice = "Restart waits for a try to give up, which Drifter never does. Set Cutoff: the evaluations that one try may use."
		default:
			advice = "A run has 20,000 evaluations. Choose a Cutoff that leaves room for many tries, each long enough to succeed."
		}
	}
	return nb.Expect(row.Rate >= 0.99, "It solves %d of 500 runs. %s", row.Solved, advice)
}
