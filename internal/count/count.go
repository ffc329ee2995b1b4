// Package count counts the solutions of the N-Queens problem.
//
// Three ideas make it fast, each in a file of its own:
//
//   - border.go places the queens of the four borders first, and keeps one
//     placement out of the eight that rotation and reflection make equal.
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
)

// MaxN is the largest board that can be counted. It is the largest whose count
// is known; two sizes on, the total no longer fits 64 bits.
const MaxN = 27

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
		work    = classes(n)
		results = make(chan tally, len(work))
		claimed atomic.Int64
		stop    atomic.Bool
		workers sync.WaitGroup
	)
	defer workers.Wait()
	defer stop.Store(true)
	for range min(cfg.Workers, len(work)) {
		workers.Go(func() {
			s := newSearch(k, n, &stop)
			for ctx.Err() == nil && !stop.Load() {
				i := claimed.Add(1) - 1
				if i >= int64(len(work)) {
					return
				}
				results <- s.tally(work[i])
			}
		})
	}

	var sum tally
	report(0, int64(len(work)))
	for done := range work {
		select {
		case t := <-results:
			sum.total += t.total
			sum.fixed += t.fixed
		case <-ctx.Done():
		}
		if err := ctx.Err(); err != nil {
			return 0, 0, err
		}
		report(int64(done+1), int64(len(work)))
	}
	return sum.total, (sum.total + sum.fixed) / symmetries, nil
}

// A tally is what one class of border placements adds to the counts.
type tally struct {
	total uint64 // solutions
	fixed uint64 // pairs of a solution and a rotation that leaves it unchanged
}

func (s *search) tally(c class) tally {
	in := c.easiestInterior()
	size := uint64(c.size)
	return tally{size * s.completions(&in), size * fixedByRotations(c.border, s.stop)}
}
