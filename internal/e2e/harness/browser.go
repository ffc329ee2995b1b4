//go:build browser

package harness

import (
	"context"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/chromedp"
)

// Page is a tab of a headless Chromium that can reach 127.0.0.1 and files, and
// nothing else. It closes when the test ends.
type Page struct {
	Ctx context.Context // for chromedp's own functions

	t       testing.TB
	mu      sync.Mutex
	outside []string
	errors  []string
}

// NewPage starts Chromium, from $NQLAB_CHROMIUM or the PATH, with a window of 1280×720.
func NewPage(t testing.TB) *Page {
	t.Helper()
	options := slices.Concat(chromedp.DefaultExecAllocatorOptions[:], []chromedp.ExecAllocatorOption{
		chromedp.DisableGPU,
		chromedp.WSURLReadTimeout(Patience),
		chromedp.Flag("disable-component-update", true),
		chromedp.Flag("disable-quic", true),
		chromedp.Flag("no-proxy-server", true),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"),
	})
	if path := os.Getenv("NQLAB_CHROMIUM"); path != "" {
		options = append(options, chromedp.ExecPath(path))
	}
	if os.Geteuid() == 0 {
		options = append(options, chromedp.NoSandbox)
	}
	ctx, closeBrowser := chromedp.NewExecAllocator(context.Background(), options...)
	t.Cleanup(closeBrowser)
	ctx, closeTab := chromedp.NewContext(ctx)
	t.Cleanup(closeTab)
	Must(t, chromedp.Do(ctx, chromedp.EmulateViewport(1280, 720)))
	// A headless tab has no focus, and JupyterLab's commands act on what has it.
	_, err := chromedp.Call(ctx, emulation.SetFocusEmulationEnabled, emulation.SetFocusEmulationEnabledParams{Enabled: true})
	Must(t, err)

	p := &Page{Ctx: ctx, t: t}
	t.Cleanup(func() {
		if t.Failed() {
			p.Screenshot("failed-" + filepath.Base(t.Name()))
		}
	})
	requests, console := chromedp.Events(ctx, network.RequestWillBeSent), chromedp.Console(ctx)
	go func() {
		for event, err := range requests {
			if err != nil {
				return
			}
			if u, err := url.Parse(event.Request.URL); err == nil && u.Host != "" && u.Hostname() != "127.0.0.1" {
				p.record(&p.outside, event.Request.URL)
			}
		}
	}()
	go func() {
		for message, err := range console {
			if err != nil {
				return
			}
			if message.IsException() || message.Type == chromedp.ConsoleError {
				p.record(&p.errors, message.Text+" ("+message.URL+")")
			}
		}
	}()
	return p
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

// Do runs actions of chromedp's, such as Click.
func (p *Page) Do(actions ...chromedp.Action[chromedp.Void]) {
	p.t.Helper()
	ctx, cancel := context.WithTimeout(p.Ctx, Patience)
	defer cancel()
	Must(p.t, chromedp.Do(ctx, actions...))
}

// Open goes to an address.
func (p *Page) Open(address string) {
	p.t.Helper()
	p.Do(chromedp.Navigate(address))
}

// OpenFile goes to a file, given by its absolute path.
func (p *Page) OpenFile(path string) {
	p.t.Helper()
	p.Open((&url.URL{Scheme: "file", Path: path}).String())
}

// Eval returns the value of a JavaScript expression, awaited if it is a promise.
func Eval[T any](p *Page, expression string) T {
	p.t.Helper()
	ctx, cancel := context.WithTimeout(p.Ctx, 2*Patience) // it may be running a notebook
	defer cancel()
	value, err := chromedp.Run(ctx, chromedp.Evaluate[T](expression, chromedp.EvalAwaitPromise))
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

// Count returns how many elements match a CSS selector.
func (p *Page) Count(selector string) int {
	p.t.Helper()
	return Eval[int](p, fmt.Sprintf("document.querySelectorAll(%q).length", selector))
}

// Screenshot saves the window as name.png in $NQLAB_SCREENSHOTS, if that is set.
func (p *Page) Screenshot(name string) {
	p.t.Helper()
	dir := os.Getenv("NQLAB_SCREENSHOTS")
	if dir == "" {
		return
	}
	png, err := chromedp.Run(p.Ctx, chromedp.CaptureScreenshot())
	Must(p.t, err)
	Must(p.t, os.MkdirAll(dir, 0o755))
	Must(p.t, os.WriteFile(filepath.Join(dir, name+".png"), png, 0o644))
}
