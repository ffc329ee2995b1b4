// Package course tests the notebooks of the course.
package course

import (
	"path/filepath"
	"slices"
	"testing"

	"github.com/nqlab/nqlab/internal/e2e/harness"
)

// Lectures returns the paths of the notebooks that have a number, as 03-backtracking.ipynb has.
func Lectures(t *testing.T) []string { return glob(t, "notebooks/[0-9]*.ipynb") }

func notebooks(t *testing.T) []string {
	return slices.Concat(glob(t, "notebooks/*.ipynb"), glob(t, "notebooks/solutions/*.ipynb"))
}

func glob(t *testing.T, pattern string) []string {
	t.Helper()
	paths, err := filepath.Glob(filepath.Join(harness.Root(t), pattern))
	harness.Must(t, err)
	if len(paths) == 0 {
		t.Fatalf("nothing matches %s", pattern)
	}
	return paths
}
