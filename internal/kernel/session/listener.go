package session

import (
	"errors"

	"github.com/nqlab/nqlab/internal/cell/display"
	"github.com/nqlab/nqlab/internal/cell/journal"
	"github.com/nqlab/nqlab/internal/kernel/cells"
	"github.com/nqlab/nqlab/internal/kernel/wire"
)

// A listener turns what a job says into a cell's output.
type listener struct {
	*execution
	program *cells.Program // nil for a shell command
}

func (l *listener) Print(stream, text string) {
	if l.program != nil {
		text = l.program.Respell(text)
	}
	l.output.write(stream, text)
}

func (l *listener) Entry(entry journal.Entry, answer func(string, bool)) {
	switch entry.Event {
	case journal.Note:
		l.output.note(entry.Words...)
	case journal.Result:
		l.output.expectResult()
	case journal.Input:
		if !l.allowInput {
			answer("", false)
		} else if l.awaitedInput.CompareAndSwap(nil, &answer) {
			l.ask(l.request.Answer("input_request", wire.Fields{"prompt": "", "password": false}))
		}
	case journal.Display:
		bundle, id := display.In(entry)
		bundle.Text, bundle.HTML = l.program.Respell(bundle.Text), l.program.Respell(bundle.HTML)
		if bundle.Picture != "" {
			l.showChart(bundle)
		} else {
			l.output.show(bundle, id)
		}
	}
}

// ask sends a request for input to the client whose cell is running.
func (e *execution) ask(m wire.Message) {
	e.output.flush()
	m.Routing = e.request.Routing
	e.host.Send(Stdin, m)
}

// Prompt passes on GoNB's request for input, which gonbui has made.
func (s *Session) Prompt(m wire.Message) {
	if e := s.running.Load(); e != nil && e.allowInput {
		e.ask(m)
	} else if e != nil {
		e.stop(errors.New("this cell waits for input, and there is nobody to type it"))
	}
}

// Input gives a line that the reader has typed to the running cell: through its stream if it has asked that way, and otherwise to pass.
func (s *Session) Input(m wire.Message, pass func(wire.Message)) {
	var content struct{ Value string }
	m.Read(&content)
	e := s.running.Load()
	if e == nil {
		return
	}
	if answer := e.awaitedInput.Swap(nil); answer != nil {
		(*answer)(content.Value, true)
	} else {
		pass(m)
	}
}
