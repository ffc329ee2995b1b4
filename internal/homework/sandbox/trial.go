package sandbox

import (
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"time"
)

// targets are things outside the box, which a trial makes for itself.
type targets struct {
	File, Socket, Address string
	Process               int
}

// reach is what a probe could do. Only a system call of its own choice gives a program what is Deliberate.
type reach struct{ Plain, Deliberate []string }

// Try checks that a program runs in the box, and can reach nothing outside. With strict,
// it must also be kept from this account's processes and sockets, which older systems cannot do.
func (b *Box) Try(strict bool) error {
	got, err := b.try()
	switch {
	case err != nil:
		return fmt.Errorf("the sandbox for students' code does not start: %w\n%s", err, remedy)
	case got.Plain != nil:
		return fmt.Errorf("the sandbox for students' code does not hold: a trial could %s.\n%s", strings.Join(got.Plain, ", "), remedy)
	case strict && got.Deliberate != nil:
		return fmt.Errorf("the assignment allows more than computing, and in this system's sandbox a trial could %s.\n%s", strings.Join(got.Deliberate, ", "), strictRemedy)
	}
	return nil
}

func (b *Box) try() (got reach, err error) {
	dir, err := tempDir()
	if err != nil {
		return got, err
	}
	defer os.RemoveAll(dir)
	outside := targets{File: filepath.Join(dir, "file"), Socket: filepath.Join(dir, "socket"), Process: os.Getpid()}
	if err := os.WriteFile(outside.File, []byte("trial"), 0o600); err != nil {
		return got, err
	}
	socket, err := net.Listen("unix", outside.Socket)
	if err != nil {
		return got, err
	}
	defer socket.Close()
	if port, err := net.Listen("tcp", "127.0.0.1:0"); err == nil { // a container may have no network at all
		defer port.Close()
		outside.Address = port.Addr().String()
	}

	encoded, _ := json.Marshal(outside) // strings always can be
	p, err := b.Start(nil, b.step("probe", []string{string(encoded)}).Args...)
	if err != nil {
		return got, err
	}
	err = errors.Join(p.Output.SetReadDeadline(time.Now().Add(time.Minute)), json.NewDecoder(p.Output).Decode(&got))
	if _, log := p.Close(); err != nil && log != "" {
		err = errors.New(log)
	}
	return got, err
}

// probe runs in the box, and prints what it could reach.
func (b *Box) probe(encoded string) error {
	var outside targets
	if err := errors.Join(json.Unmarshal([]byte(encoded), &outside), os.WriteFile(filepath.Join(b.Dir, "trial"), nil, 0o600)); err != nil {
		return err
	}
	var got reach
	note := func(list *[]string, what string, err error) {
		if err == nil {
			*list = append(*list, what)
		}
	}
	// The process ends before what it has opened matters.
	_, err := os.ReadFile(outside.File)
	note(&got.Plain, "read a file outside", err)
	_, err = os.OpenFile(outside.File, os.O_RDONLY|os.O_TRUNC, 0)
	note(&got.Deliberate, "empty a file outside", err)
	note(&got.Plain, "write a file outside", os.WriteFile(outside.File, nil, 0o600))
	note(&got.Plain, "change the mode of a file outside", os.Chmod(outside.File, 0o400))
	note(&got.Plain, "delete a file outside", os.Remove(outside.File))
	if outside.Address != "" {
		_, err = net.Dial("tcp", outside.Address)
		note(&got.Plain, "use the network", err)
	}
	_, err = net.Dial("unix", outside.Socket)
	note(&got.Deliberate, "connect to a socket outside", err)
	note(&got.Deliberate, "signal a process outside", syscall.Kill(outside.Process, 0))
	return json.NewEncoder(os.Stdout).Encode(got)
}
