package hub_test

import (
	"bytes"
	"encoding/json"
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"github.com/nqlab/nqlab/internal/e2e/harness"
)

// connection is Jupyter's connection file.
type connection struct{ Transport, IP string }

func (c connection) wantPrivate(t *testing.T, folder fs.FileMode) {
	t.Helper()
	if c.Transport != "ipc" || folder.Perm() != 0o700 {
		t.Errorf("the kernel listens at %v, in a folder of mode %v", c, folder)
	}
}

func TestKernelsListenOnPrivateSockets(t *testing.T) {
	server := harness.StartLab(t, t.TempDir())
	for _, kernel := range []string{"nqlab", "gonb"} {
		t.Run("lab/"+kernel, func(t *testing.T) {
			k := server.StartKernel(t, kernel)
			harness.WantIn(t, k.MustExecute("!echo heard").Text, "heard")
			var c connection
			harness.Must(t, json.Unmarshal(harness.ReadFile(t, harness.Home(t).Join("user", "jupyter", "runtime", "kernel-"+k.ID+".json")), &c))
			folder, err := os.Stat(filepath.Dir(c.IP))
			harness.Must(t, err)
			c.wantPrivate(t, folder.Mode())
		})
		t.Run("run/"+kernel, func(t *testing.T) {
			tmp, err := os.MkdirTemp("", "") // the path of a t.TempDir is too long for a socket
			harness.Must(t, err)
			defer os.RemoveAll(tmp)
			dir := t.TempDir()
			path := filepath.Join(dir, "a.ipynb")
			harness.WriteNotebook(t, path, "!cp "+tmp+"/*.json connection; mkdir folder; chmod --reference \"$(dirname "+tmp+"/*/kernel-1)\" folder")
			harness.Must(t, os.WriteFile(path, bytes.Replace(harness.ReadFile(t, path), []byte(`"nqlab"`), []byte(`"`+kernel+`"`), 1), 0o600))
			cmd := harness.Command(t, dir, "run", "a.ipynb", "--in-place")
			cmd.Env = append(cmd.Env, "TMPDIR="+tmp)
			harness.MustSucceed(t, cmd)
			var c connection
			harness.Must(t, json.Unmarshal(harness.ReadFile(t, filepath.Join(dir, "connection")), &c))
			folder, err := os.Stat(filepath.Join(dir, "folder"))
			harness.Must(t, err)
			c.wantPrivate(t, folder.Mode())
		})
	}
}
