//go:build !js

package wire

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"os"
	"slices"
	"sync"

	"github.com/go-zeromq/zmq4"
)

// A Connection is Jupyter's connection file: where a kernel listens, and its key.
type Connection struct {
	Transport string `json:"transport"`
	IP        string `json:"ip"`
	Key       string `json:"key"`
	Scheme    string `json:"signature_scheme"`
	Shell     int    `json:"shell_port"`
	Control   int    `json:"control_port"`
	Stdin     int    `json:"stdin_port"`
	IOPub     int    `json:"iopub_port"`
	Heartbeat int    `json:"hb_port"`
}

// Scheme is the only way to sign that Jupyter uses.
const Scheme = "hmac-sha256"

// ReadConnection reads a connection file.
func ReadConnection(path string) (c Connection, err error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return c, err
	}
	if err := json.Unmarshal(data, &c); err != nil {
		return c, fmt.Errorf("%s: %w", path, err)
	}
	if c.Key != "" && c.Scheme != "" && c.Scheme != Scheme {
		return c, fmt.Errorf("%s: messages can be signed with %s, not with %s", path, Scheme, c.Scheme)
	}
	return c, nil
}

// Address returns the address of one of the connection's ports.
func (c Connection) Address(port int) string {
	if c.Transport == "ipc" {
		return fmt.Sprintf("ipc://%s-%d", c.IP, port)
	}
	return fmt.Sprintf("tcp://%s:%d", c.IP, port)
}

// Sign returns a socket that sends and receives messages under the connection's key.
func (c Connection) Sign(socket zmq4.Socket) *Socket {
	return &Socket{socket: socket, key: []byte(c.Key)}
}

// A Socket is one channel. Several goroutines may send on it.
type Socket struct {
	socket  zmq4.Socket
	key     []byte
	sending sync.Mutex
}

const delimiter = "<IDS|MSG>"

// Send signs and sends m.
func (s *Socket) Send(m Message) error {
	header, headerErr := json.Marshal(m.Header)
	parent, parentErr := json.Marshal(m.Parent)
	if err := errors.Join(headerErr, parentErr); err != nil {
		return err
	}
	if m.Parent == (Header{}) {
		parent = []byte("{}")
	}
	if m.Metadata == nil {
		m.Metadata = []byte("{}")
	}
	parts := [][]byte{header, parent, m.Metadata, m.Content}
	frames := slices.Concat(m.Routing, [][]byte{[]byte(delimiter), s.signature(parts)}, parts, m.Buffers)

	s.sending.Lock()
	defer s.sending.Unlock()
	return s.socket.SendMulti(zmq4.NewMsgFrom(frames...))
}

// Messages yields what arrives until the socket closes. It drops whatever is
// malformed or not signed with the key.
func (s *Socket) Messages() iter.Seq[Message] {
	return func(yield func(Message) bool) {
		for {
			received, err := s.socket.Recv()
			if err != nil {
				return
			}
			if m, ok := s.open(received.Frames); ok && !yield(m) {
				return
			}
		}
	}
}

func (s *Socket) open(frames [][]byte) (m Message, ok bool) {
	at := slices.IndexFunc(frames, func(frame []byte) bool { return string(frame) == delimiter })
	if at < 0 || len(frames) < at+6 {
		return m, false
	}
	parts := frames[at+2 : at+6]
	if len(s.key) > 0 && !hmac.Equal(frames[at+1], s.signature(parts)) {
		return m, false
	}
	m = Message{Routing: frames[:at], Metadata: parts[2], Content: parts[3], Buffers: frames[at+6:]}
	return m, json.Unmarshal(parts[0], &m.Header) == nil && json.Unmarshal(parts[1], &m.Parent) == nil
}

func (s *Socket) signature(parts [][]byte) []byte {
	if len(s.key) == 0 {
		return nil
	}
	mac := hmac.New(sha256.New, s.key)
	for _, part := range parts {
		mac.Write(part)
	}
	return fmt.Appendf(nil, "%x", mac.Sum(nil))
}
