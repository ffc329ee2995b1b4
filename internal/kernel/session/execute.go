package session

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/nqlab/nqlab/internal/cell/journal"
	"github.com/nqlab/nqlab/internal/kernel/build"
	"github.com/nqlab/nqlab/internal/kernel/cells"
	"github.com/nqlab/nqlab/internal/kernel/source"
	"github.com/nqlab/nqlab/internal/kernel/wire"
)

// An execution is one run of a cell.
type execution struct {
	*Session
	request    wire.Message
	number     int // the execution count, or 0 for a run that stays out of the history
	allowInput bool
	output     *output
	payload    []wire.Fields

	awaitedInput atomic.Pointer[func(line string, typed bool)]
	pictures     errgroup.Group // that are being drawn

	ctx  context.Context // ends at an interrupt
	stop context.CancelCauseFunc
}

func (s *Session) execute(ctx context.Context, request wire.Message) wire.Fields {
	content := struct {
		Code         string
		Silent       bool
		StoreHistory bool              `json:"store_history"`
		StopOnError  bool              `json:"stop_on_error"`
		AllowStdin   bool              `json:"allow_stdin"`
		Expressions  map[string]string `json:"user_expressions"`
	}{StoreHistory: true, StopOnError: true, AllowStdin: true}
	request.Read(&content)
	e := &execution{Session: s, request: request, allowInput: content.AllowStdin, payload: []wire.Fields{}}
	if content.StoreHistory && !content.Silent && strings.TrimSpace(content.Code) != "" {
		s.history = append(s.history, pastCell{code: content.Code})
		e.number = len(s.history)
	}
	send := s.broadcast
	if content.Silent {
		send = func(wire.Message) {}
	}
	send(request.Answer("execute_input", wire.Fields{"code": content.Code, "execution_count": len(s.history)}))

	failure := e.attempt(ctx, content.Code, send)
	if e.number > 0 {
		s.history[e.number-1].result = e.output.resultText()
	}
	if failure != nil {
		send(request.Answer("error", errorFields(failure)))
		if content.StopOnError && !content.Silent {
			s.ahead.replace(nil)
			s.queue.dropBatch()
		}
		reply := errorFields(failure)
		reply["status"], reply["execution_count"] = "error", len(s.history)
		return reply
	}
	values := wire.Fields{}
	for name, expression := range content.Expressions {
		values[name] = s.evaluate(ctx, request, expression)
	}
	return wire.Fields{"execution_count": len(s.history), "user_expressions": values, "payload": e.payload}
}

func errorFields(failure *source.Failure) wire.Fields {
	lines := strings.Split(failure.Text, "\n")
	return wire.Fields{"ename": failure.Kind, "evalue": lines[0], "traceback": lines}
}

// evaluate runs one of a request's user_expressions.
func (s *Session) evaluate(ctx context.Context, request wire.Message, expression string) wire.Fields {
	e := &execution{Session: s, request: request}
	if failure := e.attempt(ctx, expression, func(wire.Message) {}); failure != nil {
		value := errorFields(failure)
		value["status"] = "error"
		return value
	}
	return wire.Fields{"status": "ok", "data": wire.Fields{"text/plain": e.output.resultText()}, "metadata": wire.Fields{}}
}

func (e *execution) attempt(ctx context.Context, code string, send func(wire.Message)) *source.Failure {
	e.ctx, e.stop = context.WithCancelCause(ctx)
	defer e.stop(nil)
	e.output = newOutput(e.request, len(e.history), send)
	e.running.Store(e)
	err := guarded(func() error { return e.run(code) })
	err = cmp.Or(err, e.awaitPictures())
	e.running.Store(nil)
	e.output.close()

	failure, isFailure := errors.AsType[*source.Failure](err)
	switch cause := context.Cause(e.ctx); {
	case err == nil:
		return nil
	case cause != nil && !errors.Is(cause, context.Canceled):
		return &source.Failure{Kind: "error", Text: cause.Error()}
	case errors.Is(err, context.Canceled):
		return cells.Interrupted()
	case isFailure:
		return failure
	}
	return &source.Failure{Kind: "error", Text: err.Error()}
}

// guarded keeps a fault of the kernel's own from costing the reader the notebook's state.
func guarded(work func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			fmt.Fprintf(os.Stderr, "nqlab: %v\n%s", cause, debug.Stack())
			err = fmt.Errorf("nqlab's kernel has a fault, which this cell met: %v", cause)
		}
	}()
	return work()
}

func (e *execution) run(text string) error {
	cell, err := e.notebook.Load().Read(e.number, text)
	switch {
	case err != nil:
		return err
	case cell.Question != "":
		return e.answer(cell.Question)
	}
	for _, command := range cell.Commands {
		if err := e.command(command); err != nil {
			return err
		}
	}
	if !cell.HasGo() {
		return nil
	}

	var program *cells.Program
	var request build.Request
	e.withLibrary(func() { program, request, err = e.compile(e.ctx, e.notebook.Load(), cell, e.autoGet) })
	if err != nil {
		return err
	}
	e.ahead.replace(&forecast{program.Foresee(), e.nextCells()})
	e.output.note(program.Notes...)
	var end cells.Ending
	if program.Text != "" {
		if end, err = e.buildAndRun(program, request); err != nil {
			return err
		}
	}

	next, failure := program.Finish(end)
	e.takeSettings(end.Save())
	e.setNotebook(next)
	if failure != nil {
		return failure
	}
	return nil
}

// compile is for whoever holds the library.
func (s *Session) compile(ctx context.Context, nb *cells.Notebook, cell *source.Cell, fetch bool) (*cells.Program, build.Request, error) {
	if err := s.library.Join(s.Source); err != nil {
		return nil, build.Request{}, err
	}
	s.library.Refresh()
	program, err := nb.Compile(ctx, cell, fetch)
	if err != nil || program.Text == "" {
		return program, build.Request{}, err
	}
	return program, s.library.Request(ctx, program), ctx.Err()
}

func (e *execution) buildAndRun(program *cells.Program, request build.Request) (cells.Ending, error) {
	if slices.Contains(program.Imports, cells.Module+"/pkg/charts") && !e.Store.Has(request.Key) {
		e.host.PrepareToDraw() // while the program is built
	}
	j := e.place
	j.Path = filepath.Join(e.Scratch, "program")
	err := e.host.Build(e.ctx, request, j.Path)
	if failed, ok := errors.AsType[*build.Error](err); ok {
		return cells.Ending{}, program.ExplainBuild(failed.Output)
	} else if err != nil {
		return cells.Ending{}, err
	}

	showPanel := e.reservePanel(program, j)
	var end cells.Ending
	run := func() {
		end, err = j.RunProgram(program, e.Scratch, e.host.CellStarter(e.ctx, e.request), &listener{e, program})
	}
	if program.Timed { // nothing is checked or built meanwhile
		resume := e.host.Pause()
		e.withLibrary(run)
		resume()
	} else {
		run()
	}
	end.Interrupted = e.ctx.Err() != nil
	if err := showPanel(end.Journal); err != nil {
		e.output.note("The controls cannot be shown: " + err.Error())
	}
	return end, err
}

// setNotebook also removes the files that its variables no longer need.
func (s *Session) setNotebook(next *cells.Notebook) {
	s.notebook.Store(next)
	needed := next.Files()
	entries, _ := os.ReadDir(s.Scratch) // what stays goes with the kernel
	for _, entry := range entries {
		if strings.HasSuffix(entry.Name(), journal.VariablesSuffix) && !needed[entry.Name()] {
			_ = os.Remove(filepath.Join(s.Scratch, entry.Name()))
		}
	}
}
