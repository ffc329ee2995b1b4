// Package words writes numbers for readers. It exists because golang.org/x/text/message is too heavy to link into every cell.
package words

import "strconv"

// Number writes n with commas between its thousands.
func Number[T int | int64 | uint64](n T) string {
	if n < 0 {
		return "-" + Number(uint64(-n))
	}
	digits := strconv.FormatUint(uint64(n), 10)
	for at := len(digits) - 3; at > 0; at -= 3 {
		digits = digits[:at] + "," + digits[at:]
	}
	return digits
}

// Count writes n with a noun whose plural ends in s: "1 move", "1,200 moves".
func Count[T int | int64 | uint64](n T, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return Number(n) + " " + noun + "s"
}
