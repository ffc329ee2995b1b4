package lab

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/nqlab/nqlab/internal/words"
	"github.com/nqlab/nqlab/pkg/queens"
)

// Row is all the runs of one setting on one instance.
type Row struct {
	// Index is the row's place in the table that the experiment made, which [Table.Top] and [Table.Where] leave as it is:
	// t.Rerun(t.Best().Index, 0) repeats a run of the best row.
	Index  int
	Solver string // its label, with the setting
	N      int    // the size of the board

	// Instance is the name of what it ran on, which no other instance of the table has.
	Instance string `json:",omitzero"`
	// Parameters is the setting: what the design picked, in that order, or else the swept axes and "solver".
	Parameters []Parameter `json:",omitzero"`

	Runs, Solved    int
	Rate, Low, High float64     // Low and High: the 95% Wilson interval
	FinalCosts      map[int]int // the cost of the best board → runs; -1 stands for no complete board; nil for an Objective
	Details         []Run       // run by run

	// EvalsUnknown says that the solver worked out of sight, as a [queens.BoardFunc] does. The Evals and Moves of
	// its runs are then no measure of its effort, and the row's statistics of them are NaN.
	EvalsUnknown bool `json:",omitzero"`

	// Problem is the label of what was given to [queens.On] or [queens.Optimize], and empty for N-Queens.
	Problem string `json:",omitzero"`
	// Objective says that the problem is a [queens.Objective], and Maximize that its higher values are the better.
	Objective, Maximize bool `json:",omitzero"`
	// Raced says that these runs decided a race of [Trials.Tune], so the better they look, the more luck they hold.
	Raced bool `json:",omitzero"`

	kind   string  `keep:"optional"` // its Name; empty if the solver was given whole, and Solver is that
	origin *origin `keep:"optional"` // nil in a row made by hand, or stored without its table

	failure string // why Best or Cheapest has no row to give
}

// Run is what a table keeps of a [queens.Result]. [Table.Rerun] gives the rest.
type Run struct {
	Seed         uint64 // below 10¹⁵
	Status       queens.Status
	Cost         int // of the best board, or -1 if there was none; under an Objective it only orders the values
	Moves, Evals int64
	Restarts     int
	Value        float64 // of the best board: the Objective's, or else the cost
}

func runOf(r *queens.Result) Run {
	return Run{r.Seed, r.Status, r.Cost, r.Moves, r.Evals, r.Restarts, r.Value}
}

func (r *Row) summarize() {
	if r.Runs, r.Solved, r.FinalCosts = len(r.Details), 0, nil; !r.Objective {
		r.FinalCosts = map[int]int{}
	}
	for _, run := range r.Details {
		if !r.Objective {
			r.FinalCosts[run.Cost]++
		}
		if run.Status == queens.Solved {
			r.Solved++
		}
	}
	r.Rate = float64(r.Solved) / float64(max(r.Runs, 1))
	r.Low, r.High = Wilson(r.Solved, r.Runs)
}

// Only returns the row of just those runs that ended in status.
func (r Row) Only(status queens.Status) Row {
	r.Details = slices.DeleteFunc(slices.Clone(r.Details), func(run Run) bool { return run.Status != status })
	r.summarize()
	return r
}

// Evals returns the evaluations of each run, solved or not: r.Evals().Median() is the typical effort.
func (r Row) Evals() Sample { return r.effort(func(run Run) int64 { return run.Evals }) }

// Moves returns the moves of each run, solved or not.
func (r Row) Moves() Sample { return r.effort(func(run Run) int64 { return run.Moves }) }

func (r Row) effort(count func(Run) int64) Sample {
	if r.EvalsUnknown {
		return slices.Repeat(Sample{math.NaN()}, len(r.Details))
	}
	return r.Sample(func(run Run) float64 { return float64(count(run)) })
}

// Values returns the value of each run's best board, which is its cost unless the problem is an Objective.
// A run that had no complete board counts as infinitely bad.
func (r Row) Values() Sample {
	return r.Sample(func(run Run) float64 { return r.sign() * r.costOf(run) })
}

// Costs is [Row.Values] with lower always better: the values of an Objective that is maximised are negated.
func (r Row) Costs() Sample { return r.Sample(r.costOf) }

// Gaps returns the share by which each run's value is worse than best: 0.02 for 2%. Unlike values, gaps can be
// compared across instances. If best is 0, a run that misses it has the gap NaN.
func (r Row) Gaps(best float64) Sample {
	return r.Sample(func(run Run) float64 {
		switch behind := r.costOf(run) - r.sign()*best; {
		case behind == 0:
			return 0
		case best == 0:
			return math.NaN()
		default:
			return behind / math.Abs(best)
		}
	})
}

// sign turns a value into a cost, and back.
func (r Row) sign() float64 {
	if r.Maximize {
		return -1
	}
	return 1
}

func (r Row) costOf(run Run) float64 {
	switch {
	case run.Cost < 0:
		return math.Inf(1)
	case r.Objective:
		return r.sign() * run.Value
	}
	return float64(run.Cost)
}

// Worst returns the number of the run with the worst value and, among those, the most evaluations:
// t.Rerun(0, t.Rows[0].Worst()) shows what went wrong. It is -1 if the row has no runs.
func (r Row) Worst() int {
	worst := len(r.Details) - 1
	for k, run := range slices.Backward(r.Details) {
		if other := r.Details[worst]; cmp.Or(cmp.Compare(r.costOf(run), r.costOf(other)), cmp.Compare(run.Evals, other.Evals)) >= 0 {
			worst = k
		}
	}
	return worst
}

// Sample returns any measure of each run.
func (r Row) Sample(measure func(Run) float64) Sample {
	values := make(Sample, len(r.Details))
	for i, run := range r.Details {
		values[i] = measure(run)
	}
	return values
}

// ExpectedEvals is what a solution costs on average if failed runs are simply repeated: the evaluations
// of all runs over the number solved. It is +Inf if none was, and NaN if the evaluations are unknown.
func (r Row) ExpectedEvals() float64 {
	if r.EvalsUnknown {
		return math.NaN()
	}
	if r.Solved == 0 {
		return math.Inf(1)
	}
	total := int64(0)
	for _, run := range r.Details {
		total += run.Evals
	}
	return float64(total) / float64(r.Solved)
}

// RateText returns the success rate with its interval, as in "24.6% (24.4–24.8%)".
func (r Row) RateText() string { return words.Percent(r.Rate, 1) + " (" + r.intervalText() + ")" }

// String sums the row up in a line.
func (r Row) String() string {
	if r.Runs == 0 {
		return cmp.Or(r.failure, "a row without runs")
	}
	name := r.Solver
	if r.Problem != "" {
		name += " on " + cmp.Or(r.Instance, r.Problem)
	}
	if r.Problem != "" && r.Solved == 0 {
		text := fmt.Sprintf("%s, n=%d: mean %s %s", name, r.N, r.valueName(), r.valueText()(r.Values().Mean()))
		if interval := r.valueIntervalText(); interval != noInterval {
			text += " (95% interval " + interval + ")"
		}
		return text + " in " + words.Count(r.Runs, "run")
	}
	return fmt.Sprintf("%s, n=%d: solved %s, %s (95%% interval %s), expected evaluations %s",
		name, r.N, r.solvedText(), words.Percent(r.Rate, 1), r.intervalText(), words.Amount(r.ExpectedEvals()))
}
