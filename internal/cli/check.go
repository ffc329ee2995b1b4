package cli

import (
	"cmp"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/nqlab/nqlab/internal/install/setup"
	"github.com/nqlab/nqlab/internal/notebook"
	"github.com/nqlab/nqlab/internal/notebook/outputs"
)

func init() { register(newCheckCommand) }

func newCheckCommand(app *App) *cobra.Command {
	var flags notebookFlags
	cmd := &cobra.Command{
		Use:   "check NOTEBOOK...",
		Short: "Run notebooks and compare with their stored outputs",
		Long: `Run notebooks without their kept values, and report each cell whose text, table
or chart data differs from what the file has stored. Timings, the versions line
and cells tagged "varies" are left aside. No notebook is changed.`,
		Example: "  nqlab check notebooks/*.ipynb",
		Args:    cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, paths []string) error {
			files, r, err := flags.prepare(paths)
			if err != nil {
				return err
			}
			for _, path := range paths {
				if _, err := os.Stat(notebook.Stored(path)); err != nil {
					return badInput(fmt.Errorf("%s has no stored outputs: %w. Store them with nqlab run --in-place", path, err))
				}
			}
			inst, err := app.setUp(cmd, setup.Options{})
			if err != nil {
				return err
			}
			r.Python, r.Fresh = inst.Jupyter, true

			var verdict error
			for _, file := range files {
				rerun, failure, err := file.run(cmd, r)
				if err != nil {
					return err
				}
				if failure != nil {
					rerun.Cells = rerun.Cells[:failure.Index]
				}
				differences := outputs.Compare(file.Notebook, rerun)
				for _, difference := range differences {
					fmt.Fprintf(cmd.OutOrStdout(), "%s: %v\n\n", file.path, difference)
				}
				if len(differences) > 0 {
					fmt.Fprintf(cmd.OutOrStdout(), "%s: stored by %s; run now by %s\n", file.path,
						cmp.Or(outputs.Versions(file.Notebook), "a version that it does not name"),
						cmp.Or(outputs.Versions(rerun), "nqlab "+app.version()))
				}
				if failure != nil || len(differences) > 0 {
					verdict = errNegative
				} else {
					fmt.Fprintf(cmd.OutOrStdout(), "%s: ok\n", file.path)
				}
			}
			return verdict
		},
	}
	flags.addTo(cmd)
	return cmd
}
