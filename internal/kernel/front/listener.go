package front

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
	_ = e.stdin.Send(m) // the client may have gone
}

// prompt passes on GoNB's request for input, which gonbui has made.
func (f *front) prompt(m wire.Message) {
	if e := f.running.Load(); e != nil && e.allowInput {
		e.ask(m)
	} else if e != nil {
		e.stop(errors.New("this cell waits for input, and there is nobody to type it"))
	}
}

// takeInput gives each line that the reader types to whoever has asked for it.
func (f *front) takeInput() {
	for m := range f.stdin.Messages() {
		var content struct{ Value string }
		m.Read(&content)
		e := f.running.Load()
		if e == nil {
			continue
		}
		if answer := e.awaitedInput.Swap(nil); answer != nil {
			(*answer)(content.Value, true)
		} else {
			f.gonb.Input(m)
		}
	}
}
