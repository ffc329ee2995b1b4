package problems_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/nqlab/nqlab/pkg/problems"
	"github.com/nqlab/nqlab/pkg/queens"
	"github.com/nqlab/nqlab/pkg/queens/queenstest"
)

func TestEveryProblemPassesItsCheck(t *testing.T) {
	for _, n := range []int{1, 2, 3, 4, 5, 12} {
		for _, p := range []queens.Problem{
			problems.RandomTSP(n, 1), problems.RandomColoring(n, 3, n-1, 1), problems.RandomKnapsack(n, 1),
			problems.OneMax{}, problems.FlipFlop{}, problems.FourPeaks{}, problems.RandomFlowShop(n, 1+n%4, 1),
		} {
			if err := queenstest.CheckProblem(n, p); err != nil {
				t.Errorf("n=%d: %v", n, err)
			}
		}
	}
	if err := queenstest.CheckProblem(1001, problems.RandomTSP(1001, 1)); err != nil {
		t.Errorf("without a table of distances: %v", err)
	}
}

func TestCostsAreTheirDefinitions(t *testing.T) {
	knapsack := problems.Knapsack{Items: []problems.Item{{Weight: 4, Value: 10}, {Weight: 3, Value: 7}, {Weight: 2, Value: 1}}, Capacity: 6}
	triangle := problems.NewColoring(3, 3, []problems.Edge{{0, 1}, {1, 2}, {2, 0}, {1, 0}})
	shop := problems.NewFlowShop([][]int{{3, 2}, {1, 4}})
	box := problems.NewTSP([]problems.City{{X: 0, Y: 0}, {X: 3, Y: 0}, {X: 3, Y: 4}, {X: 0, Y: 4}})
	for _, c := range []struct {
		p    queens.Problem
		x    string
		want int
	}{
		{problems.OneMax{}, "10110", 2}, {problems.FlipFlop{}, "1011100", 3},
		{problems.FourPeaks{}, "1100000000", 0}, {problems.FourPeaks{}, "1111111111", 8}, {problems.FourPeaks{}, "1000000000", 9},
		{problems.FourPeaks{}, "1110101000", 5}, {problems.FourPeaks{Threshold: 0.5}, "0000", 0},
		{knapsack, "101", 7}, {knapsack, "000", 18}, {knapsack, "111", 21},
		{triangle, "012", 0}, {triangle, "110", 1}, {triangle, "222", 3},
		{shop, "01", 9}, {shop, "10", 7},
		{box, "0123", 14}, {box, "0213", 18},
	} {
		var x []int
		for _, digit := range c.x {
			x = append(x, int(digit-'0'))
		}
		if got := c.p.Cost(x); got != c.want {
			t.Errorf("%T of %s: got %d, want %d", c.p, c.x, got, c.want)
		}
	}
}

func TestARandomColoringHasItsEdgesAndASolution(t *testing.T) {
	const everyEdge = 33 // between groups of 4, 3 and 3
	p := problems.RandomColoring(10, 3, everyEdge, 5)
	if r := queens.Solve(10, queens.Tabu{}, queens.On(p)); len(p.Edges()) != everyEdge || r.Status != queens.Solved {
		t.Errorf("%d edges: %v", len(p.Edges()), r)
	}
	if slices.Equal(p.Edges(), problems.RandomColoring(10, 3, everyEdge, 6).Edges()) {
		t.Error("the seed changes nothing")
	}
}

func TestTaillardsSeedGivesHisInstance(t *testing.T) {
	ta001 := problems.RandomFlowShop(20, 5, 873654221)
	if times := ta001.Times(); !slices.Equal(times[0], []int{54, 79, 16, 66, 58}) || !slices.Equal(times[19], []int{94, 77, 40, 31, 28}) {
		t.Error(times)
	}
	const optimum = 1278
	if r := queens.Solve(20, queens.Iterated{Solver: queens.HillClimb{}}, queens.On(ta001), queens.Budget(2e6)); r.Cost != optimum {
		t.Error(r)
	}
}

func TestBadArgumentsMakeTheRunInvalid(t *testing.T) {
	for word, p := range map[string]queens.Problem{
		"-1 cities":           problems.RandomTSP(-1, 1),
		"0 cities":            new(problems.TSP),
		"(NaN, 0)":            problems.NewTSP([]problems.City{{X: math.NaN()}}),
		"multiply":            problems.NewTSP([]problems.City{{X: 0.1}, {X: 0.7}}),
		"0 jobs":              problems.NewFlowShop(nil),
		"0 machines":          problems.NewFlowShop([][]int{{}}),
		"job 1 has 1 time":    problems.NewFlowShop([][]int{{1, 2}, {3}}),
		"not from 0 to":       problems.NewFlowShop([][]int{{-1}}),
		"the seed is 0":       problems.RandomFlowShop(10, 5, 0),
		"up to 33":            problems.RandomColoring(10, 3, 34, 1),
		"colours is 0":        problems.RandomColoring(10, 0, 1, 1),
		"edge [3 10]":         problems.NewColoring(10, 3, []problems.Edge{{3, 10}}),
		"two different nodes": problems.NewColoring(10, 3, []problems.Edge{{3, 3}}),
		"0 items":             problems.RandomKnapsack(math.MaxInt, 1),
		"weight -1":           problems.Knapsack{Items: []problems.Item{{Weight: -1}}},
		"Capacity":            problems.Knapsack{Capacity: -1},
		"Threshold is 10":     problems.FourPeaks{Threshold: 10},
	} {
		if r := queens.Solve(10, queens.Anneal{}, queens.On(p)); r.Status != queens.Invalid || !strings.Contains(r.Reason, word) {
			t.Errorf("want %q: %v", word, r)
		}
	}
}
