package job

import (
	"errors"
	"os"
	"sync"

	"github.com/nqlab/nqlab/internal/cell/journal"
	"github.com/nqlab/nqlab/internal/kernel/cells"
)

// The names of the two kinds of text.
const (
	Stdout = "stdout"
	Stderr = "stderr"
)

// A Listener gets what a job says, in order, one call at a time.
type Listener interface {
	Print(stream, text string)
	// Entry gets each entry of a program's journal. It may answer one that asks for input, then or later.
	Entry(entry journal.Entry, answer func(line string, typed bool))
}

// Run runs a shell command, with its pipes in the folder scratch, and returns the words for a failure.
func (j Job) Run(scratch string, start Starter, l Listener) (status string, err error) {
	end, err := j.run(scratch, start, newStream(l, false))
	return end.Status, err
}

// RunProgram runs the job as the program of a cell, whose variables are in the folder dir.
func (j Job) RunProgram(p *cells.Program, dir string, start Starter, l Listener) (cells.Ending, error) {
	s := newStream(l, true)
	j.Args, j.Env = p.Args, WithEnv(j.Env, journal.Env+"="+s.word, journal.EnvManifest+"="+p.Manifest(dir).String())
	if !p.UsesGoNB {
		j.Stdin = os.DevNull
	}
	if p.Prompts {
		pipe, err := newPipe(dir)
		if err != nil {
			return cells.Ending{}, err
		}
		defer discard(pipe)
		j.Stdin, s.answers = pipe.Name(), pipe
	}
	return j.run(dir, start, s)
}

func (j Job) run(dir string, start Starter, s *stream) (cells.Ending, error) {
	stdout, outErr := newPipe(dir)
	stderr, errErr := newPipe(dir)
	defer discard(stdout)
	defer discard(stderr)
	if err := errors.Join(outErr, errErr); err != nil {
		return cells.Ending{}, err
	}
	var reading sync.WaitGroup
	reading.Go(func() { s.readStdout(stdout) })
	reading.Go(func() { s.readStderr(stderr) })

	j.Stdout, j.Stderr = stdout.Name(), stderr.Name()
	status := start(j)
	// A process that the job has left behind may hold the pipes open, so their end is marked.
	for _, pipe := range []*pipeFile{stdout, stderr} {
		reading.Go(func() { _, _ = pipe.WriteString(journal.Mark(s.word) + string(endEvent) + "\n") }) // this end is open
	}
	reading.Wait()
	return s.ending(status), nil
}
