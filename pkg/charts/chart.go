// Package charts draws results, tables and boards with go-echarts.
//
// Every function returns a [Chart], which [Chart.Save] writes to a file and [Chart.HTML] to a page:
//
//	r := queens.Solve(40, queens.HillClimb{})
//	err := charts.Cost(r).Title("One climb").Save("climb.svg")
//
// A chart is live (tooltips, zoom) where scripts may run, and a picture elsewhere. Data that cannot be
// drawn gives a chart whose [Chart.Err] says why.
package charts

// No exported name may also be one of go-echarts' package charts (Line, Bar, HeatMap, Tree):
// a cell has no imports, and goimports could choose that package instead.

import (
	"errors"
	"fmt"

	echarts "github.com/go-echarts/go-echarts/v2/charts"
	"github.com/go-echarts/go-echarts/v2/opts"
)

// The default size fits on a 1280×720 slide under a short cell.
const (
	defaultWidth, defaultHeight = 840, 340
	squareHeight                = 400 // of a board or a map, whose width depends on it
	minWidth, minHeight         = 400, 240
	maxSide                     = 4000
)

// How a chart's area is divided: see layout.js in package chartjs.
const (
	plotLayout       = "plot"
	squareLayout     = "square"
	twoSquaresLayout = "squares"
	replayLayout     = "replay"
)

// A Chart is a drawing, or the reason why there is none.
// The methods that change it also return it, so that calls can be chained.
type Chart struct {
	plot          *echarts.Line
	layout        string
	width, height int
	tips          map[string]string // by series id; {i} stands for a point's value i
	replay        *replayData
	lines         []ownLine // of Lines, by series
	timed         bool
	err           error
}

func newChart(title, subtitle string) *Chart {
	plot := echarts.NewLine()
	plot.Renderer = renderer{plot}
	plot.Colors = nil // The palette depends on the theme.
	plot.Title = opts.Title{Title: oneLine(title), Subtitle: oneLine(subtitle)}
	plot.Trigger = "axis"
	plot.XAxisList[0].Type, plot.YAxisList[0].Type = "value", "value"
	return &Chart{plot: plot, layout: plotLayout, width: defaultWidth, height: defaultHeight, tips: map[string]string{}}
}

// failed returns the chart of a call to the named function whose data cannot be drawn.
func failed(function string, err error) *Chart {
	c := newChart("", "")
	c.err = fmt.Errorf("charts.%s: %w", function, err)
	return c
}

func failedf(function, format string, args ...any) *Chart {
	return failed(function, fmt.Errorf(format, args...))
}

// fault is the error of a chart that was made or set wrongly.
func (c *Chart) fault() error {
	if c == nil || c.plot == nil {
		return errors.New("charts: the chart is empty: make it with a function such as charts.Cost")
	}
	return c.err
}

// edit applies a setting, unless there is an error already: the first one is the cause.
func (c *Chart) edit(method string, apply func() error) *Chart {
	if c.fault() == nil {
		if err := apply(); err != nil {
			c.err = fmt.Errorf("charts: %s: %w", method, err)
		}
	}
	return c
}

// Err returns why the chart cannot be drawn, or nil.
func (c *Chart) Err() error {
	_, err := c.spec()
	return err
}

// String describes the chart in one line, for where it cannot be shown.
func (c *Chart) String() string {
	if err := c.Err(); err != nil {
		return err.Error()
	}
	return "Chart: " + c.caption()
}

func (c *Chart) caption() string {
	return joinNonEmpty(". ", c.plot.Title.Title, c.plot.Subtitle)
}

// Title replaces the title.
func (c *Chart) Title(text string) *Chart {
	return c.edit("Title", func() error {
		c.plot.Title.Title = oneLine(text)
		return nil
	})
}

// Subtitle replaces the line under the title; "" removes it.
func (c *Chart) Subtitle(text string) *Chart {
	return c.edit("Subtitle", func() error {
		c.plot.Subtitle = oneLine(text)
		return nil
	})
}

// Size sets the size in pixels, from 400×240 to 4000×4000. A chart grows if its labels need more.
// On a narrower page a live chart is laid out again, and a picture is scaled.
//
// The default is 840×340. Only numbers are ever left out for lack of room: some of a crowded axis, or those in the
// cells of a heat map with more than 20 columns.
func (c *Chart) Size(width, height int) *Chart {
	return c.edit("Size", func() error {
		if width < minWidth || height < minHeight || width > maxSide || height > maxSide {
			return fmt.Errorf("%d×%d is outside %d×%d to %d×%d pixels", width, height, minWidth, minHeight, maxSide, maxSide)
		}
		c.width, c.height = width, height
		return nil
	})
}

// Axes names the horizontal and the vertical axis; "" keeps a name as it is.
// In a [Replay], this and the logarithmic settings apply to the cost curve.
func (c *Chart) Axes(x, y string) *Chart {
	return c.edit("Axes", func() error {
		if x != "" {
			c.x().Name = oneLine(x)
		}
		if y != "" {
			c.y().Name = oneLine(y)
		}
		return nil
	})
}

// LogX makes the horizontal axis logarithmic. Points at or below zero are left out, and the subtitle says so.
func (c *Chart) LogX() *Chart {
	return c.edit("LogX", func() error {
		axis := c.x()
		axis.Min, axis.Max, axis.MinInterval = nil, nil, 0
		return c.makeLog(&axis.Type, 0)
	})
}

// LogY makes the vertical axis logarithmic, as [Chart.LogX] does the horizontal one.
func (c *Chart) LogY() *Chart {
	return c.edit("LogY", func() error {
		axis := c.y()
		axis.Min, axis.Max, axis.MinInterval = nil, nil, 0
		return c.makeLog(&axis.Type, 1)
	})
}

// Timed marks a chart of measured times, which differ from run to run, so that "nqlab check" does not compare it.
func (c *Chart) Timed() *Chart {
	return c.edit("Timed", func() error {
		c.timed = true
		return nil
	})
}

// ECharts returns the go-echarts object underneath. Changes to it show in the chart, and what it leaves
// unset follows the theme:
//
//	c.ECharts().YAxisList[0].Max = 50
//	c.ECharts().Legend.Show = opts.Bool(false)
//
// Its fields need no import. To call functions of go-echarts' own package charts, import it under another name:
//
//	import echarts "github.com/go-echarts/go-echarts/v2/charts"
//
// JavaScript in an option is never run.
func (c *Chart) ECharts() *echarts.RectChart {
	if c == nil || c.plot == nil {
		return &echarts.NewLine().RectChart
	}
	return &c.plot.RectChart
}

// mainAxes is the index of the pair of axes that the settings apply to.
func (c *Chart) mainAxes() int {
	if c.layout == replayLayout {
		return 1
	}
	return 0
}

func (c *Chart) x() *opts.XAxis { return &c.plot.XAxisList[c.mainAxes()] }
func (c *Chart) y() *opts.YAxis { return &c.plot.YAxisList[c.mainAxes()] }

func (c *Chart) makeLog(axisType *string, dim int) error {
	if *axisType == "log" {
		return nil
	}
	if *axisType != "value" {
		return errors.New("this axis holds categories, not numbers")
	}
	var shown, hidden int
	for _, s := range c.plot.MultiSeries {
		if [2]int{s.XAxisIndex, s.YAxisIndex}[dim] != c.mainAxes() {
			continue
		}
		if s.Type == "custom" {
			return errors.New("this axis holds positions, not numbers")
		}
		points, _ := s.Data.([]point)
		for _, p := range points {
			if v, ok := p[dim].(float64); ok && v > 0 {
				shown++
			} else if ok {
				hidden++
			}
		}
	}
	if shown == 0 {
		return errors.New("a logarithmic axis needs a value above zero, and there is none")
	}
	if hidden > 0 {
		c.remark(fmt.Sprintf("points with %c ≤ 0 are left out", "xy"[dim]))
	}
	*axisType = "log"
	return nil
}

// remark adds to the subtitle.
func (c *Chart) remark(text string) {
	c.plot.Subtitle = joinNonEmpty(separator, c.plot.Subtitle, text)
}
