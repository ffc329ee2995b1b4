//go:build js

package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/nqlab/nqlab/internal/kernel/build"
)

// toolEnv spares a small build the collection of garbage.
var toolEnv = []string{"GOOS=js", "GOARCH=wasm", "GOGC=off", "GOMEMLIMIT=384MiB"}

// A builder runs Go's compiler and linker. Programs are large, so they go to the browser's
// disk under their keys, and the executable that a job names holds only the key.
type builder struct {
	shelf *shelf

	mu    sync.Mutex
	ahead *aheadBuild

	wanted atomic.Value // the key of the latest program that a cell has waited for
}

type aheadBuild struct {
	key    string
	cancel context.CancelFunc
	done   chan struct{}
}

func (b *builder) Build(ctx context.Context, r build.Request, path string) error {
	switch {
	case r.Test:
		return errors.New("%test needs the go command, which a browser lacks. " + remedy)
	case slices.Contains(r.Imports, "C") || strings.Contains(r.Text, `import "C"`):
		return errors.New("cgo needs a C compiler, which a browser lacks. " + remedy)
	case r.Key == "":
		return errors.New("a browser has no go command, so it cannot build with cgo, with %goflags, or with Go's settings changed. " + remedy)
	}
	b.wanted.Store(r.Key)
	if ahead := b.current(); ahead != nil && ahead.key == r.Key {
		select {
		case <-ahead.done:
		case <-ctx.Done():
		}
	}
	if err := b.ensure(ctx, r); err != nil {
		return err
	}
	return errors.Join(os.RemoveAll(path), os.WriteFile(path, []byte(r.Key), 0o600)) // a panel may have a link to the old one
}

func (b *builder) BuildAhead(ctx context.Context, r build.Request) {
	if r.Key == "" || r.Test || b.wanted.Load() == r.Key {
		return
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	ahead := &aheadBuild{r.Key, cancel, make(chan struct{})}
	defer close(ahead.done)
	b.mu.Lock()
	b.ahead = ahead
	b.mu.Unlock()
	_ = b.ensure(ctx, r) // the real build reports what is wrong
}

// Pause ends the build that runs ahead, since a worker cannot be frozen.
func (b *builder) Pause() (resume func()) {
	if ahead := b.current(); ahead != nil {
		ahead.cancel()
	}
	return func() {}
}

func (b *builder) current() *aheadBuild {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.ahead
}

// ensure builds a program, unless that has been done before.
func (b *builder) ensure(ctx context.Context, r build.Request) error {
	if built, err := await(worker.Call("hasProgram", r.Key)); err != nil || built.Bool() {
		return err
	}
	dir, err := os.MkdirTemp(scratch, "build")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	var config strings.Builder
	imported, linked := []string{dir}, []string{dir}
	for _, path := range r.Packages {
		if archive := b.shelf.Packages[path].Export; archive != "" { // unsafe has none
			fmt.Fprintf(&config, "packagefile %s=%s\n", path, archive)
			if linked = append(linked, archive); slices.Contains(r.Imports, path) {
				imported = append(imported, archive)
			}
		}
	}
	executable := filepath.Join(dir, "program")
	err = errors.Join(
		os.WriteFile(filepath.Join(dir, build.ImportConfig), []byte(config.String()), 0o600),
		os.WriteFile(filepath.Join(dir, build.ProgramFile), []byte(r.Text), 0o600),
	)
	if err == nil {
		err = runTool(ctx, process{tool: "Compiler", args: r.CompileArgs(), dir: dir, files: imported})
	}
	if err == nil {
		err = runTool(ctx, process{tool: "Linker", args: build.LinkArgs(executable), dir: dir, files: linked})
	}
	if err == nil {
		_, err = await(worker.Call("keepProgram", r.Key, executable))
	}
	return err
}

func runTool(ctx context.Context, p process) error {
	var output strings.Builder
	p.env, p.stdout, p.stderr = toolEnv, &output, &output
	status := p.run(ctx)
	if status == "" || ctx.Err() != nil {
		return ctx.Err()
	}
	if output.Len() == 0 {
		return errors.New(status)
	}
	return &build.Error{Output: strings.ReplaceAll(output.String(), p.dir+"/", "")}
}
