package exercises

import (
	"math"
	"slices"

	"github.com/nqlab/nqlab/pkg/lab"
	"github.com/nqlab/nqlab/pkg/nb"
	"github.com/nqlab/nqlab/pkg/queens"
)

// Effect checks "One effect", of lecture 09.
func Effect(effect func(t *lab.Table, name string, value float64) float64) error {
	t := lab.Trials{N: 8, Runs: 20}.Explore(func(p *lab.Setting) queens.Solver {
		return queens.Anneal{Schedule: queens.Geometric{
			Start: lab.Pick(p, "start", 0.1, 3), Factor: lab.Pick(p, "factor", 0.5, 0.9, 0.99)}}
	})
	r := t.Rows
	if got, want := effect(t, "start", 3), (r[3].Rate+r[4].Rate+r[5].Rate)/3; !(math.Abs(got-want) < 1e-9) {
		return hint("The rows with start 3 have the rates %.2f, %.2f and %.2f, and you give %.2f. Take the mean of those rows alone.",
			r[3].Rate, r[4].Rate, r[5].Rate, got)
	}
	got, want := effect(t, "factor", 0.9), (r[1].Rate+r[4].Rate)/2
	if err := nb.Expect(math.Abs(got-want) < 1e-9,
		"The rows with factor 0.9 have the rates %.2f and %.2f, and you give %.2f. Use the name and the value that you are given.", r[1].Rate, r[4].Rate, got); err != nil {
		return err
	}
	rng := seeded()
	for range 10 {
		values := map[string][]int{"tries": rng.Perm(6)[:1+rng.IntN(4)], "sideways": rng.Perm(6)[:1+rng.IntN(4)]}
		t := lab.Trials{N: 8, Runs: 10}.Explore(func(p *lab.Setting) queens.Solver {
			return queens.Restart{
				Tries:  1 + lab.Pick(p, "tries", values["tries"]...),
				Solver: queens.HillClimb{Sideways: lab.Pick(p, "sideways", values["sideways"]...)},
			}
		})
		for _, name := range []string{"tries", "sideways"} {
			for _, value := range values[name] {
				var rates lab.Sample
				for _, row := range t.Where(func(r lab.Row) bool { return r.Value(name) == float64(value) }).Rows {
					rates = append(rates, row.Rate)
				}
				if got := effect(t, name, float64(value)); !near(got, rates.Mean()) {
					return hint("In another table, the rows with %s %d have the rates %.2f, and you give %.2f. Any number of rows may match.", name, value, []float64(rates), got)
				}
			}
		}
	}
	return nil
}

// Confirm checks "An honest figure", of lecture 09.
func Confirm(confirm func(tuning lab.Trials, winner queens.Solver) lab.Row) error {
	rng := seeded()
	for k, winner := range []queens.Solver{queens.Anneal{}, queens.Tabu{}, queens.MinConflicts{}, queens.Anneal{}} {
		seed, n, budget := uint64(k), 20, int64(500)
		if k > 0 {
			n, budget = 10+rng.IntN(6), int64(200+rng.IntN(200))
		}
		tuning := lab.Trials{N: n, Runs: 10, Seed: seed, Options: []queens.Option{queens.Budget(budget)}}
		used, row := tuning.Compare(winner).Rows[0].Details, confirm(tuning, winner)
		for _, run := range row.Details {
			if slices.ContainsFunc(used, func(u lab.Run) bool { return u.Seed == run.Seed }) {
				return hint("With a tuning Seed of %d, your runs include those that chose the winner. Use a Seed that differs from the tuning's.", seed)
			}
			if row.N != n || run.Evals > budget {
				return hint("That measures another task. Keep the tuning's N and its Options, which hold the budget.")
			}
			if r := queens.Solve(n, winner, queens.Seed(run.Seed), queens.Budget(budget)); r.Status != run.Status || r.Evals != run.Evals {
				return hint("Those are not the winner's runs on this task. Run the solver that you are given, with the tuning's Options.")
			}
		}
		if row.Runs == 0 || row.High-row.Low > 0.1 {
			return hint("With %d runs, the interval is over 10 points wide. Make more runs.", row.Runs)
		}
	}
	return nil
}
