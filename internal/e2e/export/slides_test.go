//go:build browser

package export_test

import (
	"fmt"

	"github.com/nqlab/nqlab/internal/e2e/harness"
)

// openExport opens a page or a deck, and waits for its formulas and live charts.
func openExport(p *harness.Page, path string) {
	p.OpenFile(path)
	p.Wait(`"ready" in document.documentElement.dataset && !document.querySelector(".nqlab-chart:not([data-live])")`)
}

// overflowingSlides shows each slide of the open deck with all its fragments,
// takes its screenshot, and describes those that do not fit in 1280×720.
func overflowingSlides(p *harness.Page, name string) (overflows []string) {
	for i := range harness.Eval[int](p, "Reveal.getTotalSlides()") {
		harness.Eval[bool](p, fmt.Sprintf("(at => Reveal.slide(at.h, at.v, 1000))(Reveal.getIndices(Reveal.getSlides()[%d])), true", i))
		sheet := harness.Eval[struct {
			Width, Height int
			Text          string
		}](p, `(s => ({Width: s.scrollWidth, Height: s.scrollHeight, Text: s.innerText}))(Reveal.getCurrentSlide().querySelector(".sheet"))`)
		if sheet.Width > 1280 || sheet.Height > 720 {
			overflows = append(overflows, fmt.Sprintf("slide %d needs %d×%d: %.70q", i+1, sheet.Width, sheet.Height, sheet.Text))
		}
		p.Screenshot(fmt.Sprintf("%s-slide-%02d", name, i+1))
	}
	return overflows
}
