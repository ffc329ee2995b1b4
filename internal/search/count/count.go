// Package count counts the solutions of the N-Queens problem.
//
// Five ideas make it fast, each in a file of its own:
//
//   - border.go places the queens of the four borders first, and keeps one
//     placement out of the eight that rotation and reflection make equal.
//   - job.go joins the placements that differ only in the bottom queen.
//   - interior.go fills further columns until the rest fit a vector's narrow lanes.
//   - search.go completes each placement without recursion. It moves partial
//     boards from row to row in batches, so that no branch depends on a board.
//   - The kernels (kernel.go and the assembly) advance one batch, up to 32
//     boards an instruction.
//
// symmetric.go derives the number of distinct solutions from the total.
package count

import (
	"context"
	"sync"
	"sync/atomic"
	"time"

	"github.com/nqlab/nqlab/internal/turn"
)

// MaxN is the largest board that can be counted. It is the largest whose count
// is known; two sizes on, the total no longer fits 64 bits.
const MaxN = 27

const reportEvery = 50 * time.Millisecond

// Config says how to count.
type Config struct {
	Path     Path                    // one of Paths
	Workers  int                     // at least 1
	Progress func(done, total int64) // may be nil; called on the caller's goroutine
}

// Solutions returns the number of solutions for 1 ≤ n ≤ MaxN, in all and up to
// rotation and reflection. Its only error is that of ctx.
func Solutions(ctx context.Context, n int, cfg Config) (total, distinct uint64, err error) {
	return solutions(ctx, n, kernelFor(cfg.Path, n), cfg)
}

func solutions(ctx context.Context, n int, k kernel, cfg Config) (total, distinct uint64, err error) {
	if err := ctx.Err(); err != nil {
		return 0, 0, err
	}
	report := cfg.Progress
	if report == nil {
		report = func(int64, int64) {}
	}
	if n == 1 { // its four borders are one square
		report(1, 1)
		return 1, 1, nil
	}

	var (
		work          = jobs(n)
		units         = int64(len(work))
		claimed, done atomic.Int64
		all, fixed    atomic.Uint64
		finished      = make(chan struct{})
		stop          atomic.Bool
		workers       sync.WaitGroup
	)
	if units == 0 {
		report(1, 1)
		return 0, 0, nil
	}
	report(0, units)
	defer workers.Wait()
	defer stop.Store(true)
	for range min(cfg.Workers, len(work)) {
		workers.Go(func() {
			s := newSearch(k, n, &stop)
			for i := claimed.Add(1); i <= units && ctx.Err() == nil && !stop.Load(); i = claimed.Add(1) {
				j := work[i-1]
				turn.Yield()
				all.Add(uint64(j.size) * s.completions(j.interior()))
				for b := range j.borders() {
					fixed.Add(uint64(j.size) * fixedByRotations(b, &stop))
				}
				if done.Add(1) == units {
					close(finished)
				}
			}
		})
	}

	// Waking this goroutine for every unit would cost a fifth of the time at n=16.
	tick := time.NewTicker(reportEvery)
	defer tick.Stop()
	for {
		select {
		case <-ctx.Done():
			return 0, 0, ctx.Err()
		case <-tick.C:
			report(min(done.Load(), units-1), units)
		case <-finished:
			report(units, units)
			return all.Load(), (all.Load() + fixed.Load()) / symmetries, nil
		}
	}
}
