package lab

import (
	"cmp"
	"context"
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"github.com/nqlab/nqlab/internal/cell/display"
	"github.com/nqlab/nqlab/internal/cell/ending"
	"github.com/nqlab/nqlab/internal/turn"
)

// crew is who makes an experiment's runs.
type crew struct {
	workers  int             // zero: every core
	ctx      context.Context // nil unless the caller gave one
	progress func(done, total int64)
}

func (c crew) context() context.Context { return cmp.Or(c.ctx, ending.Experiments()) }

// A worker does a numbered job, and says how long it took.
type worker func(job int64) (time.Duration, error)

// pool shares numbered jobs among workers.
type pool struct {
	next, done atomic.Int64
	end        atomic.Int64 // the first job that failed, or the number of jobs

	mu      sync.Mutex
	failure error // of the job at end, so that it does not depend on who got there first
}

// share does the jobs from 0 to total-1, or those before the first that fails. Each goroutine hires its own worker.
func (c crew) share(total int64, hire func() worker) error {
	var p pool
	p.end.Store(total)
	var workers sync.WaitGroup
	for range min(int64(cmp.Or(c.workers, runtime.GOMAXPROCS(0))), total) {
		workers.Go(func() { p.work(hire()) })
	}
	c.watch(&workers, p.done.Load, total)
	return p.failure
}

// watch reports progress until the workers are done.
func (c crew) watch(workers *sync.WaitGroup, done func() int64, total int64) {
	finished := make(chan struct{})
	go func() {
		workers.Wait()
		close(finished)
	}()
	bar, ticker := display.NewProgress("runs"), time.NewTicker(100*time.Millisecond)
	defer bar.Close()
	defer ticker.Stop()
	for waiting := true; waiting; {
		select {
		case <-finished:
			waiting = false
		case <-ticker.C:
		}
		bar.Update(done(), total)
		if c.progress != nil {
			c.progress(done(), total)
		}
	}
}

func (p *pool) work(do worker) {
	// Quick jobs are claimed in batches, or the workers would spend their time passing the counter between cores.
	for batch := int64(1); ; {
		first, took := p.next.Add(batch)-batch, time.Duration(0)
		for job := first; job < first+batch; job++ {
			if job >= p.end.Load() {
				p.done.Add(job - first)
				return
			}
			elapsed, err := do(job)
			if err != nil {
				p.fail(job, err)
			}
			took += elapsed
		}
		p.done.Add(batch)
		turn.Yield()
		if took < 100*time.Microsecond {
			batch = min(2*batch, 64)
		} else if took > time.Millisecond {
			batch = 1
		}
	}
}

func (p *pool) fail(job int64, err error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if job < p.end.Load() {
		p.end.Store(job)
		p.failure = err
	}
}
