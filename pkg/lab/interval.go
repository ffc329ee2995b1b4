package lab

import (
	"math"
	"slices"

	"github.com/nqlab/nqlab/pkg/queens"
)

// MeanInterval returns the 95% interval of the mean by Student's t. It is NaN for fewer than two values.
// It takes the values to be roughly normal, or many: for evaluations and times, see [Sample.EffortInterval].
func (s Sample) MeanInterval() (low, high float64) {
	if len(s) < 2 {
		return noEnds()
	}
	mean, reach := s.Mean(), studentT(len(s)-1)*s.standardError()
	return mean - reach, mean + reach
}

// ValueInterval returns the 95% interval of the mean of [Row.Values]: Student's, lengthened on the side of a long tail.
// It is NaN if all runs ended alike, since that does not show how far off another might end.
func (r Row) ValueInterval() (low, high float64) {
	values := r.Values()
	if len(values) < 2 || !finite(values.Mean()) || slices.Min(values) == slices.Max(values) {
		return noEnds()
	}
	low, high = values.MeanInterval()
	if skewness := values.skewness(); math.Abs(skewness) > 1 {
		more := skewTerm(skewness, studentT(len(values)-1), len(values)) * values.standardError()
		low, high = low+min(more, 0), high+max(more, 0)
	}
	if !r.Objective {
		low = max(low, 0) // as a cost is
	}
	return low, high
}

// EffortInterval returns the 95% interval of the mean of an amount with a long upper tail, such as evaluations or
// seconds. It is NaN where none would hold: for fewer than ten values, for values that are all equal,
// or for a tail too heavy for their number.
//
// It uses the delta method on the logarithm, lengthened for the rare long runs.
func (s Sample) EffortInterval() (low, high float64) {
	return s.ratioInterval(slices.Repeat(Sample{1}, len(s)))
}

// ExpectedEvalsInterval is the 95% interval of [Row.ExpectedEvals]. It is NaN where a [Sample.EffortInterval]
// of the evaluations would be, and if fewer than two runs were solved.
func (r Row) ExpectedEvalsInterval() (low, high float64) {
	return r.Evals().ratioInterval(r.Sample(func(run Run) float64 {
		if run.Status == queens.Solved {
			return 1
		}
		return 0
	}))
}

// ratioInterval is for the sum of s over the number of successes, by the delta method on its logarithm.
// A small sample mostly lacks the rare long runs, so the upper end also allows for the tail that it suggests.
// The constants were chosen by the simulation in interval_test.go.
func (s Sample) ratioInterval(successes Sample) (low, high float64) {
	n, solved := float64(len(s)), successes.sum()
	ratio := s.sum() / solved
	if n < 10 || solved < 2 || !(ratio > 0 && finite(ratio)) || slices.Min(s) < 0 {
		return noEnds()
	}
	residuals := make(Sample, len(s))
	for i, x := range s {
		residuals[i] = x - ratio*successes[i]
	}
	tail := 2 * s.tailVariance() / n
	if tail > 1 || slices.Min(residuals) == slices.Max(residuals) {
		return noEnds()
	}
	t, spread := studentT(int(solved)-1), residuals.standardError()/s.Mean()
	above := (t + max(0, skewTerm(residuals.skewness(), t, len(s)))) * max(spread, math.Sqrt(tail))
	if high = ratio * math.Exp(above); !finite(high) {
		return noEnds()
	}
	return ratio / math.Exp(t*spread), high
}

// tailVariance is the variance, over the squared mean, of a log-normal amount whose upper half is like that of s.
func (s Sample) tailVariance() float64 {
	sorted := Sample(slices.Sorted(slices.Values(s)))
	median, upper := sorted.Median(), sorted[(len(s)+1)/2:]
	if median == 0 {
		return math.Inf(1)
	}
	for i, x := range upper {
		upper[i] = math.Log(x / median)
	}
	deviation := upper.Mean() * math.Sqrt(math.Pi/2)
	return math.Expm1(deviation * deviation)
}

// skewTerm is how far skewness moves the quantile t of a studentised mean: the first term of its Cornish-Fisher expansion.
func skewTerm(skewness, t float64, n int) float64 {
	return skewness * (2*t*t + 1) / (6 * math.Sqrt(float64(n)))
}

func (s Sample) skewness() float64 {
	mean, n := s.Mean(), float64(len(s))
	deviation, cubes := math.Sqrt(s.variance()*(n-1)/n), 0.0
	for _, x := range s {
		z := (x - mean) / deviation
		cubes += z * z * z
	}
	return cubes / n
}

func noEnds() (low, high float64) { return math.NaN(), math.NaN() }
