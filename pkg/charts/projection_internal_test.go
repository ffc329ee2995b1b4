package charts

import (
	"math"
	"testing"

	"github.com/nqlab/nqlab/pkg/problems"
)

func TestAMapOfDegreesHasNorthUpAndTrueProportions(t *testing.T) {
	// At 60° north a degree of longitude is half one of latitude. These lie on both sides of the date line.
	places := []problems.City{{X: 179, Y: 59}, {X: -179, Y: 59}, {X: 179, Y: 61}}
	project(places)
	if east, north := places[1].X-places[0].X, places[2].Y-places[0].Y; math.Abs(east-111.2) > 0.1 || math.Abs(north-222.4) > 0.1 {
		t.Error(places)
	}
}
