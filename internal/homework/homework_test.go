package homework

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/nqlab/nqlab/internal/homework/archive"
	"github.com/nqlab/nqlab/internal/notebook"
)

const (
	answer = "func one() int {\n// BEGIN SOLUTION\nreturn 1\n// END SOLUTION\n}"
	check  = `nb.Exercise("One", func() error { return nil })`
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func encoded(t *testing.T, sources ...string) []byte {
	nb := notebook.Notebook{Cells: []notebook.Cell{}}
	for i, source := range sources {
		nb.Cells = append(nb.Cells, newCell(notebook.Code, fmt.Sprint("c", i), notebook.Text(source)))
	}
	content, err := nb.Encode()
	must(t, err)
	return content
}

func load(t *testing.T, sources ...string) (*Assignment, error) {
	path := filepath.Join(t.TempDir(), "a.ipynb")
	must(t, os.WriteFile(path, encoded(t, sources...), 0o600))
	return Load(path)
}

func TestAFaultyAssignmentIsRefused(t *testing.T) {
	for want, sources := range map[string][]string{
		"holds no answer":            {check},
		"nothing to mark":            {answer},
		"Split it":                   {answer + "\n" + check},
		`"// begin solution"`:        {answer, "// begin solution", check},
		`"// BEGIN HIDDEN TEST"`:     {answer, "// BEGIN HIDDEN TEST\n" + check},
		"lacks END HIDDEN TESTS":     {answer, "// BEGIN HIDDEN TESTS\n" + check},
		"lacks BEGIN SOLUTION":       {answer, "return 1\n// END SOLUTION", check},
		"no nb.Exercise":             {answer, check, "// BEGIN HIDDEN TESTS\n// END HIDDEN TESTS"},
		`allows "everything!"`:       {answer, "// ALLOW: os, everything!\n" + check},
		"repeats the title":          {answer, check, check},
		`gives "2,5" as its points`:  {answer, "// POINTS: 2,5\n" + check},
		`gives "NaN" as its points`:  {answer, "// points: NaN\n" + check},
		"gives its points twice":     {answer, "// POINTS: 1\n// POINTS: 2\n" + check},
		"lacks END SOLUTION before ": {"// BEGIN SOLUTION\n" + answer, check},
	} {
		if _, err := load(t, sources...); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestOnlyAStudentsTextIsTakenOver(t *testing.T) {
	a, err := load(t, "const n = 8", answer, check)
	must(t, err)
	given, mine, checked := a.source.Cells[0], a.source.Cells[1], a.source.Cells[2]
	given.Source, mine.Source, mine.ID = "const n = 1", "first", "renamed-by-an-editor"
	mine.Metadata = notebook.Metadata{"nbgrader": map[string]any{"grade_id": "c1", "grade": true, "points": 99}}
	copied := mine
	copied.Source = "second"
	checked.Type, checked.Metadata = notebook.Markdown, notebook.Metadata{"tags": []any{"skip-execution"}, "nbgrader": map[string]any{"grade_id": "c2"}}

	for name, cells := range map[string][]notebook.Cell{"check deleted": {given, mine, copied}, "check moved and disabled": {checked, given, mine, copied}} {
		merged, notes := merge(a.source, &notebook.Notebook{Cells: cells})
		var sources []notebook.Text
		for _, cell := range merged.Cells {
			sources = append(sources, cell.Source)
		}
		if !slices.Equal(sources, []notebook.Text{"const n = 8", "first", "second", check}) {
			t.Fatalf("%s: %q would run", name, sources)
		}
		if last := merged.Cells[3]; last.Type != notebook.Code || last.HasTag("skip-execution") || roleOf(merged.Cells[1])["grade"] != false || roleOf(merged.Cells[2]) != nil {
			t.Errorf("%s: the student's metadata counts: %v", name, merged.Cells)
		}
		if len(notes) != 1 || !strings.Contains(notes[0], "cell 1") {
			t.Errorf("%s: the notes are %q", name, notes)
		}
	}
}

func TestAnAnswerIsFoundWithoutItsMetadata(t *testing.T) {
	a, err := load(t, "const n = 8", answer, check, "func two() int {\n// BEGIN SOLUTION\nreturn 2\n// END SOLUTION\n}")
	must(t, err)
	const one, two = "func one() int { return 1 }", "func two() int { return 2 }"
	for want, cells := range map[string][]string{
		"":                           {"const n = 8", "helper := 1", one, check, two},
		" ":                          {one + "\n" + two},
		"  ":                         {"const n = 8", "func one() int { return", check, two},
		"The answer's cell 4 (func ": {"const n = 8", one},
	} {
		submitted, err := notebook.Decode(encoded(t, cells...))
		must(t, err)
		for i := range submitted.Cells {
			submitted.Cells[i].ID = fmt.Sprint("cell-", i)
		}
		merged, notes := merge(a.source, submitted)
		got := strings.Join(notes, " ")
		if want = strings.TrimSpace(want); !strings.HasPrefix(got, want) || (got == "") != (want == "") {
			t.Errorf("%q has the notes %q", cells, notes)
		}
		if i := slices.IndexFunc(merged.Cells, func(c notebook.Cell) bool { return c.ID == "c1" }); !strings.HasPrefix(string(merged.Cells[i].Source), "func one") {
			t.Errorf("%q has the answer %q", cells, merged.Cells[i].Source)
		}
	}
}

func TestTheNotebookWithAnswersIsMarkedAndTheOthersAreNamed(t *testing.T) {
	a, err := load(t, answer, check)
	must(t, err)
	const mine = "func one() int { return 1 }"
	dir, blank, answered, again := t.TempDir(), encoded(t, answer, check), encoded(t, mine, check), encoded(t, "func one() int { return 2 }", check)
	for path, content := range map[string][]byte{
		"blank/a.ipynb": blank, "blank/a (1).ipynb": append([]byte("\ufeff"), answered...),
		"named/a.ipynb": answered, "named/old.ipynb": again,
		"same/x.ipynb": answered, "same/y.ipynb": answered,
		"lecture/01.ipynb": []byte(`{"cells": [{"cell_type": "code", "source": "1 + 1"}]}`), "lecture/deep/x.ipynb": answered,
		"two/x.ipynb": answered, "two/y.ipynb": again, "word.docx": []byte("PK"), "link/notes.txt": nil,
	} {
		must(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, path)), 0o700))
		must(t, os.WriteFile(filepath.Join(dir, path), content, 0o600))
	}
	must(t, os.Symlink("../two/x.ipynb", filepath.Join(dir, "link", "a.ipynb")))
	want := map[string]string{
		"blank": `and not ["a.ipynb"]`, "named": `and not ["old.ipynb"]`, "same": `and not ["y.ipynb"]`, "lecture": `and not ["01.ipynb"]`,
		"two": `is meant: ["x.ipynb" "y.ipynb"]`, "word.docx": "it is not a Jupyter notebook", "link": "it is a link",
	}
	submissions, done, err := archive.Open(dir, "a.ipynb")
	must(t, err)
	defer done()
	if len(submissions) != len(want) {
		t.Errorf("found %v", submissions)
	}
	for _, s := range submissions {
		nb, notes, err := choose(s, a.source, "a.ipynb")
		if got := fmt.Sprint(notes, err); want[s.Student] == "" || !strings.Contains(got, want[s.Student]) || err == nil && nb.Cells[0].Source != mine {
			t.Errorf("%s: got %s and %v, want %q", s.Student, got, nb, want[s.Student])
		}
	}
}

func TestAHandoutKeepsOnlyThePicturesThatItShows(t *testing.T) {
	cell := notebook.Cell{Source: "![](attachment:the%20task.png) ![](attachment:a.png.png)", Attachments: []byte(`{"the task.png": 1, "a.png": 2, "a.png.png": 3}`)}
	if dropUnusedPictures(&cell); string(cell.Attachments) != `{"a.png.png":3,"the task.png":1}` {
		t.Errorf("it keeps %s", cell.Attachments)
	}
}

func TestTheSheetIsSafeInASpreadsheet(t *testing.T) {
	a, err := load(t, answer, "// POINTS: 0.1\n"+check, "// POINTS: 0.2\n"+strings.Replace(check, "One", "+Two", 1))
	must(t, err)
	sheet := NewSheet(a, []archive.Submission{{}, {Student: "Zoë"}})
	sheet.Set(0, Result{Student: `=李, "明"`, graded: graded{scores: map[string]float64{"c1": 0.1, "c2": 0.2}}})
	const want = "\ufeffstudent,total,out_of,notes,One,'+Two\n\"'=李, \"\"明\"\"\",0.3,0.3,,0.1,0.2\nZoë,,0.3,Not marked: the run ended before this student.,,\n"
	if got := string(sheet.CSV()); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestTheExampleIsAnAssignment(t *testing.T) {
	a, err := Load("../../examples/homework/climbing.ipynb")
	must(t, err)
	if a.Points() != 10 || len(a.Checks) != 3 || IsBlankHandout(a.source) {
		t.Errorf("its checks are %v", a.Checks)
	}
}
