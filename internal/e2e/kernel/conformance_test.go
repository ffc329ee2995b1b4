//go:build system

package kernel_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/nqlab/nqlab/internal/e2e/harness"
)

func TestJupytersOwnTestsOfAKernel(t *testing.T) {
	t.Parallel()
	harness.Binary(t)
	current, library := harness.Home(t).Join("current"), t.TempDir()
	python := harness.Home(t).Python()
	if result := harness.Run(t, exec.Command("python3", "-m", "pip", "install", "--no-deps", "--target", library, "jupyter_kernel_test==0.7.0")); result.Status != 0 {
		t.Fatal(result)
	}

	// This is too long for the path of a socket.
	temporary := filepath.Join(t.TempDir(), strings.Repeat("long", 40))
	harness.Must(t, os.Mkdir(temporary, 0o700))
	script, err := filepath.Abs("testdata/conformance.py")
	harness.Must(t, err)
	cmd := exec.Command(python, script)
	cmd.Dir = t.TempDir()
	cmd.Env = append(cmd.Environ(), "PYTHONPATH="+library, "JUPYTER_PATH="+filepath.Join(current, "jupyter"), "TMPDIR="+temporary)
	// The one that is skipped needs clear_output, which no call of nqlab sends.
	harness.WantIn(t, harness.Run(t, cmd).String(), "exit status 0", "OK (skipped=1)")
}
