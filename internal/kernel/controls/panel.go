// Package controls shows a cell's sliders and choices, and runs the cell's built
// program again when one moves. What such a run shows is a frame.
package controls

import (
	"context"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/nqlab/nqlab/internal/cell/control"
	"github.com/nqlab/nqlab/internal/cell/journal"
	"github.com/nqlab/nqlab/internal/kernel/cells"
	"github.com/nqlab/nqlab/internal/kernel/job"
)

// A Panel is the controls of one run of a cell, with all that it takes to repeat that run.
type Panel struct {
	Controls []control.Control

	dir     string // holds the program, and the variables as they were before the run
	program *cells.Program
	job     job.Job
	starter func(context.Context) job.Starter
}

// NewPanel keeps a program that has just run as j, before the notebook moves on. It
// returns nil if that has declared no control.
func NewPanel(scratch string, program *cells.Program, j job.Job, starter func(context.Context) job.Starter, entries []journal.Entry) (*Panel, error) {
	p := &Panel{Controls: control.In(entries), program: program, job: j, starter: starter}
	if len(p.Controls) == 0 {
		return nil, nil
	}
	var err error
	if p.dir, err = os.MkdirTemp(scratch, "panel"); err != nil {
		return nil, err
	}
	// Neither kind of file is ever changed in place, so a link is as good as a copy.
	p.job.Path = filepath.Join(p.dir, "program")
	err = os.Link(j.Path, p.job.Path)
	for _, file := range slices.Compact(slices.Sorted(maps.Values(program.Manifest(scratch).Files))) {
		err = errors.Join(err, os.Link(filepath.Join(scratch, file), filepath.Join(p.dir, file)))
	}
	return p, err
}

// Close frees the panel's files.
func (p *Panel) Close() { _ = os.RemoveAll(p.dir) } // they go with the kernel in any case

// A Frame is what the program shows for some values of the controls.
type Frame struct {
	HTML     string
	Controls []control.Control // which may depend on each other's values
}

// Run runs the program with some controls moved. A failure is part of the frame.
func (p *Panel) Run(ctx context.Context, moved map[string]string) Frame {
	return p.runIn(ctx, p.job.Dir, p.entries(moved))
}

// entries returns the environment entries that move the controls. A choice that has
// not been moved keeps its option, though another may come first in the next run.
func (p *Panel) entries(moved map[string]string) (env []string) {
	for _, c := range p.Controls {
		if _, found := moved[c.Name]; !found && c.Kind == control.Choice {
			env = append(env, control.Entry(c.Name, c.Value))
		}
	}
	for name, value := range moved {
		env = append(env, control.Entry(name, value))
	}
	return env
}
