// Package svg asks another process to draw a chart as SVG, and to convert that to PNG or PDF.
//
// Drawing takes a JavaScript interpreter (see package engine), which is too heavy to link into every
// notebook cell. A kernel keeps one ready behind a socket; elsewhere each picture starts "nqlab render".
package svg

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"syscall"

	"github.com/nqlab/nqlab/internal/install/home"
)

// A Request is sent as JSON, and answered by one Response.
type Request struct {
	Spec     json.RawMessage `json:"spec"`             // a chart's data, as package charts writes it
	Adaptive bool            `json:"adaptive"`         // the picture turns dark on a dark page
	Format   string          `json:"format,omitempty"` // "png" or "pdf"; SVG by default
}

// A Response holds either a picture or the reason why there is none.
type Response struct {
	Picture []byte `json:"picture,omitempty"`
	Error   string `json:"error,omitempty"`
}

// ErrNotSetUp reports that there is nothing on this machine to draw with.
var ErrNotSetUp = errors.New(`drawing a picture needs ECharts, which is not installed: run "nqlab setup" once ("go run . setup" in a clone)`)

// Render returns the picture that r asks for.
func Render(r Request) ([]byte, error) { return RenderAt(os.Getenv(home.EnvRenderSocket), r) }

// RenderAt is [Render] for a kernel, which knows the socket of its renderer.
func RenderAt(socket string, r Request) ([]byte, error) {
	request, err := json.Marshal(r)
	if err != nil {
		return nil, err
	}
	answer, err := askKernel(socket, request)
	if err != nil {
		if answer, err = askCommand(request); err != nil {
			return nil, err
		}
	}
	var response Response
	if err := json.Unmarshal(answer, &response); err != nil {
		return nil, fmt.Errorf(`unreadable answer from the SVG renderer (run "nqlab doctor"): %w`, err)
	}
	if response.Error != "" {
		return nil, errors.New(response.Error)
	}
	return response.Picture, nil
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
