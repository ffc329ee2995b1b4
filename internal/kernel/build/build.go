//go:build unix

package build

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"

	"github.com/nqlab/nqlab/internal/kernel/store"
)

// A Builder builds one program at a time for a cell that waits, and others ahead.
type Builder struct {
	Store store.Store
	Usual []string // packages that are looked up with the first program's, since that takes a run of the go command

	ahead sync.Map // of *aheadBuild, by their keys

	mu       sync.Mutex
	archives map[string]string // the compiled packages in Go's build cache, by their paths
	paused   bool
}

// Build writes the executable to a path.
func (b *Builder) Build(ctx context.Context, r Request, path string) error {
	if err := os.RemoveAll(path); err != nil { // a panel may have a link to the old one
		return err
	}
	if r.Key == "" {
		return b.goBuild(ctx, r, r.Module, path, runTool)
	}
	b.awaitAhead(ctx, r.Key)
	if program, found := b.Store.Get(r.Key); found {
		return writeExecutable(path, program)
	}
	return b.buildAndStore(ctx, r, path, runTool)
}

// writeExecutable holds off forks: a child that had the file open for writing would keep it from being run.
func writeExecutable(path string, program []byte) error {
	syscall.ForkLock.RLock()
	defer syscall.ForkLock.RUnlock()
	return os.WriteFile(path, program, 0o700)
}

// buildAndStore builds in a folder of its own. With an empty path, the program only goes into the store.
func (b *Builder) buildAndStore(ctx context.Context, r Request, path string, run runner) error {
	dir, err := os.MkdirTemp(r.Module, "_build")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	if path == "" {
		path = filepath.Join(dir, "program")
	}
	// If the direct way fails, the go command does it over, and says why.
	if err := b.compileAndLink(ctx, r, dir, path, run); err != nil {
		if err := b.goBuild(ctx, r, dir, path, run); err != nil {
			return err
		}
	}
	program, err := os.ReadFile(path)
	if err == nil {
		b.Store.Put(r.Key, program)
	}
	return err
}

func (b *Builder) goBuild(ctx context.Context, r Request, dir, path string, run runner) error {
	name, other, args := ProgramFile, TestFile, []string{"build"}
	if r.Test {
		name, other, args = other, name, []string{"test", "-c", "-vet=off"}
	}
	if err := errors.Join(os.RemoveAll(filepath.Join(dir, other)), os.WriteFile(filepath.Join(dir, name), []byte(r.Text), 0o600)); err != nil {
		return err
	}
	output, err := run(r.command(ctx, dir, r.goCommand(), slices.Concat(args, []string{"-o", path}, r.Flags)...))
	if err == nil || ctx.Err() != nil {
		return ctx.Err()
	}
	lines := slices.DeleteFunc(strings.Split(strings.ReplaceAll(output, dir+"/", ""), "\n"), func(line string) bool { return strings.HasPrefix(line, "# ") })
	if text := strings.TrimSpace(strings.Join(lines, "\n")); text != "" {
		return &Error{text}
	}
	return &Error{"The go command ended without a word (" + err.Error() + "). It may have been killed for lack of memory."}
}

func (r Request) goCommand() string { return filepath.Join(r.GoRoot, "bin", "go") }

// command prepares one of Go's tools. It ends with all its children when ctx does.
func (r Request) command(ctx context.Context, dir, tool string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, tool, args...)
	// Collecting garbage takes a fifth of a small build's time.
	cmd.Dir, cmd.Env = dir, append(slices.Clone(r.Env), "PWD="+dir, "GOGC=off", "GOMEMLIMIT=512MiB")
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
	return cmd
}

// A runner runs a tool, and returns all that it printed.
type runner func(*exec.Cmd) (string, error)

func runTool(cmd *exec.Cmd) (string, error) {
	output, err := cmd.CombinedOutput()
	return string(output), err
}
