package session

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/nqlab/nqlab/internal/cell/display"
	"github.com/nqlab/nqlab/internal/kernel/job"
	"github.com/nqlab/nqlab/internal/kernel/wire"
)

// A screen is what a client makes of a cell's output.
type screen struct {
	*output
	t       *testing.T
	outputs []string // each is the name of a stream or the type of a message, and the text; text of one stream is joined
}

func newScreen(t *testing.T) *screen {
	s := &screen{t: t}
	s.output = newOutput(wire.New("execute_request", nil), 1, s.receive)
	return s
}

func (s *screen) receive(m wire.Message) {
	var content struct {
		Name, Text string
		Data       map[string]string
	}
	m.Read(&content)
	switch last := len(s.outputs) - 1; {
	case m.Header.Type != "stream":
		s.outputs = append(s.outputs, m.Header.Type+": "+content.Data["text/plain"])
	case last >= 0 && strings.HasPrefix(s.outputs[last], content.Name):
		s.outputs[last] += content.Text
	default:
		s.outputs = append(s.outputs, content.Name+": "+content.Text)
	}
}

func (s *screen) shows(text string) { s.show(display.Bundle{Text: text}, "") }

func (s *screen) want(outputs ...string) {
	s.t.Helper()
	if s.close(); !slices.Equal(s.outputs, outputs) {
		s.t.Errorf("got %d outputs, want %d:\n%.200q\n%.200q", len(s.outputs), len(outputs), s.outputs[max(0, len(s.outputs)-4):], outputs[max(0, len(outputs)-4):])
	}
}

func cutOffAt(limit string) string {
	return "display_data: The output is cut off here, at " + limit + ". If the cell is still running, the Stop button ends it."
}

func TestOnlyTheLastExpressionIsTheResult(t *testing.T) {
	s := newScreen(t)
	s.write(job.Stdout, "text")
	s.shows("earlier")
	s.expectResult()
	s.show(display.Bundle{Text: "bar", Varies: true}, "id")
	s.show(display.Bundle{Varies: true}, "id")
	s.shows("first value")
	s.shows("second value")
	s.want("stdout: text", "display_data: earlier", "display_data: bar", "update_display_data: ", "execute_result: first value", "display_data: second value")
}

func TestAFloodOfTextIsCutOff(t *testing.T) {
	s := newScreen(t)
	s.write(job.Stdout, strings.Repeat("皇", mostText))
	s.shows("still shown")
	s.want("stdout: "+strings.Repeat("皇", mostText/3), cutOffAt("1 MiB of text"), "display_data: still shown")

	s = newScreen(t)
	for range mostLines {
		s.write(job.Stderr, "a\nb\n")
	}
	s.want("stderr: "+strings.Repeat("a\nb\n", mostLines/2), cutOffAt("5,000 lines"))
}

func TestAFloodOfDisplaysIsCutOff(t *testing.T) {
	s := newScreen(t)
	var want []string
	for i := range mostOutputs + 10 {
		s.shows(fmt.Sprint(i))
		want = append(want, fmt.Sprint("display_data: ", i))
	}
	s.want(append(want[:mostOutputs], cutOffAt("2,000 outputs"))...)

	s = newScreen(t)
	s.shows(strings.Repeat("x", mostText+1))
	s.shows("more")
	s.want("display_data: "+strings.Repeat("x", mostText), cutOffAt("1 MiB of text"))
}
