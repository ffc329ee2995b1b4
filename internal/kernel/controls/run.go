package controls

import (
	"bytes"
	"context"
	"errors"
	"html"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/nqlab/nqlab/internal/cell/control"
	"github.com/nqlab/nqlab/internal/cell/display"
	"github.com/nqlab/nqlab/internal/cell/journal"
	"github.com/nqlab/nqlab/internal/install/home"
	"github.com/nqlab/nqlab/internal/kernel/cells"
)

const (
	mostOutput = 16 << 20 // bytes of one frame, past which its program is stopped
	mostText   = 1 << 20
	pipeWait   = time.Second // for a process that the program has left behind
)

// runIn runs the program in the working directory workDir, with env added to its environment.
func (p *Panel) runIn(ctx context.Context, workDir string, env []string) Frame {
	dir, err := os.MkdirTemp(p.dir, "run")
	if err != nil {
		return Frame{HTML: block("nqlab-error", err.Error())}
	}
	defer os.RemoveAll(dir)
	ctx, stop := context.WithCancel(ctx)
	defer stop()

	cmd := exec.CommandContext(ctx, filepath.Join(p.dir, filepath.Base(p.start.Args[0])), p.start.Args[1:]...)
	cmd.Dir, cmd.WaitDelay = workDir, pipeWait
	cmd.Env = slices.DeleteFunc(slices.Clone(p.start.Env), func(entry string) bool { return strings.HasPrefix(entry, "GONB_PIPE") })
	cmd.Env = append(cmd.Env, journal.EnvDir+"="+dir, home.EnvFrame+"=1")
	cmd.Env = append(cmd.Env, env...)
	stdout, stderr := &capped{full: stop}, &capped{full: stop}
	cmd.Stdout, cmd.Stderr = stdout, stderr
	err = cmd.Run()

	end := cells.Ending{Journal: journal.Read(filepath.Join(dir, journal.File))}
	complaints := stderr.text.String()
	if err != nil && !errors.Is(err, exec.ErrWaitDelay) {
		end.Status = err.Error()
		complaints, end.Crash = cells.CutCrash(complaints)
	}
	frame := Frame{Controls: control.In(end.Journal), HTML: shown(stdout.text.String()) + block("nqlab-error", complaints)}
	if stdout.cut || stderr.cut {
		frame.HTML += block("nqlab-error", "The program was stopped after 16 MiB of output.")
	} else if failure := p.explain(end); failure != nil {
		frame.HTML += block("nqlab-error", failure.Text)
		frame.Controls = nil // those after the failure are missing
	}
	return frame
}

func shown(output string) string {
	var text strings.Builder
	for _, bundle := range display.ReadFrame(output) {
		if bundle.HTML != "" {
			text.WriteString("<div>" + bundle.HTML + "</div>")
		} else {
			text.WriteString(block("", bundle.Text))
		}
	}
	return text.String()
}

func block(class, text string) string {
	if text == "" {
		return ""
	}
	if len(text) > mostText {
		text = text[:mostText] + "\nThe output is cut off here, at 1 MiB of text."
	}
	return `<pre class="` + class + `">` + html.EscapeString(strings.ToValidUTF8(strings.TrimSuffix(text, "\n"), "\uFFFD")) + "</pre>"
}

// capped takes output up to the limit, and then calls full.
type capped struct {
	text bytes.Buffer
	cut  bool
	full func()
}

func (c *capped) Write(data []byte) (int, error) {
	if c.cut = c.cut || c.text.Len()+len(data) > mostOutput; c.cut {
		c.full()
		return len(data), nil
	}
	return c.text.Write(data)
}
