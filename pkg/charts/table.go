package charts

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/nqlab/nqlab/internal/words"
	"github.com/nqlab/nqlab/pkg/lab"
)

// checkTable guards against tables that were edited or put together by hand, as well as failed ones.
func checkTable(t *lab.Table) error {
	if err := t.Err(); err != nil {
		return err
	}
	for i, r := range t.Rows {
		if r.Runs < 1 {
			return fmt.Errorf("row %d (%s) has no runs", i, r.Solver)
		}
		for _, share := range []float64{r.Rate, r.Low, r.High} {
			if !(share >= 0 && share <= 1) {
				return fmt.Errorf("row %d (%s) has a rate of %v, which is not from 0 to 1", i, r.Solver, share)
			}
		}
	}
	return nil
}

// checkRuns is checkTable for a chart that needs each run.
func checkRuns(t *lab.Table) error {
	if err := checkTable(t); err != nil {
		return err
	}
	for i, r := range t.Rows {
		if len(r.Details) != r.Runs {
			return fmt.Errorf("row %d (%s) has %s, but details of %d", i, r.Solver, words.Count(r.Runs, "run"), len(r.Details))
		}
	}
	return nil
}

// withKnownEvals returns t without the rows whose evaluations are unknown, and a remark that names them.
func withKnownEvals(t *lab.Table) (known *lab.Table, remark string, err error) {
	var unknown []string
	for _, r := range t.Rows {
		if name := r.Name(); r.EvalsUnknown && !slices.Contains(unknown, name) {
			unknown = append(unknown, name)
		}
	}
	if unknown == nil {
		return t, "", nil
	}
	remark = oneLine("the evaluations of " + strings.Join(unknown, ", ") + " are unknown")
	if known = t.Where(func(r lab.Row) bool { return !r.EvalsUnknown }); known.Err() != nil {
		return nil, "", errors.New(remark + ": see charts.Success, or write the solver on a queens.Search")
	}
	return known, remark, nil
}

func rowN(r lab.Row) int { return r.N }

func rowInstance(r lab.Row) string { return r.Instance }

// problemOf returns a problem other than N-Queens that a row of t is on, or "".
func problemOf(t *lab.Table) string {
	return slices.MaxFunc(t.Rows, func(a, b lab.Row) int { return cmp.Compare(a.Problem, b.Problem) }).Problem
}

// onlyCostTells reports whether t is on a problem whose goal no run reached, as with most tours.
func onlyCostTells(t *lab.Table) bool { return problemOf(t) != "" && noneSolved(t) }

// newTableChart returns an empty chart whose subtitle gives what all of t's rows share.
func newTableChart(title string, t *lab.Table) *Chart {
	c, first := newChart(title, ""), t.Rows[0]
	if len(t.Rows) == 1 {
		c.remark(oneLine(first.Solver))
	} else if !differ(t.Rows, lab.Row.Name) {
		c.remark(oneLine(first.Name()))
	}
	switch {
	case severalProblems(t):
		c.remark(words.Count(len(instanceLabels(t.Rows)), "instance"))
	case first.Problem != "":
		c.remark(oneLine(first.Instance))
	}
	if !differ(t.Rows, rowN) {
		c.remark("n = " + words.Number(first.N))
	}
	if len(t.Rows) == 1 {
		c.remark(words.Count(first.Runs, "run"))
	} else if !differ(t.Rows, func(r lab.Row) int { return r.Runs }) {
		c.remark(words.Count(first.Runs, "run") + " each")
	}
	if target := t.TargetText(); target != "" {
		c.remark("solved: " + target)
	}
	return c
}

// rowNames names t's rows by what tells them apart.
func rowNames(t *lab.Table) []string {
	labels, winner, raced := seriesOf(t, nil), t.Winner(), hasRace(t)
	for i, r := range t.Rows {
		if r.Raced {
			labels[i] += ", in the race"
		} else if raced && isWinner(winner, r) {
			labels[i] += ", on fresh seeds"
		}
	}
	return distinct(labels)
}

func instanceLabel(r lab.Row) string {
	if r.Instance == strconv.Itoa(r.N) {
		return "n = " + words.Number(r.N)
	}
	return r.Instance
}

// instanceLabels names the rows' instances, each once.
func instanceLabels(rows []lab.Row) (labels []string) {
	seen := map[string]bool{}
	for _, r := range rows {
		if !seen[r.Instance] {
			seen[r.Instance], labels = true, append(labels, instanceLabel(r))
		}
	}
	return labels
}

func valueLabel(p lab.Parameter) string {
	if p.IsNumber {
		return setting(p.Value)
	}
	return p.Label
}

// curvesOf splits t's rows by series, each part in the order of x.
func curvesOf(t *lab.Table, x axis) (names []string, curves [][]lab.Row) {
	places := map[string]int{}
	for i, name := range seriesOf(t, []axis{x}) {
		if _, ok := places[name]; !ok {
			places[name] = len(names)
			names, curves = append(names, name), append(curves, nil)
		}
		curves[places[name]] = append(curves[places[name]], t.Rows[i])
	}
	for _, rows := range curves {
		slices.SortStableFunc(rows, func(a, b lab.Row) int { return cmp.Compare(x.of(a), x.of(b)) })
	}
	return distinct(names), curves
}

// settingsOf returns the values that a parameter takes in t, in order, and their labels.
func settingsOf(t *lab.Table, parameter func(lab.Row) float64) (values []float64, labels []string) {
	for _, r := range t.Rows {
		values = append(values, parameter(r))
	}
	slices.Sort(values)
	values = slices.Compact(values)
	return values, distinct(settingLabels(values))
}

// settingLabels writes sorted values with as many digits as tell them apart.
func settingLabels(values []float64) (labels []string) {
	for digits := 4; digits <= ownDigits && len(labels) < len(values); digits++ {
		labels = nil
		for _, v := range values {
			labels = append(labels, words.Setting(v, digits))
		}
		if digits < ownDigits {
			labels = slices.Compact(labels) // close values need more digits
		}
	}
	return labels
}

// solvedText gives a row's success rate with its count and interval.
func solvedText(r lab.Row) string {
	return fmt.Sprintf("%s solved (%s of %s; 95%% interval %s to %s)",
		percent(r.Rate, 1), words.Number(r.Solved), words.Count(r.Runs, "run"), percent(r.Low, 1), percent(r.High, 1))
}
