// Package kernel is nqlab's Jupyter kernel: a front that makes programs of
// cells and builds them, GoNB behind it to run them, a renderer that draws their charts,
// and a companion process that tidies up.
package kernel

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"runtime"

	"github.com/nqlab/nqlab/internal/install/home"
	"github.com/nqlab/nqlab/internal/kernel/job"
)

// Config ties one build of nqlab to the parts that set-up installed for it.
// Only that same build reads it, so the format needs no version.
type Config struct {
	Home       home.Dir
	Dir        string // this build's own folder, which holds Files
	GoRoot     string
	Tools      string // the folder of gonb and goimports
	Renderer   string // the program that draws charts
	Source     string // the module that cells import
	SourceHash string
}

const configFile = "config.json"

// Load reads the configuration that set-up left in dir.
func Load(dir string) (Config, error) {
	var c Config
	data, err := os.ReadFile(filepath.Join(dir, configFile))
	if err == nil {
		err = json.Unmarshal(data, &c)
	}
	if err != nil {
		return Config{}, fmt.Errorf("the kernel's configuration: %w", err)
	}
	return c, nil
}

// Program returns the place of the copy of nqlab that runs the kernel.
func (c Config) Program() string { return filepath.Join(c.Dir, "bin", "nqlab") }

// Go returns the place of the go command that builds cells.
func (c Config) Go() string { return filepath.Join(c.GoRoot, "bin", "go") }

// Python returns the place of the private Python.
func (c Config) Python() string { return filepath.Join(c.Dir, "python", "bin", "python") }

// Tool returns the place of gonb or goimports.
func (c Config) Tool(name string) string { return filepath.Join(c.Tools, name) }

// JupyterDir returns the folder to put on Jupyter's data and configuration paths.
func (c Config) JupyterDir() string { return filepath.Join(c.Dir, "jupyter") }

// SpecDir returns the folder of the kernel spec.
func (c Config) SpecDir() string { return filepath.Join(c.JupyterDir(), "kernels", home.KernelName) }

// BuildEnv returns this process's environment, with the settings under which
// cells are built. Set-up warms the build cache under the same ones.
func (c Config) BuildEnv() []string {
	return job.WithEnv(os.Environ(),
		"GOROOT="+c.GoRoot,
		"GOTOOLCHAIN=local",
		"GOOS="+runtime.GOOS,
		"GOARCH="+runtime.GOARCH,
		"GO111MODULE=on",
		"GOWORK=auto",
		"CGO_ENABLED=0",
		"GOFLAGS=-buildvcs=false -ldflags=-s", // symbols and DWARF take half of a link's time
	)
}
