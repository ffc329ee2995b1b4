package lab

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/nqlab/nqlab/pkg/queens"
)

// Difference says whether two rows differ by more than luck.
type Difference struct {
	A, B  string // the rows' labels
	Rate  Test   // of the success rates
	Evals Test   // of the evaluations to a solution, an unsolved run counting as worse than any solved one; NaN if they are unknown
	// Cost is of the final costs, or of an Objective's values. It is made for another problem than N-Queens,
	// and where neither row has a solved run.
	Cost Test `json:",omitzero"`
	// NoneSolved says that no run of either row reached the goal, so that only Cost can tell them apart.
	NoneSolved bool `json:",omitzero"`

	// Objective says that Cost is of an Objective's values, and Maximize that the higher are the better.
	Objective, Maximize bool `json:",omitzero"`
	// Refusal says why the rows cannot be compared, if they are on different problems.
	Refusal string `json:",omitzero"`
}

// Test is the outcome of a two-sided significance test.
type Test struct {
	Name string
	// P is the chance of a gap at least this wide if the rows do not really differ. By custom, below 0.05 counts as real.
	P float64
	// Lead is above 0 if row A did better in these runs, and below 0 if row B did. For rates it is their
	// difference. For evaluations it is the chance that a run of A beats a run of B, less that of the reverse.
	// For paired costs it is the share of the ranks that A wins, less the share that B does.
	Lead float64
}

// Differ tests two rows, from one table or from two. Success rates go to McNemar's exact test if the rows ran on
// the same seeds and size, which pairs their runs, and else to Fisher's. Evaluations go to the Mann-Whitney test,
// and final values to Wilcoxon's signed-rank test if the runs are paired. Both are exact for small samples.
//
// Values on different instances cannot be compared, so such rows give an error, unless they are boards of queens
// that have solved runs. For several instances, see [Table.Ranking].
//
// Among the evaluations, a failure ranks last. Unpaired final values go to the Mann-Whitney test. The tests of ranks
// are exact, ties included, for up to 50 pairs or values, and for up to 8 runs against a few hundred. Beyond that they
// use the normal approximation.
func Differ(a, b Row) Difference {
	d := Difference{A: a.Solver, B: b.Solver, Objective: a.Objective, Maximize: a.Maximize}
	if len(a.Details) == 0 || len(b.Details) == 0 {
		return d
	}
	same := a.conditions().matches(b.conditions().identity) && a.Maximize == b.Maximize
	if !same && (a.Problem != "" || b.Problem != "" || a.Solved+b.Solved == 0) {
		d.Refusal = fmt.Sprintf("the rows given to Differ are on different instances, %s and %s, whose values cannot be compared: "+
			"take two rows of one instance, or compare over all instances with the table's Ranking", a.conditions().name, b.conditions().name)
		return d
	}
	paired := same && slices.EqualFunc(a.Details, b.Details, func(x, y Run) bool { return x.Seed == y.Seed })
	if paired {
		d.Rate = Test{Name: "McNemar's exact test", P: mcNemar(a.Details, b.Details)}
	} else {
		d.Rate = Test{Name: "Fisher's exact test", P: fisher(a.Solved, a.Runs, b.Solved, b.Runs)}
	}
	d.Rate.Lead = a.Rate - b.Rate
	d.Evals = Test{P: math.NaN(), Lead: math.NaN()}
	if !a.EvalsUnknown && !b.EvalsUnknown {
		d.Evals = mannWhitney(a.Sample(evalsToSolution), b.Sample(evalsToSolution))
	}
	d.NoneSolved = a.Solved == 0 && b.Solved == 0
	switch {
	case !d.NoneSolved && (a.Problem == "" || a.targetText() != ownGoal || b.targetText() != ownGoal):
	case paired:
		d.Cost = signedRank(a.Costs(), b.Costs())
	default:
		d.Cost = mannWhitney(a.Costs(), b.Costs())
	}
	return d
}

// Err is non-nil if a row had no runs, as from a table with an error, or if the rows cannot be compared.
func (d Difference) Err() error {
	if d.Refusal != "" {
		return errors.New(d.Refusal)
	}
	if d.Rate.Name == "" {
		return errors.New("a row given to Differ has no runs: see the Err of its table")
	}
	return nil
}

// String gives the verdicts in words.
func (d Difference) String() string {
	if err := d.Err(); err != nil {
		return err.Error()
	}
	lines := []string{"A: " + d.A, "B: " + d.B, "No run reached the goal."}
	if !d.NoneSolved {
		lines = append(lines[:2], "Success rate: "+d.Rate.verdict("solves more often"), "Evaluations to a solution: "+d.Evals.verdict("needs fewer"))
	}
	switch {
	case d.Maximize:
		lines = append(lines, "Value: "+d.Cost.verdict("ends higher"))
	case d.Objective:
		lines = append(lines, "Value: "+d.Cost.verdict("ends lower"))
	case d.Cost.Name != "":
		lines = append(lines, "Final cost: "+d.Cost.verdict("ends lower"))
	}
	return strings.Join(lines, "\n")
}

func (t Test) verdict(better string) string {
	if math.IsNaN(t.P) {
		return "unknown"
	}
	finding := "no difference shown"
	if t.P < significant && t.Lead > 0 {
		finding = "A " + better
	} else if t.P < significant {
		finding = "B " + better
	}
	return fmt.Sprintf("%s (%s, %s)", finding, t.Name, pText(t.P))
}

// significant is the p below which a difference counts as shown.
const significant = 0.05

func pText(p float64) string {
	if p < 0.0001 {
		return "p < 0.0001"
	}
	return fmt.Sprintf("p = %.2g", p)
}

func evalsToSolution(run Run) float64 {
	if run.Status != queens.Solved {
		return math.Inf(1)
	}
	return float64(run.Evals)
}
