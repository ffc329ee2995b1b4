package lab

import (
	"math"
	"slices"
)

// The statistics are written out because importing gonum/stat makes every cell slower to link: see docs/architecture.md.

// z95 is the normal quantile that leaves 2.5% on each side.
const z95 = 1.959963984540054

// Wilson returns the 95% score interval for a rate (Wilson, 1927). Unlike rate ± 1.96 standard errors,
// it stays sound near 0 and 1. Without runs it is 0 to 1; for a count outside 0 to runs it is NaN.
func Wilson(solved, runs int) (low, high float64) {
	if solved < 0 || solved > runs {
		return math.NaN(), math.NaN()
	}
	k, n := float64(solved), float64(runs)
	// The conversions keep a processor from fusing a product with a sum, which would change the last digit.
	centre, reach := k+z95*z95/2, float64(z95*math.Sqrt(k*(n-k)/n+z95*z95/4))
	low, high = (centre-reach)/(n+z95*z95), (centre+reach)/(n+z95*z95)
	if solved == 0 {
		low = 0
	}
	if solved == runs {
		high = 1
	}
	return low, high
}

// Sample is a number for each run. Its statistics are NaN if it is empty.
type Sample []float64

// Mean returns the average.
func (s Sample) Mean() float64 { return s.sum() / float64(len(s)) }

func (s Sample) sum() (total float64) {
	for _, x := range s {
		total += x
	}
	return total
}

// StdDev returns the standard deviation, dividing by one less than the number of values. It is NaN for fewer than two.
func (s Sample) StdDev() float64 {
	if len(s) < 2 {
		return math.NaN()
	}
	return math.Sqrt(s.variance())
}

func (s Sample) standardError() float64 { return math.Sqrt(s.variance() / float64(len(s))) }

func (s Sample) variance() float64 {
	mean, squares := s.Mean(), 0.0
	for _, x := range s {
		squares += (x - mean) * (x - mean)
	}
	return squares / float64(max(len(s)-1, 1))
}

// Median returns the middle value.
func (s Sample) Median() float64 { return s.Quantile(0.5) }

// Quantile returns the value below which the share q of the sample lies, interpolated as NumPy and R do
// by default. It is NaN unless q is from 0 to 1.
func (s Sample) Quantile(q float64) float64 {
	if len(s) == 0 || !(q >= 0 && q <= 1) {
		return math.NaN()
	}
	if !slices.IsSorted(s) {
		s = slices.Clone(s)
		slices.Sort(s)
	}
	index, part := math.Modf(q * float64(len(s)-1))
	below := s[int(index)]
	if part == 0 || math.IsInf(below, 0) {
		return below
	}
	return below + part*(s[int(index)+1]-below)
}
