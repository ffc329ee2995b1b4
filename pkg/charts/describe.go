package charts

import (
	"cmp"
	"fmt"
	"unicode"
	"unicode/utf8"

	"github.com/nqlab/nqlab/internal/words"
	"github.com/nqlab/nqlab/pkg/queens"
)

// describe names a run and says how it ended, for a subtitle.
func describe(r queens.Result) string {
	outcome := map[queens.Status]string{
		queens.Solved: "solved", queens.Stuck: "stuck",
		queens.NoSolution: "no solution", queens.OutOfBudget: "out of budget",
	}[r.Status]
	after := " after " + words.Count(r.Moves, moveName(r))
	if r.EvalsUnknown {
		after = ", evaluations unknown"
	}
	switch {
	case r.Objective != "" && r.Cost >= 0:
		outcome += after + ", best value " + valueText(r.Value, ownDigits)
	case r.Cost <= 0:
		outcome += after
	case len(r.Trace) > 0 && r.Trace[len(r.Trace)-1].Cost == r.Cost:
		outcome += " at cost " + words.Number(r.Cost) + after
	default:
		outcome += after + ", lowest cost " + words.Number(r.Cost)
	}
	return fmt.Sprintf("%s, n = %s, seed %d%s%s", joinNonEmpty(" on ", r.Solver, r.Problem), words.Number(r.N), r.Seed, separator, outcome)
}

func moveName(r queens.Result) string {
	switch r.Method {
	case queens.ByPlacing:
		return "placement"
	case queens.ByGenerations:
		return "generation"
	default:
		return "move"
	}
}

func progressTitle(r queens.Result) string {
	if r.Method == queens.ByPlacing {
		return "Queens still to place, as the search goes on"
	}
	return costWord(r) + " over " + moveName(r) + "s"
}

// costName says what the cost in a run's trace counts.
func costName(r queens.Result) string {
	if r.Method == queens.ByPlacing {
		return "Queens to place"
	}
	if r.Problem != "" {
		return cmp.Or(oneLine(r.Objective), "Cost")
	}
	return metricName(r.Metric)
}

// costWord is what a title calls a run's cost.
func costWord(r queens.Result) string {
	if r.Problem != "" {
		return capitalized(costName(r))
	}
	return "Conflicts"
}

// checkQueens refuses a failed run, and one that has no board because it solved another problem.
func checkQueens(r queens.Result) error {
	if r.Err() == nil && r.Problem != "" {
		return fmt.Errorf("the run is on %s, which has no chessboard: see charts.Cost, charts.Tour, charts.ReplayTour or charts.Coloring", r.Problem)
	}
	return r.Err()
}

func metricName(m queens.Metric) string {
	if m == queens.Attacks {
		return "Attacking pairs"
	}
	return "Conflicts"
}

func capitalized(text string) string {
	first, size := utf8.DecodeRuneInString(text)
	if size == 0 {
		return text
	}
	return string(unicode.ToUpper(first)) + text[size:]
}
