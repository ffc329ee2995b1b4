package queens_test

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/nqlab/nqlab/pkg/queens"
	"github.com/nqlab/nqlab/pkg/queens/queenstest"
)

func TestBuiltInOperatorsPassQueenstest(t *testing.T) {
	sizes, repeat := queenstest.Sizes(1, 2, 3, 8, 33, 129), queenstest.RepeatColumns()
	if err := errors.Join(
		queenstest.CheckCrossover(queens.PMX{}, sizes), queenstest.CheckCrossover(queens.OX{}, sizes),
		queenstest.CheckCrossover(queens.CX{}, sizes), queenstest.CheckCrossover(queens.OnePoint{}, sizes, repeat),
		queenstest.CheckMutation(queens.SwapMutation{}), queenstest.CheckMutation(queens.InversionMutation{}),
		queenstest.CheckMutation(queens.SlideMutation{}, repeat),
		queenstest.CheckSelection(queens.Tournament{}), queenstest.CheckSelection(queens.Tournament{Size: 1}),
		queenstest.CheckSelection(queens.Roulette{}), queenstest.CheckSelection(queens.Roulette{Ceiling: 2}), queenstest.CheckSelection(queens.Rank{}),
		queenstest.CheckSchedule(queens.Geometric{Start: 1, Factor: 0.999}), queenstest.CheckSchedule(queens.Linear{Start: 1, Steps: 100}),
		queenstest.CheckSchedule(queens.Logarithmic{Start: 1}),
	); err != nil {
		t.Error(err)
	}
}

func TestPMXFollowsThePostsVectors(t *testing.T) {
	type vector struct {
		A, B, Child queens.Board
		Start, End  int
	}
	for _, v := range readVectors[vector](t, "pmx.json") {
		if child, err := queens.PMXAt(v.A, v.B, v.Start, v.End); err != nil || !slices.Equal(child, v.Child) {
			t.Errorf("%+v: got [%v], %v", v, child, err)
		}
	}
}

func TestTextbookCrossovers(t *testing.T) {
	a, b := fromOne("123456789"), fromOne("937826514")
	pmx, _ := queens.PMXAt(a, b, 3, 7)
	ox, _ := queens.OXAt(a, b, 3, 7)
	cx, _ := queens.CXOf(a, b)
	for want, got := range map[string]queens.Board{"932456718": pmx, "382456719": ox, "137426589": cx} {
		if !slices.Equal(got, fromOne(want)) {
			t.Errorf("got [%v], want %s counted from 1", got, want)
		}
	}
}

func TestCrossoversRefuseBadArguments(t *testing.T) {
	good := queens.Board{2, 0, 1}
	for _, bad := range []queens.Board{nil, {0, 1}, {0, 0, 1}, {1, 2, 3}, {-1, 0, 1}} {
		for _, parents := range [][2]queens.Board{{good, bad}, {bad, good}} {
			_, pmx := queens.PMXAt(parents[0], parents[1], 0, 0)
			_, ox := queens.OXAt(parents[0], parents[1], 0, 0)
			_, cx := queens.CXOf(parents[0], parents[1])
			if pmx == nil || ox == nil || cx == nil {
				t.Errorf("parents %v: errors %v, %v, %v", parents, pmx, ox, cx)
			}
		}
	}
	for _, segment := range [][2]int{{-1, 1}, {2, 1}, {0, 4}} {
		if _, err := queens.OXAt(good, good, segment[0], segment[1]); err == nil {
			t.Errorf("the segment %v was taken", segment)
		}
	}
}

func TestSelectionProbabilities(t *testing.T) {
	costs := []int{4, 5, 8, 17} // Russell and Norvig's four boards
	for selection, weights := range map[queens.Selection][]float64{
		queens.Roulette{Ceiling: 28}: {24, 23, 20, 11},
		queens.Roulette{}:            {1. / 5, 1. / 6, 1. / 9, 1. / 18},
		queens.Tournament{Size: 1}:   {1, 1, 1, 1},
		queens.Tournament{Size: 3}:   {64 - 27, 27 - 8, 8 - 1, 1},
		queens.Rank{}:                {7, 5, 3, 1},
		queens.Rank{Pressure: 1.5}:   {11, 9, 7, 5},
	} {
		const draws = 40_000
		chosen, rng := make([]int, 4), rand.New(rand.NewPCG(1, 2))
		for range draws {
			chosen[selection.Select(costs, rng)]++
		}
		for i, weight := range weights {
			wantShare(t, fmt.Sprint(selection, ", cost ", costs[i]), chosen[i], draws, weight/(weights[0]+weights[1]+weights[2]+weights[3]))
		}
	}
}

func TestALargeTournamentDrawsEvenlyAcrossRandomWords(t *testing.T) {
	const size, population, draws = 30, 1000, 20_000
	costs, rng, wins := make([]int, population), rand.New(rand.NewPCG(3, 4)), 0
	for i := range costs {
		costs[i] = i
	}
	for range draws {
		if (queens.Tournament{Size: size}).Select(costs, rng) < 20 {
			wins++
		}
	}
	wantShare(t, "a winner among the best 2%", wins, draws, 1-math.Pow(0.98, size))
}

func TestSchedules(t *testing.T) {
	for _, c := range []struct {
		schedule queens.Schedule
		step     int64
		want     float64
	}{
		{queens.Geometric{Start: 8, Factor: 0.5}, 3, 1}, {queens.Geometric{Start: 8, Factor: 0.5}, 99, 0},
		{queens.Geometric{Start: 8, Factor: 0.5, Floor: 2}, 3, 2}, {queens.Geometric{Start: 0.0001, Factor: 1}, 99, 0.0001},
		{queens.Linear{Start: 2, Steps: 10}, 5, 1}, {queens.Linear{Start: 2, Steps: 10}, 11, 0}, {queens.Linear{Start: 2, Steps: 10, Floor: 0.5}, 9, 0.5},
		{queens.Logarithmic{Start: 3}, 0, 3}, {queens.Logarithmic{Start: 3}, 6, 1},
	} {
		if got := c.schedule.Temperature(c.step, 8); math.Abs(got-c.want) > 1e-12 {
			t.Errorf("%v at step %d: %v, want %v", c.schedule, c.step, got, c.want)
		}
	}
	for _, sample := range queens.Solve(40, queens.Anneal{}).Notes[0].Samples {
		want := max(math.Exp(-float64(sample.Evals-2)/1600), 0.2*math.Pow(8.0/40, 0.25)) // the start and this proposal are paid for
		if math.Abs(sample.Value-want) > 1e-6 {
			t.Errorf("the default temperature is %+v, want %v", sample, want)
		}
	}
}
