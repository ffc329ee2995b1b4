//go:build browser

package browser_test

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/nqlab/nqlab/internal/e2e/gallery"
	"github.com/nqlab/nqlab/internal/e2e/harness"
	"github.com/nqlab/nqlab/pkg/charts"
	"github.com/nqlab/nqlab/pkg/queens"
)

// liveChart is a saved chart, open in a browser.
type liveChart struct {
	*harness.Page
	t *testing.T
}

// instance is the JavaScript for the ECharts instance of a page's first chart.
const instance = `echarts.getInstanceByDom(document.querySelector(".nqlab-stage > div"))`

func openChart(t *testing.T, p *harness.Page, c *charts.Chart) liveChart {
	t.Helper()
	path := filepath.Join(t.TempDir(), "chart.html")
	harness.Must(t, c.Save(path))
	p.OpenFile(path)
	p.Wait(`document.querySelector(".nqlab-chart[data-live] .nqlab-stage svg path")`)
	return liveChart{p, t}
}

// place returns where in the window the first point of the chart's last series with a tooltip is.
func (c liveChart) place() (x, y float64) {
	c.t.Helper()
	xy := harness.Eval[[2]float64](c.Page, `(() => {
		const chart = `+instance+`, {tips} = JSON.parse(document.querySelector(".nqlab-data").textContent);
		const {series} = chart.getOption(), seriesIndex = series.findLastIndex(s => tips[s.id] && s.data.length);
		const s = series[seriesIndex], box = chart.getDom().getBoundingClientRect(), scale = box.width / chart.getWidth();
		const [x, y] = chart.convertToPixel({xAxisIndex: s.xAxisIndex ?? 0, yAxisIndex: s.yAxisIndex ?? 0}, s.data[0].slice(0, 2));
		const inward = y > chart.getHeight() / 2 ? -1 : 1;
		return [box.x + scale * (x + 1), box.y + scale * (y + inward)];
	})()`)
	return xy[0], xy[1]
}

// hover moves the mouse to that point, and returns the tooltip's text.
func (c liveChart) hover() string {
	c.t.Helper()
	c.MoveMouse(c.place())
	const tooltip = `document.querySelector(".nqlab-stage [style*='z-index: 9999999']")?.innerText`
	c.Wait(tooltip)
	return harness.Eval[string](c.Page, tooltip)
}

func (c liveChart) text(selector string) string {
	c.t.Helper()
	return harness.Eval[string](c.Page, fmt.Sprintf(`[...document.querySelectorAll(%q)].map(e => e.textContent).join(" ")`, selector))
}

// pageWithoutPictures opens a page for charts that are saved without their pictures, which spares starting a renderer for each.
func pageWithoutPictures(t *testing.T) *harness.Page {
	t.Helper()
	harness.Binary(t)
	p := harness.NewPage(t)
	dir := t.TempDir()
	harness.Must(t, os.Symlink(harness.Home(t).Join("assets"), filepath.Join(dir, "assets")))
	t.Setenv("NQLAB_HOME", dir)
	return p
}

func TestEveryChartIsLive(t *testing.T) {
	p := pageWithoutPictures(t)
	const rate = "of 20 runs; 95% interval"
	tooltips := map[string][]string{
		"cost": {"Moves: 0", gallery.Markup + ": "}, "population": {"Population mean: mean "}, "noted": {"Temperature: "},
		"board": {"row 0, column 0: fixed"}, "landscape": {"swapping rows"}, "slide landscape": {"row 0, column 0"},
		"replay": {"queens to place 6"}, "tree": {"The solution: row 0, column 1"},
		"success bars": {gallery.Markup, rate}, "success curve": {gallery.Markup + ": 0", rate},
		"heat map": {gallery.Markup + " = 1, sideways = 0", rate}, "effort map": {"of 20 runs solved"},
		"effort dots": {gallery.Markup, "95% interval", "of 20 runs solved"}, "effort curves": {"n: 6", "backtracking: 171 evaluations"},
		"final costs": {gallery.Markup, rate}, "final cost map": {gallery.Markup + " = 0", rate},
		"run lengths": {gallery.Markup, rate}, "median cost": {gallery.Markup, "middle half", "20 runs"},
		"effects": {"95% interval", "settings × 20 runs", "best setting: "}, "pair": {gallery.Markup + " = 0, move = Swap", "2 settings × 20 runs"},
		"parallel": {gallery.Markup + " = 0, rule = ", rate}, "boxes": {gallery.Markup, "middle half", "seed ", "t.Rerun(0, "},
		"mean cost": {"n: 6", "95% interval"}, "band": {gallery.Markup + ": 2 (1 to 3)"},
		"tour": {"at place 0 of the tour"}, "tour replay": {"cost "}, "colouring": {"colour 2: node "},
		"instances": {gallery.Markup, "5 runs"}, "ranking": {"mean rank ", "mean gap "}, "attainment": {"(area 0."},
		"qualities": {"within 1% (", "of 15 runs"}, "versus": {"seed ", gallery.Markup + ": "}, "scatter": {"(0, 6)"},
		"lines": {gallery.Markup + ": 6"}, "bars": {gallery.Markup + ": 6"},
	}
	all := gallery.Charts(gallery.Markup)
	for _, name := range slices.Sorted(maps.Keys(all)) {
		t.Log(name)
		c := openChart(t, p, all[name].Size(1250, 600))
		// Where a label wraps depends on the installed fonts.
		if text := c.text(".nqlab-stage svg text"); !strings.Contains(strings.ReplaceAll(text, " ", ""), gallery.Markup) {
			t.Errorf("%s: the label is not among %q", name, text)
		}
		tooltip := c.hover()
		for _, want := range tooltips[name] {
			if !strings.Contains(tooltip, want) {
				t.Errorf("%s: no %q in the tooltip %q", name, want, tooltip)
			}
		}
		if tooltips[name] == nil || c.Count("i") > 0 {
			t.Errorf("%s has no expected tooltip, or its label became an element", name)
		}
		c.Screenshot("chart " + name)
	}
	p.CheckClean()
}

func TestALineOfParallelLightsUpAndSaysWhatItIs(t *testing.T) {
	c := openChart(t, pageWithoutPictures(t), gallery.Charts("sideways")["parallel"])
	const lit = `.nqlab-stage svg path[stroke="#d55e00"][stroke-width="5"]`
	if c.Count(lit) > 0 {
		t.Error("a line is lit before the pointer comes")
	}
	// A third of the way from the first axis to the second, on the best line.
	at := harness.Eval[struct {
		X, Y    float64
		Setting string
	}](c.Page, `(() => {
		const chart = `+instance+`, line = chart.getOption().series[0].data.at(-1), box = chart.getDom().getBoundingClientRect();
		const [a, b] = [0, 1].map(k => chart.convertToPixel({seriesIndex: 0}, [k, line[6 + k]]));
		return {X: box.x + (2 * a[0] + b[0]) / 3, Y: box.y + (2 * a[1] + b[1]) / 3, Setting: line[4]};
	})()`)
	c.MoveMouse(at.X, at.Y)
	c.Wait(fmt.Sprintf(`document.querySelectorAll(%q).length === 1 && document.querySelector(".nqlab-stage").innerText.includes(%q)`, lit, at.Setting))
	c.Screenshot("parallel lit")
	c.CheckClean()
}

func TestReplayControls(t *testing.T) {
	harness.Binary(t)
	p := harness.NewPage(t)
	for _, solver := range []queens.Solver{queens.Backtrack{}, queens.Restart{Solver: queens.HillClimb{Neighborhood: queens.Slide}}} {
		r := queens.Solve(6, solver, queens.Record())
		c, last := openChart(t, p, charts.Replay(r)), len(r.Steps)-1
		wantStep := func(step int) {
			t.Helper()
			c.Wait(fmt.Sprintf(`document.querySelector(".nqlab-status").textContent.startsWith("Step %d of %d ")`, step, last))
			want := slices.Repeat([]int{-1}, r.N)
			for _, s := range r.Steps[:step+1] {
				for _, q := range s.Changes {
					want[q.Row] = q.Col
				}
			}
			data := harness.Eval[map[string][][]int](p, `Object.fromEntries(`+instance+`.getOption().series.map(s => [s.id, s.data]))`)
			got := slices.Repeat([]int{-1}, r.N)
			for _, q := range slices.Concat(data["safe"], data["attacked"]) {
				got[q[1]] = q[0]
			}
			if !slices.Equal(got, want) || len(data["attacks"]) != queens.Board(want).Surplus() {
				t.Errorf("%s, step %d: the board is %v with the attacks %v, want %v", r.Solver, step, got, data["attacks"], want)
			}
			if len(data["past"]) != step+1 || !slices.Equal(data["now"][0], []int{step, r.Steps[step].Cost}) {
				t.Errorf("%s, step %d: the curve is at %v, after %d points", r.Solver, step, data["now"], len(data["past"]))
			}
		}
		wantStep(0)
		for range 3 {
			c.Click(".nqlab-step")
		}
		wantStep(3)
		c.Click(".nqlab-back")
		wantStep(2)
		c.Click(".nqlab-slider") // in its middle
		middle := harness.Eval[int](p, `Number(document.querySelector(".nqlab-slider").value)`)
		if middle < last/2-1 || middle > last/2+1 {
			t.Errorf("the middle of the slider is step %d of %d", middle, last)
		}
		wantStep(middle)
		c.Screenshot("replay " + r.Solver)

		// A change of theme draws the chart anew, at the same step.
		harness.Eval[string](p, `document.body.dataset.jpThemeLight = "false"`)
		c.Wait(`document.querySelector("[data-live=dark]")`)
		wantStep(middle)

		harness.Eval[string](p, `document.querySelector(".nqlab-speed").value = "100"`)
		c.Click(".nqlab-play")
		wantStep(last)
		c.Wait(`document.querySelector(".nqlab-play").textContent === "Play"`)

		harness.Eval[string](p, `document.querySelector(".nqlab-speed").value = "1"`)
		c.Click(".nqlab-play")
		c.Wait(`document.querySelector(".nqlab-play").textContent === "Pause"`)
		c.Click(".nqlab-play")
		c.Wait(`document.querySelector(".nqlab-play").textContent === "Play"`)
	}
	p.CheckClean()
}

func TestLiveChartOnThePage(t *testing.T) {
	harness.Binary(t)
	p := harness.NewPage(t)
	c := openChart(t, p, charts.Cost(queens.Solve(40, queens.HillClimb{})))

	// Without Ctrl, the wheel is left to the page.
	whole := c.view("x")
	harness.Eval[string](p, `document.body.style.height = "750px"`)
	c.Wheel(400, 200, 120)
	c.Wait(`scrollY > 0`)
	if got := c.view("x"); got != whole {
		t.Errorf("the wheel alone changed the view from %v to %v", whole, got)
	}

	// Taken off the page, the chart lets go. Put back on a narrow and scaled slide, it is live again.
	harness.Eval[bool](p, `(async () => {
		const chart = document.querySelector(".nqlab-chart"), slide = document.createElement("section"), drawn = `+instance+`;
		chart.remove();
		while (!drawn.isDisposed()) await new Promise(requestAnimationFrame);
		slide.style.cssText = "width:420px;transform:scale(1.5);transform-origin:0 0";
		document.body.appendChild(slide).append(chart);
		return true;
	})()`)
	c.Wait(`Math.round(document.querySelector(".nqlab-stage svg")?.getBoundingClientRect().width) === 630`)
	if tooltip := c.hover(); !strings.Contains(tooltip, "Moves: 0") {
		t.Errorf("on a scaled slide, the first point's tooltip is %q", tooltip)
	}

	const shown = `["img", "svg"].filter(tag => document.querySelector(".nqlab-chart " + tag).checkVisibility({visibilityProperty: true})).join()`
	if got := harness.Eval[string](p, shown); got != "svg" {
		t.Errorf("the screen shows %q", got)
	}
	if text := p.Print("chart").Text(); strings.Count(text, "Moves") != 1 { // the axis, and not the tooltip
		t.Errorf("print shows %q", text)
	}
	p.CheckClean()
}
