package cli

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"reflect"
	"slices"

	"github.com/spf13/cobra"

	"github.com/nqlab/nqlab/internal/install/setup"
	"github.com/nqlab/nqlab/internal/notebook"
	"github.com/nqlab/nqlab/internal/notebook/export"
	"github.com/nqlab/nqlab/internal/notebook/outputs"
	"github.com/nqlab/nqlab/internal/notebook/save"
	"github.com/nqlab/nqlab/internal/words"
)

func init() { register(newRunCommand) }

var suffixOfFormat = map[string]string{"ipynb": ".ipynb", "html": export.PageSuffix, "slides": export.SlidesSuffix}

type runFlags struct {
	notebookFlags
	out                    string
	formats                []string
	inPlace, stored, fresh bool
	notes                  bool
}

func newRunCommand(app *App) *cobra.Command {
	var flags runFlags
	cmd := &cobra.Command{
		Use:   "run NOTEBOOK... --out DIR",
		Short: "Run notebooks without a browser, into notebooks, pages or slides",
		Long: `Run each notebook from its first cell, and write it with its new outputs to
DIR/<same name>.ipynb, .html or .slides.html. Pages and slides are single files
that work offline. If a cell fails, the outputs up to it are written; with
--in-place, the other cells keep the outputs that they had. --in-place also keeps
each stored output in which check would find no difference, unless you add --fresh.`,
		Example: `  nqlab run notebooks/playground.ipynb --out results --set n=20
  nqlab run notebooks/*.ipynb --out handouts --format html,slides`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, paths []string) error { return flags.run(app, cmd, paths) },
	}
	flags.addTo(cmd)
	cmd.Flags().StringVar(&flags.out, "out", "", "write the results to the folder `DIR`")
	cmd.Flags().StringSliceVar(&flags.formats, "format", []string{"ipynb"}, "`FORMAT` of the results: ipynb, html or slides, or several with commas")
	cmd.Flags().BoolVar(&flags.inPlace, "in-place", false, "write beside each notebook, replacing it, instead of to --out")
	cmd.Flags().BoolVar(&flags.stored, "stored", false, "run nothing: use the outputs stored in the notebook")
	cmd.Flags().BoolVar(&flags.fresh, "fresh", false, "neither read nor write the values of nb.Keep beside the notebook, and store new timings")
	cmd.Flags().BoolVar(&flags.notes, "notes", false, "keep the speaker's notes in the slides, for your own use")
	return cmd
}

func (f *runFlags) run(app *App, cmd *cobra.Command, paths []string) error {
	files, r, err := f.prepare(paths)
	if err != nil {
		return err
	}
	if err := f.validate(files); err != nil {
		return badInput(err)
	}
	if f.out != "" {
		if err := os.MkdirAll(f.out, 0o777); err != nil {
			return badInput(fmt.Errorf("--out: %w", err))
		}
	}
	inst, err := app.setUp(cmd, setup.Options{})
	if err != nil {
		return err
	}
	r.Python, r.Fresh, r.Frames = inst.Jupyter, f.fresh, f.exports()
	exporter := export.Exporter{Python: inst.Jupyter, Home: inst.Home, Batch: export.Batch{Notebooks: paths, Dir: f.out}, Notes: f.notes}

	var verdict error
	for _, file := range files {
		result := file.Notebook
		if !f.stored {
			rerun, failure, err := file.run(cmd, r)
			if err != nil {
				return err
			}
			if result = rerun; failure != nil {
				verdict = errNegative
				if f.inPlace {
					failure.Restore(result, file.Notebook)
				}
			}
		}
		written, err := f.write(cmd, exporter, file, result)
		for _, path := range written {
			fmt.Fprintln(cmd.OutOrStdout(), path)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", file.path, err)
		}
	}
	return verdict
}

func (f *runFlags) validate(files []notebookFile) error {
	switch {
	case f.out == "" && !f.inPlace:
		return errors.New("say where the results go: --out DIR, or --in-place to replace the notebooks")
	case f.out != "" && f.inPlace:
		return errors.New("give --out or --in-place, not both")
	case f.stored && len(f.settings) > 0:
		return errors.New("--set needs a run, and --stored runs nothing")
	case f.notes && !slices.Contains(f.formats, "slides"):
		return errors.New("--notes needs --format slides: a page never holds the speaker's notes")
	case len(f.formats) == 0:
		return errors.New("--format is empty; the formats are ipynb, html and slides")
	}
	sources := map[string]string{}
	for _, format := range f.formats {
		if suffixOfFormat[format] == "" {
			return fmt.Errorf("unknown format %q; the formats are ipynb, html and slides", format)
		}
		for _, file := range files {
			target := f.target(file, format)
			destination, err := save.Destination(target)
			if err != nil {
				return err
			}
			if other, taken := sources[destination]; taken {
				return fmt.Errorf("%s and %s would both be written to %s", other, file.path, target)
			}
			sources[destination] = file.path
			replaces := f.inPlace && format == "ipynb"
			if !replaces && slices.ContainsFunc(files, func(input notebookFile) bool { return sameFile(notebook.Stored(input.path), target) }) {
				return fmt.Errorf("this would overwrite %s; choose another --out, or ask for that with --in-place", target)
			}
		}
	}
	return nil
}

func (f *runFlags) target(file notebookFile, format string) string {
	if f.inPlace && format == "ipynb" {
		return notebook.Stored(file.path)
	}
	return export.Batch{Dir: f.out}.Target(file.path, suffixOfFormat[format])
}

func (f *runFlags) exports() bool {
	return slices.ContainsFunc(f.formats, func(format string) bool { return format != "ipynb" })
}

func sameFile(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}

func encodesAs(nb *notebook.Notebook, content []byte) bool {
	own, err := nb.Encode()
	return err == nil && bytes.Equal(own, content)
}

// write saves the result in each format, and returns the files written.
func (f *runFlags) write(cmd *cobra.Command, exporter export.Exporter, file notebookFile, result *notebook.Notebook) (written []string, err error) {
	encoders := map[string]func() ([]byte, error){"ipynb": result.Encode}
	if f.inPlace && !f.fresh {
		encoders["ipynb"] = outputs.Settle(file.Notebook, result).Encode
	}
	if f.exports() {
		doc, err := exporter.Convert(cmd.Context(), result, file.path)
		if err != nil {
			return nil, err
		}
		for _, address := range doc.MissingPictures {
			cmd.PrintErrf("nqlab: %s: there is no picture %q, so the export lacks it\n", file.path, address)
		}
		if doc.NotesLeftOut > 0 {
			cmd.PrintErrf("%s: left out the speaker's notes (%s). --notes keeps them in the slides.\n", file.path, words.Count(doc.NotesLeftOut, "cell"))
		}
		encoders["html"], encoders["slides"] = doc.Page, doc.Slides
		result.DropFrames()
	}
	for _, format := range f.formats {
		target := f.target(file, format)
		if target == notebook.Stored(file.path) {
			if now, err := notebook.Read(file.path); err != nil || !reflect.DeepEqual(now, file.Notebook) {
				return written, errors.New("it changed while it ran, so it was not replaced")
			}
		}
		content, err := encoders[format]()
		if err != nil {
			return written, err
		}
		if target != file.path || !encodesAs(file.Notebook, content) { // an untouched file keeps its layout too
			if err := save.File(target, content); err != nil {
				return written, err
			}
		}
		written = append(written, target)
	}
	return written, nil
}
