// Package ordinal numbers the finite float64 values in their order, so that a search can compare them as whole costs.
//
// A fixed scale would merge small differences or overflow on large ones. The bits of a float64 do neither, since they
// already count the values of one sign in order. But the difference of two costs must fit an int too, which leaves room
// for half of all values. So magnitudes beyond about 10⁻¹⁴⁹ and 10¹⁴⁹ are told apart to 14 digits only.
package ordinal

import "math"

const (
	zero = 1 << 62 // the number of the value 0

	// The bits of the magnitudes between which each value has a number of its own, and those numbers.
	lowBits, highBits = (1023 - 496) << 52, (1023 + 496) << 52
	low, high         = lowBits >> dropped, lowBits>>dropped + highBits - lowBits

	dropped = 6 // bits, outside that range
)

// Of returns the number of a finite value. It is above 0.
func Of(value float64) int {
	bits := int(math.Float64bits(math.Abs(value)))
	steps := low + bits - lowBits
	if bits < lowBits {
		steps = bits >> dropped
	} else if bits > highBits {
		steps = high + (bits-highBits)>>dropped
	}
	if value < 0 {
		return zero - steps
	}
	return zero + steps
}

// Value returns the value that has a number or, where several share it, the one nearest to 0.
func Value(number int) float64 {
	steps := max(number-zero, zero-number)
	bits := lowBits + steps - low
	if steps < low {
		bits = steps << dropped
	} else if steps > high {
		bits = highBits + (steps-high)<<dropped
	}
	if number < zero {
		return -math.Float64frombits(uint64(bits))
	}
	return math.Float64frombits(uint64(bits))
}

// Shared reports whether other values have the same number as this one.
func Shared(value float64) bool {
	bits := math.Float64bits(math.Abs(value))
	return 0 < bits && bits < lowBits || bits >= highBits
}
