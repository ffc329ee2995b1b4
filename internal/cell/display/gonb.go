package display

import (
	"encoding/gob"
	"os"
	"sync"
	"time"
)

// This file speaks the protocol of GoNB's package gonbui, for the stock kernel. That package brings
// net, image and a logger with it, which would add half again to the time of
// building every cell.

const (
	envPipe     = "GONB_PIPE"
	envPipeBack = "GONB_PIPE_BACK"

	commValueName = "github.com/janpfeifer/gonb/gonbui/protocol.CommValue"
	commValueMIME = "gonb/comm_value"
	syncAddress   = "#gonbui/sync"

	// settleTime stands in for the kernel's acknowledgement where gonbui reads those.
	settleTime = 50 * time.Millisecond
)

// These mirror GoNB's types. Each is a type of its own, because gob refuses a
// stream that defines one type twice, and a cell may also write through gonbui.
type (
	mimeBundle  map[string]any
	metadata    map[string]any
	displayData struct {
		Data      mimeBundle
		Metadata  metadata
		DisplayID string
	}
	commValue struct {
		Address string
		Value   any
	}
)

// A connection is the pair of named pipes between a cell and its kernel.
type connection struct {
	mu   sync.Mutex
	out  *gob.Encoder
	acks *gob.Decoder // nil when the cell also links gonbui
	err  error        // the first failure, after which nothing more is sent
}

var kernel = sync.OnceValue(func() *connection {
	out, err := os.OpenFile(os.Getenv(envPipe), os.O_WRONLY, 0)
	if err != nil {
		return &connection{err: err}
	}
	c := &connection{out: gob.NewEncoder(out)}
	if claimCommValue() {
		back, err := os.Open(os.Getenv(envPipeBack))
		c.acks, c.err = gob.NewDecoder(back), err
	}
	return c
})

// claimCommValue registers commValue under GoNB's name, unless gonbui already has.
func claimCommValue() (claimed bool) {
	defer func() { claimed = recover() == nil }()
	gob.RegisterName(commValueName, commValue{})
	return true
}

// show displays b. With an id, it replaces what was displayed under that id before.
func (c *connection) show(b Bundle, id string) error {
	message := displayData{Data: mimeBundle{"text/plain": b.Text}, Metadata: metadata{}, DisplayID: id}
	if b.HTML != "" {
		message.Data["text/html"] = b.HTML
	}
	if b.Markdown != "" {
		message.Data["text/markdown"] = b.Markdown
	}
	if b.Varies {
		message.Metadata[VariesKey] = true
	}

	c.mu.Lock()
	defer c.mu.Unlock()
	// What the cell printed travels by another pipe, and should come out first.
	awaitRead(os.Stdout)
	awaitRead(os.Stderr)
	c.sync()
	c.send(message)
	c.sync() // the kernel drops what it has not read when the cell ends
	return c.err
}

func (c *connection) send(message displayData) {
	if c.err == nil {
		c.err = c.out.Encode(message)
	}
}

// sync waits until the kernel has handled everything sent so far.
func (c *connection) sync() {
	if c.acks == nil {
		time.Sleep(settleTime)
		return
	}
	c.send(displayData{Data: mimeBundle{commValueMIME: commValue{Address: syncAddress, Value: 0}}})
	if c.err == nil {
		c.err = c.acks.Decode(new(commValue))
	}
}
