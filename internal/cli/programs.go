package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/nqlab/nqlab/internal/install/course"
	"github.com/nqlab/nqlab/internal/install/home"
	"github.com/nqlab/nqlab/internal/install/setup"
	"github.com/nqlab/nqlab/internal/notebook"
	"github.com/nqlab/nqlab/internal/notebook/runner"
)

// storePrograms runs the lectures once with the shared store as its own, so that a class which runs them builds nothing.
func (app *App) storePrograms(cmd *cobra.Command, inst *setup.Installation) error {
	dir, err := os.MkdirTemp("", "nqlab")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	_, writeErr := course.Write(app.Course, dir)
	names, globErr := fs.Glob(app.Course, "*.ipynb")
	if err := errors.Join(writeErr, globErr, os.Setenv(home.EnvStore, inst.SharedStore())); err != nil {
		return err
	}
	for _, name := range names {
		nb, err := notebook.Read(filepath.Join(dir, name))
		if err == nil && nb.Kernel() == home.KernelName {
			cmd.PrintErrf("  Building the cells of %s ...\n", name)
			_, err = runner.Runner{Python: inst.Jupyter, CellLimit: defaultCellLimit}.Run(cmd.Context(), nb, dir)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
	}
	return inst.MakeReadable()
}
