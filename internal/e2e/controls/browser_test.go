//go:build browser

package controls

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/nqlab/nqlab/internal/e2e/harness"
)

const chartCell = `n := nb.Slider("n", 8, 4, 12)
rule := nb.Choice("rule", queens.Steepest, queens.FirstImprovement)
runs++
fmt.Printf("<n=%d %v run %d>\n", n, rule, runs)
_ = 1 / (n - 10)
charts.Cost(queens.Solve(n, queens.HillClimb{Rule: rule}))`

// A speed of 1 never ends, and says so in a file.
const slowCell = `speed := nb.LogSlider("speed", 10, 1, 1000)
if speed == 1 { os.WriteFile("stuck", fmt.Append(nil, os.Getpid()), 0o644); time.Sleep(time.Hour) }
fmt.Print("speed ", speed, " of ", nb.Slider("share", 1, 0, int(speed)))`

const mapCell = `fmt.Print("picked ", nb.Choice("letter", append([]string{"a"}, slices.Collect(maps.Keys(map[string]int{"b": 0, "c": 0, "d": 0, "e": 0}))...)...))`

const followingCell = `size := nb.Slider("size", 8, 4, 9)
k := nb.Slider("k", 6, 0, size)
os.WriteFile("saved", fmt.Append(nil, size, k), 0o644)
fmt.Printf("<k=%d of %d>", k, size)`

type page struct{ *harness.Page }

func control(name string) string { return fmt.Sprintf(`[data-name=%q] :is(input, select)`, name) }

// press presses keys on a control, as a reader without a mouse does.
func (p page) press(name string, keys ...string) {
	harness.Eval[bool](p.Page, fmt.Sprintf("(document.querySelector(%q).focus(), true)", control(name)))
	for _, key := range keys {
		p.Do(chromedp.KeyEvent(key))
	}
}

// shows leaves out the copy of a slide that a deck makes for screen readers.
func shows(text string) string {
	return fmt.Sprintf(`(document.querySelector(".slides") ?? document.body).innerText.includes(%q)`, text)
}

func (p page) sees(text string) { p.Wait(shows(text)) }

// says waits until a control shows a value.
func (p page) says(name, value string) {
	p.Wait(fmt.Sprintf(`document.querySelector('[data-name=%q] :is(output, :checked)').textContent === %q`, name, value))
}

func (p page) lacks(t *testing.T, text string) {
	t.Helper()
	if harness.Eval[bool](p.Page, shows(text)) {
		t.Errorf("the page still shows %q", text)
	}
}

const liveChart = `document.querySelector(".nqlab-frame .nqlab-stage svg path")`

func TestControlsInJupyterLab(t *testing.T) {
	dir := t.TempDir()
	harness.WriteNotebook(t, filepath.Join(dir, "controls.ipynb"), "runs := 0", chartCell, slowCell, mapCell, `fmt.Print("after ", n, runs)`,
		`for _, err := os.Stat("go on"); err != nil; _, err = os.Stat("go on") { time.Sleep(50 * time.Millisecond) }`)
	server := harness.StartLab(t, dir, "--ServerApp.base_url=/user/ada/")
	p := page{harness.NewPage(t)}
	p.OpenNotebook(server, "controls.ipynb")
	harness.Eval[bool](p.Page, `(window.ran = jupyterapp.commands.execute("notebook:run-all-cells"), true)`)
	p.sees("after 8 1")
	p.Wait(`document.querySelectorAll(".nqlab-controls[data-live]").length === 3`)

	// The last cell is still running.
	p.press("n", kb.ArrowRight)
	p.sees("<n=9 Steepest run 1>")
	p.lacks(t, "<n=8")
	p.Wait(liveChart)
	p.Screenshot("controls-moved")
	p.press("n", kb.ArrowUp)
	p.sees("panic: runtime error: integer divide by zero\nline 5")
	p.press("n", kb.ArrowRight)
	p.press("rule", kb.ArrowDown)
	p.sees("<n=11 FirstImprovement run 1>")

	p.press("speed", kb.Home)
	var pid []byte
	harness.Eventually(t, "the endless run", func() bool { pid, _ = os.ReadFile(filepath.Join(dir, "stuck")); return len(pid) > 0 })
	p.press("speed", kb.End)
	p.sees("speed 1000 of 1")
	harness.Eventually(t, "the endless run to be cancelled", func() bool { _, err := os.Stat("/proc/" + string(pid)); return err != nil })
	p.Wait(fmt.Sprintf(`document.querySelector(%q).max === "1000"`, control("share")))
	p.press("share", kb.End)
	p.sees("speed 1000 of 1000")

	for _, letter := range []string{"b", "e", "c"} {
		p.press("speed") // or the list would take the letters for one word
		p.press("letter", letter)
		p.sees("picked " + letter)
		p.says("letter", letter)
	}

	harness.Must(t, os.WriteFile(filepath.Join(dir, "go on"), nil, 0o644))
	harness.Eval[bool](p.Page, "ran.then(() => true)")
	if got := harness.Eval[string](p.Page, `(async () => { let text = ""; const run = `+harness.Panel+`.sessionContext.session.kernel.requestExecute({code: "fmt.Print(n, runs)"});
		run.onIOPub = message => text += message.content.text ?? ""; await run.done; return text })()`); got != "8 1" {
		t.Errorf("after the moves, n and runs are %q", got)
	}

	// A move that is stopped, or that finds no kernel, is taken back.
	getStuck := func() {
		harness.Must(t, os.Remove(filepath.Join(dir, "stuck")))
		p.press("speed", kb.Home)
		harness.Eventually(t, "the endless run", func() bool { _, err := os.Stat(filepath.Join(dir, "stuck")); return err == nil })
		p.says("speed", "1")
	}
	getStuck()
	p.Command("notebook:interrupt-kernel", nil)
	p.says("speed", "1000")
	getStuck()
	p.Command("docmanager:save", nil)
	harness.Eval[bool](p.Page, harness.Panel+".sessionContext.restartKernel().then(() => true)")
	p.says("speed", "1000")
	p.sees("speed 1000 of 1000")
	p.press("n", kb.Home)
	p.Wait(fmt.Sprintf("document.querySelector(%q).disabled", control("n")))
	p.says("n", "11")
	p.OpenNotebook(server, "controls.ipynb")
	p.sees("<n=8 Steepest run 1>")
	p.sees("Run this cell to move the controls.")
	p.Screenshot("controls-reopened")
	if enabled := p.Count(".nqlab-rows :is(input, select):enabled"); enabled > 0 {
		t.Errorf("%d controls can be moved without their program", enabled)
	}
	p.CheckClean()
}

func TestControlsInExports(t *testing.T) {
	dir := t.TempDir()
	harness.WriteNotebook(t, filepath.Join(dir, "c.ipynb"), "runs := 0\n"+strings.Replace(chartCell, "runs++", `runs++; fmt.Println("</script>")`, 1), followingCell)
	harness.MustSucceed(t, harness.Command(t, dir, "run", "c.ipynb", "--out", "out", "--format", "html,slides,ipynb"))
	if stored, err := os.ReadFile(filepath.Join(dir, "out", "c.ipynb")); err != nil || strings.Contains(string(stored), "n=9") {
		t.Errorf("the notebook stores frames, or %v", err)
	}
	if saved, err := os.ReadFile(filepath.Join(dir, "saved")); string(saved) != "8 6" {
		t.Errorf("the cell's file holds %q: %v", saved, err)
	}
	p := page{harness.NewPage(t)}
	for _, name := range []string{"c.html", "c.slides.html"} {
		p.OpenFile(filepath.Join(dir, "out", name))
		p.Wait(`"ready" in document.documentElement.dataset && document.querySelector(".nqlab-controls[data-live]")`)
		p.sees("<n=8 Steepest run 1>")
		p.press("n", kb.ArrowRight)
		p.press("rule", kb.ArrowDown)
		p.sees("<n=9 FirstImprovement run 1>")
		p.lacks(t, "<n=8")
		p.Wait(liveChart)
		p.press("size", kb.Home)
		p.sees("<k=4 of 4>")
		p.says("k", "4")
		p.Screenshot("controls-" + name)
		p.press("size", kb.End, kb.ArrowLeft)
		p.sees("<k=6 of 8>")
		p.says("k", "6")
	}
	harness.Eval[bool](p.Page, `(Reveal.addKeyBinding(32, () => (window.turned = true)), true)`)
	p.press("k", " ")
	p.Wait("window.turned")

	harness.MustSucceed(t, harness.Command(t, dir, "run", "out/c.ipynb", "--out", "stored", "--format", "html", "--stored"))
	p.OpenFile(filepath.Join(dir, "stored", "c.html"))
	p.sees("<k=6 of 8>")
	p.lacks(t, "Run this cell")
	p.Screenshot("controls-stored")
	p.CheckClean()
}

// BenchmarkMove times a slider's move until its new chart is painted, beside running that cell again.
func BenchmarkMove(b *testing.B) {
	dir := b.TempDir()
	harness.WriteNotebook(b, filepath.Join(dir, "c.ipynb"), `charts.Cost(queens.Solve(nb.Slider("n", 20, 4, 100), queens.HillClimb{}))`)
	p := page{harness.NewPage(b)}
	p.OpenNotebook(harness.StartLab(b, dir), "c.ipynb")
	p.RunAll()
	var moves, runs []float64
	for b.Loop() {
		start := time.Now()
		p.RunAll()
		runs = append(runs, float64(time.Since(start).Milliseconds()))
		p.Wait(`document.querySelector(".nqlab-controls[data-live]") && document.querySelector(".nqlab-stage svg")`)
		moves = append(moves, harness.Eval[float64](p.Page, `new Promise(done => {
			const input = document.querySelector(".nqlab-rows input"), start = performance.now();
			new MutationObserver(() => requestAnimationFrame(() => setTimeout(() => done(performance.now() - start))))
				.observe(document.querySelector(".nqlab-frame"), {childList: true});
			input.stepUp();
			input.dispatchEvent(new Event("input", {bubbles: true}));
		})`))
	}
	median := func(times []float64) float64 { return slices.Sorted(slices.Values(times))[len(times)/2] }
	b.ReportMetric(median(moves), "ms/move")
	b.ReportMetric(median(runs)/median(moves), "cell/move")
}
