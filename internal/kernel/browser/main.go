//go:build js

// Browser is nqlab's kernel in a web page: a session, with a host that has Go's
// compiler and linker, and each cell's program, run in web workers. The folder
// extension holds its other half, and the extension of JupyterLite that starts it.
package main

import (
	"context"
	"encoding/json"
	"errors"
	"log"
	"syscall/js"

	"github.com/nqlab/nqlab/internal/drawing/svg"
	"github.com/nqlab/nqlab/internal/kernel/browser/catalog"
	"github.com/nqlab/nqlab/internal/kernel/library"
	"github.com/nqlab/nqlab/internal/kernel/session"
	"github.com/nqlab/nqlab/internal/kernel/wire"
)

const scratch = "/kernel"

// worker is what kernel-worker.js offers.
var worker = js.Global().Get("nqlabWorker")

// A host is a [session.Host].
type host struct {
	builder
}

// An envelope is a message as JupyterLab has it.
type envelope struct {
	Channel  session.Channel `json:"channel"`
	Header   wire.Header     `json:"header"`
	Parent   wire.Header     `json:"parent_header"`
	Metadata json.RawMessage `json:"metadata,omitempty"`
	Content  json.RawMessage `json:"content"`
}

func main() {
	ctx, shelf := context.Background(), &shelf{}
	if err := json.Unmarshal([]byte(worker.Get("catalog").String()), &shelf.Catalog); err != nil {
		log.Fatal(err)
	}
	lib := library.New(catalog.GoRoot, scratch+"/cells", nil)
	lib.Catalog = shelf
	s := session.New(ctx, &host{builder{shelf: shelf}}, lib, session.Options{
		ID: worker.Get("id").String(), Scratch: scratch, Source: catalog.Source, Support: catalog.Support,
		Dir: worker.Get("dir").String(), Env: shelf.Env,
	})
	s.Start(ctx)
	for {
		var e envelope
		text, err := await(worker.Call("receive"))
		if err := errors.Join(err, json.Unmarshal([]byte(text.String()), &e)); err != nil {
			log.Fatal(err)
		}
		switch m := (wire.Message{Header: e.Header, Parent: e.Parent, Metadata: e.Metadata, Content: e.Content}); {
		case e.Channel == session.Stdin:
			s.Input(m, func(wire.Message) {})
		case m.Header.Type == "interrupt": // JupyterLite's Stop comes as a call, and takes no reply
			s.Interrupt()
		default:
			s.Receive(ctx, e.Channel, m)
		}
	}
}

func (*host) Send(channel session.Channel, m wire.Message) {
	m.Header.Session = m.Parent.Session // by which JupyterLite finds the client
	text, err := json.Marshal(envelope{channel, m.Header, m.Parent, m.Metadata, m.Content})
	if err != nil {
		panic(err) // each part has been JSON before
	}
	worker.Call("send", string(text))
}

func (*host) Bash() (string, error) {
	return "", errors.New("a browser has no shell, so this command cannot run here. " + remedy)
}

func (*host) Draw(r svg.Request) ([]byte, error) { return svg.Render(r) }

func (*host) PrepareToDraw() { worker.Call("prepareToDraw") }

// remedy follows whatever a browser cannot do.
const remedy = "Download the notebook, and open it in nqlab on your computer"

// await blocks the goroutine until a promise is settled.
func await(promise js.Value) (value js.Value, err error) {
	settled := make(chan struct{})
	resolve := js.FuncOf(func(_ js.Value, args []js.Value) any {
		value = args[0]
		close(settled)
		return nil
	})
	reject := js.FuncOf(func(_ js.Value, args []js.Value) any {
		err = errors.New(args[0].Get("message").String())
		close(settled)
		return nil
	})
	defer resolve.Release()
	defer reject.Release()
	promise.Call("then", resolve, reject)
	<-settled
	return value, err
}

// array converts a list for JavaScript.
func array(texts []string) (list []any) {
	for _, text := range texts {
		list = append(list, text)
	}
	return list
}
