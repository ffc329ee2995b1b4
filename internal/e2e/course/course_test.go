package course

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/nqlab/nqlab/internal/e2e/harness"
	"github.com/nqlab/nqlab/internal/install/home"
	"github.com/nqlab/nqlab/internal/notebook/outputs"
)

func TestCourse(t *testing.T) {
	for _, path := range notebooks(t) {
		name := strings.TrimSuffix(filepath.Base(path), ".ipynb")
		if isSolutions(path) {
			name += "-solutions"
		}
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			testNotebook(t, path)
		})
	}
}

func isSolutions(path string) bool { return filepath.Base(filepath.Dir(path)) == "solutions" }

// testNotebook runs a notebook once, and judges that run in every way.
func testNotebook(t *testing.T, path string) {
	stored := harness.ReadNotebook(t, path)
	checkFile(t, path)
	if stored.Kernel() == home.KernelName {
		checkNoImports(t, stored)
	}

	out := t.TempDir()
	harness.MustSucceed(t, harness.Command(t, out, "run", path, "--out", out, "--fresh"))
	rerun := harness.ReadNotebook(t, filepath.Join(out, filepath.Base(path)))

	for _, difference := range outputs.Compare(stored, rerun) {
		t.Error(difference)
	}
	if isSolutions(path) {
		return
	}
	checkEndsWithVersions(t, stored)
	if slices.Contains(Lectures(t), path) {
		checkSlideTypes(t, stored)
	}
}
