// Package runner runs notebooks without a browser.
package runner

import (
	"bytes"
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"time"

	"github.com/nqlab/nqlab/internal/cell/kept"
	"github.com/nqlab/nqlab/internal/cell/param"
	"github.com/nqlab/nqlab/internal/install/home"
	"github.com/nqlab/nqlab/internal/notebook"
)

const (
	shutdownTime = 10 * time.Second
	skipTag      = "skip-execution" // nbclient's
)

//go:embed execute.py
var executeScript string

// A Runner holds the settings for running notebooks.
type Runner struct {
	Python    func(ctx context.Context, args ...string) *exec.Cmd // one whose Jupyter knows the kernel
	CellLimit time.Duration                                       // zero: none
	Params    map[string]string                                   // for nb.Param
	Fresh     bool                                                // start without kept values, and leave none
	Frames    bool                                                // compute the frames of controls, for an export
	Progress  func(done, total int64)                             // optional; counts cells
}

// A report is one line of the script's output. Only the last has a notebook.
type report struct {
	Cell     int
	Failure  string
	Notebook json.RawMessage
}

// Run runs nb in the folder dir, and returns a copy with new outputs, except in
// skipped cells. If a cell fails, the copy has the outputs up to there, and the
// error is a [*CellError].
func (r Runner) Run(ctx context.Context, nb *notebook.Notebook, dir string) (*notebook.Notebook, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	keptVariable := ""
	if r.Fresh {
		keptVariable = kept.EnvDir
	}
	cmd := r.Python(ctx, "-c", executeScript, nb.Kernel(), dir, strconv.FormatFloat(r.CellLimit.Seconds(), 'f', -1, 64), keptVariable)
	cmd.Env = append(cmd.Environ(), home.EnvHeadless+"="+map[bool]string{false: home.HeadlessRun, true: home.HeadlessExport}[r.Frames])
	for name, value := range r.Params {
		cmd.Env = append(cmd.Environ(), param.Entry(name, value))
	}

	last, err := r.execute(cmd, cleared(nb))
	if ctx.Err() != nil {
		return nil, ctx.Err()
	} else if err != nil {
		return nil, err
	}
	executed, err := notebook.Decode(last.Notebook)
	if err != nil {
		return nil, err
	}
	result := withOutputsOf(nb, executed)
	if last.Failure != "" {
		return result, newCellError(result, last, r.CellLimit)
	}
	return result, nil
}

func (r Runner) execute(cmd *exec.Cmd, nb *notebook.Notebook) (last report, err error) {
	input, err := json.Marshal(nb)
	if err != nil {
		return last, err
	}
	var log bytes.Buffer
	cmd.Stderr = &log
	// The script stops the kernel when its input closes, as it does even if this process is killed.
	stdin, err := cmd.StdinPipe()
	if err != nil {
		return last, err
	}
	cmd.Cancel, cmd.WaitDelay = stdin.Close, shutdownTime
	stdout, err := cmd.StdoutPipe()
	if err != nil {
		return last, err
	}
	if err := cmd.Start(); err != nil {
		return last, err
	}
	_, err = stdin.Write(append(input, '\n'))
	for reports := json.NewDecoder(stdout); last.Notebook == nil && err == nil; {
		if err = reports.Decode(&last); r.Progress != nil {
			r.Progress(int64(last.Cell), int64(len(nb.Cells)))
		}
	}
	if err != nil {
		_ = cmd.Process.Kill() // mostly it has ended already
	}
	if waitErr := cmd.Wait(); err != nil {
		return last, fmt.Errorf("the kernel did not run (nqlab doctor may tell why): %w\n%s", errors.Join(waitErr, err), log.Bytes())
	}
	return last, nil
}

// cleared returns nb without outputs, so that none is left over after a failure.
func cleared(nb *notebook.Notebook) *notebook.Notebook {
	blank := *nb
	blank.Cells = slices.Clone(nb.Cells)
	for i := range blank.Cells {
		if cell := &blank.Cells[i]; cell.Type == notebook.Code {
			cell.Count, cell.Outputs = json.RawMessage("null"), []notebook.Output{}
		}
	}
	return &blank
}

// withOutputsOf takes from executed its outputs alone: its metadata has version
// numbers, which would make a rerun change the file.
func withOutputsOf(nb, executed *notebook.Notebook) *notebook.Notebook {
	result := cleared(nb)
	for i, cell := range executed.Cells {
		if cell.HasTag(skipTag) {
			result.Cells[i] = nb.Cells[i]
		} else if cell.Type == notebook.Code {
			result.Cells[i].Count, result.Cells[i].Outputs = cell.Count, tidy(cell.Outputs)
		}
	}
	return result
}

// tidy drops erased progress bars, and joins text that arrived in pieces.
func tidy(outputs []notebook.Output) []notebook.Output {
	tidied := []notebook.Output{}
	var printed []byte
	outputs = slices.DeleteFunc(outputs, notebook.Output.IsErased)
	for i, output := range outputs {
		if output.Type == notebook.Stream {
			printed = append(printed, output.Text...)
			if i+1 < len(outputs) && outputs[i+1].Name == output.Name {
				continue
			}
			output.Text, printed = notebook.Text(printed), nil
		}
		tidied = append(tidied, output)
	}
	return tidied
}
