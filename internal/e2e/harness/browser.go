//go:build browser

package harness

import (
	"context"
	"encoding/json"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/chromedp/chromedp/kb"
)

// Page is a tab of a headless browser that can reach 127.0.0.1 and files, and
// nothing else. It closes when the test ends.
type Page struct {
	Ctx context.Context // for chromedp's own functions, so in Chromium only

	t       testing.TB
	browser browser
	mu      sync.Mutex
	outside []string
	errors  []string
}

// A browser is what Chromium and Firefox each do in their own protocol.
type browser interface {
	navigate(address string) error
	evaluate(expression string) (json.RawMessage, error)
	resize(width, height int) error
	moveMouse(x, y float64) error
	click(x, y float64) error
	drag(x0, y0, x1, y1 float64) error
	wheel(x, y, delta float64, held []kb.Modifier) error
	press(keys string, held []kb.Modifier) error
	screenshot() ([]byte, error)
	pdf() ([]byte, error)
}

// NewPage starts a browser with a window of 1280×720: Chromium, or Firefox if
// $NQLAB_BROWSER is firefox.
func NewPage(t testing.TB) *Page {
	t.Helper()
	p := &Page{t: t}
	switch name := os.Getenv("NQLAB_BROWSER"); name {
	case "", "chromium":
		p.browser = startChromium(p)
	case "firefox":
		p.browser = startFirefox(p)
	default:
		t.Fatalf("NQLAB_BROWSER is %q, not chromium or firefox", name)
	}
	p.Resize(1280, 720)
	t.Cleanup(func() {
		if t.Failed() {
			p.Screenshot("failed-" + filepath.Base(t.Name()))
		}
	})
	return p
}

func (p *Page) noteRequest(address string) {
	if u, err := url.Parse(address); err == nil && u.Host != "" && u.Hostname() != "127.0.0.1" && !strings.HasSuffix(u.Hostname(), ".localhost") {
		p.record(&p.outside, address)
	}
}

func (p *Page) record(list *[]string, entry string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	*list = append(*list, entry)
}

// Problems returns the addresses outside this machine that the page has asked
// for, and the errors on its console.
func (p *Page) Problems() (outside, errors []string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	return slices.Clone(p.outside), slices.Clone(p.errors)
}

// CheckClean fails the test if the page has had Problems.
func (p *Page) CheckClean() {
	p.t.Helper()
	outside, errors := p.Problems()
	for _, address := range outside {
		p.t.Errorf("the page asked for %s", address)
	}
	for _, message := range errors {
		p.t.Errorf("console error: %s", message)
	}
}

// Open goes to an address.
func (p *Page) Open(address string) {
	p.t.Helper()
	Must(p.t, p.browser.navigate(address))
}

// OpenFile goes to a file, given by its absolute path.
func (p *Page) OpenFile(path string) {
	p.t.Helper()
	p.Open((&url.URL{Scheme: "file", Path: path}).String())
}

// Eval returns the value of a JavaScript expression, awaited if it is a promise.
func Eval[T any](p *Page, expression string) (value T) {
	p.t.Helper()
	encoded, err := p.browser.evaluate(expression)
	if err == nil {
		err = json.Unmarshal(encoded, &value)
	}
	if err != nil {
		p.t.Fatalf("%s: %v", expression, err)
	}
	return value
}

// Wait waits until a JavaScript expression is truthy.
func (p *Page) Wait(expression string) {
	p.t.Helper()
	Eventually(p.t, expression, func() bool { return Eval[bool](p, "Boolean("+expression+")") })
}

// WaitAcrossPages is Wait for when the tab is on its way to another page, where an expression may fail.
func (p *Page) WaitAcrossPages(expression string) {
	p.t.Helper()
	Eventually(p.t, expression, func() bool {
		value, err := p.browser.evaluate("Boolean(" + expression + ")")
		return err == nil && string(value) == "true"
	})
}

// Count returns how many elements match a CSS selector.
func (p *Page) Count(selector string) int {
	p.t.Helper()
	return Eval[int](p, fmt.Sprintf("document.querySelectorAll(%q).length", selector))
}

// Resize gives the window another size.
func (p *Page) Resize(width, height int) {
	p.t.Helper()
	Must(p.t, p.browser.resize(width, height))
}

// Click waits until an element that matches a CSS selector can be clicked, and clicks its middle.
func (p *Page) Click(selector string) {
	p.t.Helper()
	var middle []float64
	Eventually(p.t, selector+" to be in reach", func() bool {
		middle = Eval[[]float64](p, fmt.Sprintf(`(element => {
			if (!element) return [];
			element.scrollIntoView({block: "nearest"});
			const box = element.getClientRects()[0] ?? new DOMRect(), xy = [box.x + box.width / 2, box.y + box.height / 2];
			return element.contains(document.elementFromPoint(...xy)) ? xy : [];
		})(document.querySelector(%q))`, selector))
		return len(middle) == 2
	})
	p.ClickAt(middle[0], middle[1])
}

// ClickAt clicks a point of the window.
func (p *Page) ClickAt(x, y float64) {
	p.t.Helper()
	Must(p.t, p.browser.click(x, y))
}

// Drag moves the mouse from one point of the window to another, with its button held.
func (p *Page) Drag(x0, y0, x1, y1 float64) {
	p.t.Helper()
	Must(p.t, p.browser.drag(x0, y0, x1, y1))
}

// MoveMouse moves the pointer to a point of the window.
func (p *Page) MoveMouse(x, y float64) {
	p.t.Helper()
	Must(p.t, p.browser.moveMouse(x, y))
}

// Wheel turns the mouse's wheel over a point of the window.
func (p *Page) Wheel(x, y, delta float64, held ...kb.Modifier) {
	p.t.Helper()
	Must(p.t, p.browser.wheel(x, y, delta, held))
}

// Press types keys: letters, or names such as kb.PageDown.
func (p *Page) Press(keys string, held ...kb.Modifier) {
	p.t.Helper()
	Must(p.t, p.browser.press(keys, held))
}

// Screenshot saves the window as name.png in $NQLAB_SCREENSHOTS, if that is set.
func (p *Page) Screenshot(name string) {
	p.t.Helper()
	dir := os.Getenv("NQLAB_SCREENSHOTS")
	if dir == "" {
		return
	}
	png, err := p.browser.screenshot()
	Must(p.t, err)
	Must(p.t, os.MkdirAll(dir, 0o755))
	Must(p.t, os.WriteFile(filepath.Join(dir, name+".png"), png, 0o644))
}
