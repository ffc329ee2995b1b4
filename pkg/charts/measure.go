package charts

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/nqlab/nqlab/internal/words"
	"github.com/nqlab/nqlab/pkg/lab"
)

// A Measure is a number that each run has, for [Mean] and [Boxes].
type Measure int

// The measures. A chart of times is [Chart.Timed].
const (
	OfEvals Measure = iota // its evaluations, solved or not
	OfCost                 // the cost of its best board
	OfTime                 // its wall time, in seconds
)

// samples returns the measure of each run, by row. It is nil for a row in which any is unknown.
func (m Measure) samples(t *lab.Table) []lab.Sample {
	samples := make([]lab.Sample, len(t.Rows))
	for i, r := range t.Rows {
		switch m {
		case OfEvals:
			samples[i] = r.Evals()
		case OfCost:
			samples[i] = r.Costs()
		case OfTime:
			samples[i] = t.Seconds(i)
		}
		if !finite(samples[i].Mean()) {
			samples[i] = nil
		}
	}
	return samples
}

func (m Measure) check(t *lab.Table, maxRows int) error {
	if m < OfEvals || m > OfTime {
		return fmt.Errorf("the measure %d is none of OfEvals, OfCost and OfTime", m)
	}
	if err := checkRuns(t, maxRows); err != nil {
		return err
	}
	if !slices.ContainsFunc(m.samples(t), func(s lab.Sample) bool { return s != nil }) {
		return errors.New([...]string{"the evaluations are unknown", "each row has a run that never filled the board", "the times are unknown"}[m])
	}
	return nil
}

// mean is the quantity of m's mean, for the rows of t.
func (m Measure) mean(t *lab.Table) quantity {
	q := [...]quantity{
		OfEvals: {title: "Mean evaluations of a run", axis: "Evaluations", scale: logScale, text: words.Amount},
		OfCost:  {title: "Mean final cost", axis: "Final cost", scale: linearScale, text: words.Amount},
		OfTime: {title: "Mean time of a run", axis: "Seconds", scale: logScale, timed: true,
			text: func(seconds float64) string { return words.Duration(1e9 * seconds) }},
	}[m]
	samples := map[*lab.Run]lab.Sample{} // by a row's first run, since its Index need not be its place in t
	for i, s := range m.samples(t) {
		samples[&t.Rows[i].Details[0]] = s
	}
	q.ratio = func(r lab.Row, k int) (float64, float64) {
		if samples[&r.Details[0]] == nil {
			return math.NaN(), 1
		}
		return samples[&r.Details[0]][k], 1
	}
	q.of = func(r lab.Row) estimate {
		s := samples[&r.Details[0]]
		if s == nil {
			return estimate{value: math.NaN(), short: "?", label: "unknown", tip: "unknown"}
		}
		_, high := s.MeanInterval()
		low, high := q.around(s.Mean(), high-s.Mean(), len(s), len(s))
		return q.estimate(s.Mean(), low, high, words.Count(len(s), "run"))
	}
	return q
}

// Mean draws the mean of a measure with its 95% interval, in the forms of [Effort]. For a table from
// [lab.Trials.Scale], that is the final cost or the time against n.
func Mean(t *lab.Table, m Measure) *Chart {
	t = lab.Join(t)
	if err := m.check(t, math.MaxInt); err != nil {
		return failed("Mean", err)
	}
	return m.mean(t).draw("Mean", t)
}
