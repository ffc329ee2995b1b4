// Package recall remembers what each cell has shown, for a reader who closes the
// notebook while it runs. Jupyter sends a cell's output only to the page that ran it,
// so nqlab's extension of JupyterLab asks here for what a closed page has missed.
package recall

import (
	"encoding/json"
	"slices"
	"sync"

	"github.com/nqlab/nqlab/internal/kernel/wire"
)

// Request is the type of the message that [Log.Answer] answers.
const Request = "nqlab_recall_request"

// mostBytes bounds what is held for runs that a page has seen to their end.
const mostBytes = 8 << 20

// A Log holds the latest run of each cell. Its zero value is empty, and it is safe for concurrent use.
type Log struct {
	mu   sync.Mutex
	runs []*run
}

type run struct {
	ID       string   `json:"id"` // of the request
	Cell     string   `json:"cell"`
	Code     string   `json:"code"`
	Count    *int     `json:"count"`
	Done     bool     `json:"done"`
	Revision int      `json:"revision"` // counts its changes
	Outputs  []output `json:"outputs,omitempty"`

	seen bool // by a page, to its end
	size int
}

// An output is as a notebook's file has it.
type output struct {
	fields    wire.Fields
	text      []byte // of a stream
	displayID string
}

func (o output) MarshalJSON() ([]byte, error) {
	if o.text != nil {
		return json.Marshal(wire.Fields{"output_type": "stream", "name": o.fields["name"], "text": string(o.text)})
	}
	return json.Marshal(o.fields)
}

// Received takes note of a client's request, as soon as it arrives.
func (l *Log) Received(m wire.Message) {
	var metadata struct{ CellID string }
	if m.Header.Type != "execute_request" || json.Unmarshal(m.Metadata, &metadata) != nil || metadata.CellID == "" {
		return
	}
	var content struct{ Code string }
	m.Read(&content)

	l.mu.Lock()
	defer l.mu.Unlock()
	held := 0
	for i, r := range slices.Backward(l.runs) {
		if r.seen {
			held += r.size
		}
		if r.Cell == metadata.CellID || r.seen && held > mostBytes {
			l.runs = slices.Delete(l.runs, i, i+1)
		}
	}
	l.runs = append(l.runs, &run{ID: m.Header.ID, Cell: metadata.CellID, Code: content.Code, Revision: 1})
}

// Published takes note of a message that the kernel broadcasts.
func (l *Log) Published(m wire.Message) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if i := slices.IndexFunc(l.runs, func(r *run) bool { return r.ID == m.Parent.ID }); i >= 0 {
		l.runs[i].apply(m)
	}
}

func (r *run) apply(m wire.Message) {
	var content struct {
		Name, Text string
		State      string `json:"execution_state"`
		Count      *int   `json:"execution_count"`
		Transient  struct {
			DisplayID string `json:"display_id"`
		}
	}
	m.Read(&content)
	stored := func(kind string) output {
		fields := wire.Fields{"output_type": kind}
		m.Read(&fields)
		delete(fields, "transient")
		return output{fields: fields, displayID: content.Transient.DisplayID}
	}
	r.Revision++
	r.size += len(m.Content)

	switch kind := m.Header.Type; kind {
	case "status":
		r.Done = content.State == "idle"
	case "execute_input":
		r.Count = content.Count
	case "stream":
		if n := len(r.Outputs); n == 0 || r.Outputs[n-1].fields["name"] != content.Name {
			r.Outputs = append(r.Outputs, output{fields: wire.Fields{"name": content.Name}, text: []byte{}})
		}
		last := &r.Outputs[len(r.Outputs)-1]
		last.text = append(last.text, content.Text...)
	case "display_data", "execute_result", "error":
		r.Outputs = append(r.Outputs, stored(kind))
	case "update_display_data":
		for i, o := range r.Outputs {
			if o.displayID != "" && o.displayID == content.Transient.DisplayID {
				r.Outputs[i] = stored("display_data")
			}
		}
	case "clear_output":
		r.Outputs = nil
	}
}

// Answer returns the content of the reply to a [Request]. That names the runs that the page
// has seen to their end, and the revision that it has of each that it follows. The reply
// lists the runs that it follows and those that no page has seen, with their outputs if they are new.
func (l *Log) Answer(m wire.Message) wire.Fields {
	var page struct {
		Seen      []string
		Following map[string]int
	}
	m.Read(&page)

	l.mu.Lock()
	defer l.mu.Unlock()
	runs := []run{}
	for _, r := range l.runs {
		r.seen = r.seen || slices.Contains(page.Seen, r.ID)
		revision, followed := page.Following[r.ID]
		if r.seen && !followed {
			continue
		}
		listed := *r
		if listed.Outputs = slices.Clone(r.Outputs); revision == r.Revision {
			listed.Outputs = nil
		}
		runs = append(runs, listed)
	}
	return wire.Fields{"runs": runs}
}
