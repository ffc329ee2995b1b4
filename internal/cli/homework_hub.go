package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/nqlab/nqlab/internal/homework"
	"github.com/nqlab/nqlab/internal/homework/archive"
	"github.com/nqlab/nqlab/internal/homework/exchange"
	"github.com/nqlab/nqlab/internal/notebook"
	"github.com/nqlab/nqlab/internal/notebook/export"
)

// onHub makes a command's action of one that needs the exchange.
func onHub(run func(cmd *cobra.Command, hub exchange.Exchange, args []string) error) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error {
		hub, err := exchange.Find()
		if err != nil {
			return badInput(err)
		}
		return run(cmd, hub, args)
	}
}

func newFetchCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "fetch",
		Short: "On a hub: copy the homework and your feedback into this folder, replacing nothing",
		Args:  cobra.NoArgs,
		RunE: onHub(func(cmd *cobra.Command, hub exchange.Exchange, _ []string) error {
			files := hub.Assignments()
			if len(files) == 0 {
				cmd.PrintErrln("No homework has been handed out.")
			}
			for _, file := range files {
				switch err := hub.Fetch(file, "."); {
				case errors.Is(err, fs.ErrExist):
					cmd.PrintErrf("You have %s already. For a fresh copy, rename yours first.\n", file)
				case err != nil:
					return err
				default:
					fmt.Fprintln(cmd.OutOrStdout(), file)
				}
			}
			pages, err := hub.FetchFeedback(".")
			for _, page := range pages {
				fmt.Fprintln(cmd.OutOrStdout(), page)
			}
			return err
		}),
	}
}

func newSubmitCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "submit NOTEBOOK",
		Short: "On a hub: hand in a notebook, as it was last saved",
		Long:  "Hand in a notebook, as it was last saved, under the name that it came with.\nYou can do so again: the last one counts.",
		Args:  cobra.ExactArgs(1),
		RunE: onHub(func(cmd *cobra.Command, hub exchange.Exchange, args []string) error {
			path := notebook.Stored(args[0])
			info, err := os.Stat(path)
			if err == nil && info.Size() > archive.LargestFile {
				err = fmt.Errorf("%s is larger than %d MB; clear its outputs", path, archive.LargestFile>>20)
			}
			if err == nil {
				_, err = notebook.Read(path)
			}
			if err != nil {
				return badInput(err)
			}
			content, err := os.ReadFile(path)
			if err == nil {
				err = hub.Submit(filepath.Base(path), content)
			}
			if err != nil {
				return badInput(err)
			}
			fmt.Fprintf(cmd.OutOrStdout(), "Handed in %s, as saved at %s.\n", path, info.ModTime().Format(time.DateTime+" MST"))
			return nil
		}),
	}
}

func newCollectCommand() *cobra.Command {
	var out string
	cmd := &cobra.Command{
		Use:   "collect NOTEBOOK --out DIR",
		Short: "On a hub: copy each student's last submission into a folder",
		Args:  cobra.ExactArgs(1),
		RunE: onHub(func(cmd *cobra.Command, hub exchange.Exchange, args []string) error {
			submissions, err := hub.Latest(filepath.Base(args[0]))
			if err == nil {
				err = makeEmptyFolder(out)
			}
			if err != nil {
				return badInput(err)
			}
			if len(submissions) == 0 {
				cmd.PrintErrln("Nothing has been handed in.")
			}
			var verdict error
			for _, s := range submissions {
				target := filepath.Join(out, s.Student+".ipynb")
				content, err := s.Read(archive.LargestFile)
				if err != nil {
					cmd.PrintErrf("nqlab: %s is left out: %v\n", s.Student, err)
					verdict = errNegative
					continue
				}
				if err := os.WriteFile(target, content, 0o666); err != nil {
					return err
				}
				fmt.Fprintf(cmd.OutOrStdout(), "%s\t%s\n", target, s.Time.Format(time.RFC3339))
			}
			return verdict
		}),
	}
	cmd.Flags().StringVar(&out, "out", "", "write the submissions to `DIR`, which must be new or empty")
	_ = cmd.MarkFlagRequired("out") // it fails only for an unknown flag
	return cmd
}

func newReturnCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "return NOTEBOOK MARKED",
		Short:   "On a hub: give each student their own feedback page",
		Long:    "Give each student their page from MARKED, the folder that mark wrote.\nThey get it with: nqlab homework fetch",
		Example: "  nqlab homework return climbing.ipynb marked",
		Args:    cobra.ExactArgs(2),
		RunE: onHub(func(cmd *cobra.Command, hub exchange.Exchange, args []string) error {
			dir := filepath.Join(args[1], homework.FeedbackDir)
			entries, err := os.ReadDir(dir)
			if err != nil {
				return badInput(fmt.Errorf("%w\nGive the folder that mark wrote", err))
			}
			boxes, err := hub.Boxes(filepath.Base(args[0]))
			if err != nil {
				return badInput(err)
			}
			var verdict error
			for _, entry := range entries {
				student, isPage := strings.CutSuffix(entry.Name(), export.PageSuffix)
				if !isPage {
					continue
				}
				page, err := os.ReadFile(filepath.Join(dir, entry.Name()))
				if err == nil {
					err = boxes.Return(student, page)
				}
				if err != nil {
					cmd.PrintErrf("nqlab: %s is left out: %v\n", student, err)
					verdict = errNegative
					continue
				}
				fmt.Fprintln(cmd.OutOrStdout(), student)
			}
			return verdict
		}),
	}
}
