package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/spf13/cobra"

	"github.com/nqlab/nqlab/internal/homework"
	"github.com/nqlab/nqlab/internal/homework/archive"
	"github.com/nqlab/nqlab/internal/homework/exchange"
	"github.com/nqlab/nqlab/internal/install/setup"
	"github.com/nqlab/nqlab/internal/notebook"
	"github.com/nqlab/nqlab/internal/notebook/export"
	"github.com/nqlab/nqlab/internal/notebook/save"
	"github.com/nqlab/nqlab/internal/words"
)

func init() { register(newHomeworkCommand) }

func newHomeworkCommand(app *App) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "homework",
		Short: "Hand out, collect and mark homework, with nbgrader",
		Args:  cobra.NoArgs,
		RunE:  func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	cmd.AddCommand(newAssignCommand(app), newMarkCommand(app), newFetchCommand(), newSubmitCommand(), newCollectCommand(), newReturnCommand(), &cobra.Command{
		Use:   "setup",
		Short: "Install or repair nbgrader now, to mark offline later",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			inst, err := app.setUp(cmd, setup.Options{})
			if err == nil {
				err = inst.EnsureNbgrader(cmd.Context(), cmd.ErrOrStderr(), true)
			}
			if err == nil {
				cmd.PrintErrln("Ready.")
			}
			return err
		},
	})
	return cmd
}

// graderFlags are the settings that assign and mark share.
type graderFlags struct {
	timeout time.Duration
	out     string
}

func (f *graderFlags) addTo(cmd *cobra.Command, out string) {
	cmd.Flags().DurationVar(&f.timeout, "timeout", time.Minute, "time limit for each cell, such as 90s; 0 for none")
	cmd.Flags().StringVar(&f.out, "out", "", out)
}

func (f *graderFlags) load(path string) (*homework.Assignment, error) {
	if f.timeout < 0 {
		return nil, errors.New("--timeout is negative")
	}
	return homework.Load(path)
}

// start returns a grader under which the lecturer's own answers have earned every point.
func (f *graderFlags) start(app *App, cmd *cobra.Command, a *homework.Assignment, private ...string) (*homework.Grader, *setup.Installation, error) {
	inst, err := app.setUp(cmd, setup.Options{})
	if err != nil {
		return nil, nil, err
	}
	if err := inst.EnsureNbgrader(cmd.Context(), cmd.ErrOrStderr(), false); err != nil {
		return nil, nil, err
	}
	grader, err := homework.Start(cmd.Context(), a, inst, f.timeout, cmd.ErrOrStderr(), private...)
	if err != nil {
		return nil, nil, err
	}
	cmd.PrintErrln("Trying your own answers")
	return grader, inst, grader.TryAnswers(cmd.Context())
}

type assignFlags struct {
	graderFlags
	hub bool
}

func newAssignCommand(app *App) *cobra.Command {
	var flags assignFlags
	cmd := &cobra.Command{
		Use:   "assign NOTEBOOK (--out DIR | --hub)",
		Short: "Make the students' version of a notebook",
		Long: `Write the notebook without its answers, hidden tests and outputs. First check
that your answers earn every point, and that the students' version earns none.`,
		Example: "  nqlab homework assign examples/homework/climbing.ipynb --out handout",
		Args:    cobra.ExactArgs(1),
		RunE:    func(cmd *cobra.Command, args []string) error { return flags.run(app, cmd, args[0]) },
	}
	flags.addTo(cmd, "write the students' version to the folder `DIR`")
	cmd.Flags().BoolVar(&flags.hub, "hub", false, "offer it to the students of this hub")
	cmd.MarkFlagsOneRequired("out", "hub")
	cmd.MarkFlagsMutuallyExclusive("out", "hub")
	return cmd
}

func (f *assignFlags) run(app *App, cmd *cobra.Command, path string) error {
	a, err := f.load(path)
	if err != nil {
		return badInput(err)
	}
	deliver, err := f.destination(cmd, a)
	if err != nil {
		return badInput(err)
	}
	grader, _, err := f.start(app, cmd, a)
	if err != nil {
		return err
	}
	cmd.PrintErrln("Trying the students' version")
	if err := grader.TryBlank(cmd.Context()); err != nil {
		return err
	}
	for _, check := range a.Checks {
		cmd.PrintErrf("  %s: %s of %s points\n", check.Title, homework.Points(check.Points), homework.Points(a.Points()))
	}
	content, err := grader.Handout.Encode()
	if err != nil {
		return err
	}
	return deliver(content)
}

// destination returns the function that delivers the students' version.
func (f *assignFlags) destination(cmd *cobra.Command, a *homework.Assignment) (func([]byte) error, error) {
	if f.hub {
		hub, err := exchange.Find()
		return func(content []byte) error {
			if err := hub.Publish(a.File(), content); err != nil {
				return err
			}
			cmd.PrintErrf("Students can now get %s with: nqlab homework fetch\n", a.File())
			return nil
		}, err
	}
	target := filepath.Join(f.out, a.File())
	if old, err := notebook.Read(target); !errors.Is(err, fs.ErrNotExist) && (err != nil || !homework.IsBlankHandout(old)) {
		return nil, fmt.Errorf("this would overwrite %s, which is not an unanswered handout; choose another --out", target)
	}
	return func(content []byte) error { return deliverFile(cmd, target, content) }, os.MkdirAll(f.out, 0o777)
}

// deliverFile saves a result, and prints its path.
func deliverFile(cmd *cobra.Command, path string, content []byte) error {
	if err := save.File(path, content); err != nil {
		return err
	}
	_, err := fmt.Fprintln(cmd.OutOrStdout(), path)
	return err
}

func newMarkCommand(app *App) *cobra.Command {
	var flags graderFlags
	cmd := &cobra.Command{
		Use:   "mark NOTEBOOK SUBMISSIONS --out DIR",
		Short: "Mark the submissions of a class, each in a sandbox",
		Long: `Run each student's answers against the checks in your NOTEBOOK, and write
DIR/marks.csv and DIR/feedback/<student>.html. SUBMISSIONS is the archive of
Moodle, Canvas, Blackboard or Brightspace, zipped or unpacked, or a folder with a
notebook, a folder or a zip for each student. It is only read.

Each submission runs in a sandbox, with no network and none of your files.`,
		Example: "  nqlab homework mark examples/homework/climbing.ipynb submissions --out marked",
		Args:    cobra.ExactArgs(2),
		RunE:    func(cmd *cobra.Command, args []string) error { return flags.mark(app, cmd, args[0], args[1]) },
	}
	flags.addTo(cmd, "write the marks and the feedback to `DIR`, which must be new or empty")
	_ = cmd.MarkFlagRequired("out") // it fails only for an unknown flag
	return cmd
}

func (f *graderFlags) mark(app *App, cmd *cobra.Command, path, folder string) error {
	a, err := f.load(path)
	if err != nil {
		return badInput(err)
	}
	submissions, done, err := archive.Open(folder, a.File())
	if err != nil {
		return badInput(err)
	}
	defer done()
	if isWithin(f.out, folder) {
		return badInput(fmt.Errorf("--out %s lies among the submissions", f.out))
	}
	if err := makeEmptyFolder(f.out); err != nil {
		return badInput(err)
	}
	grader, inst, err := f.start(app, cmd, a, folder, f.out)
	if err != nil {
		return err
	}

	sheet, marks := homework.NewSheet(a, submissions), filepath.Join(f.out, "marks.csv")
	exporter := export.Exporter{Python: inst.Jupyter, Home: inst.Home}
	for i, submission := range submissions {
		result, err := grader.Mark(cmd.Context(), submission)
		if err == nil { // saved now, since the run may never reach its end
			sheet.Set(i, result)
			err = errors.Join(save.File(marks, sheet.CSV()), grader.Save(cmd.Context(), exporter, result, f.out))
		}
		if err != nil {
			if i > 0 {
				cmd.PrintErrf("The marks so far are in %s.\n", marks)
			}
			return fmt.Errorf("marking %q: %w", submission.Student, err)
		}
		cmd.PrintErrf("%d/%d %q: %s of %s\n", i+1, len(submissions), result.Student, homework.Points(result.Total()), homework.Points(a.Points()))
		for _, note := range result.Notes {
			cmd.PrintErrf("    %s\n", note)
		}
	}
	cmd.PrintErrf("Wrote %s to %s\n", words.Count(len(submissions), "feedback page"), filepath.Join(f.out, homework.FeedbackDir))
	_, err = fmt.Fprintln(cmd.OutOrStdout(), marks)
	return err
}

// makeEmptyFolder keeps a command from replacing earlier results, or from leaving them among its own.
func makeEmptyFolder(dir string) error {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return fmt.Errorf("--out: %w", err)
	}
	if entries, err := os.ReadDir(dir); err != nil || len(entries) > 0 {
		return errors.Join(err, fmt.Errorf("--out %s is not empty; choose a new folder", dir))
	}
	_, err := save.Destination(filepath.Join(dir, "file"))
	return err
}

// isWithin reports whether path, which need not exist, is dir or lies in it.
func isWithin(path, dir string) bool {
	path, _ = filepath.Abs(path) // it fails only without a working folder
	for ; path != filepath.Dir(path); path = filepath.Dir(path) {
		if sameFile(path, dir) {
			return true
		}
	}
	return false
}
