package lab_test

import (
	"context"
	"errors"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/nqlab/nqlab/pkg/lab"
	"github.com/nqlab/nqlab/pkg/queens"
)

func saved(t *testing.T, table *lab.Table) (path string) {
	t.Helper()
	path = filepath.Join(t.TempDir(), "table.jsonl")
	if err := table.Save(path); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestASavedTableComesBackWholeAndRunsAgain(t *testing.T) {
	trials := lab.Trials{N: 6, Runs: 3, Seed: math.MaxUint64, Options: []queens.Option{queens.Budget(300), queens.Measure(queens.Attacks)}}
	started := lab.Trials{N: 4, Runs: 2, Options: []queens.Option{queens.From(queens.Board{1, 0, 2, 3}), queens.Fixed(0, 1), queens.Plain()}}
	for _, table := range []*lab.Table{
		trials.Explore(breeding), trials.Tune(breeding), trials.Sweep(lab.Log("速度", 1, 7, 3), speed).Timed(),
		trials.Scale([]int{5, 6}, queens.Tabu{}), started.Compare(queens.HillClimb{}),
		trials.Compare(
			queens.Backtrack{Prune: queens.ForwardCheck}, queens.LasVegas{Prefix: 2, Commit: true}, queens.Beam{Width: 2}, queens.Repair{},
			queens.Named("mine", queens.Restart{Solver: queens.HillClimb{Rule: queens.Stochastic}, Cutoff: 40}),
			queens.Tabu{Tenure: new(0)}, queens.MinConflicts{Noise: new(0.0)},
			queens.Anneal{Schedule: queens.Geometric{Start: 1.0 / 3, Factor: 0.99}}, queens.Anneal{Schedule: queens.Linear{Start: 1, Steps: 9}},
			queens.Anneal{Schedule: queens.Logarithmic{Start: 1}},
			queens.Genetic{Selection: queens.Rank{Pressure: 1.5}, Crossover: queens.CX{}, Mutation: queens.InversionMutation{}},
			queens.Genetic{Selection: queens.Roulette{}, RepeatColumns: true, Crossover: queens.OnePoint{}, Mutation: queens.SlideMutation{}},
			queens.Genetic{Selection: queens.Tournament{Size: 2}, Mutation: queens.SwapMutation{}, Elite: new(0)},
		),
	} {
		back := must(t, lab.Load(saved(t, must(t, table))))
		wantEqual(t, "rows", back.Rows, table.Rows)
		wantEqual(t, "text and times", []any{back.String(), back.Times, back.Seconds(0)}, []any{table.String(), table.Times, table.Seconds(0)})
		wantEqual(t, "extended", must(t, back.Extend(1)).Rows, table.Extend(1).Rows)
	}
}

func TestAnInterruptedTableIsCompletedAfterLoading(t *testing.T) {
	ctx, cancel := context.WithDeadline(t.Context(), time.Time{})
	defer cancel()
	trials := lab.Trials{N: 6, Runs: 3}
	back := lab.Load(saved(t, trials.WithContext(ctx).Tune(breeding)))
	if !errors.Is(back.Err(), context.DeadlineExceeded) {
		t.Error(back.Err())
	}
	if stopped := lab.Load(saved(t, trials.Explore(breeding))).WithContext(ctx).Extend(1); len(stopped.Finished().Rows) != 8 {
		t.Errorf("stopped while it checked its old runs: %v", stopped)
	}
	wantEqual(t, "rows", back.Complete().Rows, trials.Tune(breeding).Rows)
}

func TestALoadedTableSaysWhichSolverToPass(t *testing.T) {
	first, second := queens.SolverFunc(queens.Tabu{}.Run), queens.SolverFunc(queens.Anneal{}.Run)
	table := lab.Trials{N: 8, Runs: 2}.Compare(first, second, queens.Tabu{})
	back := lab.Load(saved(t, table))
	wantError(t, back.Rerun(1, 0).Err(), "WithSolvers")
	wantError(t, back.Extend(1).Err(), "WithSolvers")
	wantError(t, back.WithSolvers(queens.SolverFunc(queens.Beam{}.Run)).Err(), "no row has the label")
	wantEqual(t, "extended", readCSV(t, back.WithSolvers(second, first).Extend(2)), readCSV(t, table.Extend(2)))
}

// version1 is the format as it was first written. It must open for good.
const version1 = `{"format":"nqlab table","version":1,"metric":"Surplus","series":["tabu search"],"x":{"name":"tenure","values":[3],"log":false},` +
	`"rows":[{"label":"tabu search (tenure 3)","series":0,"n":8,"x":3,"parameters":[{"name":"tenure","label":"3","value":3,"isNumber":true}],` +
	`"runs":2,"nanoseconds":3000}],"experiments":[{"seed":0,"options":["Budget(150)"]}],` +
	`"sources":[{"experiment":0,"planned":2,"solver":{"type":"Tabu","values":{"Tenure":3}}}]}
[550249420947055,"OutOfBudget",1,5,150,0,1000]
[472533636442495,"Solved",0,4,113,0,2000]
`

func loadText(t *testing.T, text string) *lab.Table {
	t.Helper()
	path := filepath.Join(t.TempDir(), "table.jsonl")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return lab.Load(path)
}

func TestVersion1Opens(t *testing.T) {
	want := lab.Trials{N: 8, Runs: 3, Options: []queens.Option{queens.Budget(150)}}.
		Sweep(lab.Values("tenure", 3), func(x float64) queens.Solver { return queens.Tabu{Tenure: new(int(x))} })
	for _, text := range []string{version1, "\uFEFF" + version1, strings.ReplaceAll(version1, "\n", "\r\n")} {
		table := must(t, loadText(t, text))
		wantEqual(t, "extended", readCSV(t, table.Extend(1)), readCSV(t, want))
		wantEqual(t, "seconds", table.Seconds(0), lab.Sample{1e-6, 2e-6})
	}
}

func TestABadFileIsRefusedWithItsCause(t *testing.T) {
	edited := func(from, to string) string { return strings.Replace(version1, from, to, 1) }
	for word, text := range map[string]string{
		"no file that Table.Save wrote": "solver,n\n",
		"version 3":                     edited(`"version":1`, `"version":3`),
		"cut short":                     version1[:strings.LastIndex(version1, "[")],
		"goes on":                       version1 + version1,
		"does not have 7 values":        edited(",0,1000]", "]"),
		`"Lost" is not one of`:          edited("OutOfBudget", "Lost"),
		"99999999999 runs":              edited(`"runs":2`, `"runs":99999999999`),
		"does not agree":                edited(`"experiment":0`, `"experiment":1`),
	} {
		wantError(t, loadText(t, text).Err(), word)
	}
	for end := range len(version1) - 1 {
		if loadText(t, version1[:end]).Err() == nil {
			t.Fatalf("the first %d bytes pass for a table", end)
		}
	}
	wantError(t, must(t, loadText(t, edited(`"Tenure"`, `"Later"`))).Rerun(0, 0).Err(), "WithSolvers")
	wantError(t, must(t, loadText(t, edited(`Budget(150)`, `Later(150)`))).Rerun(0, 0).Err(), "Later(150) could not be stored")
	wantError(t, lab.Load(filepath.Join(t.TempDir(), "absent")).Err(), "absent")
}

func TestAFileBeyondTheLimitsIsRefusedBeforeItIsDecoded(t *testing.T) {
	many := func(item string) string { return strings.Repeat(item+",", 6_000_000/(len(item)+1)) + item }
	edited := func(from, to string) string { return strings.Replace(version1, from, to, 1) }
	for word, text := range map[string]string{
		"more than 100000 rows":    edited(`"rows":[`, `"rows":[`+many("{}")+","),
		"beyond the limits":        edited(`"parameters":[`, `"parameters":[`+many("{}")+","),
		"run 0 is too long":        edited(`[550249420947055,`, "["+many("1")+","),
		"the file is cut short":    strings.Replace(edited(`"runs":2`, `"runs":9000000`), `"planned":2`, `"planned":9000000`, 1),
		"other items":              edited(`Budget(150)`, "From(["+many("1")+"])"),
		"no file that Table.Save ": "[" + many("{}") + "]",
	} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		wantError(t, loadText(t, text).Err(), word)
		if runtime.ReadMemStats(&after); after.TotalAlloc-before.TotalAlloc > 100e6 {
			t.Errorf("%s: 6 MB took %d bytes", word, after.TotalAlloc-before.TotalAlloc)
		}
	}
}
