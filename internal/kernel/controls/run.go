package controls

import (
	"context"
	"html"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"

	"github.com/nqlab/nqlab/internal/cell/control"
	"github.com/nqlab/nqlab/internal/cell/display"
	"github.com/nqlab/nqlab/internal/cell/journal"
	"github.com/nqlab/nqlab/internal/install/home"
	"github.com/nqlab/nqlab/internal/kernel/job"
)

const (
	mostOutput = 16 << 20 // bytes of one frame, past which its program is stopped
	mostText   = 1 << 20
	errorClass = "nqlab-error"
)

// runIn runs the program in the working directory workDir, with env added to its environment.
func (p *Panel) runIn(ctx context.Context, workDir string, env []string) Frame {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	j, page := p.job, &page{full: stop}
	j.Dir, j.Env = workDir, job.WithEnv(j.Env, append(env, home.EnvFrame+"=1", "PWD="+workDir)...)
	end, err := j.RunProgram(p.program, p.dir, p.starter(ctx), page)
	page.endText()

	frame := Frame{Controls: control.In(end.Journal), HTML: p.program.Respell(page.html.String())}
	switch failure := p.program.Explain(end); {
	case err != nil:
		frame.HTML += block(errorClass, err.Error())
	case page.size > mostOutput:
		frame.HTML += block(errorClass, "The program was stopped after 16 MiB of output.")
	case failure != nil:
		frame.HTML += block(errorClass, failure.Text)
		frame.Controls = nil // those after the failure are missing
	}
	return frame
}

// A page takes a program's output up to the limit, and then calls full.
type page struct {
	html   strings.Builder
	text   strings.Builder // that is not in html yet
	stream string          // of that text
	size   int
	full   func()
}

func (p *page) hasRoomFor(text string) bool {
	if p.size += len(text); p.size > mostOutput {
		p.full()
	}
	return p.size <= mostOutput
}

func (p *page) Print(stream, text string) {
	if stream != p.stream {
		p.endText()
	}
	if p.stream = stream; p.hasRoomFor(text) {
		p.text.WriteString(text)
	}
}

func (p *page) endText() {
	class := ""
	if p.stream == job.Stderr {
		class = errorClass
	}
	p.html.WriteString(block(class, p.text.String()))
	p.text.Reset()
}

func (p *page) Entry(entry journal.Entry, answer func(string, bool)) {
	switch entry.Event {
	case journal.Input:
		answer("", false)
	case journal.Display:
		p.endText()
		b, _ := display.In(entry)
		if b.Markdown != "" { // a frame is HTML alone
			var prose strings.Builder
			_ = goldmark.New(goldmark.WithExtensions(extension.GFM)).Convert([]byte(b.Markdown), &prose) // a Builder never fails
			b.HTML = prose.String()
		}
		if b.HTML == "" && p.hasRoomFor(b.Text) {
			p.html.WriteString(block("", b.Text))
		} else if b.HTML != "" && p.hasRoomFor(b.HTML) {
			p.html.WriteString("<div>" + b.HTML + "</div>")
		}
	}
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
