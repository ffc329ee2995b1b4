// Package job runs a cell's program or a shell command, and reads all that it says as one stream.
package job

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"slices"
	"strings"
)

// A Job is a process that is yet to start.
type Job struct {
	Path      string
	Args, Env []string
	Dir       string
	// The paths of its standard files. With no Stdin, it has the one that GoNB gives it, and GoNB's pipes for gonbui.
	Stdin, Stdout, Stderr string
}

// A Starter runs a job to its end, and returns the words for a failure, such as "exit status 1", or "".
type Starter func(Job) (status string)

// Directly returns the starter that makes the job a child of this process. It kills the job when ctx ends.
func Directly(ctx context.Context) Starter {
	return func(j Job) string {
		files, err := j.open()
		for _, file := range files {
			defer file.Close()
		}
		if err == nil {
			cmd := exec.CommandContext(ctx, j.Path, j.Args...)
			cmd.Dir, cmd.Env, cmd.Stdin, cmd.Stdout, cmd.Stderr = j.Dir, j.Env, files[0], files[1], files[2]
			err = cmd.Run()
		}
		if err != nil {
			return err.Error()
		}
		return ""
	}
}

// open returns the standard files by their numbers, of which the first is nil without a Stdin.
func (j Job) open() (files [3]*os.File, err error) {
	var errs [3]error
	if j.Stdin != "" {
		files[0], errs[0] = os.Open(j.Stdin)
	}
	files[1], errs[1] = os.OpenFile(j.Stdout, os.O_WRONLY, 0)
	files[2], errs[2] = os.OpenFile(j.Stderr, os.O_WRONLY, 0)
	return files, errors.Join(errs[:]...)
}

// WithEnv returns env with the given NAME=VALUE settings in place of any earlier ones. A bare NAME unsets it.
func WithEnv(env []string, settings ...string) []string {
	env = slices.Clone(env)
	for _, setting := range settings {
		name, _, set := strings.Cut(setting, "=")
		if env = slices.DeleteFunc(env, func(old string) bool { return strings.HasPrefix(old, name+"=") }); set {
			env = append(env, setting)
		}
	}
	return env
}
