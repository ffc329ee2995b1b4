//go:build browser && longer

package publish

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/nqlab/nqlab/internal/e2e/harness"
)

// TestAReadersDay takes one browser through all that it is to do, since starting Go in it takes a while.
func TestAReadersDay(t *testing.T) {
	dir := t.TempDir()
	file, data := filepath.Join(dir, "my lecture.md"), filepath.Join(dir, "data", "given.txt")
	write := func(code string) { harness.Must(t, os.WriteFile(file, []byte("```go\n"+code+"\n```\n"), 0o644)) }
	write("// first version")
	harness.Must(t, os.Mkdir(filepath.Dir(data), 0o755))
	harness.Must(t, os.WriteFile(data, []byte("héllo"), 0o644))
	r := newReader(t, file, data)
	r.open("my lecture.ipynb")

	for _, step := range []func(*reader){useCells, askForHelp, stopAndRestart, meetTheLimits, moveASlider, saveFiles} {
		step(r)
	}
	r.CheckClean()

	r.want("// my own words")
	r.Wait("!" + panel + ".model.dirty")
	write("// second version")
	r.publish(file, data)
	r.open("my lecture.ipynb")
	sources := func() string {
		return fmt.Sprint(harness.Eval[[]string](r.Page, "[..."+panel+".model.cells].map(cell => cell.sharedModel.source)"))
	}
	harness.WantIn(t, sources(), "first version", "my own words")
	r.Screenshot("new-version")
	r.Click(`[data-topic^="version"] button`)
	harness.Eventually(t, "the new version", func() bool { return sources() == "[// second version]" })

	r.Wait(`document.body.dataset.nqlabOffline`)
	r.server.Close()
	r.open("my lecture (my copy 1).ipynb")
	harness.WantIn(t, sources(), "first version", "my own words")
	r.want("text, _ := os.ReadFile(\"out/note.txt\")\nfmt.Println(string(text), big.NewInt(7))\ncharts.Cost(queens.Solve(9, queens.HillClimb{}))", "kept ü 7")
	r.Wait(fmt.Sprintf("document.querySelector(%q)", liveChart))
}

func useCells(r *reader) {
	r.want("type pair struct{ f func(string) string; n *int }\np := pair{strings.ToUpper, new(41)}\n%time x := 1", "Wall time")
	r.want("*p.n += x\nfmt.Println(p.f(\"a\"), *p.n)\nvar none []int\nnone[x]", "A 42", "index out of range", "line 4")
	r.want("x + undefinedName", "undefined: undefinedName", "x + undefinedName")
	r.want("%who", "pair")

	r.begin("var name string\nfmt.Scan(&name)\nfmt.Println(\"hello,\", name)\n<-make(chan int)")
	r.Click(".jp-Stdin-input")
	r.Press("Ada" + kb.Enter)
	harness.WantIn(r.t, r.end(), "hello, Ada", "deadlock")
}

func askForHelp(r *reader) {
	ask := func(request, code string) string {
		return harness.Eval[string](r.Page, fmt.Sprintf(
			"%s.sessionContext.session.kernel.%s({code: %q, cursor_pos: %d, detail_level: 0}).then(reply => JSON.stringify(reply.content))", panel, request, code, len(code)))
	}
	harness.WantIn(r.t, ask("requestComplete", "queens.Hill"), "HillClimb")
	harness.WantIn(r.t, ask("requestInspect", "nb.Bar"), "time left")
	harness.WantIn(r.t, ask("requestInspect", "strings.Repeat"), "copies of the string")
}

func stopAndRestart(r *reader) {
	r.begin("x = 2\nlab.Trials{N: 200, Runs: 1_000_000}.Compare(queens.HillClimb{})")
	r.Wait(`document.querySelector(".nqlab-progress progress")`)
	r.Screenshot("progress")
	r.Command("notebook:interrupt-kernel", nil)
	harness.WantIn(r.t, r.end(), "The cell was stopped", "as they were before this cell")

	r.begin("for i := 0; ; i++ { fmt.Println(i) }")
	r.Wait(`JSON.stringify([...` + panel + `.model.cells].at(-1).toJSON()).includes("cut off")`)
	r.Command("notebook:interrupt-kernel", nil)
	harness.WantIn(r.t, r.end(), "The cell was stopped")
	r.want("fmt.Sprint(\"x is \", x)", "x is 1")

	r.do("await " + panel + ".sessionContext.restartKernel()")
	r.want("x", "undefined: x")
}

func meetTheLimits(r *reader) {
	r.want("!ls", "a browser has no shell")
	r.want("import \"gonum.org/v1/gonum/stat\"\nstat.Mean(nil, nil)", "only Go's standard library")
	r.want("http.Get(\"\")", "needs a network")
	r.want("// int one() { return 1; }\nimport \"C\"\nC.one()", "cgo")
	r.want("%rm C")
	r.want("len(slices.Repeat([]byte{1}, 6<<30))", "more memory than a browser gives")
	r.want("a, b := make([]byte, 3<<30), make([]byte, 3<<30)\nlen(a) + len(b)", "more memory than a browser gives")
	r.want("func down(n int) int { return down(n+1) + 1 }\ndown(0)", "needs a case in which it stops")
}

func moveASlider(r *reader) {
	r.want("side := 3")
	r.want(`fmt.Println("area", side*nb.Slider("width", 5, 1, 9))`, "area 15")
	r.Wait(`document.querySelector(".nqlab-controls[data-live]")`)
	r.do(`const slider = document.querySelector(".nqlab-controls[data-live] input"); slider.value = 7; slider.dispatchEvent(new Event("input", {bubbles: true}))`)
	r.Wait(`document.querySelector(".nqlab-frame").textContent.includes("area 21")`)
}

func saveFiles(r *reader) {
	r.want(`given, _ := os.ReadFile("data/given.txt")
t := lab.Trials{N: 8, Runs: 5}.Compare(queens.HillClimb{})
c := charts.Success(t)
fmt.Println(string(given), errors.Join(os.Mkdir("out", 0o777), os.WriteFile("out/note.txt", []byte("kept ü"), 0o666),
	t.Save("runs.csv"), c.Save("c.svg"), c.Save("c.png"), c.Save("c.html")))
fmt.Println(c.Save("c.pdf"))`, "héllo <nil>", "a browser cannot write a PDF")
	for name, phrase := range map[string]string{"runs.csv": "seed", "c.svg": "<svg", "c.png": "PNG", "c.html": "Apache"} {
		var start string
		harness.Eventually(r.t, name+" in the file browser", func() bool {
			start = harness.Eval[string](r.Page, fmt.Sprintf(
				`jupyterapp.serviceManager.contents.get(%q, {content: true, format: "text"}).then(file => file.content.slice(0, 2000).toWellFormed(), () => "")`, name))
			return start != ""
		})
		harness.WantIn(r.t, start, phrase)
	}
}
