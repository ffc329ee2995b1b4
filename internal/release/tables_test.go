package release

import (
	"bytes"
	"encoding/csv"
	"encoding/gob"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/nqlab/nqlab/internal/cell/carry"
	"github.com/nqlab/nqlab/internal/cell/kept"
	"github.com/nqlab/nqlab/pkg/lab"
	"github.com/nqlab/nqlab/pkg/nb"
	"github.com/nqlab/nqlab/pkg/problems"
	"github.com/nqlab/nqlab/pkg/queens"
)

// A storedTable is one that the release wrote in every form, with what a reader must supply to run it again.
type storedTable struct {
	name    string
	problem queens.Problem
	solver  queens.Solver
}

var storedTables = []storedTable{
	{name: "compare"}, {name: "explore"}, {name: "tune"}, {name: "sweep"}, {name: "grid"}, {name: "scale"},
	{name: "joined"}, {name: "extended"}, {name: "top"}, {name: "timed"}, {name: "closed"},
	{name: "interrupted"}, {name: "interrupted-tune"},
	{name: "own", solver: wander{}},
	{name: "function", solver: queens.BoardFunc(shuffle)},
	{name: "tour", problem: problems.RandomTSP(12, 1)},
	{name: "tour-tune", problem: problems.RandomTSP(12, 1)},
	{name: "coloring", problem: problems.RandomColoring(12, 3, 20, 1)},
	{name: "knapsack", problem: problems.RandomKnapsack(12, 1)},
	{name: "peaks", problem: problems.FourPeaks{}},
}

func (s storedTable) file(extension string) string { return "58002b6/tables/" + s.name + extension }

// forms opens the table from each form in which the release stored it.
func (s storedTable) forms(t *testing.T) map[string]*lab.Table {
	saved, decoded := lab.Load(storedPath(s.file(".jsonl"))), new(lab.Table)
	must(t, gob.NewDecoder(bytes.NewReader(stored(t, s.file(".gob")))).Decode(decoded))
	again := filepath.Join(t.TempDir(), "again.jsonl")
	must(t, saved.Save(again))
	return map[string]*lab.Table{"saved": saved, "gob": decoded, "saved again": lab.Load(again)}
}

func forEachTable(t *testing.T, test func(*testing.T, storedTable, *lab.Table)) {
	for _, s := range storedTables {
		for form, table := range s.forms(t) {
			t.Run(s.name+"/"+form, func(t *testing.T) { test(t, s, table) })
		}
	}
}

func TestEveryStoredTableIsTested(t *testing.T) {
	files, err := filepath.Glob(storedPath("58002b6/tables/*.jsonl"))
	if err != nil || len(files) != len(storedTables) {
		t.Errorf("%d tables are tested, of %q (%v)", len(storedTables), files, err)
	}
}

func TestStoredTablesOpenWhole(t *testing.T) {
	forEachTable(t, func(t *testing.T, s storedTable, table *lab.Table) {
		if interrupted := strings.HasPrefix(s.name, "interrupted"); interrupted != (table.Err() != nil) {
			t.Fatalf("its error is %v", table.Err())
		}
		wantWhole(t, s.file(".json"), facts(table.Finished()))
	})
}

// The manual lets a later release add columns at the end.
func TestStoredTablesGiveTheSameCSV(t *testing.T) {
	forEachTable(t, func(t *testing.T, s storedTable, table *lab.Table) {
		var written bytes.Buffer
		must(t, table.Finished().WriteCSV(&written))
		now, err := csv.NewReader(&written).ReadAll()
		must(t, err)
		before, err := csv.NewReader(bytes.NewReader(stored(t, s.file(".csv")))).ReadAll()
		must(t, err)
		begins := func(line, start []string) bool { return slices.Equal(line[:min(len(line), len(start))], start) }
		if !slices.EqualFunc(now, before, begins) {
			t.Errorf("it begins\n%q\nand began\n%q", now[:min(len(now), 3)], before[:3])
		}
	})
}

// Results on the queens are pinned. On another problem a solver's defaults may
// have changed, and the table must then refuse, and not show another run.
func TestStoredTablesRepeatTheirRuns(t *testing.T) {
	forEachTable(t, func(t *testing.T, s storedTable, table *lab.Table) {
		table = table.Finished()
		for i, row := range table.Rows {
			ready := table
			if s.problem != nil {
				ready = table.WithOptions(queens.On(s.problem))
			}
			if s.solver != nil {
				ready = table.WithSolvers(s.solver)
			}
			for k, run := range row.Details[:min(len(row.Details), 3)] {
				r := ready.Rerun(i, k)
				if r.Err() != nil && s.problem != nil {
					continue
				}
				must(t, r.Err())
				if r.Status != run.Status || r.Evals != run.Evals || r.Moves != run.Moves {
					t.Errorf("row %d: %+v became %v", i, run, r)
				}
			}
		}
	})
}

func TestInterruptedTablesAreCompleted(t *testing.T) {
	for name, whole := range map[string]string{"interrupted": "explore", "interrupted-tune": "tune"} {
		for form, table := range (storedTable{name: name}).forms(t) {
			t.Run(name+"/"+form, func(t *testing.T) {
				completed := table.Complete()
				must(t, completed.Err())
				if whole == "explore" {
					wantWhole(t, "58002b6/tables/completed.json", runsOf(completed))
				} else if best := completed.Best(); best.Raced || best.Runs != 32 {
					t.Errorf("the winner was not measured again: %v", best)
				}
			})
		}
	}
}

type keptTables struct {
	Results []queens.Result
	Tables  []*lab.Table
}

func TestKeptTablesOpen(t *testing.T) {
	values := keptAs(t, "58002b6/values.kept", func() keptTables { return keptTables{} })
	if len(values.Tables) != 2 {
		t.Fatalf("%d of 2 tables came back", len(values.Tables))
	}
	wantWhole(t, "58002b6/tables/tune.json", facts(values.Tables[0]))
	wantWhole(t, "58002b6/tables/tour.json", facts(values.Tables[1]))
	wantWhole(t, "58002b6/results.json", values.Results)
}

type anyCode struct{}

func (anyCode) Code(string) kept.Code { return kept.Code{} }

// keptAs has nb.Keep read a release's file. A file's name depends on the
// program, so the release's takes the place of one that this program wrote.
func keptAs[T any](t *testing.T, name string, blank func() T) T {
	dir := t.TempDir()
	t.Setenv(kept.EnvDir, dir)
	kept.Know(anyCode{}, new(carry.Program)) // as the kernel does
	kept.Closure(blank, "blank", nil)
	nb.Keep("values", blank)()
	files, err := filepath.Glob(filepath.Join(dir, "values*"))
	if err != nil || len(files) != 1 {
		t.Fatalf("nb.Keep wrote %q, %v", files, err)
	}
	must(t, os.WriteFile(files[0], stored(t, name), 0o644))
	return nb.Keep("values", blank)()
}
