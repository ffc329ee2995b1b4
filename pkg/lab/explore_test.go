package lab_test

import (
	"fmt"
	"math"
	"reflect"
	"strings"
	"testing"

	"github.com/nqlab/nqlab/pkg/lab"
	"github.com/nqlab/nqlab/pkg/queens"
)

func breeding(p *lab.Setting) queens.Solver {
	return queens.Genetic{
		Generations:  2,
		Population:   lab.Pick(p, "population", 4, 6),
		MutationRate: new(lab.Pick(p, "mutation", 0.2, 0.99999)),
		Crossover:    lab.Pick[queens.Crossover](p, "crossover", queens.PMX{}, queens.OX{}),
	}
}

func settingsOf(table *lab.Table) (settings []string) {
	for _, r := range table.Rows {
		var labels []string
		for _, p := range r.Parameters {
			if p.Label != r.Name() {
				labels = append(labels, p.Label)
			}
		}
		settings = append(settings, strings.Join(labels, " "))
	}
	return settings
}

func wantEqual(t *testing.T, what string, got, want any) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s:\n got %v\nwant %v", what, got, want)
	}
}

func wantError(t *testing.T, err error, word string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), word) {
		t.Errorf("want an error with %q, got %v", word, err)
	}
}

func TestExploreRunsEveryCombination(t *testing.T) {
	trials := lab.Trials{N: 8, Runs: 4}
	table := must(t, trials.Explore(breeding))
	wantEqual(t, "settings", settingsOf(table), []string{
		"4 0.2 PMX", "4 0.2 OX", "4 0.99999 PMX", "4 0.99999 OX", "6 0.2 PMX", "6 0.2 OX", "6 0.99999 PMX", "6 0.99999 OX",
	})
	last := trials.Compare(queens.Genetic{Generations: 2, Population: 6, MutationRate: new(0.99999), Crossover: queens.OX{}})
	wantEqual(t, "the last row's runs", table.Rows[7].Details, last.Rows[0].Details)
	records := readCSV(t, table)
	wantEqual(t, "CSV", [][]string{records[0][2:5], records[32][2:5]}, [][]string{{"population", "mutation", "crossover"}, {"6", "0.99999", "OX"}})
	wantEqual(t, "printed", strings.Fields(strings.Split(table.String(), "\n")[8])[:5], []string{"Genetic", "8", "6", "0.99999", "OX"})
	wantEqual(t, "without a setting", queens.Label(breeding(nil)), table.Rows[0].Solver)
}

type ownSelection struct {
	queens.Selection
	size int
}

func TestAPickMayDependOnAnEarlierOneAndHoldAnything(t *testing.T) {
	table := must(t, lab.Trials{N: 6, Runs: 1}.Explore(func(p *lab.Setting) queens.Solver {
		if lab.Pick(p, "tabu", true, false) {
			return queens.Tabu{Tenure: lab.Pick(p, "tenure", nil, new(3))}
		}
		lab.Pick[any](p, "other", queens.Stochastic, float32(0.1), "=a", "=a", []int{1, 2}, ownSelection{size: 2}, speed)
		return lab.Pick[queens.Solver](p, "solver", queens.Anneal{})
	}))
	wantEqual(t, "settings", settingsOf(table), []string{
		"true nil", "true 3", "false Stochastic", "false 0.1", "false =a", "false =a #2",
		"false [1 2]", "false ownSelection (Selection Selection, size 2)", "false speed",
	})
	records := readCSV(t, table)
	wantEqual(t, "CSV", [][]string{records[0][:6], records[5][:6]}, [][]string{{"solver", "n", "tabu", "tenure", "other", "run"}, {"annealing", "6", "false", "", "'=a", "0"}})
}

func TestASweepCallsItsFunctionOnceForEachValue(t *testing.T) {
	var asked []float64
	table := lab.Trials{N: 6, Runs: 1}.Sweep(lab.Log("k", 10, 200, 4).Whole(), func(k float64) queens.Solver {
		asked = append(asked, k)
		return queens.Beam{Width: int(k)}
	})
	wantEqual(t, "calls", asked, []float64{10, 27, 74, 200})
	wantEqual(t, "CSV", readCSV(t, table)[2][:4], []string{"beam search (width 27)", "6", "27", "0"})
}

func TestABadDesignIsRefusedWithItsCause(t *testing.T) {
	calls := 0
	for word, design := range map[string]func(*lab.Setting) queens.Solver{
		"design is nil":   nil,
		"nil solver":      func(*lab.Setting) queens.Solver { return nil },
		"no values":       func(p *lab.Setting) queens.Solver { return lab.Pick[queens.Solver](p, "a") },
		"empty name":      func(p *lab.Setting) queens.Solver { return speed(lab.Pick(p, "", 1.0)) },
		"picked twice":    func(p *lab.Setting) queens.Solver { return speed(lab.Pick(p, "a", 1.0) + lab.Pick(p, "a", 1.0)) },
		"must be finite":  func(p *lab.Setting) queens.Solver { return speed(lab.Pick(p, "a", math.NaN())) },
		"at speed = -1: ": func(p *lab.Setting) queens.Solver { return speed(lab.Pick(p, "speed", 1.0, -1)) },
		"picked differently": func(p *lab.Setting) queens.Solver {
			calls++
			return speed(lab.Pick(p, fmt.Sprint(calls), 1.0, 2))
		},
		"after the design had returned": func(p *lab.Setting) queens.Solver {
			return queens.SolverFunc(func(s *queens.Search) error { return speed(lab.Pick(p, "a", 1.0)).Run(s) })
		},
	} {
		wantError(t, lab.Trials{N: 6, Runs: 1}.Explore(design).Err(), word)
		wantError(t, lab.Trials{N: 6, Runs: 1}.Tune(design).Err(), word)
	}
	wantError(t, lab.Trials{N: 6, Runs: 1}.Explore(hill(100, 3, nil)).Err(), "more than 100000 settings")
}

func TestWhereTopAndWorst(t *testing.T) {
	table := must(t, lab.Trials{N: 8, Runs: 30}.Sweep(lab.Values("speed", 100, 1, 10), speed))
	slow := must(t, table.Where(func(r lab.Row) bool { return r.Value("speed") < 50 }))
	wantEqual(t, "the slow ones", []any{settingsOf(slow), slow.Times, slow.Rerun(1, 2).Evals}, []any{[]string{"1", "10"}, table.Times[1:], table.Rows[2].Details[2].Evals})
	wantEqual(t, "the best two", settingsOf(table.Top(2)), []string{"1", "10"})
	last := table.Top(3).Top(3).Rows[2]
	wantEqual(t, "the run that a row's Index names", table.Rerun(last.Index, 4).Solver, last.Solver)
	wantEqual(t, "the table itself", settingsOf(table), []string{"100", "1", "10"})
	wantError(t, table.Where(func(lab.Row) bool { return false }).Err(), "kept no row")
	wantError(t, table.Top(0).Err(), "at least 1")
	row := lab.Row{Details: []lab.Run{{Cost: 0, Evals: 99}, {Cost: 2, Evals: 5}, {Cost: 2, Evals: 7}, {Cost: 2, Evals: 7}, {Cost: 1, Evals: 8}}}
	wantEqual(t, "the worst runs", []int{row.Worst(), lab.Row{}.Worst()}, []int{2, -1})
}

func TestWithoutASolutionTheLowestCostIsBest(t *testing.T) {
	table := lab.Trials{N: 40, Runs: 5, Options: []queens.Option{queens.Budget(100)}}.Compare(queens.HillClimb{}, queens.HillClimb{Rule: queens.FirstChoice})
	wantEqual(t, "solved, best and cheapest", []int{table.Rows[1].Solved, table.Best().Index, table.Cheapest().Index}, []int{0, 1, 1})
}
