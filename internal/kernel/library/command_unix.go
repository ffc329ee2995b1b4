//go:build unix

package library

import (
	"context"
	"errors"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
)

// run runs the go command in the module, and returns what it printed.
func (l *Library) run(ctx context.Context, cgo, online bool, args ...string) ([]byte, error) {
	cmd := exec.CommandContext(ctx, filepath.Join(l.GoRoot, "bin", "go"), args...)
	cmd.Dir, cmd.Env = l.Dir, append(slices.Clone(l.env(cgo)), "PWD="+l.Dir)
	if !online {
		cmd.Env = append(cmd.Env, "GOPROXY=off")
	}
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true} // so that its compilers end with it
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
	output, err := cmd.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && len(exit.Stderr) > 0 {
		err = errors.New(strings.TrimSpace(string(exit.Stderr)))
	}
	return output, err
}
