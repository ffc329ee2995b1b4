// Package queenstest checks a solver, a problem, a schedule or a genetic operator of your own.
//
// Each check returns nil, or an error that says what is wrong and on which input, so it serves in a cell
// as well as in a test:
//
//	if err := queenstest.CheckSolver(Mine{}); err != nil {
//		t.Fatal(err)
//	}
//
// The checks are seeded, and take a fraction of a second. The built-in solvers and operators pass the same ones.
package queenstest

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/nqlab/nqlab/pkg/queens"
)

// Option adjusts a check.
type Option func(*config)

type config struct {
	sizes         []int
	repeatColumns bool
	problem       *queens.Option // nil for N-Queens
	values        int            // the problem's
}

// Sizes replaces the board sizes that are tried: 1 to 8, 13 and 24.
func Sizes(sizes ...int) Option { return func(c *config) { c.sizes = slices.Clone(sizes) } }

// RepeatColumns checks a crossover or a mutation on boards that need not be permutations,
// as [queens.Genetic] breeds them with its setting of that name.
func RepeatColumns() Option { return func(c *config) { c.repeatColumns = true } }

// On checks a solver, a crossover or a mutation on a problem of size n, in place of N-Queens.
// The problem is an option from [queens.On] or [queens.Optimize]:
//
//	queenstest.CheckSolver(Mine{}, queenstest.On(20, queens.On(problems.OneMax{})))
func On(n int, problem queens.Option) Option {
	return func(c *config) { c.sizes, c.problem = []int{n}, &problem }
}

// studyProblem learns what the problem's x is like, if there is one.
func (c *config) studyProblem() error {
	if c.problem == nil {
		return nil
	}
	r := queens.Solve(c.sizes[0], queens.HillClimb{}, *c.problem, queens.Budget(1))
	if r.Problem == "" {
		return fmt.Errorf("On was given %v: it takes the option that queens.On or queens.Optimize returns", *c.problem)
	}
	c.values, c.repeatColumns = r.Values, r.Values > 0
	return r.Err()
}

// forEachCase calls check for each size and each of some seeds, and names the first case that fails or panics.
func forEachCase(subject any, seeds uint64, opts []Option, check func(c config, n int, seed uint64) error) error {
	c := config{sizes: []int{8, 7, 6, 5, 4, 13, 24, 3, 2, 1}} // a familiar size first, for the message
	for _, opt := range opts {
		if opt == nil {
			return errors.New("an Option is nil")
		}
		opt(&c)
	}
	const maxSize = 1000
	switch {
	case subject == nil:
		return errors.New("there is nothing to check: the argument is nil")
	case len(c.sizes) == 0 || slices.Min(c.sizes) < 1 || slices.Max(c.sizes) > maxSize:
		return fmt.Errorf("the Sizes are %v: give at least one, each from 1 to %d", c.sizes, maxSize)
	}
	if err := c.studyProblem(); err != nil {
		return err
	}
	for _, n := range c.sizes {
		for seed := range seeds {
			if err := caught(func() error { return check(c, n, seed) }); err != nil {
				return fmt.Errorf("at n=%d with seed %d: %w", n, seed, err)
			}
		}
	}
	return nil
}

func caught(check func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("it panicked: %v", cause)
		}
	}()
	return check()
}

func seeded(n int, seed uint64) *rand.Rand { return rand.New(rand.NewPCG(seed, uint64(n))) }

var errNotRepeatable = errors.New("two equal calls gave different results: " +
	"draw only from the random source that is passed in, keep no state between calls, and do not range over a map")
