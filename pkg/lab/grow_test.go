package lab_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/nqlab/nqlab/pkg/lab"
	"github.com/nqlab/nqlab/pkg/queens"
)

// counted runs a solver, and calls then with the number of each run, from 1.
func counted(solver queens.Solver, runs *atomic.Int64, then func(run int64)) queens.Solver {
	return queens.Named(queens.Label(solver), queens.SolverFunc(func(s *queens.Search) error {
		then(runs.Add(1))
		return solver.Run(s)
	}))
}

func TestExtendMakesOnlyTheNewRunsAndEqualsTheLongerExperiment(t *testing.T) {
	trials := lab.Trials{N: 8, Runs: 5, Seed: 9, Options: []queens.Option{queens.Budget(15)}}
	short := must(t, trials.Explore(breeding))
	before := short.String()
	trials.Runs = 12
	wantEqual(t, "rows", short.Extend(3).Extend(4).Rows, trials.Explore(breeding).Rows)
	wantEqual(t, "the shorter table", short.String(), before)

	var runs atomic.Int64
	first := trials.Compare(counted(queens.Tabu{}, &runs, func(int64) {}))
	longer := must(t, first.Extend(8))
	wantEqual(t, "runs made", runs.Load(), int64(20))
	wantEqual(t, "the first times", longer.Seconds(0)[:12], first.Seconds(0))
	wantNear(t, "the total time", 20*longer.Seconds(0).Mean(), longer.Times[0].Seconds())

	wantError(t, short.Extend(-1).Err(), "0 or more")
	wantError(t, short.Extend(math.MaxInt).Err(), "the limit is 10000000")
	short.Rows[0].Details = short.Rows[0].Details[1:]
	wantError(t, short.Extend(1).Err(), "were removed")
}

func TestAnInterruptedExperimentKeepsItsRunsAndCanBeCompleted(t *testing.T) {
	for name, experiment := range map[string]func(lab.Trials, func(*lab.Setting) queens.Solver) *lab.Table{"Explore": lab.Trials.Explore, "Tune": lab.Trials.Tune} {
		var runs atomic.Int64
		then := func(int64) {}
		design := func(p *lab.Setting) queens.Solver {
			return counted(speed(lab.Pick(p, "speed", 1.0, 2, 5, 10, 20, 50)), &runs, func(run int64) { then(run) })
		}
		trials := lab.Trials{N: 8, Runs: 16, Workers: 1}
		whole := must(t, experiment(trials, design))
		total := runs.Load()
		for _, last := range []int64{1, 8, 30, total - 2} {
			ctx, cancel := context.WithCancel(t.Context())
			runs.Store(0)
			then = func(run int64) {
				if run == last {
					cancel()
				}
			}
			part := experiment(trials.WithContext(ctx), design)
			cancel()
			if !errors.Is(part.Err(), context.Canceled) || !strings.Contains(part.String(), fmt.Sprintf("canceled after %d of", last)) {
				t.Fatalf("%s, canceled in run %d:\n%v", name, last, part)
			}
			wantEqual(t, "finished runs", len(readCSV(t, part.Finished()))-1, int(last))
			wantEqual(t, name+" completed", readCSV(t, part.Complete()), readCSV(t, whole))
			wantEqual(t, "runs made", runs.Load(), total)
		}
	}
}

func TestTimesFollowTheirRuns(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var runs atomic.Int64
		table := lab.Trials{N: 8, Runs: 3, Workers: 1}.Compare(counted(queens.Tabu{}, &runs, func(run int64) { time.Sleep(time.Duration(run) * time.Second) }))
		wantEqual(t, "seconds", table.Seconds(0), lab.Sample{1, 2, 3})
		wantNear(t, "their deviation", table.Seconds(0).StdDev(), 1)
		records := readCSV(t, table.Timed())
		wantEqual(t, "CSV", []string{records[0][9], records[1][9], records[2][9]}, []string{"seconds", "1", "2"})
		wantEqual(t, "printed", []bool{strings.Contains(table.Timed().String(), " 2 s "), strings.Contains(table.String(), "time")}, []bool{true, false})
		slices.Reverse(table.Rows[0].Details)
		wantEqual(t, "after reordering", len(table.Seconds(0)), 0)
	})
}
