package display

import (
	"fmt"
	"html"
	"io"
	"os"
	"strings"
	"sync"
	"time"
)

const (
	progressDelay    = time.Second            // quicker work shows no bar
	progressInterval = 250 * time.Millisecond // well under Jupyter's limit on messages
	barWidth         = 24
)

// A Progress is a bar with the time left. It appears once the work has lasted a
// second, and is gone after Close. Its methods are safe for concurrent use.
type Progress struct {
	mu          sync.Mutex
	done, total int64

	stop func()
}

// NewProgress starts a bar in the notebook. Outside a notebook it is silent.
func NewProgress(label string) *Progress {
	if !InNotebook() || InFrame() {
		return &Progress{stop: func() {}}
	}
	id := fmt.Sprintf("nqlab-progress-%d-%d", os.Getpid(), time.Now().UnixNano())
	// A bar that cannot be drawn is no reason to disturb the work.
	return startProgress(label, func(b Bundle) { _ = b.send(id) })
}

// NewTerminalProgress is like [NewProgress], but outside a notebook it draws
// on w, provided that w is a terminal.
func NewTerminalProgress(w io.Writer, label string) *Progress {
	if InNotebook() || !isTerminal(w) {
		return NewProgress(label)
	}
	return startProgress(label, func(b Bundle) { _, _ = fmt.Fprint(w, "\r\x1b[K", b.Text) })
}

func isTerminal(w io.Writer) bool {
	file, ok := w.(*os.File)
	if !ok {
		return false
	}
	info, err := file.Stat()
	return err == nil && info.Mode()&os.ModeCharDevice != 0
}

// startProgress calls draw with each frame, and with an empty bundle to erase the last.
func startProgress(label string, draw func(Bundle)) *Progress {
	closing, closed := make(chan struct{}), make(chan struct{})
	p := &Progress{stop: sync.OnceFunc(func() {
		close(closing)
		<-closed
	})}
	go func() {
		defer close(closed)
		start, drawn := time.Now(), false
		for wait := progressDelay; ; wait = progressInterval {
			select {
			case <-closing:
				if drawn {
					draw(Bundle{})
				}
				return
			case <-time.After(wait):
				draw(frame(label, p.fraction(), time.Since(start)))
				drawn = true
			}
		}
	}()
	return p
}

// Update records that done of total units of work are finished. It never waits
// for the display. Reports may arrive out of order: the bar does not move back
// while the total stays the same.
func (p *Progress) Update(done, total int64) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if done > p.done || total != p.total {
		p.done, p.total = done, total
	}
}

// Close removes the bar. It may be called more than once.
func (p *Progress) Close() { p.stop() }

func (p *Progress) fraction() float64 {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.total <= 0 {
		return 0
	}
	return min(max(float64(p.done)/float64(p.total), 0), 1)
}

func frame(label string, fraction float64, elapsed time.Duration) Bundle {
	status := fmt.Sprintf("%d%%", int(100*fraction))
	if fraction > 0 {
		status += ", " + timeLeft(elapsed.Seconds()*(1-fraction)/fraction) + " left"
	}
	filled := int(fraction * barWidth)
	return Bundle{
		Text: fmt.Sprintf("%s [%s%s] %s", label, strings.Repeat("#", filled), strings.Repeat(".", barWidth-filled), status),
		HTML: fmt.Sprintf(`<div class="nqlab-progress">%s <progress value="%.3f" style="width:16em;vertical-align:middle"></progress> %s</div>`,
			html.EscapeString(label), fraction, status),
		Varies: true,
	}
}

func timeLeft(seconds float64) string {
	const minute, hour, day = 60, 60 * 60, 24 * 60 * 60
	switch {
	case seconds < 2*minute:
		return fmt.Sprintf("%.0f s", max(seconds, 1))
	case seconds < 2*hour:
		return fmt.Sprintf("%.0f min", seconds/minute)
	case seconds < 2*day:
		return fmt.Sprintf("%.0f h", seconds/hour)
	}
	return fmt.Sprintf("%.0f days", seconds/day)
}
