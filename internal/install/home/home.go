// Package home names the places under $NQLAB_HOME, the folder that holds
// everything that set-up installs. Notebook cells link this package, so it
// imports the standard library alone.
package home

import (
	"fmt"
	"os"
	"path/filepath"
)

// KernelName is the name by which Jupyter and a notebook's metadata know
// nqlab's kernel.
const KernelName = "nqlab"

// StockKernelName is that of GoNB alone, which is offered beside it.
const StockKernelName = "gonb"

// The environment variables that tie nqlab's processes together.
const (
	// Env overrides the place of the home folder.
	Env = "NQLAB_HOME"
	// EnvRenderSocket names, in a cell, the socket on which its kernel draws charts.
	EnvRenderSocket = "NQLAB_RENDER_SOCKET"
	// EnvStore names a folder for built programs and pictures, in place of the user's own.
	EnvStore = "NQLAB_STORE"
	// EnvFrame is set in a cell's program when it runs again because a control has moved.
	EnvFrame = "NQLAB_FRAME"
	// EnvHeadless is set for a kernel without a browser, to [HeadlessRun] or [HeadlessExport].
	EnvHeadless = "NQLAB_HEADLESS"
	// EnvSource names, in a cell, the folder of the nqlab source that it is built against.
	EnvSource = "NQLAB_SOURCE"
	// EnvSourceHash holds, in a cell, a digest of that source.
	EnvSourceHash = "NQLAB_SOURCE_HASH"
	// EnvRevision names, in a cell, the commit that nqlab was built from.
	EnvRevision = "NQLAB_REVISION"
)

// The values of [EnvHeadless]. For an export, the kernel computes the frames of each cell's controls.
const (
	HeadlessRun    = "run"
	HeadlessExport = "export"
)

// EChartsVersion is the release of ECharts that set-up installs.
const EChartsVersion = "5.6.0"

// Dir is the absolute path of a home folder. It need not exist.
type Dir string

// Find returns $NQLAB_HOME or, by default, nqlab in the user's cache folder.
func Find() (Dir, error) {
	path := os.Getenv(Env)
	if path == "" {
		cache, err := os.UserCacheDir()
		if err != nil {
			return "", fmt.Errorf("set %s to a folder for nqlab's tools: %w", Env, err)
		}
		path = filepath.Join(cache, "nqlab")
	}
	path, err := filepath.Abs(path)
	return Dir(path), err
}

// Join returns the path of something inside d.
func (d Dir) Join(elem ...string) string {
	return filepath.Join(string(d), filepath.Join(elem...))
}

// Scratch returns the folder of set-up's temporary files. Each set-up empties it.
func (d Dir) Scratch() string { return d.Join("scratch") }

// Asset returns the place of a file of an npm package, given by its
// slash-separated path in that package.
func (d Dir) Asset(pkg, version, file string) string {
	return d.Join("assets", pkg+"@"+version, filepath.FromSlash(file))
}

// ECharts returns the place of echarts.min.js.
func (d Dir) ECharts() string {
	return d.Asset("echarts", EChartsVersion, "dist/echarts.min.js")
}

// Python returns the place of the private Python that was set up last.
func (d Dir) Python() string {
	return d.Join("current", "python", "bin", "python")
}

// Program returns the place of the nqlab program that was set up last.
// Programs outside a kernel draw charts with its render command.
func (d Dir) Program() string {
	return d.Join("current", "bin", "nqlab")
}
