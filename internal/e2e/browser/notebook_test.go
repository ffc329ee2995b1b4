//go:build browser

package browser_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/nqlab/nqlab/internal/e2e/harness"
)

func TestEndlessPrintingScrollsWithTheNoticeInView(t *testing.T) {
	dir := t.TempDir()
	harness.WriteNotebook(t, filepath.Join(dir, "flood.ipynb"), "for i := 0; ; i++ {\n\tfmt.Println(i)\n\ttime.Sleep(time.Duration(i/200_000) * time.Hour)\n}")
	server, p := harness.StartLab(t, dir), harness.NewPage(t)
	p.OpenNotebook(server, "flood.ipynb")
	p.Wait(`(jupyterapp.commands.execute("notebook:run-cell").catch(() => {}), true)`)
	const notice = `[...document.querySelectorAll(".jp-OutputArea-output")].findLast(output => output.textContent.includes("is cut off"))`
	p.Wait(notice)
	p.Screenshot("endless-printing")
	if !harness.Eval[bool](p, notice+`.getBoundingClientRect().bottom < innerHeight`) {
		t.Error("the notice is below the window")
	}
	if !harness.Eval[bool](p, `(box => box.scrollHeight > 10 * box.clientHeight)(document.querySelector(".jp-OutputArea-output"))`) {
		t.Error("the lines are not in a box that scrolls")
	}
}

func TestTheSelectedCellIsSentAheadAfterAPause(t *testing.T) {
	dir := t.TempDir()
	harness.WriteNotebook(t, filepath.Join(dir, "ahead.ipynb"), "1 + 1", "2 + ")
	server, p := harness.StartLab(t, dir), harness.NewPage(t)
	p.OpenNotebook(server, "ahead.ipynb")
	p.Wait(`window.ahead = [], ` + harness.Panel + `.sessionContext.session.kernel.anyMessage.connect((_, {msg}) =>
		msg.header.msg_type === "is_complete_request" && msg.content.nqlab_ahead && ahead.push(msg.content.code))`)
	p.Click(".jp-Cell:nth-child(2) .cm-content")
	p.Wait(`ahead.at(-1) === "2 + "`)
	p.Press("34")
	p.Wait(`ahead.at(-1) === "2 + 34"`)
	p.CheckClean()
}

func TestEndlessDisplaysAreAnnounced(t *testing.T) {
	dir := t.TempDir()
	harness.WriteNotebook(t, filepath.Join(dir, "flood.ipynb"), "for i := range 2100 {\n\tnb.Show(i)\n\ttime.Sleep(2 * time.Millisecond)\n}\ntime.Sleep(time.Hour)")
	server, p := harness.StartLab(t, dir), harness.NewPage(t)
	p.OpenNotebook(server, "flood.ipynb")
	p.Wait(`(jupyterapp.commands.execute("notebook:run-cell").catch(() => {}), true)`)
	p.Wait(`(toast => toast?.textContent.includes("is cut off") && toast.getBoundingClientRect().right < innerWidth)(document.querySelector(".jp-toast-message"))`)
	p.Screenshot("endless-displays")
	if !harness.Eval[bool](p, `document.querySelector(".jp-Cell").getBoundingClientRect().bottom < innerHeight`) {
		t.Error("the displays are not in a box")
	}
}

func TestALectureInMarkdownOpensAsANotebook(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "sums.md")
	const lecture = "# Sums\n\n```go\nnb.Markdown(\"It is **%d**, %s.\", 6*7, \"*for* $1 or $2\")\n```\n"
	harness.Must(t, os.WriteFile(path, []byte(lecture), 0o644))
	server, p := harness.StartLab(t, dir), harness.NewPage(t)
	p.OpenNotebook(server, "sums.md")
	p.Wait(`(jupyterapp.commands.execute("notebook:run-all-cells").catch(() => {}), true)`)
	p.Wait(`document.querySelector(".jp-OutputArea-output strong")?.parentElement.textContent === "It is 42, *for* $1 or $2."`)
	p.Screenshot("markdown")
	if kernel := harness.Eval[string](p, harness.Panel+`.sessionContext.session.kernel.name`); kernel != "nqlab" {
		t.Errorf("it runs on %s", kernel)
	}
	p.Wait(`(jupyterapp.commands.execute("docmanager:save"), true)`)
	p.Wait(`!` + harness.Panel + `.context.model.dirty`)
	harness.WantIn(t, string(harness.ReadFile(t, path)), lecture)
}
