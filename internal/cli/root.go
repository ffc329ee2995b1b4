// Package cli is nqlab's command line. Each command lives in a file of its own,
// and adds itself with register.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/signal"
	"slices"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/nqlab/nqlab/internal/install/setup"
	"github.com/nqlab/nqlab/internal/notebook"
)

// App is what the program carries inside it.
type App struct {
	Source fs.FS // the module that cells import: go.mod, go.sum, pkg and internal
	Course fs.FS // the notebooks, by their names in the course folder
}

var commands []func(*App) *cobra.Command

// register adds a command to nqlab. Call it from an init function.
func register(newCommand func(*App) *cobra.Command) {
	commands = append(commands, newCommand)
}

// Main runs the process's command line, and returns its exit status. The first
// signal cancels the command's context, and a second one ends the process.
func (app *App) Main() int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	context.AfterFunc(ctx, stop)
	return app.Run(ctx, os.Args[1:], os.Stdin, os.Stdout, os.Stderr)
}

// Run runs one command line, and returns its exit status.
func (app *App) Run(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	root := app.Commands()
	root.SetArgs(append([]string{}, args...)) // cobra takes nil for os.Args
	root.SetIn(stdin)
	root.SetOut(stdout)
	root.SetErr(stderr)

	// Whatever fails before a command starts is a mistake in the command line.
	started := false
	root.PersistentPreRunE = func(cmd *cobra.Command, args []string) error {
		err := errors.Join(cmd.ValidateRequiredFlags(), cmd.ValidateFlagGroups())
		if started = err == nil; started && slices.ContainsFunc(args, notebook.IsMarkdown) && strings.Contains(cmd.Use, "NOTEBOOK") {
			_, err = app.setUp(cmd, setup.Options{})
		}
		return err
	}

	cmd, err := root.ExecuteContextC(ctx)
	switch {
	case err == nil:
		return 0
	case !started:
		fmt.Fprintf(stderr, "nqlab: %v\nSee '%s --help'.\n", err, cmd.CommandPath())
		return statusBadInput
	case ctx.Err() != nil:
		fmt.Fprintln(stderr, "nqlab: interrupted")
		return statusInterrupted
	}
	if message := err.Error(); message != "" {
		fmt.Fprintf(stderr, "nqlab: %s\n", message)
	}
	return statusOf(err)
}

// Commands returns the tree of all commands.
func (app *App) Commands() *cobra.Command {
	root := app.withLab(&cobra.Command{
		Use:           "nqlab",
		Short:         "A laboratory for search algorithms, with N-Queens as its subject",
		SilenceErrors: true,
		SilenceUsage:  true,
	})
	app.offerVersion(root)
	for _, newCommand := range commands {
		root.AddCommand(newCommand(app))
	}
	return root
}
