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

// EffortInterval returns the 95% interval of the mean of an amount with a long upper tail, such as evaluations or
// seconds. It is NaN where none would hold: for fewer than ten values, or for one below 0.
func (s Sample) EffortInterval() (low, high float64) {
	if len(s) < 10 || slices.Min(s) < 0 {
		return noEnds()
	}
	return ratioInterval(s.Mean(), s.standardError(), len(s))
}

func (r Row) ValueInterval() (low, high float64) {
	return r.Values().MeanInterval()
}

func (r Row) ExpectedEvalsInterval() (low, high float64) {
	expected := r.ExpectedEvals()
	residuals := r.Sample(func(run Run) float64 {
		if run.Status == queens.Solved {
			return float64(run.Evals) - expected
		}
		return float64(run.Evals)
	})
	if r.Solved < 10 {
		return noEnds()
	}
	return ratioInterval(expected, residuals.standardError()/r.Rate, r.Solved)
}

func ratioInterval(estimate, standardError float64, count int) (low, high float64) {
	if standardError == 0 {
		return estimate, estimate
	}
	factor := math.Exp(studentT(count-1) * standardError / estimate)
	return estimate / factor, estimate * factor
}

func noEnds() (low, high float64) { return math.NaN(), math.NaN() }
