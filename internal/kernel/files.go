package kernel

import (
	"embed"
	"encoding/json"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/nqlab/nqlab/internal/install/home"
)

// static holds Jupyter's settings, and nqlab's extension of JupyterLab.
//
//go:embed files
var static embed.FS

// spec is Jupyter's kernel.json.
type spec struct {
	Argv          []string `json:"argv"`
	DisplayName   string   `json:"display_name"`
	Language      string   `json:"language"`
	InterruptMode string   `json:"interrupt_mode"`
}

// Files returns what c.Dir must hold beside the program, by absolute path.
func (c Config) Files() (map[string][]byte, error) {
	files := map[string][]byte{}
	err := fs.WalkDir(static, "files", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files[filepath.Join(c.Dir, strings.TrimPrefix(path, "files/"))], err = static.ReadFile(path)
		}
		return err
	})
	if err != nil {
		return nil, err
	}

	// Jupyter serves the files of a kernel spec, so charts need no server of their own.
	if files[filepath.Join(c.SpecDir(), "echarts.min.js")], err = os.ReadFile(c.Home.ECharts()); err != nil {
		return nil, err
	}

	for path, value := range map[string]any{
		filepath.Join(c.Dir, configFile): c,
		filepath.Join(c.SpecDir(), "kernel.json"): spec{
			Argv:          []string{c.Program(), "kernel", c.Dir, "{connection_file}"},
			DisplayName:   "Go (" + home.KernelName + ")",
			Language:      "go",
			InterruptMode: "message",
		},
		filepath.Join(c.JupyterDir(), "kernels", home.StockKernelName, "kernel.json"): spec{
			Argv:          []string{c.Program(), "stock-kernel", c.Dir, "{connection_file}"},
			DisplayName:   "Go (" + home.StockKernelName + ")",
			Language:      "go",
			InterruptMode: "message",
		},
	} {
		if files[path], err = json.MarshalIndent(value, "", "  "); err != nil {
			return nil, err
		}
	}
	return files, nil
}
