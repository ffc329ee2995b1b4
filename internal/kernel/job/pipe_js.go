package job

import (
	"crypto/rand"
	"io"
	"path/filepath"
	"sync"
)

// A pipeFile stands for a named pipe, which a browser lacks.
type pipeFile struct {
	*io.PipeReader
	*io.PipeWriter
	name string
}

var pipes sync.Map

// Pipe returns both ends of one of a running job's standard files, or nil if that is no pipe.
func Pipe(name string) io.ReadWriter {
	found, _ := pipes.Load(name)
	pipe, _ := found.(io.ReadWriter)
	return pipe
}

func newPipe(dir string) (*pipeFile, error) {
	pipe := &pipeFile{name: filepath.Join(dir, "pipe"+rand.Text())}
	pipe.PipeReader, pipe.PipeWriter = io.Pipe()
	pipes.Store(pipe.name, pipe)
	return pipe, nil
}

func (p *pipeFile) Name() string { return p.name }

func (p *pipeFile) WriteString(text string) (int, error) { return p.Write([]byte(text)) }

func discard(pipe *pipeFile) {
	pipes.Delete(pipe.name)
	_ = pipe.PipeWriter.Close() // it never fails
}
