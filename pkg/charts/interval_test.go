package charts_test

import (
	"testing"

	"github.com/nqlab/nqlab/pkg/charts"
	"github.com/nqlab/nqlab/pkg/lab"
	"github.com/nqlab/nqlab/pkg/problems"
	"github.com/nqlab/nqlab/pkg/queens"
)

// An average over settings has an interval that package lab does not test. Each of many small tables is cut from one large one.
func TestTheIntervalsOfAveragesCover(t *testing.T) {
	const runs = 6000
	restarted := func(p *lab.Setting) queens.Solver { return queens.Restart{Solver: climbs(p)} }
	tour := []queens.Option{queens.On(problems.RandomTSP(12, 1)), queens.Budget(80)}
	for name, whole := range map[string]*lab.Table{
		"rate":   lab.Trials{N: 8, Runs: runs, Options: []queens.Option{queens.Budget(200)}}.Explore(climbs),
		"effort": lab.Trials{N: 8, Runs: runs}.Explore(restarted),
		"cost":   lab.Trials{N: 12, Runs: runs, Options: tour}.Explore(climbs),
	} {
		truth := plotOf(t, charts.Effects(whole)).find(t, "sideways").column(1)[0]
		for _, size := range []int{2, 5, 10, 30} {
			drawn, covered := 0, 0
			for from := 0; from+size <= runs && drawn < 400; from += size {
				if ends := intervalOfFirst(t, whole, from, size); ends != nil {
					if drawn++; ends[0] <= truth && truth <= ends[1] {
						covered++
					}
				}
			}
			t.Logf("%s, %d runs: %d of %d", name, size, covered, drawn)
			if 100*covered < 91*drawn || size == 30 && drawn == 0 {
				t.Errorf("%s, %d runs: %d of %d intervals hold %v", name, size, covered, drawn, truth)
			}
		}
	}
}

// intervalOfFirst returns the whisker that Effects draws for sideways = 0 from some of a table's runs, if it draws the same quantity.
func intervalOfFirst(t *testing.T, whole *lab.Table, from, size int) []float64 {
	part, solved, all := tableOf(), 0, 0
	for _, r := range whole.Rows {
		all += r.Solved
		r.Details, r.Runs = r.Details[from:from+size], size
		r.Solved = r.Only(queens.Solved).Runs
		part.Rows, solved = append(part.Rows, r), solved+r.Solved
	}
	if mixed := func(solved, runs int) bool { return solved%(runs*len(part.Rows)) != 0 }; mixed(solved, size) != mixed(all, whole.Rows[0].Runs) {
		return nil
	}
	p := plotOf(t, charts.Effects(part))
	for k, s := range p.Series {
		if s.Name == "sideways" {
			if whiskers := p.Series[k+1].Data; len(whiskers) > 0 && whiskers[0][0] == s.Data[0][0] {
				return p.Series[k+1].column(1)[:2]
			}
			break
		}
	}
	return nil
}
