package lab

import (
	"errors"
	"fmt"
)

// Limits on the first line of a file. Three bytes of JSON can become two hundred of memory, so they are checked before it is decoded.
const (
	maxHeadBytes = 128 << 20
	maxItems     = 1_500_000 // in all lists: rows, parameters, options and their numbers
)

var errTooLarge = errors.New("its first line is beyond the limits of a table: 128 MB, and 1,500,000 parameters, options and other items")

// checkSize counts the items in the lists of a valid JSON text. The outermost lists are of rows, or of what rows have one of.
func checkSize(text []byte) error {
	var open []byte
	items, outer, quoted := 0, 0, false
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case quoted && c == '\\':
			i++
		case quoted || c == '"':
			quoted = quoted != (c == '"')
		case c == '{':
			open = append(open, c)
		case c == '}' || c == ']':
			open = open[:len(open)-1]
		case c == '[':
			if open, items = append(open, c), items+1; len(open) == 2 {
				outer = 1
			}
		case c == ',' && open[len(open)-1] == '[':
			if items++; len(open) == 2 {
				outer++
			}
		}
		if outer > maxRows {
			return fmt.Errorf("it has more than %d rows, which is the limit", maxRows)
		}
	}
	if items > maxItems || len(text) > maxHeadBytes {
		return errTooLarge
	}
	return nil
}
