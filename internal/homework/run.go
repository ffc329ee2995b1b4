package homework

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/nqlab/nqlab/internal/cell/verdicts"
	"github.com/nqlab/nqlab/internal/notebook"
)

const (
	// mostStops bounds the time that added cells can take: after so many were stopped, the later ones do not run.
	mostStops   = 3
	mostVerdict = 1 << 20  // bytes, for one check
	mostFiles   = 64 << 20 // bytes, for one submission
)

// A graded notebook has run.
type graded struct {
	*notebook.Notebook
	scores map[string]float64 // by the IDs of the checks
	files  map[string][]byte  // what the lecturer's cells wrote beside the notebook
	notes  []string
}

// An outcome is what a step did.
type outcome struct {
	reply
	verdicts []verdicts.Verdict
	visible  reply // of a check that failed, run again without its hidden tests
}

func (o outcome) passed() bool {
	return !o.failed() && len(o.verdicts) > 0 && !slices.ContainsFunc(o.verdicts, func(v verdicts.Verdict) bool { return !v.Correct })
}

// A stopped cell has exceeded a limit, or taken the kernel with it.
type stopped string

func (s stopped) Error() string { return string(s) }

func (g *Grader) late() stopped {
	return stopped(fmt.Sprintf("it reached the time limit of %g s", g.cellLimit.Seconds()))
}

// grade runs a notebook that has the handout's cells. An error is never the notebook's doing.
func (g *Grader) grade(ctx context.Context, merged *notebook.Notebook) (graded, error) {
	p := g.plan(merged)
	for { // each round that fails leaves out one more step
		s, err := g.startSession(ctx)
		if err != nil {
			return graded{}, err
		}
		outcomes, written, whole := g.runSteps(ctx, s, p)
		if whole {
			result := g.report(p, outcomes)
			s.stop()
			result.keep(s, written)
			s.close()
			return result, ctx.Err()
		}
		if s.close(); ctx.Err() != nil {
			return graded{}, ctx.Err()
		}
	}
}

// runSteps ends early if a step ends the session, and marks that step as skipped.
// written names the files whose last change was made by a cell of the lecturer's.
func (g *Grader) runSteps(ctx context.Context, s *session, p *plan) (outcomes []outcome, written map[string]bool, whole bool) {
	outcomes, written = make([]outcome, len(p.steps)), map[string]bool{}
	stops, before := 0, map[string]fs.FileInfo{}
	for i := range p.steps {
		step := &p.steps[i]
		if step.kind == addedStep && step.skipped == nil && stops >= mostStops {
			step.skipped = fmt.Errorf("%d added cells before it had to be stopped", mostStops)
		}
		if step.skipped == nil && strings.TrimSpace(step.code) != "" {
			var err error
			if outcomes[i], err = p.runStep(ctx, s, *step); err != nil {
				switch limit, _ := s.stop(); {
				case limit != "":
					step.skipped = stopped("it went past the limit of " + limit)
				case errors.Is(err, context.DeadlineExceeded):
					step.skipped = g.late()
				default:
					step.skipped = stopped("it ended the kernel")
				}
				return nil, nil, false
			}
		}
		if _, wasStopped := errors.AsType[stopped](step.skipped); step.kind == addedStep && (wasStopped || outcomes[i].Late) {
			stops++
		}
		now := s.files()
		for name, info := range now {
			if old := before[name]; old == nil || !old.ModTime().Equal(info.ModTime()) || old.Size() != info.Size() {
				written[name] = !step.isStudents()
			}
		}
		before = now
	}
	return outcomes, written, true
}

func (p *plan) runStep(ctx context.Context, s *session, step step) (o outcome, err error) {
	if step.kind != checkStep {
		o.reply, err = s.execute(ctx, step.code)
		return o, err
	}
	file := rand.Text()
	if o.reply, err = s.execute(ctx, p.names.Closed(step.code, filepath.Join(s.box.Dir, file))); err != nil {
		return o, err
	}
	if content, err := s.read(file, mostVerdict); err != nil || json.Unmarshal(content, &o.verdicts) != nil {
		o.verdicts = nil
	}
	// The error may quote hidden tests. If the others meet it too, theirs can be shown.
	if step.visible != "" && o.failed() && !o.Late {
		o.visible, err = s.execute(ctx, step.visible)
	}
	return o, err
}

// keep reads the files that the lecturer's cells have left.
func (r *graded) keep(s *session, written map[string]bool) {
	r.files = map[string][]byte{}
	room, present := int64(mostFiles), s.files()
	for _, name := range slices.Sorted(maps.Keys(written)) {
		if !written[name] || present[name] == nil {
			continue
		}
		if content, err := s.read(filepath.Join(filepath.Base(s.box.Work()), name), room); err == nil {
			r.files[name], room = content, room-int64(len(content))
		} else {
			r.notes = append(r.notes, fmt.Sprintf("The file %q was not kept: a notebook can leave %d MB.", name, mostFiles>>20))
		}
	}
}
