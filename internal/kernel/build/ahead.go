//go:build unix

package build

import (
	"context"
	"os/exec"
	"strings"
	"syscall"
	"time"
)

const (
	lowestPriority = 19
	// longestWait bounds a cell's wait for the build that was started ahead, which a busy machine would starve.
	longestWait = 700 * time.Millisecond
)

type aheadBuild struct {
	cancel context.CancelFunc
	done   chan struct{}
	group  int // of the tool that is running, or 0
}

// BuildAhead puts a program into the store, with the processor time that nothing else wants.
// What goes wrong is for the real build to report.
func (b *Builder) BuildAhead(ctx context.Context, r Request) {
	if r.Key == "" || b.Store.Has(r.Key) {
		return
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	ahead := &aheadBuild{cancel: cancel, done: make(chan struct{})}
	if _, underWay := b.ahead.LoadOrStore(r.Key, ahead); underWay {
		return
	}
	defer close(ahead.done)
	defer b.ahead.Delete(r.Key)

	r.Env = append(r.Env[:len(r.Env):len(r.Env)], "GOPROXY=off")
	_ = b.buildAndStore(ctx, r, "", func(cmd *exec.Cmd) (string, error) {
		var output strings.Builder
		cmd.Stdout, cmd.Stderr = &output, &output
		if err := cmd.Start(); err != nil {
			return "", err
		}
		_ = syscall.Setpriority(syscall.PRIO_PGRP, cmd.Process.Pid, lowestPriority) // it may have ended
		b.change(func() { ahead.group = cmd.Process.Pid })
		err := cmd.Wait()
		b.change(func() { ahead.group = 0 })
		return output.String(), err
	})
}

// Pause freezes building ahead, so that it disturbs no timing, and returns the function that lets it go on.
func (b *Builder) Pause() (resume func()) {
	b.change(func() { b.paused = true })
	return func() { b.change(func() { b.paused = false }) }
}

// change does something under the lock, and then has the tools that build ahead stand or run as they should.
func (b *Builder) change(do func()) {
	b.mu.Lock()
	defer b.mu.Unlock()
	do()
	signal := syscall.SIGCONT
	if b.paused {
		signal = syscall.SIGSTOP
	}
	for _, ahead := range b.ahead.Range {
		if group := ahead.(*aheadBuild).group; group != 0 {
			_ = syscall.Kill(-group, signal) // it may have just ended
		}
	}
}

// awaitAhead waits for a program that is being built ahead.
func (b *Builder) awaitAhead(ctx context.Context, key string) {
	found, underWay := b.ahead.Load(key)
	if !underWay {
		return
	}
	ahead := found.(*aheadBuild)
	select {
	case <-ahead.done:
	case <-ctx.Done():
	case <-time.After(longestWait):
		ahead.cancel()
	}
}
