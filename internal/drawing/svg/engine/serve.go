package engine

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"

	"github.com/nqlab/nqlab/internal/drawing/svg"
)

// Serve answers one request on each connection until ctx ends, and closes ln.
// It reads ECharts from echartsPath when the first request comes, and runs pythonPath for each PNG or PDF.
func Serve(ctx context.Context, ln net.Listener, echartsPath, pythonPath string) error {
	defer ln.Close()
	defer context.AfterFunc(ctx, func() { _ = ln.Close() })()
	e := &engine{echartsPath: echartsPath, pythonPath: pythonPath}
	for {
		conn, err := ln.Accept()
		if err != nil {
			if ctx.Err() != nil {
				return nil
			}
			return err
		}
		go func() {
			defer conn.Close()
			_ = e.answer(conn, conn) // An interrupted cell hangs up, and nobody is left to tell.
		}()
	}
}

// Answer reads one request from in and writes its response to out.
// A chart that cannot be drawn is a response, not an error.
func Answer(in io.Reader, out io.Writer, echartsPath, pythonPath string) error {
	return (&engine{echartsPath: echartsPath, pythonPath: pythonPath}).answer(in, out)
}

func (e *engine) answer(in io.Reader, out io.Writer) error {
	var request svg.Request
	if err := json.NewDecoder(in).Decode(&request); errors.Is(err, io.EOF) {
		return e.prepare()
	} else if err != nil {
		return fmt.Errorf("reading the chart to draw: %w", err)
	}
	var response svg.Response
	picture, err := e.render(request)
	if response.Picture = []byte(picture); err == nil && request.Format != "" {
		response.Picture, err = convert(e.pythonPath, picture, request.Format)
	}
	if err != nil {
		response.Error = err.Error()
	}
	return json.NewEncoder(out).Encode(response)
}
