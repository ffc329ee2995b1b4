package controls

import (
	"math"
	"slices"
	"strconv"

	"github.com/nqlab/nqlab/internal/cell/control"
)

// liveSteps is the least number of steps from one end of a live slider of fractions to the other.
const liveSteps = 50

// liveStops returns the positions of a slider of fractions: round numbers, both ends, its default and its value.
func liveStops(c control.Control) []string {
	low, high := number(c.Range[0]), number(c.Range[1])
	values := []float64{low, high, number(c.Default), number(c.Value)}
	switch {
	case c.Kind == control.Logarithmic:
		// A range of whole decades gets a position at each power of ten.
		decades := max(math.Round(math.Log10(high)-math.Log10(low)), 1)
		values = append(values, spread(c.Kind, low, high, int(decades*math.Ceil(liveSteps/decades))+1)...)
	case high > low:
		step := powerOfTenBelow((high - low) / liveSteps)
		if (high-low)/step >= 5*liveSteps {
			step *= 5
		}
		for i := range int((high-low)/step) + 1 {
			values = append(values, min(max(rounded((math.Ceil(low/step)+float64(i))*step, step), low), high))
		}
	}
	return sortedTexts(values)
}

// stopsOf spreads at most so many values over a control's range. Its value takes
// the place of the nearest, but not of an end while there is any other.
func stopsOf(c control.Control, count int) []string {
	if c.Kind == control.Choice {
		var keys []string
		for _, index := range stopsOf(control.Control{Kind: control.Whole, Value: strconv.Itoa(chosen(c)), Range: []string{"0", strconv.Itoa(len(c.Range) - 1)}}, count) {
			keys = append(keys, control.Key(c.Range[int(number(index))]))
		}
		return keys
	}
	value := number(c.Value)
	values := spread(c.Kind, number(c.Range[0]), number(c.Range[1]), count)
	if !slices.Contains(values, value) {
		inner := values
		if count > 2 {
			inner = values[1 : count-1]
		}
		nearest := 0
		for i, x := range inner {
			if math.Abs(x-value) < math.Abs(inner[nearest]-value) {
				nearest = i
			}
		}
		inner[nearest] = value
	}
	return sortedTexts(values)
}

// spread returns count values from low to high, with the digits that it takes to tell each from the next.
func spread(kind control.Kind, low, high float64, count int) []float64 {
	at := func(i int) float64 {
		share := float64(i) / float64(count-1)
		if kind == control.Logarithmic {
			return math.Exp(math.Log(low) + share*(math.Log(high)-math.Log(low)))
		}
		return low + share*(high-low)
	}
	values := []float64{low}
	for i := 1; i < count-1; i++ {
		x := math.Round(at(i))
		if kind != control.Whole {
			x = rounded(at(i), (at(i)-at(i-1))/3)
		}
		values = append(values, min(max(x, low), high))
	}
	return append(values, high)[:count]
}

func powerOfTenBelow(x float64) float64 { return math.Pow10(int(math.Floor(math.Log10(x)))) }

// rounded returns x without the decimal places that are finer than the first digit of unit.
func rounded(x, unit float64) float64 {
	if unit <= 0 {
		return x
	}
	unit = powerOfTenBelow(unit)
	return number(strconv.FormatFloat(math.Round(x/unit)*unit, 'g', 15, 64))
}

func sortedTexts(values []float64) (texts []string) {
	slices.Sort(values)
	for _, x := range slices.Compact(values) {
		texts = append(texts, plain(x))
	}
	return texts
}

// chosen returns the index of a choice's option.
func chosen(c control.Control) int {
	return slices.IndexFunc(c.Range, func(option string) bool { return control.Key(option) == c.Value })
}

// valueOf returns a control's value as its stops spell it.
func valueOf(c control.Control) string {
	if c.Kind == control.Choice {
		return c.Value
	}
	return plain(number(c.Value))
}

func number(text string) float64 {
	x, _ := strconv.ParseFloat(text, 64) // package nb has written it
	return x
}

func plain(x float64) string {
	switch size := math.Abs(x); {
	case size == 0:
		return "0" // never -0
	case size < 1e-6 || size >= 1e21:
		return strconv.FormatFloat(x, 'g', -1, 64)
	}
	return strconv.FormatFloat(x, 'f', -1, 64)
}
