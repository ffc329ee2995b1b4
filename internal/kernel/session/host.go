package session

import (
	"context"

	"github.com/nqlab/nqlab/internal/drawing/svg"
	"github.com/nqlab/nqlab/internal/kernel/build"
	"github.com/nqlab/nqlab/internal/kernel/job"
	"github.com/nqlab/nqlab/internal/kernel/wire"
)

// A Channel is one of the ways by which Jupyter's messages travel.
type Channel string

// The channels.
const (
	Shell   Channel = "shell"
	Control Channel = "control"
	Stdin   Channel = "stdin"
	IOPub   Channel = "iopub"
)

// A Host is what differs between a computer and a browser. Files are not part
// of it: both have them through package os.
type Host interface {
	// Send delivers a message, unless its client has gone.
	Send(Channel, wire.Message)

	// Build, BuildAhead and Pause are those of a [build.Builder].
	Build(ctx context.Context, r build.Request, path string) error
	BuildAhead(context.Context, build.Request)
	Pause() (resume func())

	// CellStarter runs the jobs of the cell that a request has sent, one at a time.
	CellStarter(ctx context.Context, request wire.Message) job.Starter
	// FrameStarter runs a program whose control has moved, even while a cell runs.
	FrameStarter(context.Context) job.Starter
	// Bash returns the path of the shell, or why there is none.
	Bash() (string, error)

	// Draw draws a chart's picture. PrepareToDraw says that this will soon be needed.
	Draw(svg.Request) ([]byte, error)
	PrepareToDraw()
}
