//go:build browser

package export_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/nqlab/nqlab/internal/e2e/harness"
)

const (
	slidesButton = `.jp-NotebookPanel:not(.lm-mod-hidden) [data-command="nqlab:present"]`
	shownCell    = `.nqlab-slides [data-nqlab-slide="shown"]`
)

// projectors are the sizes of an old one and a new one.
var projectors = [][2]int{{1024, 768}, {1920, 1080}}

// liveSlides is a notebook that JupyterLab presents.
type liveSlides struct {
	*harness.Page
	t *testing.T
}

func (s liveSlides) waitFor(number string) {
	s.t.Helper()
	s.Wait(fmt.Sprintf(`document.querySelector(".nqlab-number")?.textContent === %q`, number))
}

// text returns what the audience can read.
func (s liveSlides) text() string {
	s.t.Helper()
	return harness.Eval[string](s.Page, `document.querySelector(".nqlab-slides .jp-Notebook").innerText`)
}

// misfit says how the slide fails to fill the window in one direction and to fit it in the other, or returns "".
func (s liveSlides) misfit() string {
	s.t.Helper()
	return harness.Eval[string](s.Page, `(async () => {
		for (let frames = 0; frames < 6; frames++) await new Promise(requestAnimationFrame);
		const slide = document.querySelector(".nqlab-slides .jp-WindowedPanel-viewport"), box = slide.getBoundingClientRect();
		const spare = [innerWidth - box.width, innerHeight - box.height];
		if (Math.min(box.x, box.y, ...spare) < -2 || Math.min(...spare) > 2) return "it covers " + JSON.stringify(box);
		const cut = [...slide.querySelectorAll(".cm-scroller, .jp-OutputArea-output, .jp-RenderedMarkdown")].find(e => e.scrollWidth > e.clientWidth + 1);
		return cut ? "too wide by " + (cut.scrollWidth - cut.clientWidth) + " px: " + cut.innerText.slice(0, 70) : "";
	})()`)
}

// checkLiveSlides gives the lecture in dir, as a lecturer would.
func checkLiveSlides(t *testing.T, dir string) {
	path := filepath.Join(dir, "lecture.ipynb")
	server := harness.StartLab(t, dir)
	s := liveSlides{harness.NewPage(t), t}
	s.Resize(1024, 768)
	server.SetSettings("@jupyterlab/docmanager-extension:plugin", `{"autosave": false}`)
	s.OpenNotebookAsSet(server, "lecture.ipynb")
	s.Screenshot("live-notebook")
	s.Click(slidesButton)
	s.waitFor("1 / 4")
	s.Wait(`document.fullscreenElement && document.querySelector('` + shownCell + ` img').naturalWidth === 2`)
	s.Press("f")
	s.Wait(`!document.fullscreenElement && document.querySelector(".nqlab-hint").checkVisibility()`)

	for _, size := range projectors {
		s.Resize(size[0], size[1])
		s.Press(kb.Home)
		for step, want := range []string{"Small lecture", "A line chart", "$1 or $2", "charts.Replay", "Too long"} {
			text := s.text()
			if !strings.Contains(text, want) || strings.Contains(text, speakersNote) || strings.Contains(text, "Left out") ||
				step != 3 && strings.Contains(text, "charts.Replay") {
				t.Errorf("after %d keys, the slide for %q shows %q", step, want, text)
			}
			if misfit := s.misfit(); misfit != "" {
				t.Errorf("at %v, the slide for %q: %s", size, want, misfit)
			}
			s.Screenshot(fmt.Sprintf("live-%d-%d", size[0], step))
			s.Press(" ")
		}
	}

	// A replay that was run on a slide leaves the clicker's keys alone.
	s.Press(kb.PageUp)
	s.Press(kb.Enter, kb.ModifierShift)
	s.Click(shownCell + " .nqlab-play")
	s.Press(kb.PageDown)
	s.waitFor("4 / 4")

	// The last cell of a slide is changed and run. Stray keys, which would delete or convert it, do nothing.
	s.Press(kb.Home + kb.PageDown + "ddxm" + kb.Enter)
	s.Press(kb.End, kb.ModifierCtrl)
	s.Press(kb.ArrowLeft + kb.ArrowLeft + kb.ArrowLeft + " for sb")
	s.Press(kb.Enter, kb.ModifierShift)
	s.Wait(`document.querySelector('` + shownCell + ` .nqlab-stage svg')?.textContent.includes("size for sb")`)
	s.waitFor("2 / 4")
	s.Screenshot("live-run")

	// Esc leaves the editor first, and then the slides. The edit is in the notebook's tab, which saves it when asked.
	s.Press(kb.Enter + kb.Escape)
	s.waitFor("2 / 4")
	s.Press(kb.Escape)
	s.Wait(`!document.querySelector(".nqlab-slides") && ` + harness.Panel + `.model.dirty`)
	s.Wait(`document.querySelector(".jp-Notebook h1").checkVisibility({contentVisibilityAuto: true})`)
	s.Screenshot("live-ended")
	if strings.Contains(string(harness.ReadFile(t, path)), "size for sb") {
		t.Error("the edit was saved unasked")
	}
	s.Press("s", kb.ModifierCtrl)
	s.Wait(`!` + harness.Panel + `.model.dirty`)
	if saved := harness.ReadNotebook(t, path); len(saved.Cells) != 8 || !strings.Contains(string(saved.Cells[2].Source), "size for sb") {
		t.Errorf("%d cells were saved, the third as %q", len(saved.Cells), saved.Cells[2].Source)
	}

	// Alt-R goes on from the selected cell.
	harness.Eval[bool](s.Page, `(open => window.open = (...args) => window.notes = open(...args))(window.open), true`)
	s.Press("r", kb.ModifierAlt)
	s.waitFor("2 / 4")
	s.Press("s")
	s.Wait(fmt.Sprintf(`window.notes?.document.body.textContent.includes(%q)`, speakersNote))

	// Another tab ends the show. Where no cell has a slide type, headings start slides.
	s.Command("docmanager:open", map[string]any{"path": "sequel.ipynb"})
	s.WaitForNotebook("sequel.ipynb")
	s.Wait(`notes.closed && !document.querySelector(".nqlab-slides")`)
	s.Click(slidesButton)
	s.waitFor("1 / 2")

	outside, errors := s.Problems()
	for _, problem := range append(outside, errors...) {
		// The sequel's pictures are not in dir, and JupyterLab tries a pasted one's name as an address first.
		if !strings.Contains(problem, ".png") && !strings.Contains(problem, ".svg") {
			t.Error(problem)
		}
	}
}
