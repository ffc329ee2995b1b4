package release

import (
	"math/rand/v2"

	"github.com/nqlab/nqlab/pkg/lab"
	"github.com/nqlab/nqlab/pkg/queens"
)

// The release ran the code in this file when it wrote its tables.

type object = map[string]any

// facts is what a table says through the names that the manual shows.
func facts(t *lab.Table) (rows []object) {
	for i, row := range t.Rows {
		parameters := object{}
		for _, p := range row.Parameters {
			parameters[p.Name] = row.Label(p.Name)
		}
		rows = append(rows, object{
			"solver": row.Solver, "n": row.N, "problem": row.Problem, "parameters": parameters,
			"runs": row.Runs, "solved": row.Solved, "finalCosts": row.FinalCosts, "details": row.Details,
			"raced": row.Raced, "evalsUnknown": row.EvalsUnknown, "seconds": t.Seconds(i), "time": t.Times[i],
		})
	}
	return rows
}

func runsOf(t *lab.Table) (runs [][]lab.Run) {
	for _, row := range t.Rows {
		runs = append(runs, row.Details)
	}
	return runs
}

// wander is a reader's own solver.
type wander struct{}

func (wander) Run(s *queens.Search) error {
	s.Start(queens.Swap)
	for {
		if m := s.RandomMove(); s.Try(m) <= 0 {
			s.Make(m)
		}
	}
}

// shuffle is a reader's plain function.
func shuffle(n int, rng *rand.Rand) queens.Board { return rng.Perm(n) }
