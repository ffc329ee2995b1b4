package charts

import (
	"fmt"
	"math"
	"slices"

	"github.com/go-echarts/go-echarts/v2/opts"

	"github.com/nqlab/nqlab/pkg/lab"
)

const maxHeatCells = 900

// viridis is five stops of the colour scale of that name, which reads the same to colour-blind eyes and in grey.
var viridis = [][3]float64{{68, 1, 84}, {59, 82, 139}, {33, 145, 140}, {94, 201, 98}, {253, 231, 37}}

// heat returns the colour of a share from 0 to 1, and one for text on it. Both hold in either theme.
func heat(share float64) (fill, text string) {
	const shades = 32 // Cells of one shade are drawn as one path.
	position := math.Round(round(share, 6)*shades) / shades * float64(len(viridis)-1)
	stop := min(int(position), len(viridis)-2)
	fill = "#"
	for channel, from := range viridis[stop] {
		fill += fmt.Sprintf("%02x", int(from+(viridis[stop+1][channel]-from)*(position-float64(stop))))
	}
	if share < 0.45 {
		return fill, "#fff"
	}
	return fill, "#000"
}

// addHeatScale adds the key to heat's colours, with a label for each end. Brighter is always better.
func (c *Chart) addHeatScale(low, high string, lowIsBetter bool) {
	var colours []string
	for i := range viridis {
		fill, _ := heat(float64(i) / float64(len(viridis)-1))
		colours = append(colours, fill)
	}
	if lowIsBetter {
		slices.Reverse(colours)
	}
	c.plot.Trigger = "item"
	c.plot.VisualMapList = []opts.VisualMap{{
		Type: "continuous", Max: 1, Text: []string{high, low}, InRange: &opts.VisualMapInRange{Color: colours},
	}}
}

func (q quantity) drawGrid(t *lab.Table) (*Chart, error) {
	if err := tooMany("settings", len(t.Rows), maxHeatCells); err != nil {
		return nil, err
	}
	axes := axesOf(t)
	x, y := axes[0], axes[1]
	xs, xLabels := settingsOf(t, x.of)
	ys, yLabels := settingsOf(t, y.of)
	var cells []heatCell
	for _, r := range t.Rows {
		cells = append(cells, heatCell{slices.Index(xs, x.of(r)), slices.Index(ys, y.of(r)), q.of(r)})
	}
	c := q.newChart(fmt.Sprintf("%s, by %s and %s", q.title, x.name, y.name), t)
	q.addCells(c, parameter{name: x.name, labels: xLabels}, parameter{name: y.name, labels: yLabels}, cells)
	if q.lacksUnsolved(t) {
		c.remark("grey: no run was solved")
	}
	return c, nil
}

// drawMatrix gives each setting a column, and each instance a row.
func (q quantity) drawMatrix(t *lab.Table, entries []entry) *Chart {
	instances := instanceLabels(t.Rows)
	var cells []heatCell
	for x, e := range entries {
		for _, r := range e.rows {
			cells = append(cells, heatCell{x, slices.Index(instances, instanceLabel(r)), q.of(r)})
		}
	}
	c := q.newChart(q.title+", on each instance", t)
	q.addCells(c, parameter{labels: namesOf(entries)}, parameter{labels: instances}, cells)
	*c.y(), c.x().AxisLabel = listAxis(distinct(instances)), everyLabel()
	c.fitRows(len(instances))
	if q.lacksUnsolved(t) {
		c.remark("grey: no run was solved")
	}
	return c
}

type heatCell struct {
	x, y int
	estimate
}

func (q quantity) addCells(c *Chart, x, y parameter, cells []heatCell) {
	*c.x() = opts.XAxis{Type: "category", Name: oneLine(x.name), Data: x.labels}
	*c.y() = opts.YAxis{Type: "category", Name: oneLine(y.name), Data: y.labels}
	best, worst := q.heatEnds(cells)
	c.addHeatScale(q.short(min(best, worst)), q.short(max(best, worst)), !q.maximize)
	var tiles []point
	for _, cell := range cells {
		fill, text := rule, ink
		if share := (q.merit(cell.value) - q.merit(worst)) / (q.merit(best) - q.merit(worst)); finite(share) {
			fill, text = heat(share)
		} else if cell.value == best {
			fill, text = heat(1)
		}
		tiles = append(tiles, point{cell.x, cell.y, cell.short, fill, text, cell.tip})
	}
	c.add(shape("tiles", "", "", tiles), "{x}, {y}\n{5}")
}

// heatEnds returns the values of the brightest and the darkest colour, far enough apart that noise is no pattern.
func (q quantity) heatEnds(cells []heatCell) (best, worst float64) {
	if q.scale == percentScale {
		return 100, 0
	}
	low, high := math.Inf(1), math.Inf(-1)
	for _, cell := range cells {
		if !math.IsNaN(cell.value) {
			low, high = min(low, cell.value), max(high, cell.value)
		}
	}
	switch {
	case low > high:
		return 0, 1
	case q.scale == logScale:
		return low, max(high, 2*low)
	case q.scale == costScale:
		return low, max(high, low+1)
	case q.maximize:
		return high, low
	}
	return low, high
}
