package cli

import (
	"fmt"
	"os"
	"strconv"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/nqlab/nqlab/internal/install/home"
	"github.com/nqlab/nqlab/internal/install/setup"
	"github.com/nqlab/nqlab/internal/kernel"
	"github.com/nqlab/nqlab/internal/kernel/gonb"
	"github.com/nqlab/nqlab/internal/kernel/job"
)

// These commands are what nqlab's own processes run.
func init() {
	registerHidden("kernel DIR CONNECTION-FILE", cobra.ExactArgs(2), runKernel(kernel.Config.Run))
	registerHidden("stock-kernel DIR CONNECTION-FILE", cobra.ExactArgs(2), runKernel(kernel.Config.RunStock))
	registerHidden(gonb.LaunchCommand+" JOB", cobra.ExactArgs(1), func(_ *App, _ *cobra.Command, args []string) error { return job.Become(args[0]) })
	registerHidden("companion SCRATCH KERNEL-PID", cobra.ExactArgs(2), runCompanion)
	registerHidden("render [serve]", cobra.MaximumNArgs(1), runRender)
}

func registerHidden(use string, args cobra.PositionalArgs, run func(*App, *cobra.Command, []string) error) {
	register(func(app *App) *cobra.Command {
		runE := func(cmd *cobra.Command, args []string) error { return run(app, cmd, args) }
		return &cobra.Command{Use: use, Args: args, RunE: runE, Hidden: true, DisableFlagParsing: true}
	})
}

func runKernel(run func(kernel.Config, string) error) func(*App, *cobra.Command, []string) error {
	return func(app *App, _ *cobra.Command, args []string) error {
		setup.Hold(args[0])
		if os.Getenv(home.EnvRevision) == "" { // under a Jupyter that nqlab has not started
			_ = os.Setenv(home.EnvRevision, app.revision()) // the name is valid
		}
		config, err := kernel.Load(args[0])
		if err == nil {
			err = run(config, args[1])
		}
		if err != nil {
			return fmt.Errorf("the kernel has stopped: %w\nIf it does not start again, run 'nqlab doctor'", err)
		}
		return nil
	}
}

func runCompanion(_ *App, _ *cobra.Command, args []string) error {
	pid, err := strconv.Atoi(args[1])
	if err != nil || pid <= 1 {
		return badInput(fmt.Errorf("%q is not a kernel's process ID", args[1]))
	}
	return kernel.Accompany(args[0], pid)
}

// runRender turns this process into the renderer, which a first start has yet to build.
func runRender(app *App, cmd *cobra.Command, args []string) error {
	inst, err := setup.Locate(app.Source)
	if err != nil {
		return err
	}
	mode := "once"
	if len(args) > 0 {
		mode = args[0]
	}
	if err := inst.EnsureRenderer(cmd.Context(), cmd.ErrOrStderr()); err != nil {
		return err
	}
	return syscall.Exec(inst.Renderer, []string{inst.Renderer, mode, inst.Home.ECharts(), inst.Python()}, os.Environ())
}
