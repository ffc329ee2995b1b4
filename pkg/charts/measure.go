package charts

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/nqlab/nqlab/internal/words"
	"github.com/nqlab/nqlab/pkg/lab"
	"github.com/nqlab/nqlab/pkg/queens"
)

// A Measure is a number that each run has, for [Mean] and [Boxes].
type Measure int

// The measures. A chart of times is [Chart.Timed].
const (
	OfEvals Measure = iota // its evaluations, solved or not
	OfCost                 // the cost of its best board, or the value of an objective; over several instances, the gap to each one's best
	OfTime                 // its wall time, in seconds
)

// samples returns the measure of each run, by row. It is nil for a row in which any is unknown.
func (m Measure) samples(t *lab.Table) []lab.Sample {
	samples := make([]lab.Sample, len(t.Rows))
	var o outcome
	if m == OfCost {
		o = outcomeOf(t)
	}
	for i, r := range t.Rows {
		switch m {
		case OfEvals:
			samples[i] = r.Evals()
		case OfCost:
			samples[i] = o.sample(r)
		case OfTime:
			samples[i] = t.Seconds(i)
		}
		if !finite(samples[i].Mean()) {
			samples[i] = nil
		}
	}
	return samples
}

func (m Measure) check(t *lab.Table) error {
	if m < OfEvals || m > OfTime {
		return fmt.Errorf("the measure %d is none of OfEvals, OfCost and OfTime", m)
	}
	if err := checkRuns(t); err != nil {
		return err
	}
	if !slices.ContainsFunc(m.samples(t), func(s lab.Sample) bool { return s != nil }) {
		return errors.New([...]string{"the evaluations are unknown", "each row has a run that never filled the board", "the times are unknown"}[m])
	}
	return nil
}

// mean is the quantity of m's mean, for the rows of t.
func (m Measure) mean(t *lab.Table) quantity {
	q := quantity{title: "Mean evaluations of a run", axis: "Evaluations", scale: logScale, text: words.Amount}
	switch m {
	case OfCost:
		q = outcomeOf(t).quantity()
	case OfTime:
		q = quantity{title: "Mean time of a run", axis: "Seconds", scale: logScale, timed: true, text: func(seconds float64) string { return words.Duration(1e9 * seconds) }}
	}
	return q.meanOf(t, m.samples(t))
}

func (o outcome) quantity() quantity {
	q := quantity{title: "Mean " + o.noun, axis: o.name, remark: o.remark, scale: costScale, maximize: o.maximize, digits: o.digits, text: o.text}
	if o.gaps {
		q.scale = gapScale
	} else if o.objective {
		q.scale = valueScale
	}
	return q
}

// meanOf makes q the mean of a number that each run has. The samples are by row, and nil where they are unknown.
func (q quantity) meanOf(t *lab.Table, byRow []lab.Sample) quantity {
	samples := map[*lab.Run]lab.Sample{} // by a row's first run, since its Index need not be its place in t
	for i, s := range byRow {
		samples[&t.Rows[i].Details[0]] = s
	}
	q.ratio = func(r lab.Row, k int) (float64, float64) {
		if s := samples[&r.Details[0]]; k < len(s) {
			return s[k], 1
		}
		return math.NaN(), 1
	}
	q.of = func(r lab.Row) estimate {
		s := samples[&r.Details[0]]
		if s == nil {
			return estimate{value: math.NaN(), short: "?", label: "unknown", tip: "unknown"}
		}
		low, high := q.meanInterval(s)
		return q.estimate(s.Mean(), low, high, words.Count(len(s), "run"))
	}
	return q
}

// meanRank ranks each run among those of all settings with the same instance and seed: by its evaluations if it was
// solved, and else by its cost. The winner of a race has no rank, since no other setting ran on its seeds.
func meanRank(t *lab.Table) quantity {
	type start struct {
		instance string
		run      int
	}
	key := func(run lab.Run) float64 {
		if run.Status == queens.Solved {
			return float64(run.Evals)
		}
		return float64(uint64(run.Cost)) // no board is the worst
	}
	raced, rivals := hasRace(t), map[start][]float64{}
	for _, r := range t.Rows {
		for k, run := range r.Details {
			if r.Raced == raced {
				rivals[start{r.Instance, k}] = append(rivals[start{r.Instance, k}], key(run))
			}
		}
	}
	for _, keys := range rivals {
		slices.Sort(keys)
	}
	ranks := make([]lab.Sample, len(t.Rows))
	for i, r := range t.Rows {
		for k, run := range r.Details {
			if r.Raced == raced {
				ahead, _ := slices.BinarySearch(rivals[start{r.Instance, k}], key(run))
				level, _ := slices.BinarySearch(rivals[start{r.Instance, k}], math.Nextafter(key(run), math.Inf(1)))
				ranks[i] = append(ranks[i], float64(ahead+1+level)/2)
			}
		}
	}
	return quantity{title: "Mean rank of a run", axis: "Rank (1 is the best)", scale: costScale, text: words.Amount}.meanOf(t, ranks)
}

// Mean draws the mean of a measure with its 95% interval, in the forms of [Effort]. For a table from
// [lab.Trials.Scale], that is the final cost or the time against n.
func Mean(t *lab.Table, m Measure) *Chart {
	t = lab.Join(t)
	if err := m.check(t); err != nil {
		return failed("Mean", err)
	}
	return m.mean(t).draw("Mean", t)
}
