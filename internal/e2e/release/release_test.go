// Package release_test gives the real kernel the notebooks that the release wrote.
package release_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/nqlab/nqlab/internal/e2e/harness"
)

// copyOfTheRelease returns a folder with the release's files, in which a test may write.
func copyOfTheRelease(t *testing.T) string {
	dir := t.TempDir()
	harness.Must(t, os.CopyFS(dir, os.DirFS(filepath.Join(harness.Root(t), "internal/release/testdata/58002b6"))))
	return dir
}

func TestItsNotebookPassesCheck(t *testing.T) {
	t.Parallel()
	harness.MustSucceed(t, harness.Command(t, copyOfTheRelease(t), "check", "notebook.ipynb"))
}

func TestItsHandoutIsMarked(t *testing.T) {
	t.Parallel()
	dir := filepath.Join(copyOfTheRelease(t), "homework")
	handout := harness.ReadNotebook(t, filepath.Join(dir, "handout", "climbing.ipynb"))
	for i, cell := range harness.ReadNotebook(t, filepath.Join(dir, "climbing.ipynb")).Cells {
		if cell.ID == "solver-answer" {
			handout.Cells[i].Source = cell.Source
		}
	}
	content, err := handout.Encode()
	harness.Must(t, err)
	harness.Must(t, os.Mkdir(filepath.Join(dir, "submissions"), 0o755))
	harness.Must(t, os.WriteFile(filepath.Join(dir, "submissions", "student.ipynb"), content, 0o644))

	harness.MustSucceed(t, harness.Command(t, dir, "homework", "mark", "climbing.ipynb", "submissions", "--out", "marked"))
	marks := string(harness.ReadFile(t, filepath.Join(dir, "marked", "marks.csv")))
	if !strings.Contains(marks, "student,7,10,") {
		t.Errorf("the solver alone should earn 7 of 10 points:\n%s", marks)
	}
}
