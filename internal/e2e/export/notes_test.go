package export_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/nqlab/nqlab/internal/e2e/harness"
)

func TestOnlyADeckThatWasAskedToHoldsTheSpeakersNotes(t *testing.T) {
	for flag, asked := range map[string]bool{"--notes": true, "--notes=false": false} {
		dir := t.TempDir()
		result := harness.Nqlab(t, "testdata", "run", "lecture.ipynb", "--stored", "--format", "html,slides", "--out", dir, flag)
		harness.WantResult(t, result, 0)
		holds := func(file string) bool {
			return strings.Contains(string(harness.ReadFile(t, filepath.Join(dir, file))), "For the speaker alone")
		}
		if holds("lecture.html") || holds("lecture.slides.html") != asked || strings.Contains(result.Stderr, "left out the speaker's notes (1 cell)") == asked {
			t.Errorf("with %s, the page holds them: %v, and the deck: %v\n%s", flag, holds("lecture.html"), holds("lecture.slides.html"), result)
		}
	}
}
