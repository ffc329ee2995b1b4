package harness

import (
	"crypto/rand"
	"encoding/json"
	"net/http"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"golang.org/x/net/websocket"
)

// Kernel is a kernel of a Server, spoken to as JupyterLab's page does.
type Kernel struct {
	ID string
	// Input answers each prompt. While it is empty, the kernel is told that it cannot ask.
	Input string `json:"-"`

	t      testing.TB
	server *Server
	socket *websocket.Conn
}

// StartKernel starts a kernel, by the name of its spec, in the server's folder.
func (s *Server) StartKernel(t testing.TB, name string) *Kernel {
	t.Helper()
	k := &Kernel{t: t, server: s}
	s.Call(http.MethodPost, "api/kernels", map[string]string{"name": name}, k)
	url := "ws" + strings.TrimPrefix(s.URL, "http") + "api/kernels/" + k.ID + "/channels?token=" + s.Token
	var err error
	k.socket, err = websocket.Dial(url, "", s.URL)
	Must(t, err)
	t.Cleanup(func() { _ = k.socket.Close() })
	return k
}

// Output is what a request brought back.
type Output struct {
	Status  string   // "ok" or "error"; "restarting" if the kernel died
	Text    string   // the streams, errors and plain forms of displays
	HTML    string   // the displays
	Matches []string // the completions
}

type message struct {
	Channel string         `json:"channel"`
	Header  header         `json:"header"`
	Parent  header         `json:"parent_header"`
	Meta    struct{}       `json:"metadata"`
	Content map[string]any `json:"content"`
}

type header struct {
	ID      string `json:"msg_id,omitempty"`
	Type    string `json:"msg_type,omitempty"`
	Session string `json:"session,omitempty"`
	Version string `json:"version,omitempty"`
}

// Execute runs a cell.
func (k *Kernel) Execute(code string) Output {
	k.t.Helper()
	return k.Begin(code)()
}

// MustExecute runs a cell that must succeed.
func (k *Kernel) MustExecute(code string) Output {
	k.t.Helper()
	out := k.Execute(code)
	if out.Status != "ok" {
		k.t.Fatalf("the cell\n%s\nended in %q:\n%s\n%s", code, out.Status, out.Text, out.HTML)
	}
	return out
}

// Begin starts a cell, and returns the function that waits for its end.
func (k *Kernel) Begin(code string) (wait func() Output) {
	k.t.Helper()
	id := k.send("execute_request", map[string]any{"code": code, "silent": false, "store_history": true, "allow_stdin": k.Input != ""})
	return func() Output { return k.collect(id) }
}

// Edit does what nqlab's extension does when the reader pauses in a cell.
func (k *Kernel) Edit(code string) {
	k.t.Helper()
	k.collect(k.send("is_complete_request", map[string]any{"code": code, "nqlab_ahead": true}))
}

// Complete presses Tab between before and after.
func (k *Kernel) Complete(before, after string) Output {
	k.t.Helper()
	return k.collect(k.send("complete_request", map[string]any{"code": before + after, "cursor_pos": utf8.RuneCountInString(before)}))
}

// Inspect asks for help on the name between before and after.
func (k *Kernel) Inspect(before, after string) Output {
	k.t.Helper()
	return k.collect(k.send("inspect_request", map[string]any{"code": before + after, "cursor_pos": utf8.RuneCountInString(before), "detail_level": 0}))
}

// IsComplete asks, as a console does, whether code is "complete" or "incomplete".
func (k *Kernel) IsComplete(code string) string {
	k.t.Helper()
	return k.collect(k.send("is_complete_request", map[string]any{"code": code})).Status
}

// Interrupt presses the stop button.
func (k *Kernel) Interrupt() {
	k.t.Helper()
	k.server.Call(http.MethodPost, "api/kernels/"+k.ID+"/interrupt", nil, nil)
}

func (k *Kernel) send(kind string, content map[string]any) (id string) {
	k.t.Helper()
	return k.sendOn("shell", kind, header{}, content)
}

func (k *Kernel) sendOn(channel, kind string, parent header, content map[string]any) (id string) {
	k.t.Helper()
	id = rand.Text()
	Must(k.t, websocket.JSON.Send(k.socket, message{
		Channel: channel, Parent: parent, Header: header{ID: id, Type: kind, Session: k.ID, Version: "5.3"}, Content: content,
	}))
	return id
}

// collect reads until the request has its reply, and the kernel is idle.
func (k *Kernel) collect(id string) (out Output) {
	k.t.Helper()
	Must(k.t, k.socket.SetReadDeadline(time.Now().Add(Patience)))
	shown := map[string][2]string{} // the text and the HTML under each display's ID
	for idle := false; !idle || out.Status == ""; {
		var m struct {
			Header  header
			Parent  header `json:"parent_header"`
			Content struct {
				Status, Text, Prompt string
				State                string `json:"execution_state"`
				Matches, Traceback   []string
				Data                 map[string]json.RawMessage
				Payload              []struct{ Data map[string]string }
				Transient            struct {
					ID string `json:"display_id"`
				}
			}
		}
		Must(k.t, websocket.JSON.Receive(k.socket, &m))
		content := m.Content
		if content.State == "restarting" {
			out.Status = content.State
			return out
		}
		if m.Parent.ID != id {
			continue
		}
		text := func(mime string) (s string) {
			_ = json.Unmarshal(content.Data[mime], &s) // absent is empty
			return s
		}
		now := [2]string{content.Text + text("text/plain") + text("text/markdown"), text("text/html")}
		if old := shown[content.Transient.ID]; m.Header.Type == "update_display_data" && old[1] != "" {
			out.Text, out.HTML = strings.Replace(out.Text, old[0], now[0], 1), strings.Replace(out.HTML, old[1], now[1], 1)
		} else {
			out.Text, out.HTML = out.Text+now[0], out.HTML+now[1]
		}
		shown[content.Transient.ID] = now
		for _, page := range content.Payload {
			out.Text += page.Data["text/plain"]
		}
		switch {
		case m.Header.Type == "error":
			out.Text += strings.Join(content.Traceback, "\n")
		case m.Header.Type == "input_request":
			out.Text += content.Prompt
			k.sendOn("stdin", "input_reply", m.Header, map[string]any{"value": k.Input})
		case strings.HasSuffix(m.Header.Type, "_reply"):
			out.Status, out.Matches = content.Status, content.Matches
		case content.State == "idle":
			idle = true
		}
	}
	return out
}
