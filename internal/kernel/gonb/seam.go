package gonb

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/nqlab/nqlab/internal/kernel/job"
	"github.com/nqlab/nqlab/internal/kernel/wire"
)

// This file is the seam at which GoNB gets a finished program. GoNB is sent an empty main.
// It builds that with a go command that does nothing, and then runs what lies where the
// result should be. That is the launcher, which becomes the job.

// LaunchCommand is the launcher's first argument. The second is the job's file.
const LaunchCommand = "launch"

const (
	jobFile = "job" // in GoNB's working folder

	// interruptEvery repeats an interrupt, which GoNB forgets if the job has yet to start. It signals a job once.
	interruptEvery = 50 * time.Millisecond
)

// idleTools makes the only folder on GoNB's PATH.
func idleTools(scratch string) (dir string, err error) {
	dir = filepath.Join(scratch, "idle")
	err = os.Mkdir(dir, 0o700)
	for _, tool := range []string{"go", "goimports"} {
		err = errors.Join(err, os.WriteFile(filepath.Join(dir, tool), []byte("#!/bin/sh\n"), 0o700))
	}
	return dir, err
}

// placeLauncher links it where GoNB expects each program: in the folder that GoNB has made, under the same name.
func placeLauncher(scratch, launcher string) error {
	entries, err := os.ReadDir(scratch)
	for _, entry := range entries {
		if matches, _ := filepath.Match("gonb_*", entry.Name()); matches && entry.IsDir() {
			return os.Symlink(launcher, filepath.Join(scratch, entry.Name(), entry.Name()))
		}
	}
	return errors.Join(fmt.Errorf("GoNB has made no folder in %s", scratch), err)
}

// Starter has GoNB run jobs in the name of a client's request, one at a time. It interrupts the job when ctx ends.
func (k *Kernel) Starter(ctx context.Context, origin wire.Message) job.Starter {
	return func(j job.Job) string {
		if err := j.Write(filepath.Join(k.scratch, jobFile)); err != nil {
			return err.Error()
		}
		ended, quiet := make(chan struct{}), make(chan struct{})
		stop := context.AfterFunc(ctx, func() {
			defer close(quiet)
			for {
				send(k.shell, wire.New("interrupt_request", wire.Fields{}))
				select {
				case <-time.After(interruptEvery):
				case <-ended:
					return
				}
			}
		})
		status := k.execute(origin, "%noautoget\n%args "+LaunchCommand+" "+jobFile+"\nfunc main() {}")
		if close(ended); !stop() {
			<-quiet
		}
		return status
	}
}
