package problems

import (
	"fmt"
	"math"
)

const (
	maxCoordinate = 100_000_000
	maxTabulated  = 1000 // cities, in a table of 4 MB. Past that, each distance is worked out when it is needed
)

// distances are those between n cities: from a table, or else from their places.
type distances struct {
	n      int
	table  []int32
	cities []City
	rule   rule
}

func measure(cities []City, r rule) distances {
	d := distances{n: len(cities), cities: cities, rule: r}
	if d.n <= maxTabulated {
		d.table = make([]int32, d.n*d.n)
		for a := range d.n {
			for b := range a {
				length := int32(d.workOut(a, b))
				d.table[a*d.n+b], d.table[b*d.n+a] = length, length
			}
		}
	}
	return d
}

func (d *distances) between(a, b int) int {
	if d.table == nil {
		return d.workOut(a, b)
	}
	return int(d.table[a*d.n+b])
}

// rule is a way from places to a whole distance. All but the last two are TSPLIB's.
type rule int

const (
	euclidean rule = iota
	ceiling
	pseudoEuclidean
	manhattan
	maximum
	geographic
	kilometres
	metres
)

func (d *distances) workOut(a, b int) int {
	switch exact := d.exact(a, b); {
	case a == b:
		return 0
	case d.rule == ceiling, d.rule == pseudoEuclidean:
		return int(math.Ceil(exact))
	case d.rule == geographic:
		return int(exact + 1)
	default:
		return int(exact + 0.5)
	}
}

// exact is the distance before it is rounded. The conversions keep a processor from fusing two steps, and so rounding otherwise.
func (d *distances) exact(a, b int) float64 {
	const earthRadius = 6371.0088 // its mean, in kilometres
	p, q := d.cities[min(a, b)], d.cities[max(a, b)]
	dx, dy := math.Abs(p.X-q.X), math.Abs(p.Y-q.Y)
	squared := float64(dx*dx) + float64(dy*dy)
	switch d.rule {
	case pseudoEuclidean:
		return math.Sqrt(squared / 10)
	case manhattan:
		return dx + dy
	case maximum:
		return max(dx, dy)
	case geographic:
		return overTSPLIBsGlobe(p, q)
	case kilometres:
		return float64(earthRadius * arc(p, q))
	case metres:
		return float64(1000 * earthRadius * arc(p, q))
	default:
		return math.Sqrt(squared)
	}
}

// arc is the angle between two places that are given in degrees, by the haversine formula.
func arc(p, q City) float64 {
	const radian = math.Pi / 180
	north, east := math.Sin((p.Y-q.Y)*radian/2), math.Sin((p.X-q.X)*radian/2)
	haversine := float64(north*north) + float64(math.Cos(p.Y*radian)*math.Cos(q.Y*radian)*east*east)
	return 2 * math.Asin(math.Sqrt(min(haversine, 1)))
}

// overTSPLIBsGlobe is in kilometres, with TSPLIB's own π and radius, on which its optima depend.
func overTSPLIBsGlobe(p, q City) float64 {
	radians := func(degreesDotMinutes float64) float64 {
		degrees, minutes := math.Modf(degreesDotMinutes)
		return 3.141592 * (degrees + 5*minutes/3) / 180
	}
	across := math.Cos(radians(p.X) - radians(q.X))
	apart, together := math.Cos(radians(p.Y)-radians(q.Y)), math.Cos(radians(p.Y)+radians(q.Y))
	cosine := (float64((1+across)*apart) - float64((1-across)*together)) / 2
	return float64(6378.388 * math.Acos(max(-1, min(cosine, 1))))
}

func checkCities(cities []City) error {
	for _, c := range cities {
		if !(max(math.Abs(c.X), math.Abs(c.Y)) <= maxCoordinate) {
			return fmt.Errorf("a city is at (%v, %v): each coordinate must be a number at most %d from 0", c.X, c.Y, maxCoordinate)
		}
	}
	return checkLen("cities", len(cities))
}

const spoiled = "the cities lie too close together, since distances are rounded to whole numbers"

func (d *distances) checkRounding() error {
	switch {
	case !spoils(d.n, d.exact, d.between):
		return nil
	case d.rule == geographic:
		return fmt.Errorf("%s of kilometres: give them as a table with the heading latitude,longitude", spoiled)
	}
	return fmt.Errorf("%s: multiply the coordinates by 1,000 or more. If they are degrees, read them from a table with the heading latitude,longitude", spoiled)
}

// spoils reports whether rounding changes the way from a city to its nearest neighbour, of which a good tour is mostly made,
// by more than 15% on average. It asks a hundred cities or so.
func spoils(n int, exact func(a, b int) float64, rounded func(a, b int) int) bool {
	const tolerance, sample = 0.15, 100
	asked, change := 0.0, 0.0
	for a := 0; a < n; a += max(n/sample, 1) {
		nearest, least := -1, math.Inf(1)
		for b := range n {
			if length := exact(a, b); length > 0 && length < least && b != a {
				nearest, least = b, length
			}
		}
		if nearest >= 0 {
			asked, change = asked+1, change+min(math.Abs(float64(rounded(a, nearest))-least)/least, 1)
		}
	}
	return change > tolerance*asked
}
