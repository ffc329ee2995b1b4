//go:build browser

package browser_test

import (
	_ "embed"
	"flag"
	"fmt"
	"testing"

	"github.com/nqlab/nqlab/internal/e2e/gallery"
	"github.com/nqlab/nqlab/internal/e2e/gallery/renderer"
	"github.com/nqlab/nqlab/internal/e2e/harness"
)

//go:embed testdata/labels.js
var labelFaults string

var (
	firstSeed = flag.Int("charts.seed", 0, "the seed of the first random chart")
	rounds    = flag.Int("charts.rounds", 1, "how many random charts of each kind to draw")
)

// pageWithRenderer opens a page for charts that this process draws, which spares starting a renderer for each.
func pageWithRenderer(t *testing.T) *harness.Page {
	t.Helper()
	stop, err := renderer.Start()
	harness.Must(t, err)
	t.Cleanup(stop)
	return harness.NewPage(t)
}

func TestNoLabelIsLostOrRunsIntoAnother(t *testing.T) {
	p := pageWithRenderer(t)
	for seed := *firstSeed; seed < *firstSeed+*rounds*gallery.Kinds; seed++ {
		c := gallery.Random(seed)
		if c == nil {
			t.Fatalf("seed %d gives no chart", seed)
		}
		p.Resize([]int{1300, 800, 500}[seed%3], 1400)
		if faults := harness.Eval[[]string](openChart(t, p, c).Page, labelFaults); len(faults) > 0 {
			t.Errorf("seed %d, %.60v: %q", seed, c, faults)
			p.Screenshot(fmt.Sprint("labels ", seed))
		}
	}
	p.CheckClean()
}
