//go:build browser

package browser_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/nqlab/nqlab/internal/e2e/harness"
)

// A sheet is the open notebook, whose cells a test writes anew for each case. The kernel stays.
type sheet struct {
	*harness.Page
	t   *testing.T
	dir string
}

const (
	sheetCells   = harness.Panel + ".content.widgets"
	kernelStatus = `document.querySelector("#jp-main-statusbar").innerText`
)

func (s sheet) write(cells ...string) {
	sources, err := json.Marshal(cells)
	harness.Must(s.t, err)
	harness.Eval[bool](s.Page, fmt.Sprintf(`(notebook => {
		const old = notebook.cells.length
		notebook.insertCells(old, %s.map(source => ({cell_type: "code", source})))
		notebook.deleteCellRange(0, old)
		return true
	})(%s.model.sharedModel)`, sources, harness.Panel))
}

// start presses Run All.
func (s sheet) start(cells ...string) {
	s.write(cells...)
	harness.Eval[bool](s.Page, `(window.ran = jupyterapp.commands.execute("notebook:run-all-cells").catch(() => false), true)`)
}

// shown waits for the end of Run All, and returns the text below each cell.
func (s sheet) shown() []string {
	harness.Eval[bool](s.Page, "window.ran.then(() => true)")
	s.Wait(kernelStatus + `.includes("Idle")`)
	// JupyterLab puts long text on the page a part at a time.
	s.Wait(sheetCells + `.every(cell => cell.model.outputs.length === 0 || cell.outputArea.node.innerText.trim())`)
	return harness.Eval[[]string](s.Page, sheetCells+`.map(cell => [...cell.outputArea.node.querySelectorAll(".jp-OutputArea-output")].map(output => output.innerText).join("\n").trim())`)
}

// want runs cells, each followed by a regular expression for all that it must show.
func (s sheet) want(cellsAndPatterns ...string) {
	s.t.Helper()
	var cells []string
	for i := 0; i < len(cellsAndPatterns); i += 2 {
		cells = append(cells, cellsAndPatterns[i])
	}
	s.start(cells...)
	for i, got := range s.shown() {
		if pattern := cellsAndPatterns[2*i+1]; !regexp.MustCompile(`(?s)^` + pattern + `$`).MatchString(got) {
			s.t.Errorf("the cell\n%s\nshows\n%.500s\nwant %q", cells[i], got, pattern)
		}
	}
}

func TestAMistakeCostsOneCell(t *testing.T) {
	s := sheet{t: t, dir: t.TempDir()}
	harness.WriteNotebook(t, filepath.Join(s.dir, "mine.ipynb"), "")
	server := harness.StartLab(t, s.dir)
	s.Page = harness.NewPage(t)
	s.OpenNotebook(server, "mine.ipynb")
	s.Wait(kernelStatus + `.includes("Go (nqlab) | Idle")`)

	s.want("func double(n int) int { return 2 * n }\nsize := 4", "", "%%\ndouble(1)\n%%\ndouble(2)", "line 3: a cell can have only one %% line.*")
	s.want("%% nb.Show(size)", ".*Delete the %%: statements need none.")
	s.want("%tmie double(1)", "line 1: %tmie is no command.*%help lists the commands.*")
	s.want("# comment", "line 1: Go's comments start with //.*")
	s.want(`size = "five"`, "line 1: cannot use .*", `"drawn with the old size"`, "")

	s.want("var b = []int{1}\nvar first = b[5]", "panic: .*index out of range.*var first = b.5.")
	s.want("double(size)", "8",
		"type T struct{ old int }\nfunc (t T) Old() int { return t.old }\nconst limit = 1\nfunc step() int { return 1 }", "",
		"type T struct{ fresh int }\nfunc (t T) Fresh() int { return t.fresh }\nvar limit, step = 2, 3\nT{1}.Fresh() + limit + step", "6")

	s.want(`for range 1000 { fmt.Println(strings.Repeat("♛皇后", 20)) }`, "[♛皇后\n]+")
	s.stopRunAll()
	s.stopAFlood()
	s.clickGoNBsButton()
	s.readAnErrorInTheDark()
	s.pressTab()
}

func (s sheet) stopRunAll() {
	s.start("size++\nos.WriteFile(\"running\", nil, 0o644)\ntime.Sleep(time.Hour)", `os.WriteFile("next", nil, 0o644)`)
	harness.WaitForFile(s.t, filepath.Join(s.dir, "running"))
	s.Command("notebook:interrupt-kernel", nil)
	harness.WantIn(s.t, s.shown()[0], "The cell was stopped")
	s.want("size", "5")
	if _, err := os.Stat(filepath.Join(s.dir, "next")); err == nil {
		s.t.Error("after Stop, the next cell ran")
	}
}

func (s sheet) stopAFlood() {
	s.start("for i := 0; ; i++ { fmt.Println(i) }")
	const notice = `[...document.querySelectorAll(".jp-OutputArea-output")].find(output => output.textContent.includes("cut off here"))`
	s.Wait(notice)
	s.Command("notebook:interrupt-kernel", nil)
	if got := s.shown()[0]; len(got) > 1<<20+200 || !strings.HasSuffix(got, "The cell was stopped (signal: interrupt).") {
		s.t.Errorf("a flood shows %d bytes, and ends in %q", len(got), got[max(0, len(got)-200):])
	}
	harness.Eval[bool](s.Page, "("+notice+".scrollIntoView({block: 'center'}), true)")
	s.Screenshot("flood")
}

func (s sheet) clickGoNBsButton() {
	s.start(`import "github.com/janpfeifer/gonb/gonbui/widgets"
clicks := widgets.Button("Press").WithHtmlId("press").Done().Listen()
fmt.Println("pressed", <-clicks.C > 0)`)
	s.Wait(`(document.querySelector("#press")?.click(), ` + sheetCells + `[0].outputArea.node.innerText.includes("pressed true"))`)
	s.shown()
}

// contrastOfError gives WCAG's ratio between the text of an error and what lies behind it.
const contrastOfError = `(text => {
	const luminance = color => color.match(/[\d.]+/g).slice(0, 3).map(c => ((c / 255 + 0.055) / 1.055) ** 2.4)
		.reduce((sum, c, i) => sum + c * [0.2126, 0.7152, 0.0722][i], 0.05)
	let behind = text
	while (getComputedStyle(behind).backgroundColor.startsWith("rgba")) behind = behind.parentElement
	const pair = [luminance(getComputedStyle(text).color), luminance(getComputedStyle(behind).backgroundColor)]
	return Math.max(...pair) / Math.min(...pair)
})(document.querySelector(".jp-OutputArea-output pre"))`

func (s sheet) readAnErrorInTheDark() {
	s.Command("apputils:change-theme", map[string]any{"theme": "JupyterLab Dark"})
	s.Wait(`document.body.dataset.jpThemeLight === "false" && !document.querySelector("#jupyterlab-splash")`)
	s.want("// a board\nr := queens.Solve(size, queens.Tabu{})\nr.Bord", `line 3: r.Bord undefined \([^/\n]*\)\n +r.Bord\n +\^`)
	if contrast := harness.Eval[float64](s.Page, contrastOfError); contrast < 4.5 {
		s.t.Errorf("in the dark theme, an error has a contrast of %.1f", contrast)
	}
	s.Screenshot("error-dark")
}

func (s sheet) pressTab() {
	s.want("r := queens.Solve(size, queens.Tabu{})", "")
	s.write("")
	s.Click(".jp-Notebook .cm-content")
	s.Press("r.\t")
	s.Wait(`document.querySelector(".jp-Completer:not(.lm-mod-hidden)")?.innerText.includes("Evals")`)
	s.Screenshot("tab")
}
