//go:build browser

package browser_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/nqlab/nqlab/internal/e2e/harness"
	"github.com/nqlab/nqlab/pkg/charts"
	"github.com/nqlab/nqlab/pkg/lab"
	"github.com/nqlab/nqlab/pkg/queens"
)

// view returns the ends of the x or the y axis.
func (c liveChart) view(axis string) [2]float64 {
	c.t.Helper()
	return harness.Eval[[2]float64](c.Page, `(({axis}) => axis.type === "log" ? axis.getExtent().map(at => axis.coordToData(at)) : axis.scale.getExtent())(`+
		instance+`.getModel().getComponent("`+axis+`Axis"))`)
}

// pixel returns where in the window a point of the chart is.
func (c liveChart) pixel(x, y float64) (float64, float64) {
	c.t.Helper()
	xy := harness.Eval[[2]float64](c.Page, fmt.Sprintf(`(chart => {
		const box = chart.getDom().getBoundingClientRect(), [x, y] = chart.convertToPixel({gridIndex: 0}, [%v, %v]);
		return [box.x + x, box.y + y];
	})(%s)`, x, y, instance))
	return xy[0], xy[1]
}

// press clicks the chart's button with that title.
func (c liveChart) press(title string) {
	c.t.Helper()
	xy := harness.Eval[[2]float64](c.Page, fmt.Sprintf(`(chart => {
		const box = chart.getDom().getBoundingClientRect(), icon = chart.getZr().storage.getDisplayList(true).find(e => e.__title === %q);
		const [x, y] = icon.transformCoordToGlobal(0, 0);
		return [box.x + x, box.y + y];
	})(%s)`, title, instance))
	c.ClickAt(xy[0], xy[1])
}

// drag goes from one point of the chart to another.
func (c liveChart) drag(x0, y0, x1, y1 float64) {
	c.t.Helper()
	x0, y0 = c.pixel(x0, y0)
	x1, y1 = c.pixel(x1, y1)
	c.Drag(x0, y0, x1, y1)
}

func (c liveChart) wantView(axis string, low, high float64) {
	c.t.Helper()
	if got := c.view(axis); math.Abs(got[0]-low) > 0.02*low || math.Abs(got[1]-high) > 0.02*high {
		c.t.Errorf("the %s axis shows %v, want %v to %v", axis, got, low, high)
	}
}

func TestZoomingAndNarrowWindows(t *testing.T) {
	p := pageWithoutPictures(t)
	trials := lab.Trials{N: 8, Runs: 20}
	speed := func(x float64) queens.Solver { return queens.SpeedAnneal{Speed: x, GiveUp: true} }
	swept := trials.Sweep(lab.Log("speed", 1, 1000, 7), speed)

	c := openChart(t, p, charts.Success(swept))
	whole := c.view("x")
	x, y := c.pixel(10, 50)
	for range 5 {
		before := c.view("x")
		c.Wheel(x, y, -120, kb.ModifierCtrl)
		harness.Eventually(t, "the wheel to zoom", func() bool { return c.view("x")[1] < before[1] })
	}
	// The pointer is on a whole pixel, so up to one away from 10, and that distance is magnified too.
	view := c.view("x")
	magnified := math.Log(whole[1]/whole[0]) / math.Log(view[1]/view[0])
	if after, _ := c.pixel(10, 50); math.Abs(after-x) > magnified || view[1] > 100 {
		t.Errorf("10 moved from pixel %v to %v, and the view is %v", x, after, view)
	}
	c.Screenshot("zoomed by wheel")
	c.press("Zoom back")
	c.wantView("x", whole[0], whole[1])

	c = openChart(t, p, charts.RunLengths(swept))
	c.press("Drag to zoom")
	c.drag(105, 80, 195, 20)
	c.wantView("x", 105, 195)
	c.Wait(`["120", "140", "160"].every(tick => [...document.querySelectorAll(".nqlab-stage text")].some(e => e.textContent === tick))`)
	c.Screenshot("zoomed by box")
	c.drag(150, 50, 120, 50)
	c.wantView("x", 105*1.25, 195*1.25)

	c = openChart(t, p, charts.Heatmap(trials.Grid(lab.Linear("a", 1, 5, 5), lab.Linear("b", 1, 5, 5), func(a, b float64) queens.Solver { return speed(a * b) })))
	c.press("Drag to zoom")
	c.drag(1, 2, 2, 4)
	c.wantView("x", 1, 2)
	c.wantView("y", 2, 4)
	c.Screenshot("zoomed heat map")
	c.press("Zoom back")
	c.wantView("y", 0, 4)

	var runs []queens.Result
	for seed := range uint64(30) {
		runs = append(runs, queens.Solve(20, queens.HillClimb{}, queens.Seed(seed)))
	}
	c = openChart(t, p, charts.Cost(runs...))
	if tooltip := c.hover(); strings.Count(tooltip, ", seed ") != 4 || !strings.Contains(tooltip, "26 more") {
		t.Errorf("the tooltip of 30 runs is %q", tooltip)
	}
	c.Screenshot("tooltip of many runs")

	// This is the room that JupyterLab leaves an output in a window of 800 pixels.
	c = openChart(t, p, charts.RunLengths(swept))
	harness.Eval[string](p, `document.body.style.width = "350px"`)
	c.Wait(`document.querySelector(".nqlab-stage svg")?.getBoundingClientRect().width === 350`)
	if least := harness.Eval[float64](p, `Math.min(...[...document.querySelectorAll(".nqlab-stage text")].map(e => e.getBoundingClientRect().height).filter(Boolean))`); least < 14 {
		t.Errorf("in a narrow window, text is %v pixels high", least)
	}
	c.Screenshot("narrow")
	p.CheckClean()
}
