package session

import (
	"fmt"
	"strings"
	"sync"
	"time"

	"github.com/nqlab/nqlab/internal/cell/display"
	"github.com/nqlab/nqlab/internal/kernel/job"
	"github.com/nqlab/nqlab/internal/kernel/wire"
)

// The limits on one cell's output, past which a browser's tab stops answering.
const (
	mostText     = 1 << 20 // bytes, for each stream, and for displays that are text alone
	mostLines    = 5000    // likewise
	mostOutputs  = 2000    // displays, and changes between them and the streams
	mostDisplays = 100 << 20
)

// gatherTime is how often text is sent, well within Jupyter's limit on messages.
const gatherTime = 50 * time.Millisecond

// An output sends all that one cell shows, within the limits. It is safe for concurrent use.
type output struct {
	request wire.Message
	count   int
	send    func(wire.Message)

	mu      sync.Mutex
	closed  bool
	stream  string          // of the last output, or "" after a display
	pending strings.Builder // of that stream

	bytes, lines map[string]int // by stream, or by kind of display
	outputs      int
	reported     map[string]bool
	shown        map[string]bool // the IDs of displays

	resultNext bool
	result     string
}

func newOutput(request wire.Message, count int, send func(wire.Message)) *output {
	return &output{
		request: request, count: count, send: send,
		bytes: map[string]int{}, lines: map[string]int{}, reported: map[string]bool{}, shown: map[string]bool{},
	}
}

// write adds what a job has printed.
func (o *output) write(stream, text string) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.reported[stream] || stream != o.stream && !o.startOutput() {
		return
	}
	kept, limit := o.limit(stream, text)
	if o.append(stream, kept); limit != "" {
		o.cutOff(stream, limit)
	}
}

func (o *output) append(stream, text string) {
	if stream != o.stream {
		o.sendPending()
	}
	if o.stream = stream; o.pending.Len() == 0 && text != "" {
		time.AfterFunc(gatherTime, o.flush)
	}
	o.pending.WriteString(text)
}

// limit returns as much of text as there is room for, and the limit that has cut it, if any.
func (o *output) limit(kind, text string) (kept, limit string) {
	if room := mostText - o.bytes[kind]; len(text) > room {
		text, limit = job.WholeCharacters(text[:room]), "1 MiB of text"
	}
	end := 0
	for line := range strings.Lines(text) {
		if o.lines[kind] == mostLines {
			limit = "5,000 lines"
			break
		}
		end, o.lines[kind] = end+len(line), o.lines[kind]+strings.Count(line, "\n")
	}
	o.bytes[kind] += end
	return text[:end], limit
}

func (o *output) startOutput() bool {
	if o.outputs++; o.outputs > mostOutputs {
		o.cutOff("outputs", "2,000 outputs")
	}
	return o.outputs <= mostOutputs
}

// cutOff says so in an output of its own, which a front end can keep in view.
func (o *output) cutOff(kind, limit string) {
	if !o.reported[kind] {
		o.reported[kind] = true
		notice := fmt.Sprintf("The output is cut off here, at %s. If the cell is still running, the Stop button ends it.", limit)
		o.sendDisplay("display_data", wire.Fields{"data": wire.Fields{"text/plain": notice}, "metadata": wire.Fields{}})
	}
}

func (o *output) sendPending() {
	if o.pending.Len() > 0 && !o.closed {
		o.send(o.request.Answer("stream", wire.Fields{"name": o.stream, "text": o.pending.String()}))
	}
	o.pending.Reset()
}

func (o *output) sendDisplay(kind string, content any) {
	if o.append("", ""); !o.closed {
		o.send(o.request.Answer(kind, content))
	}
}

// expectResult makes the next display the cell's result.
func (o *output) expectResult() {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.resultNext = true
}

func (o *output) resultText() string {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.result
}

// show displays a bundle, unless a limit is reached. With an id, it replaces what was displayed under that id before.
func (o *output) show(b display.Bundle, id string) (shown bool) {
	o.mu.Lock()
	defer o.mu.Unlock()
	data, metadata, transient := wire.Fields{"text/plain": b.Text}, wire.Fields{}, wire.Fields{}
	content := wire.Fields{"data": data, "metadata": metadata, "transient": transient}
	if b.HTML != "" {
		data["text/html"] = b.HTML
	}
	if b.Markdown != "" {
		data["text/markdown"] = b.Markdown
	}
	if b.Varies {
		metadata[display.VariesKey] = true
	}
	if id != "" {
		transient["display_id"] = id
	}
	if o.shown[id] {
		o.sendDisplay("update_display_data", content)
		return true
	}

	const plain = "plain"
	isPlain := b.HTML == "" && b.Markdown == ""
	if isPlain && o.reported[plain] || !isPlain && !o.hasRoomFor(len(b.HTML)+len(b.Markdown)+len(b.Text)) || !o.startOutput() {
		return false
	}
	var limit string
	if isPlain {
		data["text/plain"], limit = o.limit(plain, b.Text)
	}
	kind := "display_data"
	if isBar := id != "" && b.Varies; o.resultNext && !isBar {
		kind, content["execution_count"], o.result, o.resultNext = "execute_result", o.count, data["text/plain"].(string), false
	}
	o.shown[id] = id != ""
	if o.sendDisplay(kind, content); limit != "" {
		o.cutOff(plain, limit)
	}
	return true
}

func (o *output) hasRoomFor(size int) bool {
	const rich = "rich"
	if o.bytes[rich] += size; o.bytes[rich] > mostDisplays {
		o.cutOff(rich, "100 MiB of displays")
	}
	return o.bytes[rich] <= mostDisplays
}

// relay takes a finished message: one of GoNB's, or of the kernel's own.
func (o *output) relay(m wire.Message) {
	o.mu.Lock()
	defer o.mu.Unlock()
	switch m.Header.Type {
	case "stream": // GoNB prints only how a job ended, which is in the cell's error
	case "display_data":
		if o.hasRoomFor(len(m.Content)) && o.startOutput() {
			o.sendDisplay(m.Header.Type, m.Content)
		}
	case "update_display_data":
		o.sendDisplay(m.Header.Type, m.Content)
	default:
		if !o.closed {
			o.send(m)
		}
	}
}

// print and note add lines of the kernel's own, to standard output and to standard error.
func (o *output) print(lines ...string) { o.addLines(job.Stdout, lines) }
func (o *output) note(lines ...string)  { o.addLines(job.Stderr, lines) }

func (o *output) addLines(stream string, lines []string) {
	o.mu.Lock()
	defer o.mu.Unlock()
	for _, line := range lines {
		o.append(stream, line+"\n")
	}
}

func (o *output) flush() {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.sendPending()
}

func (o *output) close() {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.sendPending()
	o.closed = true
}
