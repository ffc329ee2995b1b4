package controls

import (
	"context"
	"crypto/rand"
	"slices"
	"sync"
)

// mostPanels bounds the disk that programs take, at a few megabytes each.
const mostPanels = 40

// A Desk holds the panels that a browser can move. It is safe for concurrent use.
type Desk struct {
	mu     sync.Mutex
	panels []*openPanel // the oldest first
}

type openPanel struct {
	*Panel
	id, cell string
	cancel   context.CancelFunc // of its latest run
}

// Add returns the ID by which a browser finds p. It takes the place of an earlier
// panel of the same cell, if the client says which cell that is.
func (d *Desk) Add(p *Panel, cell string) (id string) {
	d.mu.Lock()
	defer d.mu.Unlock()
	old := slices.IndexFunc(d.panels, func(open *openPanel) bool { return cell != "" && open.cell == cell })
	if old < 0 && len(d.panels) == mostPanels {
		old = 0
	}
	if old >= 0 {
		d.panels[old].cancel()
		d.panels[old].Close()
		d.panels = slices.Delete(d.panels, old, old+1)
	}
	d.panels = append(d.panels, &openPanel{p, rand.Text(), cell, func() {}})
	return d.panels[len(d.panels)-1].id
}

// An Answer is the reply to a move.
type Answer struct {
	State string `json:"state"` // "ready", "shown", "gone", or "cancelled" by a later move or by Stop
	HTML  string `json:"html"`
	Rows  string `json:"rows"` // of the controls; "" leaves them as they are
}

// Move cancels the panel's last run, and returns the function that makes the next.
// Without values, that only says whether the panel is there.
func (d *Desk) Move(ctx context.Context, id string, values map[string]string) func() Answer {
	d.mu.Lock()
	defer d.mu.Unlock()
	i := slices.IndexFunc(d.panels, func(open *openPanel) bool { return open.id == id })
	if i < 0 {
		return func() Answer { return Answer{State: "gone"} }
	}
	if values == nil {
		return func() Answer { return Answer{State: "ready"} }
	}
	p := d.panels[i]
	p.cancel()
	ctx, cancel := context.WithCancel(ctx)
	p.cancel = cancel
	return func() Answer {
		defer cancel()
		frame := p.Run(ctx, values)
		if ctx.Err() != nil {
			return Answer{State: "cancelled"}
		}
		return frame.answer()
	}
}

func (f Frame) answer() Answer { return Answer{State: "shown", HTML: f.HTML, Rows: rows(f.Controls)} }

// Stop cancels all runs.
func (d *Desk) Stop() {
	d.mu.Lock()
	defer d.mu.Unlock()
	for _, p := range d.panels {
		p.cancel()
	}
}
