package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/spf13/cobra"

	"github.com/nqlab/nqlab/internal/install/home"
	"github.com/nqlab/nqlab/internal/install/setup"
	"github.com/nqlab/nqlab/internal/kernel"
)

func init() { register(newSetupCommand) }

func newSetupCommand(app *App) *cobra.Command {
	var shared, programs, register, unregister bool
	cmd := &cobra.Command{
		Use:   "setup",
		Short: "Install what notebooks need, and repair what is broken",
		Long: `Install GoNB, goimports, JupyterLab, ECharts and the chart renderer under $NQLAB_HOME,
and install again any of them that no longer works. Afterwards everything works offline.`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if unregister {
				return unregisterKernel(cmd)
			}
			// Registering repairs nothing, so that the users of a read-only set-up can do it.
			inst, err := app.setUp(cmd, setup.Options{Repair: !register, Shared: shared || programs})
			if err != nil {
				return err
			}
			if programs {
				if err := app.storePrograms(cmd, inst); err != nil {
					return err
				}
			}
			if register {
				dir, err := inst.Register()
				if err != nil {
					return fmt.Errorf("cannot register the kernel: %w", err)
				}
				cmd.PrintErrf("Registered the kernel in %s\n", dir)
			}
			cmd.PrintErrln("Ready.")
			return nil
		},
	}
	cmd.Flags().BoolVar(&register, "register", false, "also offer the kernel to your own Jupyter and to VS Code")
	cmd.Flags().BoolVar(&unregister, "unregister", false, "only take the kernel out of your own Jupyter")
	cmd.Flags().BoolVar(&shared, "shared", false, "prepare $NQLAB_HOME to serve every user of this machine, read-only")
	cmd.Flags().BoolVar(&programs, "programs", false, "as --shared, and also build the lectures' cells for all users (about 1 GB)")
	cmd.MarkFlagsMutuallyExclusive("programs", "unregister")
	cmd.MarkFlagsMutuallyExclusive("register", "unregister")
	cmd.MarkFlagsMutuallyExclusive("shared", "unregister")
	return cmd
}

func unregisterKernel(cmd *cobra.Command) error {
	dir, err := kernel.Unregister()
	switch {
	case errors.Is(err, fs.ErrNotExist):
		cmd.PrintErrf("No kernel is registered in %s\n", dir)
	case err != nil:
		return err
	default:
		cmd.PrintErrf("Removed %s\n", dir)
	}
	return nil
}

// setUp installs what is missing.
func (app *App) setUp(cmd *cobra.Command, opts setup.Options) (*setup.Installation, error) {
	inst, err := setup.Locate(app.Source)
	if err = errors.Join(err, os.Setenv(home.EnvRevision, app.revision())); err != nil {
		return nil, err
	}
	return inst, inst.Ensure(cmd.Context(), cmd.ErrOrStderr(), opts)
}
