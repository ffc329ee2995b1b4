// Package sandbox runs a program so that it can read some folders, write its own, and reach nothing else.
//
// Three processes take part. [Box.Start] starts a supervisor, which stays outside, holds
// everything inside to the limits, and leaves no process behind. Its child confines itself
// for good, and becomes the program. Neither needs privileges or a namespace.
package sandbox

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
)

// The limits of a box, with all that runs in it.
const (
	Memory    = 2 << 30
	Processes = 64
	Disk      = 1 << 30
)

// Command is the first argument with which [Box.Program] must call [Main].
const Command = "sandbox"

// A Box is a private folder, and the rules for what runs in it.
type Box struct {
	Program  string   // nqlab
	Dir      string   // the one place that can be written
	Readable []string // beside the system's programs and libraries
}

// New makes a box. Remove it afterwards.
func New(program string, readable []string) (*Box, error) {
	dir, err := tempDir()
	if err != nil {
		return nil, err
	}
	b := &Box{Program: program}
	for _, path := range readable {
		if path, err := filepath.EvalSymlinks(path); err == nil {
			b.Readable = append(b.Readable, path)
		}
	}
	b.Dir, err = filepath.EvalSymlinks(dir)
	return b, errors.Join(err, os.Mkdir(b.Work(), 0o700), os.Mkdir(b.Cache(), 0o700))
}

// tempDir makes a private folder whose path leaves room for the sockets in it.
func tempDir() (string, error) {
	const longest = 48
	parent, err := filepath.EvalSymlinks(os.TempDir())
	if err != nil || len(parent) > longest || !filepath.IsAbs(parent) {
		parent = "/tmp"
	}
	return os.MkdirTemp(parent, "nq")
}

// Work returns the folder in which the program starts.
func (b *Box) Work() string { return filepath.Join(b.Dir, "work") }

// Cache returns the program's $XDG_CACHE_HOME.
func (b *Box) Cache() string { return filepath.Join(b.Dir, "cache") }

// Remove deletes the folder, in which nothing may be running.
func (b *Box) Remove() {
	_ = filepath.WalkDir(b.Dir, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() {
			_ = os.Chmod(path, 0o700) // the program may have made it without rights
		}
		return nil
	})
	_ = os.RemoveAll(b.Dir) // it is a temporary one
}

// CanRead reports whether a program in the box could read a file or a folder, which must exist.
func (b *Box) CanRead(path string) bool {
	path, _ = filepath.Abs(path) // it fails only without a working folder
	path, _ = filepath.EvalSymlinks(path)
	for _, root := range append(systemFolders, b.Readable...) {
		if root, err := filepath.EvalSymlinks(root); err == nil && strings.HasPrefix(path+"/", root+"/") {
			return true
		}
	}
	return false
}

// A Process is a program that runs in a box.
type Process struct {
	Input  io.Writer
	Output *os.File

	supervisor *exec.Cmd
	lifeline   *os.File // when it closes, as it does if this process dies, the supervisor ends everything
	log        tail
}

// Start runs a program, whose environment holds only env and the box's own folders.
func (b *Box) Start(env []string, args ...string) (*Process, error) {
	p := &Process{supervisor: b.step("supervise", args)}
	cmd := p.supervisor
	cmd.Dir, cmd.Stderr = b.Work(), &p.log
	cmd.Env = append([]string{"HOME=" + b.Dir, "TMPDIR=" + b.Dir, "XDG_CACHE_HOME=" + b.Cache(), "PATH=/usr/bin:/bin", "LANG=C.UTF-8"}, env...)
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true} // away from the terminal, and its Ctrl-C
	watched, lifeline, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer watched.Close()
	cmd.ExtraFiles, p.lifeline = []*os.File{watched}, lifeline
	output, written, err := os.Pipe()
	if err == nil {
		defer written.Close()
		p.Output, cmd.Stdout = output, written
		p.Input, err = cmd.StdinPipe()
	}
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		_, _ = lifeline.Close(), output.Close()
		return nil, err
	}
	return p, nil
}

// step prepares one of the steps of [Main].
func (b *Box) step(name string, args []string) *exec.Cmd {
	rules, _ := json.Marshal(b) // strings always can be
	return exec.Command(b.Program, append([]string{Command, name, string(rules)}, args...)...)
}

// Close ends everything in the box. It returns the limit that was exceeded, as "2 GiB of
// memory", if that has ended it before, and the last of what was written to standard error.
func (p *Process) Close() (limit, log string) {
	_ = p.lifeline.Close()
	_ = p.supervisor.Wait() // its status is read below
	_ = p.Output.Close()
	return limitOfStatus[p.supervisor.ProcessState.ExitCode()], strings.TrimSpace(string(p.log))
}

// A tail keeps the end of what is written to it.
type tail []byte

func (t *tail) Write(p []byte) (int, error) {
	const kept = 2000
	*t = append(*t, p...)
	*t = (*t)[max(0, len(*t)-kept):]
	return len(p), nil
}

// Main is the body of the processes that a box starts. It returns an exit status.
func Main(args []string) int {
	var b Box
	status, err := 1, errors.New("only nqlab itself runs this command")
	if len(args) > 2 && json.Unmarshal([]byte(args[1]), &b) == nil {
		switch args[0] {
		case "supervise":
			status, err = b.supervise(args[2:])
		case "confine":
			err = b.confine(args[2:])
		case "probe":
			status, err = 0, b.probe(args[2])
		}
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
	}
	return status
}
