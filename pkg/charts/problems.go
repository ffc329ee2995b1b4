package charts

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"

	echarts "github.com/go-echarts/go-echarts/v2/charts"
	"github.com/go-echarts/go-echarts/v2/opts"

	"github.com/nqlab/nqlab/internal/words"
	"github.com/nqlab/nqlab/pkg/problems"
	"github.com/nqlab/nqlab/pkg/queens"
)

const (
	maxTourCities = 5000
	maxGraphNodes = 200
	maxGraphEdges = 2000
)

// checkRunOn makes sure that r holds an x of p.
func checkRunOn(p interface {
	queens.Problem
	fmt.Stringer
	Len() int
	Err() error
}, r queens.Result,
) error {
	if err := cmp.Or(r.Err(), p.Err()); err != nil {
		return err
	}
	outside := func(value int) bool { return value < 0 || value >= cmp.Or(r.Values, p.Len()) }
	if r.Problem != p.String() || len(r.Board) != p.Len() || slices.ContainsFunc(r.Board, outside) || p.Cost(r.Board) != r.Cost {
		return fmt.Errorf("the run has no result on this %v: pass the problem that was given to queens.On", p)
	}
	return nil
}

// newMap returns an empty chart without axes, in which a unit is as long across as up.
func newMap(title string, r queens.Result, places []problems.City) *Chart {
	low, high := places[0], places[0]
	for _, p := range places {
		low, high = problems.City{X: min(low.X, p.X), Y: min(low.Y, p.Y)}, problems.City{X: max(high.X, p.X), Y: max(high.Y, p.Y)}
	}
	reach := 0.53 * cmp.Or(max(high.X-low.X, high.Y-low.Y), 1)
	x, y := (low.X+high.X)/2, (low.Y+high.Y)/2
	c := newChart(title, describe(r))
	c.layout, c.plot.Trigger, c.width, c.height = squareLayout, "item", describedBoardWidth, squareHeight
	*c.x() = opts.XAxis{Type: "value", Show: opts.Bool(false), Min: round(x-reach, ownDigits), Max: round(x+reach, ownDigits)}
	*c.y() = opts.YAxis{Type: "value", Show: opts.Bool(false), Min: round(y-reach, ownDigits), Max: round(y+reach, ownDigits)}
	return c
}

func place(p problems.City, more ...any) point {
	return append(point{round(p.X, ownDigits), round(p.Y, ownDigits)}, more...)
}

// Tour draws the best tour of a run on p, for up to 5,000 cities.
func Tour(p *problems.TSP, r queens.Result) *Chart {
	cities, err := citiesOf(p, r, maxTourCities)
	if err != nil {
		return failed("Tour", err)
	}
	var stops []point
	for k, city := range r.Board {
		stops = append(stops, place(cities[city], city, k))
	}
	c := newMap("A tour of length "+words.Number(r.Cost), r, cities)
	c.add(tourLine(len(cities), append(stops, stops[0])), "city {2}, at place {3} of the tour")
	return c
}

// citiesOf returns the places to draw for a run on p.
func citiesOf(p *problems.TSP, r queens.Result, limit int) ([]problems.City, error) {
	if p == nil {
		return nil, errors.New("the problem is nil")
	}
	cities := p.Cities()
	if err := cmp.Or(checkRunOn(p, r), tooMany("cities", len(cities), limit)); err != nil {
		return nil, err
	}
	if len(cities) == 0 {
		return nil, fmt.Errorf("%v has distances, but no coordinates to draw", p)
	}
	if p.OnGlobe() {
		project(cities)
	}
	return cities, nil
}

// project turns degrees into a map with north at the top, in kilometres that are true at its middle latitude.
func project(places []problems.City) {
	const kilometresPerDegree = 111.2
	south, north := places[0].Y, places[0].Y
	longitudes := make([]float64, len(places))
	for i, p := range places {
		south, north, longitudes[i] = min(south, p.Y), max(north, p.Y), p.X
	}
	// The map is cut open in the widest gap between longitudes, which need not be at the date line.
	slices.Sort(longitudes)
	west, widest := longitudes[0], longitudes[0]+360-longitudes[len(places)-1]
	for i := 1; i < len(places); i++ {
		if gap := longitudes[i] - longitudes[i-1]; gap > widest {
			west, widest = longitudes[i], gap
		}
	}
	across := kilometresPerDegree * math.Cos((south+north)/2*math.Pi/180)
	for i, p := range places {
		places[i] = problems.City{X: across * math.Mod(p.X-west+360, 360), Y: kilometresPerDegree * (p.Y - south)}
	}
}

func tourLine(cities int, stops []point) echarts.SingleSeries {
	return echarts.SingleSeries{
		Type: "line", Data: stops, Symbol: "circle", SymbolSize: max(2, min(9, 1500/cities)),
		LineStyle: &opts.LineStyle{Color: blue, Width: 2}, ItemStyle: &opts.ItemStyle{Color: ink},
	}
}

// Coloring draws the best colouring of a run on p, with its nodes on a circle, for up to 200 nodes and 2,000 edges.
// An edge between two nodes of one colour is bold.
func Coloring(p *problems.Coloring, r queens.Result) *Chart {
	if p == nil {
		return failedf("Coloring", "the problem is nil")
	}
	if err := cmp.Or(checkRunOn(p, r), tooMany("nodes", p.Len(), maxGraphNodes), tooMany("edges", len(p.Edges()), maxGraphEdges)); err != nil {
		return failed("Coloring", err)
	}
	// Nodes of one colour stand together, so that a clash is a short edge.
	order := make([]int, p.Len())
	for node := range order {
		order[node] = node
	}
	slices.SortStableFunc(order, func(a, b int) int { return r.Board[a] - r.Board[b] })
	places, nodes := make([]problems.City, len(order)), map[int][]point{}
	for k, node := range order {
		x, y := math.Sincos(2 * math.Pi * float64(k) / float64(len(order)))
		places[node] = problems.City{X: math.Round(1000 * x), Y: math.Round(1000 * y)}
		nodes[r.Board[node]] = append(nodes[r.Board[node]], place(places[node], node))
	}
	edges := map[bool][]point{true: {}, false: {}}
	for _, edge := range p.Edges() {
		clash := r.Board[edge[0]] == r.Board[edge[1]]
		edges[clash] = append(edges[clash], place(places[edge[0]]), place(places[edge[1]]), gap)
	}
	c := newMap("A colouring with "+words.Count(r.Cost, "clashing edge"), r, places)
	for k, colour := range slices.Sorted(maps.Keys(nodes)) {
		c.add(echarts.SingleSeries{
			Id: fmt.Sprint(above, k), Type: "scatter", Name: fmt.Sprint("colour ", colour), Data: nodes[colour], ItemStyle: &opts.ItemStyle{Opacity: opts.Float(1)},
			Symbol: markedCurve(k, "", nil).Symbol, SymbolSize: max(5, min(16, 900/len(order))),
		}, "node {2}")
	}
	c.add(echarts.SingleSeries{Type: "line", Data: edges[false], Symbol: "none", LineStyle: &opts.LineStyle{Color: faint, Width: 1}}, "")
	c.add(echarts.SingleSeries{Type: "line", Data: edges[true], Symbol: "none", LineStyle: &opts.LineStyle{Color: ink, Width: 4}}, "")
	return c
}
