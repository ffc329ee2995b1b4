package run_test

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/nqlab/nqlab/internal/e2e/harness"
)

const lecture = `# Sums

´´´go slideshow={"slide_type": "slide"}
%time n := 6 * 7
nb.Markdown("The answer is **%d**, %s.", n, "*for* $1 or $2")
´´´

The end.
`

func TestALectureInMarkdown(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	text, stored := filepath.Join(dir, "sums.md"), filepath.Join(dir, "sums.ipynb")
	write := func(old, replacement string) {
		harness.Must(t, os.WriteFile(text, []byte(strings.NewReplacer("´", "`", old, replacement).Replace(lecture)), 0o644))
	}
	write("\n", "\r\n")
	harness.WantResult(t, harness.Nqlab(t, dir, "check", "sums.md"), 2, "sums.ipynb", "--in-place")
	harness.WantResult(t, harness.Nqlab(t, dir, "run", "sums.md", "--in-place", "--format", "ipynb,html"), 0, "sums.ipynb", "sums.html")
	harness.WantIn(t, string(harness.ReadFile(t, filepath.Join(dir, "sums.html"))), "<strong>42</strong>, *for* <span>$</span>1")
	first := harness.ReadFile(t, stored)
	harness.WantIn(t, string(first), `"slide_type": "slide"`, "Wall time")
	harness.WantResult(t, harness.Nqlab(t, dir, "run", "sums.md", "--in-place"), 0)
	if again := harness.ReadFile(t, stored); !bytes.Equal(first, again) {
		t.Errorf("a second run has changed\n%s\ninto\n%s", first, again)
	}

	write("6 * 7", "6 * 8")
	harness.WantResult(t, harness.Nqlab(t, dir, "check", "sums.md"), 1, "+The answer is **48**")
	harness.Must(t, os.Chtimes(stored, time.Time{}, time.Now().Add(time.Hour)))
	harness.WantResult(t, harness.Nqlab(t, dir, "run", "sums.md", "--in-place"), 2, "sums.ipynb is newer")
}
