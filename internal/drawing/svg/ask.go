//go:build !js

package svg

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"syscall"

	"github.com/nqlab/nqlab/internal/install/home"
)

func ask(socket string, request []byte) ([]byte, error) {
	if answer, err := askKernel(socket, request); err == nil {
		return answer, nil
	}
	return askCommand(request)
}

// Prepare has the engine behind a socket load ECharts now, by a call without a request.
func Prepare(socket string) {
	if conn, err := dial(socket); err == nil { // or the first picture says why not
		_ = conn.Close()
	}
}

// dial does without package net, which would slow the linking of every cell with a chart.
func dial(socket string) (*os.File, error) {
	fd, err := syscall.Socket(syscall.AF_UNIX, syscall.SOCK_STREAM, 0)
	if err != nil {
		return nil, err
	}
	syscall.CloseOnExec(fd)
	conn := os.NewFile(uintptr(fd), socket)
	if err := syscall.Connect(fd, &syscall.SockaddrUnix{Name: socket}); err != nil {
		return nil, errors.Join(err, conn.Close())
	}
	return conn, nil
}

func askKernel(socket string, request []byte) ([]byte, error) {
	if socket == "" {
		return nil, errors.New("not in a kernel")
	}
	conn, err := dial(socket)
	if err != nil {
		return nil, err
	}
	defer conn.Close()
	if _, err := conn.Write(request); err != nil {
		return nil, err
	}
	return io.ReadAll(conn)
}

func askCommand(request []byte) ([]byte, error) {
	dir, err := home.Find()
	if err != nil {
		return nil, err
	}
	var stderr bytes.Buffer
	cmd := exec.Command(dir.Program(), "render")
	cmd.Stdin, cmd.Stderr = bytes.NewReader(request), &stderr
	answer, err := cmd.Output()
	if errors.Is(err, os.ErrNotExist) {
		return nil, ErrNotSetUp
	}
	if err != nil {
		return nil, fmt.Errorf(`the SVG renderer failed (run "nqlab doctor"): %w: %s`, err, bytes.TrimSpace(stderr.Bytes()))
	}
	return answer, nil
}
