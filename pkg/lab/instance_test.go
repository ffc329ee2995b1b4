package lab_test

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/nqlab/nqlab/pkg/lab"
	"github.com/nqlab/nqlab/pkg/problems"
	"github.com/nqlab/nqlab/pkg/queens"
)

func tours() lab.Trials {
	return lab.Trials{
		Instances: lab.Problems(problems.RandomTSP(12, 1), problems.RandomTSP(12, 2), problems.RandomTSP(20, 3)),
		Runs:      4, Options: []queens.Option{queens.Budget(600)},
	}
}

func TestEachSettingMeetsEachInstance(t *testing.T) {
	trials := tours()
	trials.Instances[2].Options = append(trials.Instances[2].Options, queens.Budget(900))
	table := must(t, trials.Compare(queens.Named("annealing", queens.Anneal{}), queens.Tabu{}))
	wantEqual(t, "rows", identities(table), []string{
		"a tour of 12 cities: annealing", "a tour of 12 cities: tabu search", "a tour of 12 cities #2: annealing", "a tour of 12 cities #2: tabu search",
		"a tour of 20 cities: annealing", "a tour of 20 cities: tabu search",
	})
	alone := lab.Trials{N: 20, Runs: 4, Options: trials.Instances[2].Options}.Compare(queens.Anneal{})
	wantEqual(t, "the runs under a budget of its own", table.Rows[4].Details, alone.Rows[0].Details)
	records := readCSV(t, table)
	wantEqual(t, "CSV", [][]string{records[0][9:], records[9][9:]}, [][]string{{"instance", "options"}, {"a tour of 12 cities #2", "Budget(600)"}})
}

func TestJoinedProblemsAreInstancesWhateverTheirLabels(t *testing.T) {
	var tables []*lab.Table
	for _, solver := range []queens.Solver{queens.Anneal{}, queens.Tabu{}} {
		for _, instance := range tours().Instances {
			tables = append(tables, lab.Trials{N: instance.N, Runs: 4, Options: append(instance.Options, queens.Budget(600))}.Compare(solver))
		}
	}
	joined, whole := lab.Join(tables...), tours().Compare(queens.Anneal{}, queens.Tabu{})
	wantEqual(t, "ranking", joined.Ranking(), whole.Ranking())
	wantError(t, lab.Differ(joined.Rows[0], joined.Rows[1]).Err(), "different instances")
	wantEqual(t, "rows of two tables on one problem", lab.Differ(tables[0].Rows[0], tables[3].Rows[0]), lab.Differ(whole.Rows[0], whole.Rows[1]))

	blocked := func(row int) *lab.Table {
		return lab.Trials{N: 8, Runs: 1, Options: []queens.Option{queens.Blocked(row, 0)}}.Compare(queens.Tabu{})
	}
	wantEqual(t, "hard boards", identities(lab.Join(blocked(0), blocked(1), blocked(0))), []string{"8: tabu search", "8 #2: tabu search", "8: tabu search #2"})
	peaks := lab.Trials{Runs: 1, Options: []queens.Option{queens.On(problems.FourPeaks{}), queens.Budget(9)}}.Scale([]int{10, 20}, queens.Tabu{})
	wantEqual(t, "sizes", identities(peaks), []string{"Four Peaks (n = 10): tabu search", "Four Peaks (n = 20): tabu search"})
}

func TestAScheduleThatDependsOnTheBudgetSaysSo(t *testing.T) {
	wantEqual(t, "labels", identities(tours().Compare(queens.Anneal{}, queens.Anneal{}))[:2], []string{
		"a tour of 12 cities: annealing (cooled over the budget)", "a tour of 12 cities: annealing (cooled over the budget) #2",
	})
}

func TestBadInstancesAreRefusedWithTheirCause(t *testing.T) {
	for word, instances := range map[string][]lab.Instance{
		"Instances[1] has N = 0": {{N: 8}, {}},
		`the Name "a"`:           {{Name: "a", N: 8}, {Name: "a", N: 9}},
		"the Best NaN":           {{N: 8, Best: new(math.NaN())}},
		"Instances[0] has N = 0": lab.Problems((*problems.TSP)(nil)),
		"at instance = wrong: ":  {{N: 8}, {Name: "wrong", N: 8, Options: []queens.Option{queens.On(problems.RandomTSP(9, 1))}}},
	} {
		wantError(t, lab.Trials{Instances: instances, Runs: 1}.Compare(queens.Tabu{}).Err(), word)
	}
	wantError(t, tours().Scale([]int{8}, queens.Tabu{}).Err(), "use Compare")
}

// ranksTable has an instance for each line, on which solver k ends at the line's k-th value, times a scale that grows.
func ranksTable(values [][]int) *lab.Table {
	table := new(lab.Table)
	for i, line := range values {
		for k, value := range line {
			run := lab.Run{Status: queens.Stuck, Cost: value << (2 * i)}
			table.Rows = append(table.Rows, lab.Row{Solver: "abcd"[k : k+1], Instance: strconv.Itoa(i), Problem: "p", Runs: 1, Details: []lab.Run{run}})
		}
	}
	return table
}

// The wanted values are SciPy's, and for Holm's method those of statsmodels.
func TestRanking(t *testing.T) {
	table := ranksTable([][]int{
		{1, 2, 3, 4}, {1, 3, 2, 4}, {2, 1, 3, 4}, {1, 2, 2, 4}, {1, 2, 4, 3}, {1, 3, 2, 4}, {1, 2, 3, 4}, {1, 1, 3, 4}, {1, 2, 3, 4}, {1, 3, 2, 4},
	})
	slices.Reverse(table.Rows)
	r := table.Ranking()
	wantNear(t, "Friedman's p, in millionths", 1e6*r.P, 23.901087473996356)
	for k, want := range []struct {
		rank, gap float64
		p         []float64
	}{
		{1.15, 0.1, []float64{1, 0.078125, 0.01171875, 0.01171875}},
		{2.2, 1.1, []float64{0.078125, 1, 0.5078125, 0.01171875}},
		{2.75, 1.7, []float64{0.01171875, 0.5078125, 1, 0.064453125}},
		{3.9, 2.9, []float64{0.01171875, 0.01171875, 0.064453125, 1}},
	} {
		wantEqual(t, "the solver", r.Rows[k].Solver, "abcd"[k:k+1])
		wantNear(t, "its mean rank", r.Rows[k].MeanRank, want.rank)
		wantNear(t, "its mean gap", r.Rows[k].MeanGap, want.gap)
		for other, p := range want.p {
			wantNear(t, fmt.Sprint("the p of ", k, " against ", other), r.Rows[k].P[other], p)
		}
	}
	wantEqual(t, "groups", r.Groups(), [][2]int{{0, 1}, {1, 2}, {2, 3}})
	wantEqual(t, "printed", strings.Fields(strings.Split(r.String(), "\n")[2]), strings.Fields("2 b 2.20 110% 1–8 (p = 0.078) 4"))
	wantNear(t, "Friedman's p for three", table.Where(func(r lab.Row) bool { return r.Solver < "d" }).Ranking().P, 0.001956022693851682)
	wantNear(t, "the sign test for two", table.Where(func(r lab.Row) bool { return r.Solver < "c" }).Ranking().P, 0.0390625)
	wantNear(t, "all tied", ranksTable([][]int{{1, 1, 1}, {2, 2, 2}}).Ranking().P, 1)
}

func TestNoValueIsComparedAcrossInstances(t *testing.T) {
	table := ranksTable([][]int{{1, 9}, {9, 8}, {9, 8}, {9, 8}}) // a has the lowest value of all, and loses thrice
	wantEqual(t, "the best and the cheapest", []string{table.Best().Solver, table.Cheapest().Solver}, []string{"b", "b"})
	wantEqual(t, "the top", identities(table.Top(1)), []string{"0: b", "1: b", "2: b", "3: b"})

	table.Rows = table.Rows[1:]
	wantError(t, table.Ranking().Err(), "a has no row on the instance 0")
	wantError(t, table.Top(1).Err(), "a has no row")
	wantEqual(t, "no best", strings.Contains(table.Best().String(), "a has no row"), true)
}

func weight(x []int) (total float64) {
	for i, bit := range x {
		total += float64(bit) * math.Sin(float64(i))
	}
	return total/1e6 - 1
}

func TestAnObjectiveIsShownAsItIs(t *testing.T) {
	optimize := queens.Optimize(queens.Objective{Func: weight, Maximize: true, Values: 2})
	blind := queens.Named("blind", queens.Restart{Solver: queens.HillClimb{}, Cutoff: 1})
	table := must(t, lab.Trials{N: 30, Runs: 8, Options: []queens.Option{optimize, queens.Budget(200)}}.Compare(blind, queens.Anneal{}))
	for k, value := range table.Rows[0].Values() {
		wantEqual(t, "a value", value, weight(table.Rerun(0, k).Board))
		wantEqual(t, "its line", readCSV(t, table)[k+1][5:], []string{"", fmt.Sprint(table.Rows[0].Details[k].Moves), "200", fmt.Sprint(table.Rows[0].Details[k].Restarts), fmt.Sprint(value)})
	}
	wantEqual(t, "the best, and the worst run", []int{table.Best().Index, table.Rows[0].Worst()}, []int{1, slices.Index(table.Rows[0].Values(), slices.Min(table.Rows[0].Values()))})
	wantEqual(t, "the best known", *table.Instances()[0].Best, slices.Max(table.Rows[1].Values()))
	text := fmt.Sprint(table, table.Rows[0], lab.Differ(table.Rows[0], table.Rows[1]))
	for _, want := range []string{"higher", "mean value -0.99999", " to -0.99999", "Value: B ends higher"} {
		if !strings.Contains(text, want) || strings.Contains(text, "cost") {
			t.Errorf("want %q, and no cost, in\n%s", want, text)
		}
	}
	back := must(t, lab.Load(saved(t, table)))
	wantEqual(t, "loaded", []any{back.String(), back.Rows[1].Details}, []any{table.String(), table.Rows[1].Details})
	wantEqual(t, "extended", readCSV(t, back.WithOptions(optimize).Extend(1)), readCSV(t, table.Extend(1)))
}

func TestASavedStudyTakesItsInstancesBack(t *testing.T) {
	trials := tours()
	trials.Instances[0].Best = new(3000.0)
	table := must(t, trials.Compare(queens.Anneal{}, queens.Tabu{}).Within(0.1))
	back := must(t, lab.Load(saved(t, table)))
	wantEqual(t, "text", fmt.Sprint(back, back.Ranking()), fmt.Sprint(table, table.Ranking()))
	wantError(t, back.WithInstances(trials.Instances[0]).Extend(1).Err(), "WithInstances")
	wantError(t, back.WithInstances(lab.Problems(problems.RandomTSP(12, 9))...).Err(), "does not give the table's runs")
	slices.Reverse(trials.Instances) // two have one label
	wantEqual(t, "extended", readCSV(t, back.WithInstances(trials.Instances...).Extend(2)), readCSV(t, table.Extend(2)))
}
