//go:build longer && linux

package install_test

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"

	"github.com/nqlab/nqlab/internal/e2e/harness"
	"github.com/nqlab/nqlab/internal/install/home"
)

func TestLongerAClassBuildsNoCellOfTheCourse(t *testing.T) {
	shared, work := t.TempDir(), t.TempDir()
	goCache := "GOCACHE=" + harness.GoIn(t, ".", nil, "env", "GOCACHE")
	// as runs nqlab for a new user, and returns how many programs that user had to build.
	as := func(args ...string) (built int) {
		cache := t.TempDir()
		cmd := harness.Command(t, work, args...)
		cmd.Env = append(cmd.Env, home.Env+"="+shared, "XDG_CACHE_HOME="+cache, goCache)
		harness.MustSucceed(t, cmd)
		entries, _ := filepath.Glob(filepath.Join(cache, "nqlab", "user", "store", "*"))
		for _, entry := range entries {
			if bytes.HasPrefix(harness.ReadFile(t, entry), []byte("\x7fELF")) { // the others are pictures
				built++
			}
		}
		return built
	}
	as("setup", "--programs")

	const lecture = "01-beyond-classical-search.ipynb"
	harness.Must(t, os.WriteFile(filepath.Join(work, lecture), harness.ReadFile(t, filepath.Join(harness.Root(t), "notebooks", lecture)), 0o644))
	if built := as("check", lecture); built != 0 {
		t.Errorf("the lecture has built %d programs", built)
	}
	harness.WriteNotebook(t, filepath.Join(work, "mine.ipynb"), `"in no lecture"`)
	if built := as("run", "mine.ipynb", "--in-place"); built != 1 {
		t.Errorf("a new cell has built %d programs", built)
	}
}
