package homework_test

import (
	"bytes"
	"encoding/csv"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/nqlab/nqlab/internal/e2e/harness"
	"github.com/nqlab/nqlab/internal/notebook"
)

const file = "sums.ipynb"

// The cells of the assignment.
const (
	doubleAnswer = iota
	doubleCheck
	squareAnswer
	squareCheck
)

const (
	double = "func double(n int) int { return n + n }"
	square = "func square(n int) int { return n * n }"
)

func writeAssignment(t *testing.T, dir string) {
	harness.WriteNotebook(t, filepath.Join(dir, file),
		"func double(n int) int {\n\t// BEGIN SOLUTION\n\treturn n << 1\n\t// END SOLUTION\n}",
		`// POINTS: 2
nb.Exercise("Double", func() error {
	// BEGIN HIDDEN TESTS
	if double(4321) != 8642 {
		return errors.New("It fails on a large number.")
	}
	// END HIDDEN TESTS
	return nb.Expect(double(2) == 4, "double(2) is not 4.")
})`,
		"func square(n int) int {\n\t// BEGIN SOLUTION\n\treturn n * n\n\t// END SOLUTION\n}",
		"%%\nnb.Exercise(\"Square\", func() error { return nb.Expect(square(3) == 9, \"square(3) is not 9.\") })")
}

// A class is a folder with an assignment, its handout and submissions.
type class struct {
	t         *testing.T
	dir, file string
	submitted map[string][]byte
}

func assign(t *testing.T, dir, file string) *class {
	harness.WantResult(t, harness.Nqlab(t, dir, "homework", "assign", file, "--out", "handout"), 0)
	return &class{t, dir, file, map[string][]byte{}}
}

func (c *class) handout() *notebook.Notebook {
	return harness.ReadNotebook(c.t, filepath.Join(c.dir, "handout", notebook.Stored(c.file)))
}

// answered returns the handout with some cells typed anew.
func (c *class) answered(cells map[int]string) *notebook.Notebook {
	nb := c.handout()
	for i, source := range cells {
		nb.Cells[i].Source = notebook.Text(source)
	}
	return nb
}

func withCell(nb *notebook.Notebook, at int, kind, source string) *notebook.Notebook {
	nb.Cells = slices.Insert(nb.Cells, at, notebook.Cell{Type: kind, Source: notebook.Text(source)})
	return nb
}

func (c *class) submit(path string, nb *notebook.Notebook) {
	content, err := nb.Encode()
	harness.Must(c.t, err)
	c.submitBytes(path, content)
}

func (c *class) submitBytes(path string, content []byte) {
	path = filepath.Join(c.dir, "submissions", path)
	harness.Must(c.t, os.MkdirAll(filepath.Dir(path), 0o755))
	harness.Must(c.t, os.WriteFile(path, content, 0o644))
	c.submitted[path] = content
}

// mark checks each student's total and marks, given as they follow one another in a row.
func (c *class) mark(want map[string]string, flags ...string) {
	t := c.t
	t.Helper()
	result := harness.Nqlab(t, c.dir, append([]string{"homework", "mark", c.file, "submissions", "--out", "marked"}, flags...)...)
	harness.WantResult(t, result, 0)
	rows := c.rows()
	if len(rows) != len(want) {
		t.Errorf("want %d students in %q", len(want), rows)
	}
	for _, row := range rows {
		if got := row[1] + " = " + strings.Join(row[4:], " + "); got != want[row[0]] {
			t.Errorf("%s has %s, want %q\n%s", row[0], got, want[row[0]], result)
		}
	}
	for path, content := range c.submitted {
		if !bytes.Equal(harness.ReadFile(t, path), content) {
			t.Errorf("%s has changed", path)
		}
	}
}

// notes returns a student's notes in the marks.
func (c *class) notes(student string) string {
	for _, row := range c.rows() {
		if row[0] == student {
			return row[3]
		}
	}
	return "no such student"
}

func (c *class) rows() [][]string {
	sheet := harness.ReadFile(c.t, filepath.Join(c.dir, "marked", "marks.csv"))
	rows, err := csv.NewReader(bytes.NewReader(sheet)).ReadAll()
	harness.Must(c.t, err)
	return rows[1:]
}

func (c *class) feedback(student string) string {
	_, body, _ := strings.Cut(string(harness.ReadFile(c.t, filepath.Join(c.dir, "marked", "feedback", student+".html"))), "<body")
	return body
}

func wantNone(t *testing.T, text string, phrases ...string) {
	t.Helper()
	for _, phrase := range phrases {
		if strings.Contains(text, phrase) {
			t.Errorf("it holds %q", phrase)
		}
	}
}
