// Package svg asks another process to draw a chart as SVG, and to convert that to PNG or PDF.
//
// Drawing takes a JavaScript interpreter (see package engine), which is too heavy to link into every
// notebook cell. A kernel keeps one ready behind a socket; elsewhere each picture starts "nqlab render".
// In a browser, ECharts runs as it is.
package svg

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"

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
	answer, err := ask(socket, request)
	if err != nil {
		return nil, err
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
