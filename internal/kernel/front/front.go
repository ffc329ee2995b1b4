// Package front is the kernel that Jupyter talks to. It keeps the notebook's
// state, builds each cell's program, has GoNB run that, and answers the rest itself.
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
	"slices"
	"sync"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/go-zeromq/zmq4"

	"github.com/nqlab/nqlab/internal/kernel/build"
	"github.com/nqlab/nqlab/internal/kernel/cells"
	"github.com/nqlab/nqlab/internal/kernel/controls"
	"github.com/nqlab/nqlab/internal/kernel/gonb"
	"github.com/nqlab/nqlab/internal/kernel/job"
	"github.com/nqlab/nqlab/internal/kernel/library"
	"github.com/nqlab/nqlab/internal/kernel/recall"
	"github.com/nqlab/nqlab/internal/kernel/store"
	"github.com/nqlab/nqlab/internal/kernel/wire"
)

// Options says where the kernel's parts are.
type Options struct {
	ConnectionFile string
	Scratch        string // a private folder, which goes when the kernel does
	Source         string // the module that cells import
	RenderSocket   string // where the renderer draws charts
	Support        string // the import path above the packages that generated code calls

	GoNB     string
	Launcher string // as in [gonb.Options]
	Renderer string // the program behind RenderSocket
	GoRoot   string
	Env      []string    // of Go's tools, programs and shell commands
	Store    store.Store // of programs and pictures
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

	builder build.Builder
	ahead   lookout

	library      *library.Library
	libraryInUse sync.Mutex // see withLibrary

	// Only the goroutine that works through the queue changes these.
	notebook atomic.Pointer[cells.Notebook]
	running  atomic.Pointer[execution]
	history  []pastCell
	place    job.Job // has the working folder and the environment
	autoGet  bool
}

// Serve is the kernel, until Jupyter shuts it down or GoNB ends.
func Serve(opts Options) error {
	ctx, stop := signal.NotifyContext(context.Background(), syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	f := newFront(opts)
	dir, err := os.Getwd()
	if err := errors.Join(err, f.listen(ctx)); err != nil {
		return err
	}
	f.moveTo(dir)
	f.libraryInUse.Lock()
	go f.warm(ctx)
	interrupts := make(chan os.Signal, 1)
	signal.Notify(interrupts, os.Interrupt)
	go func() {
		for range interrupts {
			f.interrupt()
		}
	}()
	go f.receive(ctx, f.shell, stop)
	go f.receive(ctx, f.control, stop)

	f.gonb, err = gonb.Start(ctx, gonb.Options{
		Program: opts.GoNB, Launcher: opts.Launcher, Scratch: opts.Scratch,
		Name: filepath.Base(opts.ConnectionFile), Publish: f.relay, Prompt: f.prompt,
	})
	if err == nil {
		close(f.started)
		go f.work(ctx)
		go f.takeInput()
		go f.buildAhead(ctx)
		<-f.gonb.Life().Done()
		err = context.Cause(f.gonb.Life())
		time.Sleep(shutdownDelay) // for the running cell to say so
	}
	if ctx.Err() != nil {
		return nil
	}
	return err
}

func newFront(opts Options) *front {
	f := &front{Options: opts, started: make(chan struct{}), queue: newQueue(), autoGet: true}
	f.builder.Store, f.ahead.changed = opts.Store, make(chan struct{}, 1)
	f.library = library.New(opts.GoRoot, filepath.Join(opts.Scratch, "cells"), opts.Env)
	f.place.Env = job.WithEnv(opts.Env, "GONB_TMP_DIR="+f.library.Dir)
	f.notebook.Store(cells.New(f.library, opts.Support))
	return f
}

// warm loads the packages that most cells use, so that the first need not wait. It unlocks the library.
func (f *front) warm(ctx context.Context) {
	defer f.libraryInUse.Unlock()
	if f.library.Join(f.Source) == nil { // or the first cell says why not
		f.library.Prepare(ctx, false, slices.Concat(library.Own, library.Common,
			[]string{f.Support + "/program", f.Support + "/clock", f.Support + "/keep"})...)
	}
}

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
		switch kind := m.Header.Type; {
		case kind == recall.Request:
			reply(socket, m, f.recall.Answer(m))
		case kind == moveRequest:
			f.move(ctx, m)
		case kind == "is_complete_request" && f.takeEdit(m):
		case kind == "comm_open", kind == "comm_msg", kind == "comm_close": // GoNB's widgets, which talk to a running cell
			<-f.started
			f.whileBusy(m, func() { f.gonb.Forward(m) })
		case socket == f.control || kind == "interrupt_request" || kind == "shutdown_request":
			f.whileBusy(m, func() { f.steer(socket, m, shutDown) })
		default:
			f.queue.push(m)
		}
	}
}

// whileBusy brackets the handling of a request with the statuses that the protocol asks for.
func (f *front) whileBusy(m wire.Message, handle func()) {
	f.publish(m, "status", wire.Fields{"execution_state": "busy"})
	handle()
	f.publish(m, "status", wire.Fields{"execution_state": "idle"})
	if e := f.running.Load(); e != nil { // a front end shows the last status that it got
		e.output.relay(e.request.Answer("status", wire.Fields{"execution_state": "busy"}))
	}
}

// steer answers a request of the control channel.
func (f *front) steer(socket *wire.Socket, m wire.Message, shutDown func()) {
	switch m.Header.Type {
	case "interrupt_request":
		f.interrupt()
		reply(socket, m, wire.Fields{})
	case "shutdown_request":
		var content struct{ Restart bool }
		m.Read(&content)
		f.interrupt()
		reply(socket, m, wire.Fields{"restart": content.Restart})
		time.AfterFunc(shutdownDelay, shutDown)
	case "kernel_info_request":
		reply(socket, m, kernelInfo())
	}
}

func (f *front) work(ctx context.Context) {
	for {
		m, dropped := f.queue.pop()
		f.whileBusy(m, func() {
			if content := f.answerTo(ctx, m, dropped); content != nil {
				reply(f.shell, m, content)
			}
		})
	}
}

func (f *front) answerTo(ctx context.Context, m wire.Message, dropped bool) wire.Fields {
	switch m.Header.Type {
	case "kernel_info_request":
		return kernelInfo()
	case "comm_info_request":
		return wire.Fields{"comms": wire.Fields{}}
	case "history_request":
		return f.historyReply(m)
	case "is_complete_request":
		return isComplete(m)
	case "complete_request":
		return f.complete(ctx, m)
	case "inspect_request":
		return f.inspect(ctx, m)
	case "execute_request":
		if dropped {
			return wire.Fields{"status": "aborted"}
		}
		return f.execute(ctx, m)
	}
	return nil
}

func kernelInfo() wire.Fields {
	return wire.Fields{
		"protocol_version": wire.Version, "implementation": "nqlab", "implementation_version": "1",
		"banner":        "Go on nqlab's kernel, run by GoNB. %help lists the commands.",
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

func (f *front) interrupt() {
	f.queue.drop()
	f.ahead.replace(nil)
	f.desk.Stop()
	if e := f.running.Load(); e != nil {
		e.stop(nil)
	}
}
