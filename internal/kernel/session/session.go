// Package session is nqlab's kernel as Jupyter's protocol sees it: it keeps a notebook's state,
// and answers each request. Its [Host] carries the messages, and builds and runs programs.
// Package front is the host on a computer, and package browser the one in a web page.
package session

import (
	"context"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/nqlab/nqlab/internal/kernel/cells"
	"github.com/nqlab/nqlab/internal/kernel/controls"
	"github.com/nqlab/nqlab/internal/kernel/job"
	"github.com/nqlab/nqlab/internal/kernel/library"
	"github.com/nqlab/nqlab/internal/kernel/store"
	"github.com/nqlab/nqlab/internal/kernel/wire"
)

// Options says where a session's files are.
type Options struct {
	ID      string // by which Jupyter knows the kernel
	Scratch string // a private folder, which goes when the kernel does
	Source  string // the module that cells import
	Support string // the import path above the packages that generated code calls

	Dir string   // the first working folder
	Env []string // of programs and shell commands

	Store    store.Store // of pictures; a host may keep programs there too
	Renderer string      // changes with the code that draws pictures
}

// A Session is one run of the kernel.
type Session struct {
	Options
	host  Host
	queue *queue
	desk  controls.Desk
	ahead lookout

	library      *library.Library
	libraryInUse sync.Mutex // see withLibrary

	// Only the goroutine that works through the queue changes these.
	notebook atomic.Pointer[cells.Notebook]
	running  atomic.Pointer[execution]
	history  []pastCell
	place    job.Job // has the working folder and the environment
	autoGet  bool
}

// New returns a session that queues requests until [Session.Start]. It begins to load the packages that most cells use.
func New(ctx context.Context, host Host, lib *library.Library, opts Options) *Session {
	s := &Session{Options: opts, host: host, library: lib, queue: newQueue(), autoGet: true}
	s.ahead.changed = make(chan struct{}, 1)
	s.place.Env = job.WithEnv(opts.Env, "GONB_TMP_DIR="+lib.Dir)
	s.notebook.Store(cells.New(lib, opts.Support))
	s.moveTo(opts.Dir)
	s.libraryInUse.Lock()
	go func() {
		defer s.libraryInUse.Unlock()
		if lib.Join(s.Source) == nil { // or the first cell says why not
			lib.Prepare(ctx, false, Usual(s.Support)...)
		}
	}()
	return s
}

// Usual returns the packages that most cells use.
func Usual(support string) []string {
	return slices.Concat(library.Own, library.Common, []string{support + "/program", support + "/clock", support + "/keep"})
}

// Start begins to run cells.
func (s *Session) Start(ctx context.Context) {
	go s.work(ctx)
	go s.buildAhead(ctx)
}

// Receive answers at once what must not wait for a cell, and queues the rest.
func (s *Session) Receive(ctx context.Context, channel Channel, m wire.Message) {
	switch kind := m.Header.Type; {
	case kind == moveRequest:
		s.move(ctx, m)
	case kind == "is_complete_request" && s.takeEdit(m):
	case channel == Control || kind == "interrupt_request" || kind == "shutdown_request":
		s.WhileBusy(m, func() { s.steer(channel, m) })
	default:
		s.queue.push(m)
	}
}

// WhileBusy brackets the handling of a request with the statuses that the protocol asks for.
func (s *Session) WhileBusy(m wire.Message, handle func()) {
	s.broadcast(m.Answer("status", wire.Fields{"execution_state": "busy"}))
	handle()
	s.broadcast(m.Answer("status", wire.Fields{"execution_state": "idle"}))
	if e := s.running.Load(); e != nil { // a front end shows the last status that it got
		e.output.relay(e.request.Answer("status", wire.Fields{"execution_state": "busy"}))
	}
}

// steer answers a request of the control channel. It is for the host to end after a shutdown.
func (s *Session) steer(channel Channel, m wire.Message) {
	switch m.Header.Type {
	case "interrupt_request":
		s.Interrupt()
		s.reply(channel, m, wire.Fields{})
	case "shutdown_request":
		var content struct{ Restart bool }
		m.Read(&content)
		s.Interrupt()
		s.reply(channel, m, wire.Fields{"restart": content.Restart})
	case "kernel_info_request":
		s.reply(channel, m, kernelInfo())
	}
}

// work answers the requests in the queue, one at a time.
func (s *Session) work(ctx context.Context) {
	for {
		m, dropped := s.queue.pop()
		s.WhileBusy(m, func() {
			if content := s.answerTo(ctx, m, dropped); content != nil {
				s.reply(Shell, m, content)
			}
		})
	}
}

func (s *Session) answerTo(ctx context.Context, m wire.Message, dropped bool) wire.Fields {
	switch m.Header.Type {
	case "kernel_info_request":
		return kernelInfo()
	case "comm_info_request":
		return wire.Fields{"comms": wire.Fields{}}
	case "history_request":
		return s.historyReply(m)
	case "is_complete_request":
		return isComplete(m)
	case "complete_request":
		return s.complete(ctx, m)
	case "inspect_request":
		return s.inspect(ctx, m)
	case "execute_request":
		if dropped {
			return wire.Fields{"status": "aborted"}
		}
		return s.execute(ctx, m)
	}
	return nil
}

func kernelInfo() wire.Fields {
	return wire.Fields{
		"protocol_version": wire.Version, "implementation": "nqlab", "implementation_version": "1",
		"banner":        "Go on nqlab's kernel. %help lists the commands.",
		"language_info": wire.Fields{"name": "go", "version": runtime.Version(), "mimetype": "text/x-go", "file_extension": ".go"},
		"help_links":    []wire.Fields{{"text": "Go", "url": "https://go.dev/doc/"}, {"text": "GoNB", "url": "https://github.com/janpfeifer/gonb"}},
	}
}

func (s *Session) reply(channel Channel, request wire.Message, content wire.Fields) {
	s.host.Send(channel, Reply(request, content))
}

// Reply returns the reply to a request. Its status is "ok", unless content has another.
func Reply(request wire.Message, content wire.Fields) wire.Message {
	if content["status"] == nil {
		content["status"] = "ok"
	}
	return request.Answer(strings.TrimSuffix(request.Header.Type, "request")+"reply", content)
}

func (s *Session) broadcast(m wire.Message) { s.host.Send(IOPub, m) }

// Relay publishes a message that a job has sent past its stream, as one that uses gonbui does.
func (s *Session) Relay(m wire.Message) {
	if e := s.running.Load(); e != nil && e.request.Header.ID == m.Parent.ID {
		e.output.relay(m)
	} else {
		s.broadcast(m)
	}
}

// Interrupt is the Stop button.
func (s *Session) Interrupt() {
	s.queue.drop()
	s.ahead.replace(nil)
	s.desk.Stop()
	if e := s.running.Load(); e != nil {
		e.stop(nil)
	}
}
