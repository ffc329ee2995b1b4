//go:build browser

package browser_test

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/nqlab/nqlab/internal/e2e/harness"
)

func TestAReaderWhoReturnsSeesWhatRanMeanwhile(t *testing.T) {
	const (
		name  = "long.ipynb"
		await = "func await(name string) {\n\tos.WriteFile(\"at-\"+name, nil, 0o600)\n\tfor _, err := os.Stat(name); err != nil; _, err = os.Stat(name) {\n\t\ttime.Sleep(20 * time.Millisecond)\n\t}\n}\n"
	)
	dir := t.TempDir()
	harness.WriteNotebook(t, filepath.Join(dir, name),
		await+"fmt.Println(\"begun\")\nawait(\"first\")\ncharts.Board(queens.Board{1, 3, 0, 2})",
		"fmt.Println(\"saved\")",
		"bar := nb.Bar(\"work\")\nbar(0, 4)\ntime.Sleep(1200 * time.Millisecond)\nbar(1, 4)\nfmt.Print(\"one \")\nawait(\"second\")\nbar(3, 4)\nfmt.Print(\"two\")\nawait(\"never\")")
	server, p := harness.StartLab(t, dir), harness.NewPage(t)
	allow := func(name string) { harness.Must(t, os.WriteFile(filepath.Join(dir, name), nil, 0o600)) }
	waitFor := func(cell int, prompt, text string) {
		t.Helper()
		p.Wait(fmt.Sprintf(`(cell => cell?.querySelector(".jp-InputPrompt").textContent === %q && cell.querySelector(".jp-OutputArea").textContent.includes(%q))(
			document.querySelectorAll(".jp-CodeCell")[%d])`, prompt, text, cell))
	}
	leave := func() {
		p.Wait(`(` + harness.Panel + `.model.dirty = false, true)`) // the reader leaves without saving
		p.Open("about:blank")
	}

	p.OpenNotebook(server, name)
	p.Wait(`(` + harness.Panel + `.model.cells.get(1).sharedModel.setSource("6 * 7"), jupyterapp.commands.execute("notebook:run-all-cells").catch(() => {}), true)`)
	waitFor(0, "[*]:", "begun")
	leave()
	allow("first")
	harness.WaitForFile(t, filepath.Join(dir, "at-second"))

	p.OpenNotebook(server, name)
	waitFor(0, "[1]:", "begun")
	p.Wait(`document.querySelector(".nqlab-chart[data-live]")`)
	waitFor(1, "[ ]:", "") // the saved code, which never ran
	waitFor(2, "[2]:", "42")
	waitFor(3, "[*]:", "25%")
	allow("second")
	waitFor(3, "[*]:", "75%")
	waitFor(3, "[*]:", "one two")
	p.Wait(`(document.querySelector(".jp-Notebook-footer").scrollIntoView({block: "end"}), true)`)
	p.Screenshot("returned")
	p.Command("notebook:interrupt-kernel", nil)
	waitFor(3, "[3]:", "one two")

	// What a page has shown is the reader's to keep or to clear.
	p.Command("notebook:clear-all-cell-outputs", nil)
	p.Command("docmanager:save", nil)
	p.OpenNotebook(server, name)
	p.Wait(`(` + harness.Panel + `.content.activeCellIndex = 2, jupyterapp.commands.execute("notebook:run-cell"))`)
	waitFor(2, "[4]:", "42")
	if cells, outputs := p.Count(".jp-CodeCell"), p.Count(".jp-OutputArea-child"); cells != 4 || outputs != 1 {
		t.Errorf("there are %d cells and %d outputs, want 4 and 1", cells, outputs)
	}
	p.CheckClean()
}
