// Package gonb runs GoNB as a child process, and is its only client.
package gonb

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"time"

	"github.com/go-zeromq/zmq4"

	"github.com/nqlab/nqlab/internal/kernel/job"
	"github.com/nqlab/nqlab/internal/kernel/wire"
)

const (
	dialRetry  = 2 * time.Millisecond
	nudgeRetry = 50 * time.Millisecond
)

// Options says how to start GoNB.
type Options struct {
	Program  string
	Launcher string // a program that calls [job.Become] when given [LaunchCommand]
	Scratch  string // a private folder, which is also GoNB's working folder and TMPDIR
	Name     string // of Jupyter's connection file: GoNB's widgets learn the kernel's ID from it

	// Publish gets what GoNB publishes, in order, and Prompt its requests for input.
	Publish, Prompt func(wire.Message)
}

// A Kernel is a running GoNB.
type Kernel struct {
	scratch      string
	shell, stdin *wire.Socket
	life         context.Context

	mu      sync.Mutex
	awaited *request
}

// A request is over once it has a reply, and GoNB has published all its output.
type request struct {
	id    string
	reply chan wire.Message
	idle  chan struct{}
}

// Start returns once GoNB answers. GoNB is killed when ctx ends.
func Start(ctx context.Context, opts Options) (*Kernel, error) {
	connection := wire.Connection{
		Transport: "ipc", IP: filepath.Join(opts.Scratch, "gonb"), Key: rand.Text(), Scheme: wire.Scheme,
		Shell: 1, Control: 2, Stdin: 3, IOPub: 4, Heartbeat: 5,
	}
	file := filepath.Join(opts.Scratch, opts.Name)
	data, err := json.Marshal(connection)
	path, toolsErr := idleTools(opts.Scratch)
	if err := errors.Join(err, toolsErr, os.WriteFile(file, data, 0o600)); err != nil {
		return nil, err
	}

	// GoNB logs several lines a cell to Jupyter's terminal unless told otherwise.
	cmd := exec.CommandContext(ctx, opts.Program, "-kernel", file, "-raw_error",
		"-logtostderr=false", "-stderrthreshold=FATAL", "-log_file", os.DevNull)
	cmd.Dir, cmd.Env, cmd.Stderr = opts.Scratch, job.WithEnv(os.Environ(), "PATH="+path, "TMPDIR="+opts.Scratch), os.Stderr
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	life, end := context.WithCancelCause(ctx)
	go func() {
		_ = cmd.Wait() // the state says it all
		end(fmt.Errorf("GoNB has ended: %s", cmd.ProcessState))
	}()

	k := &Kernel{scratch: opts.Scratch, life: life}
	if err := k.connect(connection, opts); err != nil {
		return nil, errors.Join(context.Cause(life), err)
	}
	return k, placeLauncher(opts.Scratch, opts.Launcher)
}

func (k *Kernel) connect(c wire.Connection, opts Options) error {
	// GoNB asks for input from whoever has the identity of the cell's sender.
	dialing := []zmq4.Option{zmq4.WithID([]byte("front")), zmq4.WithDialerRetry(dialRetry), zmq4.WithDialerMaxRetries(-1)}
	shell, stdin, iopub := zmq4.NewDealer(k.life, dialing...), zmq4.NewDealer(k.life, dialing...), zmq4.NewSub(k.life, dialing...)
	if err := errors.Join(
		shell.Dial(c.Address(c.Shell)), stdin.Dial(c.Address(c.Stdin)), iopub.Dial(c.Address(c.IOPub)),
		iopub.SetOption(zmq4.OptionSubscribe, ""),
	); err != nil {
		return err
	}
	k.shell, k.stdin = c.Sign(shell), c.Sign(stdin)

	subscribed := make(chan struct{})
	go k.readPublished(c.Sign(iopub), sync.OnceFunc(func() { close(subscribed) }), opts.Publish)
	go k.readReplies()
	go func() {
		for m := range k.stdin.Messages() {
			opts.Prompt(m)
		}
	}()

	// What is published before the subscription has arrived is lost.
	for {
		if err := k.shell.Send(wire.New("kernel_info_request", wire.Fields{})); err != nil {
			return err
		}
		select {
		case <-subscribed:
			return nil
		case <-k.life.Done():
			return k.life.Err()
		case <-time.After(nudgeRetry):
		}
	}
}

func (k *Kernel) readPublished(iopub *wire.Socket, subscribed func(), publish func(wire.Message)) {
	for m := range iopub.Messages() {
		subscribed()
		switch m.Header.Type {
		case "status":
			var status struct {
				State string `json:"execution_state"`
			}
			m.Read(&status)
			if r := k.requestOf(m); r != nil && status.State == "idle" {
				close(r.idle)
			}
		case "execute_input", "error": // the caller knows the one, and has the other from the reply
		default:
			publish(m)
		}
	}
}

func (k *Kernel) readReplies() {
	for m := range k.shell.Messages() {
		if r := k.requestOf(m); r != nil {
			r.reply <- m
		}
	}
}

func (k *Kernel) requestOf(m wire.Message) *request {
	k.mu.Lock()
	defer k.mu.Unlock()
	if k.awaited != nil && k.awaited.id == m.Parent.ID {
		return k.awaited
	}
	return nil
}

// execute has GoNB run code in the name of a client's request, so that the output
// belongs to that. It returns GoNB's words for a failure, or "". One call runs at a time.
func (k *Kernel) execute(origin wire.Message, code string) (failure string) {
	r := &request{id: origin.Header.ID, reply: make(chan wire.Message, 1), idle: make(chan struct{})}
	k.mu.Lock()
	k.awaited = r
	k.mu.Unlock()

	// GoNB panics if one of these fields is missing.
	k.Forward(origin.With(wire.Fields{"code": code, "silent": false, "store_history": true, "allow_stdin": true}))
	var reply struct{ Evalue string }
	select {
	case m := <-r.reply:
		m.Read(&reply)
	case <-k.life.Done():
	}
	select {
	case <-r.idle:
		return reply.Evalue
	case <-k.life.Done():
		return context.Cause(k.life).Error()
	}
}

// Forward passes on a client's message of the shell channel.
func (k *Kernel) Forward(m wire.Message) { send(k.shell, m) }

// Input passes on a client's answer to a request for input.
func (k *Kernel) Input(m wire.Message) { send(k.stdin, m) }

// Life returns a context that ends, with the cause, when GoNB does.
func (k *Kernel) Life() context.Context { return k.life }

func send(socket *wire.Socket, m wire.Message) {
	m.Routing = nil
	_ = socket.Send(m) // it fails only when GoNB has ended, which Life reports
}
