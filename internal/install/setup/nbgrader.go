package setup

import (
	"context"
	_ "embed"
	"fmt"
	"io"
	"os/exec"
	"path/filepath"
)

//go:embed nbgrader.txt
var nbgraderPins []byte

// nbgraderDir is not on Python's path, so JupyterLab sees none of nbgrader's
// extensions. It lies in the folder of the Python that it fits, and goes with that.
func (inst *Installation) nbgraderDir() string {
	return filepath.Join(inst.pythonDir, "nbgrader-"+digest(nbgraderPins))
}

// EnsureNbgrader adds nbgrader to a complete set-up, unless it is there. With
// repair, it must also work.
func (inst *Installation) EnsureNbgrader(ctx context.Context, log io.Writer, repair bool) error {
	return inst.ensureExtra(ctx, log, part{
		doing:   "Installing nbgrader",
		present: func() bool { return isComplete(inst.nbgraderDir()) },
		works:   func(ctx context.Context) error { return inst.loadNbgrader(ctx).Run() },
		install: inst.installNbgrader,
	}, repair)
}

func (inst *Installation) installNbgrader(ctx context.Context, s *session) error {
	dir := inst.nbgraderDir()
	err := rebuild(dir, func() error {
		if err := inst.pipInstall(ctx, s, dir, nbgraderPins, "--target", dir); err != nil {
			return fmt.Errorf("%w\nThe first use of nbgrader needs the network", err)
		}
		_, err := s.run(inst.loadNbgrader(ctx))
		return err
	})
	if err == nil && inst.Shared() {
		return inst.MakeReadable()
	}
	return err
}

// loadNbgrader also leaves it compiled.
func (inst *Installation) loadNbgrader(ctx context.Context) *exec.Cmd {
	return inst.Nbgrader(ctx, "import nbgrader.converters")
}

// Nbgrader prepares a script to run as under [Installation.Jupyter], with nbgrader on its path.
func (inst *Installation) Nbgrader(ctx context.Context, script string, args ...string) *exec.Cmd {
	const start = "import sys; sys.path.insert(0, sys.argv.pop(1)); exec(sys.argv.pop(1))"
	return inst.Jupyter(ctx, append([]string{"-c", start, inst.nbgraderDir(), script}, args...)...)
}
