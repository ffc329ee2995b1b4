package sheet

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode/utf8"
)

// Numbers reads those of one table, which has either a point or a comma before its decimals.
// 1,234 could be either, so show it every cell with Learn before it reads any.
type Numbers struct {
	decimal byte // 0 until a cell shows which
}

// Learn looks whether a cell shows which mark comes before the decimals.
func (n *Numbers) Learn(cell string) {
	if n.decimal != 0 {
		return
	}
	last := strings.LastIndexAny(cell, ".,")
	switch {
	case last < 0:
	case !isGrouped(plain(cell), cell[last]):
		n.decimal = cell[last]
	case strings.Count(cell, cell[last:last+1]) > 1:
		n.decimal = otherMark(cell[last])
	}
}

// Small says that no number reaches 1,000, so that any mark comes before decimals.
func (n *Numbers) Small(cell string) {
	if last := strings.LastIndexAny(cell, ".,"); last >= 0 && n.decimal == 0 {
		n.decimal = cell[last]
	}
}

// Read returns the finite number in a cell.
func (n *Numbers) Read(cell string) (float64, error) {
	text, decimal := plain(cell), n.decimal
	if decimal == 0 {
		if decimal = '.'; isGrouped(text, ',') {
			return 0, fmt.Errorf("%q may have decimals or thousands: write a point before decimals, and no mark between thousands", cell)
		}
	}
	whole, fraction, hasFraction := strings.Cut(text, string(decimal))
	for _, mark := range []byte{otherMark(decimal), ' ', '\''} {
		if isGrouped(whole, mark) {
			whole = strings.ReplaceAll(whole, string(mark), "")
		}
	}
	if strings.IndexByte(whole, otherMark(decimal)) >= 0 && IsNumber(cell) {
		return 0, fmt.Errorf("%.40q does not fit the other numbers, which have %q before their decimals", cell, decimal)
	}
	if hasFraction {
		whole += "." + fraction
	}
	number, err := strconv.ParseFloat(whole, 64)
	if err != nil || math.IsNaN(number) || math.IsInf(number, 0) {
		return 0, fmt.Errorf("%.40q is not a number", cell)
	}
	return number, nil
}

// IsNumber reports whether a cell is a number with either mark before its decimals.
func IsNumber(cell string) bool {
	_, err := strconv.ParseFloat(withoutMarks.Replace(plain(cell)), 64)
	return err == nil && strings.ContainsAny(cell, "0123456789")
}

var (
	withoutMarks = strings.NewReplacer(".", "", ",", "", " ", "", "'", "")
	typographic  = strings.NewReplacer("−", "-", "\u00a0", " ", "\u202f", " ", "’", "'")
)

func plain(cell string) string {
	if utf8.RuneCountInString(cell) == len(cell) { // which is many times faster
		return cell
	}
	return typographic.Replace(cell)
}

func otherMark(mark byte) byte {
	if mark == '.' {
		return ','
	}
	return '.'
}

// isGrouped reports whether text is a whole number with mark between its thousands.
func isGrouped(text string, mark byte) bool {
	text = strings.TrimLeft(text, "+-")
	if len(text) < len("1,000") || len(text)%4 == 0 || text[0] == '0' {
		return false
	}
	for i := range len(text) {
		if isMark := (len(text)-i)%4 == 0; isMark != (text[i] == mark) || !isMark && (text[i] < '0' || text[i] > '9') {
			return false
		}
	}
	return true
}
