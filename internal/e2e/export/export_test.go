//go:build browser

package export_test

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/nqlab/nqlab/internal/e2e/harness"
)

const speakersNote = "For the speaker alone"

// TestExport runs a small lecture once, and looks at it as a page, a deck and a live presentation.
func TestExport(t *testing.T) {
	dir := t.TempDir()
	result := harness.Nqlab(t, "testdata", "run", "lecture.ipynb", "sequel.ipynb", "--fresh", "--format", "ipynb,html,slides", "--notes", "--out", dir)
	harness.WantResult(t, result, 0, `sequel.ipynb: there is no picture "lost.png"`)

	for _, suffix := range []string{".html", ".slides.html"} {
		t.Run("lecture"+suffix, func(t *testing.T) {
			p := harness.NewPage(t)
			openExport(p, filepath.Join(dir, "lecture"+suffix))
			p.Screenshot("lecture" + suffix)
			checkContent(t, p)
			checkPrint(t, p, suffix)
			if suffix == ".slides.html" {
				checkDeck(t, p)
			} else if strings.Contains(string(harness.ReadFile(t, filepath.Join(dir, "lecture.html"))), speakersNote) {
				t.Error("the page holds the speaker's notes")
			}
			p.Click(`a[href^="sequel"]`)
			p.WaitAcrossPages(fmt.Sprintf(`location.pathname.endsWith("/sequel%s") && document.images[0]?.naturalWidth === 40`, suffix))
			p.CheckClean()
		})
	}
	t.Run("live", func(t *testing.T) { checkLiveSlides(t, dir) })
}

func checkContent(t *testing.T, p *harness.Page) {
	for selector, want := range map[string]int{
		".nqlab-chart[data-live] .nqlab-stage svg": 2,
		".prose mjx-container > svg":               2,
		".output mjx-container, .output td b":      0, // an output's text stays text
		"[data-mjx-error]":                         0,
	} {
		if got := p.Count(selector); got != want {
			t.Errorf("%d elements match %s, want %d", got, selector, want)
		}
	}
	if widths := harness.Eval[[]int](p, `[...document.querySelectorAll(".prose img")].map(img => img.naturalWidth)`); !slices.Equal(widths, []int{2, 2}) {
		t.Errorf("the pasted pictures have the widths %v", widths)
	}
	const step = `document.querySelector(".nqlab-step").click(), document.querySelector(".nqlab-status").textContent`
	if status := harness.Eval[string](p, step); !strings.HasPrefix(status, "Step 1 of") {
		t.Errorf("after a step, the replay says %q", status)
	}
	links := harness.Eval[[]string](p, `[...document.querySelectorAll(".prose a[href]")].map(a => a.textContent)`)
	if want := []string{"On to the chart", "Sequel", "the counts"}; !slices.Equal(links, want) { // the solutions were not exported
		t.Errorf("the links are %q, want %q", links, want)
	}
}

// checkPrint reads the PDF that a student would get.
func checkPrint(t *testing.T, p *harness.Page, suffix string) {
	printed := p.Print("lecture" + suffix)
	harness.WantIn(t, printed.Text(), "Solutions by size", "The search, step by step", "Sequel, Solutions, the counts (https://oeis.org/A000170)")
	for _, unwanted := range []string{speakersNote, "file:", "Play"} {
		if strings.Contains(printed.Text(), unwanted) {
			t.Errorf("%q is printed in %q", unwanted, printed.Pages)
		}
	}
	if links := slices.Compact(printed.Links); !slices.Equal(links, []string{"https://oeis.org/A000170"}) {
		t.Errorf("the PDF links to %q", links)
	}
	if suffix != ".slides.html" {
		return
	}
	for i, begins := range []string{"Small lecture", "A line chart", "<b>$1 or $2</b>", "Too long"} {
		if i >= len(printed.Pages) || !strings.Contains(printed.Pages[i], begins) {
			t.Fatalf("page %d is not the slide with %q: %q", i+1, begins, printed.Pages)
		}
	}
}

// checkDeck ends on the first slide.
func checkDeck(t *testing.T, p *harness.Page) {
	waitForSlide := func(number int) {
		t.Helper()
		p.Wait(fmt.Sprint("Reveal.getSlides().indexOf(Reveal.getCurrentSlide()) + 1 === ", number))
	}
	p.Click(`a[href^="#"]`)
	waitForSlide(2)

	p.Press(kb.PageDown + kb.PageDown)
	for _, turn := range [][2]string{{"play", kb.PageDown}, {"step", kb.ArrowRight}, {"slider", kb.PageDown}} {
		p.Click(".nqlab-" + turn[0])
		p.Press(turn[1])
		waitForSlide(4)
		p.Press(kb.PageUp)
	}
	p.Click(".nqlab-slider")
	p.Press(kb.Home + kb.ArrowRight) // these are the slider's
	p.Wait(`document.querySelector(".nqlab-status").textContent.startsWith("Step 1 of")`)
	waitForSlide(3)

	if got := overflowingSlides(p, "lecture"); len(got) != 1 || !strings.Contains(got[0], "Too long") {
		t.Errorf("overflows: %q", got)
	}
	if text := harness.Eval[string](p, `document.querySelector(".slides").textContent`); strings.Contains(text, "Left out") {
		t.Error("a skipped cell is in the deck")
	}
	harness.Eval[bool](p, "Reveal.slide(0), true")
}
