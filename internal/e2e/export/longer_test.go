//go:build browser && longer

package export_test

import (
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/nqlab/nqlab/internal/e2e/course"
	"github.com/nqlab/nqlab/internal/e2e/harness"
)

// TestCourseSlidesFit exports each lecture from its stored outputs, and pages through the deck.
func TestCourseSlidesFit(t *testing.T) {
	for _, path := range course.Lectures(t) {
		name := strings.TrimSuffix(filepath.Base(path), ".ipynb")
		t.Run(name, func(t *testing.T) {
			out := t.TempDir()
			if result := harness.Nqlab(t, out, "run", path, "--stored", "--format", "slides", "--out", out); result.Status != 0 {
				t.Fatal(result)
			}
			p := harness.NewPage(t)
			openExport(p, filepath.Join(out, name+".slides.html"))
			for _, overflow := range overflowingSlides(p, name) {
				t.Error(overflow)
			}
			if broken := p.Count("[data-mjx-error]"); broken > 0 {
				t.Errorf("%d formulas have errors", broken)
			}
			p.CheckClean()
		})
	}
}

// TestCourseFitsLive pages through each lecture in JupyterLab, with its stored outputs, on each projector.
func TestCourseFitsLive(t *testing.T) {
	for i, path := range course.Lectures(t) {
		name := filepath.Base(path)
		t.Run(name, func(t *testing.T) {
			// A shared JupyterLab would restore its sidebar as a share of a smaller window, wider each time.
			server := harness.StartLab(t, t.TempDir())
			s := liveSlides{harness.NewPage(t), t}
			// JupyterLab's default, and the setting that takes cells out of the page.
			server.SetSettings("@jupyterlab/notebook-extension:tracker", []string{`{}`, `{"windowingMode": "full"}`}[i%2])
			s.OpenNotebookAsSet(server, name)
			s.Click(slidesButton)
			s.Wait(`document.fullscreenElement`)
			s.Press("f") // so that the window can be resized
			s.Wait(`!document.fullscreenElement`)
			for _, size := range projectors {
				s.Resize(size[0], size[1])
				s.eachSlide(func(number int) {
					if misfit := s.misfit(); misfit != "" {
						t.Errorf("at %v, slide %d: %s", size, number, misfit)
					}
					s.Screenshot(fmt.Sprintf("live-%.2s-%d-%02d", name, size[0], number))
				})
			}
			s.CheckClean()
		})
	}
}

// eachSlide shows every slide with all its fragments.
func (s liveSlides) eachSlide(visit func(number int)) {
	s.Press(kb.Home)
	total := harness.Eval[int](s.Page, `Number(document.querySelector(".nqlab-number").textContent.split("/")[1])`)
	for number := 1; number <= total; number++ {
		for s.Count(`[data-nqlab-slide="coming"]`) > 0 {
			s.Press(kb.PageDown)
		}
		s.waitFor(fmt.Sprint(number, " / ", total))
		visit(number)
		s.Press(kb.PageDown)
	}
}

// TestCourseHandouts exports the lectures as docs/presenting.md says, follows each link, and prints each page.
func TestCourseHandouts(t *testing.T) {
	out := t.TempDir()
	harness.MustSucceed(t, harness.Command(t, out, append([]string{"run", "--stored", "--format", "html", "--out", out}, course.Lectures(t)...)...))
	p := harness.NewPage(t)
	for _, path := range course.Lectures(t) {
		name := strings.TrimSuffix(filepath.Base(path), ".ipynb")
		openExport(p, filepath.Join(out, name+".html"))
		for _, address := range harness.Eval[[]string](p, `[...document.links].filter(a => a.protocol === "file:").map(a => a.href)`) {
			u, err := url.Parse(address)
			harness.Must(t, err)
			if _, err := os.Stat(u.Path); err != nil {
				t.Errorf("%s has a dead link: %v", name, err)
			}
		}
		printed := p.Print(name)
		if all := printed.Text() + strings.Join(printed.Links, " "); strings.Contains(all, out) || len(printed.Pages) < 3 {
			t.Errorf("%s prints as %d pages, with the links %q", name, len(printed.Pages), printed.Links)
		}
	}
	p.CheckClean()
}
