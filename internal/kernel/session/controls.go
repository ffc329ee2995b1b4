package session

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"os"

	"github.com/nqlab/nqlab/internal/cell/journal"
	"github.com/nqlab/nqlab/internal/install/home"
	"github.com/nqlab/nqlab/internal/kernel/cells"
	"github.com/nqlab/nqlab/internal/kernel/controls"
	"github.com/nqlab/nqlab/internal/kernel/job"
	"github.com/nqlab/nqlab/internal/kernel/wire"
	"github.com/nqlab/nqlab/internal/notebook"
)

// moveRequest is the type of the message that a panel's script sends.
const moveRequest = "nqlab_move_request"

// move answers beside the queue, so that controls work while cells run.
func (s *Session) move(ctx context.Context, m wire.Message) {
	var content struct {
		Panel  string
		Values map[string]string
	}
	m.Read(&content)
	run := s.desk.Move(ctx, content.Panel, content.Values)
	go func() {
		answer := run()
		s.reply(Shell, m, wire.Fields{"state": answer.State, "html": answer.HTML, "rows": answer.Rows})
	}()
}

// reservePanel holds the first place among a cell's outputs for its controls,
// which are known only once its program has run. It returns the function that shows them.
func (e *execution) reservePanel(program *cells.Program, j job.Job) func([]journal.Entry) error {
	if !program.Controls {
		return func([]journal.Entry) error { return nil }
	}
	place := wire.Fields{"display_id": rand.Text()}
	e.output.relay(e.request.Answer("display_data", wire.Fields{"data": wire.Fields{"text/plain": ""}, "metadata": wire.Fields{}, "transient": place}))

	return func(entries []journal.Entry) error {
		panel, err := controls.NewPanel(e.Scratch, program, j, e.host.FrameStarter, entries)
		if panel == nil || err != nil {
			return err
		}
		// A run without a browser stores no IDs, so that running again changes nothing.
		var kernel, id string
		metadata := wire.Fields{}
		switch os.Getenv(home.EnvHeadless) {
		case home.HeadlessExport:
			defer panel.Close()
			if metadata[notebook.FramesKey], err = panel.Frames(e.ctx); err != nil {
				return err
			}
		case "":
			var origin struct{ CellID string }
			_ = json.Unmarshal(e.request.Metadata, &origin) // only JupyterLab says
			kernel = e.ID
			id = e.desk.Add(panel, origin.CellID)
		default:
			panel.Close()
		}
		e.output.relay(e.request.Answer("update_display_data", wire.Fields{
			"data": wire.Fields{"text/html": panel.HTML(kernel, id), "text/plain": panel.Text()}, "metadata": metadata, "transient": place,
		}))
		return nil
	}
}
