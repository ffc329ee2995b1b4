package release

import (
	"bytes"
	"encoding/gob"
	"encoding/json"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"

	"github.com/nqlab/nqlab/internal/install/course"
	"github.com/nqlab/nqlab/pkg/charts"
	"github.com/nqlab/nqlab/pkg/lab"
	"github.com/nqlab/nqlab/pkg/queens"
)

// asReleased is a grid in the fields that it had then, when a row's parameters were its series and two axes.
func asReleased(table *lab.Table) object {
	type row struct {
		lab.Row
		Series int
		X, Y   float64
	}
	var rows []row
	var series []string
	var axes [2]lab.Axis
	for _, r := range table.Rows {
		if !slices.Contains(series, r.Name()) {
			series = append(series, r.Name())
		}
		for i, p := range r.Parameters {
			if axes[i].Name, axes[i].Log = p.Name, p.Log; !slices.Contains(axes[i].Values, p.Value) {
				axes[i].Values = append(axes[i].Values, p.Value)
			}
		}
		rows = append(rows, row{r, slices.Index(series, r.Name()), r.Parameters[0].Value, r.Parameters[1].Value})
	}
	return object{"Rows": rows, "Series": series, "X": axes[0], "Y": axes[1], "Scaled": len(table.Instances()) > 1, "Metric": table.Metric, "Times": table.Times}
}

func wantWholeTable(t *testing.T, table *lab.Table) {
	t.Helper()
	must(t, table.Err())
	wantWhole(t, "e157f31/table.json", asReleased(table))
	must(t, charts.Success(table).Err())
	if text := table.String(); !strings.Contains(text, "restarted steepest climb") || !strings.Contains(text, "2 of 4") {
		t.Errorf("the table prints as\n%s", text)
	}
	// The release stored no solvers, so a run is either refused or the very same.
	r, run := table.Rerun(1, 2), table.Rows[1].Details[2]
	if r.Err() == nil && (r.Evals != run.Evals || r.Status != run.Status) {
		t.Errorf("run again, %+v became %v", run, r)
	}
}

func TestATableInGobOpens(t *testing.T) {
	var table, failed lab.Table
	decoder := gob.NewDecoder(bytes.NewReader(stored(t, "e157f31/tables.gob")))
	must(t, decoder.Decode(&table))
	wantWholeTable(t, &table)

	must(t, decoder.Decode(&failed))
	if err := failed.Err(); err == nil || err.Error() != string(stored(t, "e157f31/failure.txt")) {
		t.Errorf("the failed table's error is %v", err)
	}
}

func TestResultsInJSONOpen(t *testing.T) {
	var results []queens.Result
	must(t, json.Unmarshal(stored(t, "e157f31/results.json"), &results))
	wantWhole(t, "e157f31/results.json", results)
}

type keptValues struct {
	Results []queens.Result
	Table   *lab.Table
}

func noValues() keptValues { return keptValues{} }

func TestAKeptValueOpens(t *testing.T) {
	values := keptAs(t, "e157f31/values.kept", noValues)
	wantWholeTable(t, values.Table)
	wantWhole(t, "e157f31/results.json", values.Results)
}

func TestTheJSONOfSolveOpensAndStays(t *testing.T) {
	for _, c := range []struct {
		file, args, verdict string
		status              int
	}{
		{"e157f31/solved.json", "solve 8 --solver tabu --seed 7 --json", "8 queens", 0},
		{"e157f31/unsolved.json", "solve 12 --solver tabu --seed 7 --budget 5 --json", "attacking pair", 1},
	} {
		if status, output := nqlab(t, "verify", storedPath(c.file)); status != c.status || !strings.Contains(output, c.verdict) {
			t.Errorf("verify %s: status %d: %s", c.file, status, output)
		}

		_, output := nqlab(t, strings.Fields(c.args)...)
		gone := slices.DeleteFunc(lost(t, stored(t, c.file), []byte(output)), func(leaf string) bool {
			field, _, _ := strings.Cut(leaf[1:], " = ")
			return (field == "seconds" || field == "reason") && strings.Contains(output, `"`+field+`":`)
		})
		if len(gone) > 0 {
			t.Errorf("%s no longer gives %q: %s", c.args, gone, output)
		}
	}
}

func TestTheRecordOfTheCourseOpens(t *testing.T) {
	dir := t.TempDir()
	must(t, os.CopyFS(dir, fstest.MapFS{
		".nqlab-course.json": {Data: stored(t, "e157f31/course.json")},
		"a.ipynb":            {Data: []byte("released")},
		"b.ipynb":            {Data: []byte("the user's")},
		"c.ipynb":            {Data: []byte("the user's")},
		"solutions/a.ipynb":  {Data: []byte("released")},
	}))
	newer := &fstest.MapFile{Data: []byte("newer")}
	report, err := course.Write(fstest.MapFS{"a.ipynb": newer, "b.ipynb": newer, "c.ipynb": {Data: []byte("released")}, "solutions/a.ipynb": newer}, dir)
	must(t, err)
	if diff := cmp.Diff(course.Report{Updated: []string{"a.ipynb", "solutions/a.ipynb"}, Held: []string{"b.ipynb"}}, report); diff != "" {
		t.Error(diff)
	}
}
