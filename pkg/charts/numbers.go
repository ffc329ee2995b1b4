package charts

import (
	"errors"
	"fmt"
	"slices"

	echarts "github.com/go-echarts/go-echarts/v2/charts"
	"github.com/go-echarts/go-echarts/v2/opts"

	"github.com/nqlab/nqlab/internal/words"
)

// maxBars is how many bars one chart takes.
const maxBars = 300

// maxLabelledBars is how many bars have room for their values above them.
const maxLabelledBars = 12

// ownDigits is the precision of a reader's own numbers: enough to tell any that were typed apart.
const ownDigits = 10

// A Series is a named list of your own numbers, for [Lines], [Scatter] and [Bars].
type Series struct {
	Name string
	X    []float64 // nil: 0, 1, 2 and so on
	Y    []float64
}

type numeric interface {
	~int | ~int8 | ~int16 | ~int32 | ~int64 | ~uint | ~uint8 | ~uint16 | ~uint32 | ~uint64 | ~float32 | ~float64
}

// XY returns the series of the points (x[i], y[i]), from slices of any number type.
func XY[X, Y numeric](name string, x []X, y []Y) Series {
	return Series{Name: name, X: floats(x), Y: floats(y)}
}

// Values returns the series of the points (i, y[i]), from a slice of any number type.
func Values[Y numeric](name string, y []Y) Series {
	return Series{Name: name, Y: floats(y)}
}

func floats[T numeric](values []T) []float64 {
	converted := make([]float64, len(values))
	for i, v := range values {
		converted[i] = float64(v)
	}
	return converted
}

func (s Series) check() error {
	if len(s.Y) == 0 {
		return errors.New("has no values")
	}
	if s.X != nil && len(s.X) != len(s.Y) {
		return fmt.Errorf("has %d x values but %d y values", len(s.X), len(s.Y))
	}
	for dim, values := range [][]float64{s.X, s.Y} {
		if i := slices.IndexFunc(values, func(v float64) bool { return !finite(v) }); i >= 0 {
			return fmt.Errorf("has %c[%d] = %v, which cannot be drawn", "xy"[dim], i, values[i])
		}
	}
	return nil
}

// ownChart checks a reader's series, and returns an empty chart for them and their names.
func ownChart(function string, series []Series) (*Chart, []string) {
	if len(series) == 0 {
		return failedf(function, `no series to draw: pass one, such as charts.Values("name", numbers)`), nil
	}
	if err := tooMany("series", len(series), maxSeries); err != nil {
		return failed(function, err), nil
	}
	var labels []string
	for _, s := range series {
		if err := s.check(); err != nil {
			return failedf(function, "series %q %w", s.Name, err), nil
		}
		labels = append(labels, s.Name)
	}
	c := newChart("", "")
	if len(series) == 1 {
		c.Title(labels[0]).Axes("", labels[0])
	}
	return c, distinct(labels)
}

// Lines draws your own numbers, one line for each series, through its points in their order.
// A long series is thinned to some hundreds of points, keeping its peaks.
//
// It takes 100 series.
func Lines(series ...Series) *Chart {
	c, names := ownChart("Lines", series)
	if c.err != nil {
		return c
	}
	c.x().Scale = opts.Bool(true)
	for k, s := range series {
		var points []point
		kept := thin(len(s.Y), pointsEach(len(series)), func(i int) float64 { return s.Y[i] })
		for _, i := range kept {
			points = append(points, s.point(i))
		}
		c.add(markedCurve(k, names[k], points), "{1}")
		c.lines = append(c.lines, ownLine{given: s.Name, name: names[k], length: len(s.Y), kept: kept, points: points})
	}
	return c
}

func (s Series) point(i int) point {
	x := float64(i)
	if s.X != nil {
		x = s.X[i]
	}
	return point{round(x, ownDigits), round(s.Y[i], ownDigits)}
}

// ownLine is what a band needs to know of its line.
type ownLine struct {
	given, name string
	length      int
	kept        []int // which points are drawn
	points      []point
}

// Band shades the named series of [Lines] from low to high, which have a value for each of its points.
func (c *Chart) Band(name string, low, high []float64) *Chart {
	return c.edit("Band", func() error {
		k := slices.IndexFunc(c.lines, func(l ownLine) bool { return l.given == name })
		if k < 0 {
			return fmt.Errorf("the chart has no series %q from charts.Lines", name)
		}
		line := c.lines[k]
		if len(low) != line.length || len(high) != line.length {
			return fmt.Errorf("%q has %s, but there are %d lows and %d highs", name, words.Count(line.length, "point"), len(low), len(high))
		}
		for i := range low {
			if !finite(low[i]) || !finite(high[i]) || low[i] > high[i] {
				return fmt.Errorf("point %d goes from %v to %v: both must be finite, and the low one first", i, low[i], high[i])
			}
		}
		var lows, highs []point
		for at, i := range line.kept {
			p, from, to := line.points[at], round(low[i], ownDigits), round(high[i], ownDigits)
			line.points[at], lows, highs = point{p[0], p[1], from, to}, append(lows, point{p[0], from}), append(highs, point{p[0], to})
		}
		c.tips[seriesID(k)] = "{1} ({2} to {3})"
		c.add(band(line.name, lows, highs), "")
		return nil
	})
}

// Bars draws your own numbers as a group of bars for each label, with one bar from each series.
// With nil labels, the groups are labelled with the first series' x values.
//
// It takes 100 series, and 300 bars.
func Bars(labels []string, series ...Series) *Chart {
	c, names := ownChart("Bars", series)
	if c.err != nil {
		return c
	}
	if err := tooMany("bars", len(series)*len(series[0].Y), maxBars); err != nil {
		return failed("Bars", err)
	}
	x := c.x()
	if labels == nil {
		labels = series[0].xLabels()
	} else {
		x.AxisLabel = everyLabel()
		if slices.ContainsFunc(series, func(s Series) bool { return s.X != nil }) {
			return failedf("Bars", "there are both labels and x values: pass nil labels, or make the series with charts.Values")
		}
	}
	x.Type, x.Data = "category", distinct(labels)
	c.plot.Tooltip.AxisPointer = &opts.AxisPointer{Type: "shadow"}
	for k, s := range series {
		if len(s.Y) != len(labels) {
			return failedf("Bars", "series %q has %s for %s", s.Name, words.Count(len(s.Y), "value"), words.Count(len(labels), "label"))
		}
		if !slices.Equal(s.xLabels(), series[0].xLabels()) {
			return failedf("Bars", "series %q has other x values than the first series", s.Name)
		}
		var points []point
		for i, y := range s.Y {
			points = append(points, point{i, round(y, ownDigits), words.Amount(y)})
		}
		bars := verticalBars(names[k], points)
		if len(series)*len(labels) <= maxLabelledBars {
			bars.Label = &opts.Label{Show: opts.Bool(true), Position: "top", Formatter: "{@[2]}"}
		}
		c.add(bars, "{1}")
	}
	return c
}

func (s Series) xLabels() []string {
	labels := make([]string, len(s.Y))
	for i := range labels {
		labels[i] = fmt.Sprint(i)
		if s.X != nil {
			labels[i] = setting(s.X[i])
		}
	}
	return labels
}

func verticalBars(name string, points []point) echarts.SingleSeries {
	return echarts.SingleSeries{Type: "bar", Name: name, Data: points, BarGap: "8%", BarCategoryGap: "25%", BarMaxWidth: "90"}
}
