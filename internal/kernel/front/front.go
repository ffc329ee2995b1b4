// Package front hosts the kernel's session on a computer. It talks to Jupyter over
// ZeroMQ, builds each cell's program with the installed Go, and has GoNB run that.
package front

import (
	"context"
	"errors"
	"io"
	"log"
	"os"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"
	"time"

	"github.com/go-zeromq/zmq4"

	"github.com/nqlab/nqlab/internal/drawing/svg"
	"github.com/nqlab/nqlab/internal/kernel/build"
	"github.com/nqlab/nqlab/internal/kernel/gonb"
	"github.com/nqlab/nqlab/internal/kernel/job"
	"github.com/nqlab/nqlab/internal/kernel/library"
	"github.com/nqlab/nqlab/internal/kernel/recall"
	"github.com/nqlab/nqlab/internal/kernel/session"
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

// A front is a [session.Host].
type front struct {
	build.Builder
	renderSocket string

	session *session.Session
	sockets map[session.Channel]*wire.Socket
	gonb    *gonb.Kernel
	started chan struct{} // closed once gonb is set
	recall  recall.Log
}

// Serve is the kernel, until Jupyter shuts it down or GoNB ends.
func Serve(opts Options) error {
	ctx, stop := signal.NotifyContext(context.Background(), syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	f := &front{Builder: build.Builder{Store: opts.Store, Usual: session.Usual(opts.Support)}, renderSocket: opts.RenderSocket, started: make(chan struct{})}
	dir, err := os.Getwd()
	if err := errors.Join(err, f.listen(ctx, opts.ConnectionFile)); err != nil {
		return err
	}
	name := filepath.Base(opts.ConnectionFile)
	f.session = session.New(ctx, f, library.New(opts.GoRoot, filepath.Join(opts.Scratch, "cells"), opts.Env), session.Options{
		ID: strings.TrimSuffix(strings.TrimPrefix(name, "kernel-"), ".json"), Scratch: opts.Scratch, Source: opts.Source, Support: opts.Support,
		Dir: dir, Env: opts.Env, Store: opts.Store, Renderer: opts.Renderer,
	})
	interrupts := make(chan os.Signal, 1)
	signal.Notify(interrupts, os.Interrupt)
	go func() {
		for range interrupts {
			f.session.Interrupt()
		}
	}()
	go f.receive(ctx, session.Shell, stop)
	go f.receive(ctx, session.Control, stop)

	f.gonb, err = gonb.Start(ctx, gonb.Options{
		Program: opts.GoNB, Launcher: opts.Launcher, Scratch: opts.Scratch, Name: name, Publish: f.session.Relay, Prompt: f.session.Prompt,
	})
	if err == nil {
		close(f.started)
		f.session.Start(ctx)
		go f.takeInput()
		<-f.gonb.Life().Done()
		err = context.Cause(f.gonb.Life())
		time.Sleep(shutdownDelay) // for the running cell to say so
	}
	if ctx.Err() != nil {
		return nil
	}
	return err
}

func (f *front) listen(ctx context.Context, connectionFile string) error {
	c, err := wire.ReadConnection(connectionFile)
	if err != nil {
		return err
	}
	quiet := zmq4.WithLogger(log.New(io.Discard, "", 0))
	open := func(socket zmq4.Socket, port int) zmq4.Socket {
		err = errors.Join(err, socket.Listen(c.Address(port)))
		return socket
	}
	f.sockets = map[session.Channel]*wire.Socket{}
	f.sockets[session.IOPub] = c.Sign(open(zmq4.NewPub(ctx, quiet), c.IOPub))
	f.sockets[session.Stdin] = c.Sign(open(zmq4.NewRouter(ctx, quiet), c.Stdin))
	f.sockets[session.Control] = c.Sign(open(zmq4.NewRouter(ctx, quiet), c.Control))
	f.sockets[session.Shell] = c.Sign(open(zmq4.NewRouter(ctx, quiet), c.Shell))
	heartbeat := open(zmq4.NewRouter(ctx, quiet), c.Heartbeat)
	go func() {
		for beat, err := heartbeat.Recv(); err == nil; beat, err = heartbeat.Recv() {
			_ = heartbeat.SendMulti(beat) // the client may have gone
		}
	}()
	return err
}

func (f *front) receive(ctx context.Context, channel session.Channel, shutDown func()) {
	for m := range f.sockets[channel].Messages() {
		f.recall.Received(m)
		switch m.Header.Type {
		case recall.Request:
			f.Send(channel, session.Reply(m, f.recall.Answer(m)))
		case "comm_open", "comm_msg", "comm_close": // GoNB's widgets, which talk to a running cell
			<-f.started
			f.session.WhileBusy(m, func() { f.gonb.Forward(m) })
		case "shutdown_request":
			f.session.Receive(ctx, channel, m)
			time.AfterFunc(shutdownDelay, shutDown)
		default:
			f.session.Receive(ctx, channel, m)
		}
	}
}

// takeInput gives each line that the reader types to whoever has asked for it.
func (f *front) takeInput() {
	for m := range f.sockets[session.Stdin].Messages() {
		f.session.Input(m, f.gonb.Input)
	}
}

func (f *front) Send(channel session.Channel, m wire.Message) {
	if channel == session.IOPub {
		f.recall.Published(m)
		m.Routing = [][]byte{[]byte(m.Header.Type)}
	}
	_ = f.sockets[channel].Send(m) // the client may have gone
}

func (f *front) CellStarter(ctx context.Context, request wire.Message) job.Starter {
	return f.gonb.Starter(ctx, request)
}

// FrameStarter does without GoNB, which runs one job at a time.
func (f *front) FrameStarter(ctx context.Context) job.Starter { return job.Directly(ctx) }

func (f *front) Bash() (string, error) { return "/bin/bash", nil }

func (f *front) Draw(r svg.Request) ([]byte, error) { return svg.RenderAt(f.renderSocket, r) }

func (f *front) PrepareToDraw() { svg.Prepare(f.renderSocket) }
