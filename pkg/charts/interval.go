package charts

import (
	"cmp"
	"math"
	"slices"

	"github.com/nqlab/nqlab/internal/words"
	"github.com/nqlab/nqlab/pkg/lab"
)

// meanInterval returns the 95% interval of the mean of s, by package lab's rule for such numbers. That may give none.
func (q quantity) meanInterval(s lab.Sample) (low, high float64) {
	if q.scale == logScale {
		return s.EffortInterval()
	}
	values := lab.Row{Objective: true, Runs: len(s)}
	for _, value := range s {
		values.Details = append(values.Details, lab.Run{Value: value})
	}
	if low, high = values.ValueInterval(); q.scale != valueScale && slices.Min(s) >= 0 {
		low = max(low, 0)
	}
	return low, high
}

// ofAll estimates q for one setting, from its rows on all instances.
func (q quantity) ofAll(rows []lab.Row) estimate {
	if len(rows) == 1 {
		return q.of(rows[0])
	}
	runs := fewestRuns(rows)
	return q.pool(rows, runs, words.Count(len(rows), "instance")+" × "+words.Count(runs, "run"))
}

func fewestRuns(rows []lab.Row) int {
	return slices.MinFunc(rows, func(a, b lab.Row) int { return cmp.Compare(a.Runs, b.Runs) }).Runs
}

// pool estimates q from the first runs of some rows. Those share their seeds, so the interval counts a seed, and not a run, as a draw.
func (q quantity) pool(rows []lab.Row, seeds int, over string) estimate {
	tops, bottoms := make(lab.Sample, seeds), make(lab.Sample, seeds)
	for _, r := range rows {
		for k := range seeds {
			top, bottom := q.ratio(r, k)
			tops[k], bottoms[k] = tops[k]+top, bottoms[k]+bottom
		}
	}
	each := bottoms.Mean()
	value := tops.Mean() / each
	if !finite(value) {
		return estimate{value: math.NaN(), short: "–", label: "unknown", tip: "unknown (" + over + ")"}
	}
	// A quotient of two means varies as the mean of these does.
	linear, counted := make(lab.Sample, seeds), lab.Sample{}
	for k := range seeds {
		if linear[k] = value + (tops[k]-value*bottoms[k])/each; bottoms[k] > 0 {
			counted = append(counted, tops[k])
		}
	}
	_, high := linear.MeanInterval()
	var low float64
	switch reach := high - value; q.scale {
	case percentScale:
		low, high = pooledWilson(value, reach, seeds, seeds*len(rows))
	case logScale:
		if low, high = counted.EffortInterval(); finite(low) && value > 0 { // it says whether the seeds are enough
			low, high = value/math.Exp(reach/value), value*math.Exp(reach/value)
		}
	default:
		for k := range tops {
			tops[k] /= each
		}
		low, high = q.meanInterval(tops)
	}
	return q.estimate(value, low, high, over)
}

// pooledWilson is Wilson's interval in per cent, for as many independent runs as would give a rate ± reach.
func pooledWilson(rate, reach float64, seeds, runs int) (low, high float64) {
	const z = 1.96
	worth := seeds
	if reach > 1e-9 {
		worth = int(max(float64(seeds), min(float64(runs), math.Round(rate*(100-rate)*z*z/(reach*reach)))))
	}
	solved := rate / 100 * float64(worth)
	low, _ = lab.Wilson(int(math.Floor(round(solved, 10))), worth)
	_, high = lab.Wilson(int(math.Ceil(round(solved, 10))), worth)
	return 100 * low, 100 * high
}
