package lab_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/nqlab/nqlab/pkg/lab"
	"github.com/nqlab/nqlab/pkg/queens"
)

func TestCurvesOfLongRunsAreTrue(t *testing.T) {
	solver := queens.SpeedAnneal{Speed: 0.01}
	table := must(t, lab.Trials{N: 40, Runs: 2, Options: []queens.Option{queens.Budget(100_000)}}.Compare(solver))
	curves, err := table.Curves(0, 5)
	if err != nil || len(curves) != 2 {
		t.Fatal(len(curves), err)
	}
	for k, curve := range curves {
		lowestAfter := func(evals int64) int { return table.Rerun(0, k, queens.Budget(evals), queens.NoTrace()).Cost }
		for i, p := range curve.Lows[1:] {
			if earlier := p.Evals - 1; lowestAfter(p.Evals) != p.Cost || lowestAfter(earlier) < curve.Lows[i].Cost {
				t.Errorf("run %d has %d after %d evaluations and %d after %d, but its curve goes from %v to %v",
					k, lowestAfter(earlier), earlier, lowestAfter(p.Evals), p.Evals, curve.Lows[i], p)
			}
		}
	}
}

func TestCurvesAsCSV(t *testing.T) {
	var text strings.Builder
	table := lab.Trials{N: 8, Runs: 4}.Compare(queens.HillClimb{})
	if err := table.WriteCurves(&text); err != nil {
		t.Fatal(err)
	}
	lines, run := strings.Split(text.String(), "\n"), table.Rows[0].Details[3]
	want := []string{"solver,n,row,run,seed,evals,cost"}
	for _, p := range append(table.Rerun(0, 3).Trace, queens.Point{Evals: run.Evals, Cost: run.Cost}) {
		want = append(want, fmt.Sprintf("steepest climb,8,0,3,%d,%d,%d", run.Seed, p.Evals, p.Cost))
	}
	wantEqual(t, "the heading and the last run", append(lines[:1], lines[len(lines)-5:len(lines)-1]...), want)
}

func TestCurvesUseTheTablesWorkersAndContext(t *testing.T) {
	var runs, busy atomic.Int64
	ctx, cancel := context.WithCancel(t.Context())
	table := lab.Trials{N: 8, Runs: 20, Workers: 1}.WithContext(ctx).Compare(counted(queens.Tabu{}, &runs, func(int64) {
		defer busy.Add(-1)
		if busy.Add(1) > 1 {
			t.Error("two runs at once")
		}
		time.Sleep(100 * time.Microsecond)
	}))
	_, live := table.Curves(0, 20)
	cancel()
	_, dead := table.Curves(0, 20)
	_, revived := table.WithContext(t.Context()).Curves(0, 20)
	if live != nil || !errors.Is(dead, context.Canceled) || revived != nil {
		t.Error(live, dead, revived)
	}
}
