package cli

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/nqlab/nqlab/internal/homework/sandbox"
	"github.com/nqlab/nqlab/internal/warden"
)

// These commands hold students' code to its limits, in marking and on a hub.
func init() {
	registerHidden(sandbox.Command+" STEP RULES ARG...", cobra.ArbitraryArgs, func(_ *App, _ *cobra.Command, args []string) error {
		return exitWith(sandbox.Main(args))
	})
	registerHidden("warden BYTES PROCESSES INSTALLATION SERVER [ARG...]", cobra.MinimumNArgs(4), runWarden)
}

func exitWith(status int) error {
	if status == 0 {
		return nil
	}
	return statusError{status: status}
}

func runWarden(_ *App, _ *cobra.Command, args []string) error {
	memory, memoryErr := strconv.ParseInt(args[0], 10, 64)
	processes, processesErr := strconv.Atoi(args[1])
	installation, err := filepath.EvalSymlinks(args[2])
	if err := errors.Join(memoryErr, processesErr, err); err != nil {
		return badInput(err)
	}
	server := exec.Command(args[3], args[4:]...)
	server.Stdout, server.Stderr = os.Stdout, os.Stderr
	status, err := warden.Serve(server, warden.Limits{Memory: memory, Processes: processes}, installation)
	if err != nil {
		return err
	}
	return exitWith(status)
}
