//go:build browser

package harness

import (
	"context"
	"encoding/json"
	"os"
	"slices"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

type chromium struct{ ctx context.Context }

// startChromium starts $NQLAB_CHROMIUM, or the one on the PATH.
func startChromium(p *Page) chromium {
	t := p.t
	t.Helper()
	options := slices.Concat(chromedp.DefaultExecAllocatorOptions[:], []chromedp.ExecAllocatorOption{
		chromedp.DisableGPU,
		chromedp.WSURLReadTimeout(Patience),
		chromedp.Flag("disable-component-update", true),
		chromedp.Flag("disable-quic", true),
		chromedp.Flag("no-proxy-server", true),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE *.localhost"),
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
	Must(t, chromedp.Do(ctx)) // starts the browser
	// A headless tab has no focus, and JupyterLab's commands act on what has it.
	_, err := chromedp.Call(ctx, emulation.SetFocusEmulationEnabled, emulation.SetFocusEmulationEnabledParams{Enabled: true})
	Must(t, err)

	requests, console := chromedp.Events(ctx, network.RequestWillBeSent), chromedp.Console(ctx)
	go func() {
		for event, err := range requests {
			if err != nil {
				return
			}
			p.noteRequest(event.Request.URL)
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
	p.Ctx = ctx
	return chromium{ctx}
}

// Do runs actions of chromedp's. A test that calls it cannot run in Firefox.
func (p *Page) Do(actions ...chromedp.Action[chromedp.Void]) {
	p.t.Helper()
	c, ok := p.browser.(chromium)
	if !ok {
		p.t.Fatal("this test needs Chromium")
	}
	Must(p.t, c.do(actions...))
}

func (c chromium) do(actions ...chromedp.Action[chromedp.Void]) error {
	ctx, cancel := context.WithTimeout(c.ctx, Patience)
	defer cancel()
	return chromedp.Do(ctx, actions...)
}

func (c chromium) navigate(address string) error { return c.do(chromedp.Navigate(address)) }

func (c chromium) evaluate(expression string) (json.RawMessage, error) {
	ctx, cancel := context.WithTimeout(c.ctx, 2*Patience) // it may be running a notebook
	defer cancel()
	return chromedp.Run(ctx, chromedp.Evaluate[json.RawMessage](expression, chromedp.EvalAwaitPromise))
}

func (c chromium) resize(width, height int) error {
	return c.do(chromedp.EmulateViewport(int64(width), int64(height)))
}

func (c chromium) moveMouse(x, y float64) error {
	return c.do(chromedp.MouseEvent(input.DispatchMouseEventTypeMouseMoved, x, y))
}

func (c chromium) click(x, y float64) error { return c.do(chromedp.MouseClickXY(x, y)) }

func (c chromium) drag(x0, y0, x1, y1 float64) error {
	return c.do(chromedp.MouseEvent(input.DispatchMouseEventTypeMousePressed, x0, y0, chromedp.ButtonLeft),
		chromedp.MouseEvent(input.DispatchMouseEventTypeMouseMoved, x1, y1, chromedp.ButtonLeft),
		chromedp.MouseEvent(input.DispatchMouseEventTypeMouseReleased, x1, y1, chromedp.ButtonLeft))
}

func (c chromium) wheel(x, y, delta float64, held []kb.Modifier) error {
	params := input.DispatchMouseEventParams{Type: input.DispatchMouseEventTypeMouseWheel, X: x, Y: y, DeltaY: delta}
	params.DeltaX = 0.01 // The protocol wants it, and a zero would be left out.
	for _, modifier := range held {
		params.Modifiers |= int64(modifier)
	}
	_, err := chromedp.Call(c.ctx, input.DispatchMouseEvent, params)
	return err
}

// press sends a key's text with its keydown, as a keyboard does. chromedp.KeyEvent
// sends it apart, and so types even what the page has refused.
func (c chromium) press(keys string, held []kb.Modifier) error {
	for _, key := range keys {
		events := kb.Encode(key)
		down, up := events[0], events[len(events)-1]
		if !slices.Contains(held, kb.ModifierCtrl) && !slices.Contains(held, kb.ModifierAlt) {
			down.Text = events[1].Text
		}
		for _, event := range []*input.DispatchKeyEventParams{down, up} {
			chromedp.KeyModifiers(held...)(event)
			if _, err := chromedp.Call(c.ctx, input.DispatchKeyEvent, *event); err != nil {
				return err
			}
		}
	}
	return nil
}

func (c chromium) screenshot() ([]byte, error) {
	return chromedp.Run(c.ctx, chromedp.CaptureScreenshot())
}

// pdf prints as the dialog does at first, with the browser's header and footer.
func (c chromium) pdf() ([]byte, error) {
	pdf, err := chromedp.Call(c.ctx, page.PrintToPDF, page.PrintToPDFParams{PreferCSSPageSize: new(true), DisplayHeaderFooter: new(true)})
	return pdf.Data, err
}
