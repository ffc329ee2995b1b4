//go:build browser && longer

package publish

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/nqlab/nqlab/internal/e2e/course"
	"github.com/nqlab/nqlab/internal/e2e/harness"
)

func TestThePublishedCourseGivesItsStoredOutputs(t *testing.T) {
	lectures := course.Lectures(t)
	r := newReader(t, lectures...)
	for _, file := range lectures {
		t.Run(filepath.Base(file), func(lecture *testing.T) {
			r.t = lecture
			r.open(filepath.Base(file))
			r.check(file)
			r.do("await " + panel + ".context.save(); " + panel + ".dispose()")
		})
	}
	r.t = t
	r.CheckClean()
}

func TestAnAnswerFromThePublishedCourseIsMarked(t *testing.T) {
	const name = "sums.ipynb"
	dir := t.TempDir()
	harness.WriteNotebook(t, filepath.Join(dir, name),
		"func double(n int) int {\n// BEGIN SOLUTION\nreturn n << 1\n// END SOLUTION\n}",
		`nb.Exercise("Double", func() error { return nb.Expect(double(2) == 4, "It is wrong.") })`)
	harness.WantResult(t, harness.Nqlab(t, dir, "publish", name, "--out", "site"), 2, "still has its answers")
	harness.MustSucceed(t, harness.Command(t, dir, "homework", "assign", name, "--out", "handout"))

	r := newReader(t, filepath.Join(dir, "handout", name))
	r.open(name)
	r.do(`[...` + panel + `.model.cells].find(cell => cell.sharedModel.source.includes("func double")).sharedModel.source = "func double(n int) int { return n + n }"`)
	r.runAll()
	r.do(`document.addEventListener("click", event => event.target.download && (event.preventDefault(), window.downloaded = event.target.href), true)`)
	r.Click(`[data-command="docmanager:download"]`)
	r.Wait("window.downloaded")
	harness.Must(t, os.Mkdir(filepath.Join(dir, "in"), 0o755))
	harness.Must(t, os.WriteFile(filepath.Join(dir, "in", "ada.ipynb"), []byte(harness.Eval[string](r.Page, "fetch(window.downloaded).then(file => file.text())")), 0o644))

	harness.MustSucceed(t, harness.Command(t, dir, "homework", "mark", name, "in", "--out", "marked"))
	harness.WantIn(t, string(harness.ReadFile(t, filepath.Join(dir, "marked", "marks.csv"))), "ada,1,")
}
