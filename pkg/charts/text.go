package charts

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/nqlab/nqlab/internal/words"
)

// separator stands between the parts of a subtitle.
const separator = " · "

// oneLine makes text fit for a label: on one line, of bounded length, and with nothing that XML forbids.
func oneLine(text string) string {
	const maxRunes = 400
	runes := []rune(strings.TrimSpace(text))
	for i, r := range runes {
		if unicode.IsControl(r) || r == 0xFFFE || r == 0xFFFF {
			runes[i] = ' '
		}
	}
	if len(runes) > maxRunes {
		runes = append(runes[:maxRunes], '…')
	}
	return string(runes)
}

// distinct returns labels that differ from each other, since ECharts merges series of one name.
func distinct(labels []string) []string {
	// ECharts keeps names as the keys of a plain object, where these two would break it.
	taken := map[string]bool{"hasOwnProperty": true, "__proto__": true}
	names := make([]string, len(labels))
	for i, label := range labels {
		label = oneLine(label)
		if label == "" {
			label = "#" + strconv.Itoa(i+1)
		}
		names[i] = label
		for k := 2; taken[names[i]]; k++ {
			names[i] = fmt.Sprintf("%s (%d)", label, k)
		}
		taken[names[i]] = true
	}
	return names
}

func joinNonEmpty(sep string, parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(s string) bool { return s == "" }), sep)
}

// number writes a measured value: whole from 100 up, and with three digits below.
func number(v float64) string {
	if size := math.Abs(v); size >= 100 && size < 1e15 {
		return words.Number(int64(math.Round(v)))
	}
	return strconv.FormatFloat(v, 'g', 3, 64)
}

// compact writes a value in the room of a heat map's cell: 25, 1.2k, 340M.
func compact(v float64) string {
	for _, unit := range []string{"", "k", "M", "G"} {
		if v < 999.5 {
			return strconv.FormatFloat(v, 'g', 3, 64) + unit
		}
		v /= 1000
	}
	return strconv.FormatFloat(v, 'g', 3, 64) + "T"
}

// percent writes a share with the given number of decimals, or with more where it would pass for none or all.
func percent(share float64, decimals int) string {
	v := round(100*share, 12)
	for ; decimals < 6; decimals++ {
		if half := 0.5 / math.Pow10(decimals); v == 0 || v == 100 || (v > half && v < 100-half) {
			break
		}
	}
	// Halves go up, as readers expect; FormatFloat alone would take them to the even digit.
	text := strconv.FormatFloat(math.Round(v*math.Pow10(decimals))/math.Pow10(decimals), 'f', decimals, 64)
	if decimals > 0 {
		text = strings.TrimSuffix(strings.TrimRight(text, "0"), ".")
	}
	return text + "%"
}

// setting writes the value of a parameter: a whole number in full, any other with four digits.
func setting(v float64) string {
	if v == math.Trunc(v) && math.Abs(v) < 1e15 {
		return strconv.FormatInt(int64(v), 10)
	}
	return strconv.FormatFloat(round(v, 4), 'g', -1, 64)
}
