//go:build unix

package job

import (
	"crypto/rand"
	"os"
	"path/filepath"
	"syscall"
)

type pipeFile = os.File

// newPipe makes a named pipe. Opened for both reading and writing, it never waits for the other side.
func newPipe(dir string) (*os.File, error) {
	path := filepath.Join(dir, "pipe"+rand.Text())
	if err := syscall.Mkfifo(path, 0o600); err != nil {
		return nil, &os.PathError{Op: "making a pipe", Path: path, Err: err}
	}
	return os.OpenFile(path, os.O_RDWR, 0)
}

func discard(pipe *os.File) {
	if pipe != nil {
		_, _ = pipe.Close(), os.Remove(pipe.Name()) // the folder goes with the kernel in any case
	}
}
