// Package job runs a cell's program or a shell command, and reads all that it says as one stream.
package job

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"syscall"

	"golang.org/x/sys/unix"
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

// Write saves the job for [Become].
func (j Job) Write(path string) error {
	data, err := json.Marshal(j)
	return errors.Join(err, os.WriteFile(path, data, 0o600))
}

// Become turns this process, which GoNB has started, into the job in a file. It returns only if that fails.
func Become(path string) error {
	var j Job
	data, err := os.ReadFile(path)
	if err := errors.Join(err, json.Unmarshal(data, &j)); err != nil {
		return err
	}
	files, err := j.open()
	for number, file := range files {
		if file != nil { // Fd also makes it block, as a program expects
			err = errors.Join(err, unix.Dup2(int(file.Fd()), number))
		}
	}
	if err != nil {
		return err
	}
	if err := os.Chdir(j.Dir); err != nil {
		return fmt.Errorf("%w. Choose another working folder with %%cd", err)
	}
	if j.Stdin == "" {
		j.Env = slices.Concat(slices.DeleteFunc(os.Environ(), func(entry string) bool {
			return !strings.HasPrefix(entry, "GONB_PIPE") && !strings.HasPrefix(entry, "GONB_JUPYTER")
		}), j.Env)
	}
	return syscall.Exec(j.Path, append([]string{j.Path}, j.Args...), j.Env)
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
