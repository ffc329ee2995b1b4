package cli

import (
	"github.com/spf13/cobra"

	"github.com/nqlab/nqlab/internal/install/doctor"
	"github.com/nqlab/nqlab/internal/install/setup"
)

func init() { register(newDoctorCommand) }

func newDoctorCommand(app *App) *cobra.Command {
	return &cobra.Command{
		Use:   "doctor",
		Short: "Check each part by using it, and say how to mend what fails",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			inst, err := setup.Locate(app.Source)
			if err != nil {
				return err
			}
			setup.Hold(inst.Dir)
			cmd.PrintErrf("Checking nqlab %s in %s\n", app.version(), inst.Home)
			if !doctor.Examine(cmd.Context(), inst, cmd.OutOrStdout()) {
				return errNegative
			}
			return nil
		},
	}
}
