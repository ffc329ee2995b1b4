// Package renderer does for a test what the kernel does for a cell: it draws pictures, with the real ECharts.
package renderer

import (
	"context"
	"net"
	"os"
	"path/filepath"

	"github.com/nqlab/nqlab/internal/drawing/svg/engine"
	"github.com/nqlab/nqlab/internal/install/assets"
	"github.com/nqlab/nqlab/internal/install/home"
)

// Start has this process draw its own charts, until stop is called.
func Start() (stop func(), err error) {
	dir, err := home.Find()
	if err == nil && assets.ECharts.Verify(dir) != nil {
		err = assets.ECharts.Install(context.Background(), dir)
	}
	if err != nil {
		return nil, err
	}
	sockets, err := os.MkdirTemp("", "charts")
	if err != nil {
		return nil, err
	}
	listener, err := net.Listen("unix", filepath.Join(sockets, "s"))
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithCancel(context.Background())
	go func() { _ = engine.Serve(ctx, listener, dir.ECharts(), dir.Python()) }() // a chart says so if it fails
	stop = func() {
		cancel()
		_ = os.Unsetenv(home.EnvRenderSocket)
		_ = os.RemoveAll(sockets)
	}
	return stop, os.Setenv(home.EnvRenderSocket, listener.Addr().String())
}
