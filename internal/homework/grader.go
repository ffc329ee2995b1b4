package homework

import (
	"context"
	"fmt"
	"io"
	"time"

	"github.com/nqlab/nqlab/internal/homework/code"
	"github.com/nqlab/nqlab/internal/homework/sandbox"
	"github.com/nqlab/nqlab/internal/install/setup"
	"github.com/nqlab/nqlab/internal/notebook"
)

// A Grader marks the submissions to one assignment.
type Grader struct {
	*Assignment
	Handout *notebook.Notebook // the students' version

	inst       *setup.Installation
	cellLimit  time.Duration
	toolchain  []string // what a sandbox can read
	cache      string   // of compiled packages
	secrets    secrets
	showHidden bool // the outputs are for the lecturer
}

// Start makes the students' version, and fails unless the sandbox holds and keeps out
// the assignment and the other private paths. A cellLimit of zero is none.
func Start(ctx context.Context, a *Assignment, inst *setup.Installation, cellLimit time.Duration, log io.Writer, private ...string) (g *Grader, err error) {
	g = &Grader{Assignment: a, inst: inst, cellLimit: cellLimit}
	if g.toolchain, err = inst.Toolchain(ctx); err != nil {
		return nil, err
	}
	if err := g.trySandbox(append(private, a.Path)); err != nil {
		return nil, err
	}
	if g.Handout, err = a.handout(ctx, inst); err != nil {
		return nil, err
	}
	g.secrets = secretsOf(a.source, g.Handout)
	slow := time.AfterFunc(5*time.Second, func() { fmt.Fprintln(log, "Compiling packages for the sandbox, which is slow only the first time") })
	defer slow.Stop()
	g.cache, err = inst.CleanCache(ctx, code.Computing)
	g.toolchain = append(g.toolchain, g.cache)
	return g, err
}

func (g *Grader) trySandbox(private []string) error {
	box, err := sandbox.New(g.inst.Program(), g.toolchain)
	if err != nil {
		return err
	}
	defer box.Remove()
	for _, path := range private {
		if box.CanRead(path) {
			return fmt.Errorf("%s lies among the programs that students' code can read. Move it to a folder of your own", path)
		}
	}
	return box.Try(len(g.allowed) > 0)
}
