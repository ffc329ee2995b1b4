// Package front is the kernel that Jupyter talks to. It keeps the notebook's
// state, answers what it can itself, and has GoNB build and run each cell's program.
package front

import (
	"context"
	"errors"
	"io"
	"log"
	"os"
	"os/signal"
	"path/filepath"
	"runtime"
	"sync"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/go-zeromq/zmq4"

	"github.com/nqlab/nqlab/internal/cell/journal"
	"github.com/nqlab/nqlab/internal/kernel/cells"
	"github.com/nqlab/nqlab/internal/kernel/controls"
	"github.com/nqlab/nqlab/internal/kernel/gonb"
	"github.com/nqlab/nqlab/internal/kernel/library"
	"github.com/nqlab/nqlab/internal/kernel/recall"
	"github.com/nqlab/nqlab/internal/kernel/wire"
)

// Options says where the kernel's parts are.
type Options struct {
	ConnectionFile string
	Scratch        string // a private folder, which goes when the kernel does
	Source         string // the module that cells import
	RenderSocket   string // where the renderer draws charts
	Support        string // the import path above the packages that generated code calls

	GoNB    string
	GoNBEnv []string
	Tools   library.Tools // but for its Dir, which is GoNB's choice
}

// shutdownDelay lets the last messages leave.
const shutdownDelay = 20 * time.Millisecond

type front struct {
	Options
	shell, control, stdin, iopub *wire.Socket
	gonb                         *gonb.Kernel
	started                      chan struct{} // closed once gonb is set
	queue                        *queue
	desk                         controls.Desk
	recall                       recall.Log

	// These belong to the goroutine that works through the queue.
	notebook   *cells.Notebook
	count      int
	goSettings bool // %env has set a variable that the go command may read

	running atomic.Pointer[execution]
}

// Serve is the kernel, until Jupyter shuts it down or GoNB ends.
func Serve(opts Options) error {
	ctx, stop := signal.NotifyContext(context.Background(), syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	f := &front{Options: opts, started: make(chan struct{}), queue: newQueue()}
	if err := f.listen(ctx); err != nil {
		return err
	}
	interrupts := make(chan os.Signal, 1)
	signal.Notify(interrupts, os.Interrupt)
	go func() {
		for range interrupts {
			f.interrupt()
		}
	}()
	go f.receive(ctx, f.shell, stop)
	go f.receive(ctx, f.control, stop)

	var err error
	f.gonb, err = gonb.Start(ctx, gonb.Options{
		Program: opts.GoNB, Env: append(opts.GoNBEnv, journal.EnvDir+"="+f.cellDir()), Scratch: opts.Scratch,
		Name: filepath.Base(opts.ConnectionFile), Publish: f.relay, Prompt: f.prompt,
	})
	if err == nil {
		close(f.started)
		go f.work(ctx)
		go func() {
			for m := range f.stdin.Messages() {
				f.gonb.Input(m)
			}
		}()
		<-f.gonb.Life().Done()
		err = context.Cause(f.gonb.Life())
		time.Sleep(shutdownDelay) // for the running cell to say so
	}
	if ctx.Err() != nil {
		return nil
	}
	return err
}

func (f *front) cellDir() string { return filepath.Join(f.Scratch, "cell") }

func (f *front) listen(ctx context.Context) error {
	c, err := wire.ReadConnection(f.ConnectionFile)
	if err != nil {
		return err
	}
	quiet := zmq4.WithLogger(log.New(io.Discard, "", 0))
	open := func(socket zmq4.Socket, port int) zmq4.Socket {
		err = errors.Join(err, socket.Listen(c.Address(port)))
		return socket
	}
	f.iopub = c.Sign(open(zmq4.NewPub(ctx, quiet), c.IOPub))
	f.stdin = c.Sign(open(zmq4.NewRouter(ctx, quiet), c.Stdin))
	f.control = c.Sign(open(zmq4.NewRouter(ctx, quiet), c.Control))
	f.shell = c.Sign(open(zmq4.NewRouter(ctx, quiet), c.Shell))
	heartbeat := open(zmq4.NewRouter(ctx, quiet), c.Heartbeat)
	go func() {
		for beat, err := heartbeat.Recv(); err == nil; beat, err = heartbeat.Recv() {
			_ = heartbeat.SendMulti(beat) // the client may have gone
		}
	}()
	return err
}

// receive answers at once what must not wait for a cell, and queues the rest.
func (f *front) receive(ctx context.Context, socket *wire.Socket, shutDown func()) {
	for m := range socket.Messages() {
		f.recall.Received(m)
		switch m.Header.Type {
		case recall.Request:
			reply(socket, m, f.recall.Answer(m))
		case "interrupt_request":
			f.interrupt()
			reply(socket, m, wire.Fields{})
		case "shutdown_request":
			var content struct{ Restart bool }
			m.Read(&content)
			f.interrupt()
			reply(socket, m, wire.Fields{"restart": content.Restart})
			time.AfterFunc(shutdownDelay, shutDown)
		case "comm_open", "comm_msg", "comm_close": // GoNB's widgets, which talk to a running cell
			<-f.started
			f.gonb.Forward(m)
		case moveRequest:
			f.move(ctx, m)
		case "kernel_info_request":
			if socket == f.control {
				reply(socket, m, kernelInfo())
				break
			}
			fallthrough
		default:
			f.queue.push(m)
		}
	}
}

func (f *front) work(ctx context.Context) {
	tools := f.Tools
	tools.Dir = f.gonb.Dir
	f.notebook = cells.New(library.New(tools), f.Support, f.Scratch)
	warm := sync.OnceFunc(func() {
		f.gonb.Execute(wire.New("execute_request", nil), "%noautoget") // the notebook fetches what is missing
		if f.notebook.Library.Join(f.Source) == nil {                  // or the first cell says why not
			f.notebook.Warm(ctx)
		}
	})
	go warm()

	for {
		m, dropped := f.queue.pop()
		f.publish(m, "status", wire.Fields{"execution_state": "busy"})
		switch m.Header.Type {
		case "kernel_info_request":
			reply(f.shell, m, kernelInfo())
		case "comm_info_request":
			reply(f.shell, m, wire.Fields{"comms": wire.Fields{}})
		case "history_request":
			reply(f.shell, m, wire.Fields{"history": []any{}})
		case "is_complete_request":
			reply(f.shell, m, isComplete(m))
		case "complete_request":
			warm()
			reply(f.shell, m, f.complete(ctx, m))
		case "inspect_request":
			warm()
			reply(f.shell, m, f.inspect(ctx, m))
		case "execute_request":
			if dropped {
				reply(f.shell, m, wire.Fields{"status": "aborted"})
			} else {
				reply(f.shell, m, f.execute(ctx, m, warm))
			}
		}
		f.publish(m, "status", wire.Fields{"execution_state": "idle"})
	}
}

func kernelInfo() wire.Fields {
	return wire.Fields{
		"protocol_version": wire.Version, "implementation": "nqlab", "implementation_version": "1",
		"banner":        "Go on nqlab's kernel, built and run by GoNB. %help lists the commands.",
		"language_info": wire.Fields{"name": "go", "version": runtime.Version(), "mimetype": "text/x-go", "file_extension": ".go"},
		"help_links":    []wire.Fields{{"text": "Go", "url": "https://go.dev/doc/"}, {"text": "GoNB", "url": "https://github.com/janpfeifer/gonb"}},
	}
}

// A message that cannot be sent was for a client that has gone, so these three ignore that.

func reply(socket *wire.Socket, request wire.Message, content wire.Fields) {
	if content["status"] == nil {
		content["status"] = "ok"
	}
	kind := request.Header.Type[:len(request.Header.Type)-len("request")] + "reply"
	_ = socket.Send(request.Answer(kind, content))
}

func (f *front) publish(cause wire.Message, kind string, content any) {
	f.broadcast(cause.Answer(kind, content))
}

func (f *front) broadcast(m wire.Message) {
	f.recall.Published(m)
	m.Routing = [][]byte{[]byte(m.Header.Type)}
	_ = f.iopub.Send(m)
}

// relay passes on what GoNB publishes.
func (f *front) relay(m wire.Message) {
	if e := f.running.Load(); e != nil && e.request.Header.ID == m.Parent.ID {
		e.output.relay(m)
	} else {
		f.broadcast(m)
	}
}

// prompt passes GoNB's request for input to the client whose cell is running.
func (f *front) prompt(m wire.Message) {
	if e := f.running.Load(); e != nil {
		e.output.flush()
		m.Routing = e.request.Routing
		_ = f.stdin.Send(m)
	}
}

func (f *front) interrupt() {
	f.queue.drop()
	f.desk.Stop()
	if e := f.running.Load(); e != nil {
		e.stop()
	}
}
