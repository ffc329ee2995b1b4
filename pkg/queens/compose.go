package queens

import (
	"errors"
	"fmt"

	"github.com/nqlab/nqlab/internal/search/driver"
)

// The calls with which a solver runs another.

// Attempt runs solver as one try of this search, and returns when it gives up or has made cutoff evaluations.
// A cutoff of 0 means none. The error is the solver's.
func (s *Search) Attempt(solver Solver, cutoff int64) error {
	switch {
	case isNil(solver):
		return errors.New("the Solver to try is nil")
	case cutoff < 0:
		return fmt.Errorf("the Cutoff is %d: it must not be negative", cutoff)
	}
	var err error
	attempt, cutShort := s.run.BeginAttempt(cutoff)
	if cutShort {
		err = s.runCutShort(solver, &attempt)
	} else {
		err = solver.Run(s)
	}
	if err == nil {
		attempt.End()
	}
	return err
}

func (s *Search) runCutShort(solver Solver, attempt *driver.Attempt) error {
	defer attempt.Catch()
	return solver.Run(s)
}

// Continue is [Search.Attempt] from the present board: the solver's first [Search.Start] keeps it, or its first
// [Search.Individual] returns it. That costs no evaluation, and is no restart. If there is no full board yet, the solver starts as usual.
//
// Afterwards the present board is the one on which the solver ended, and the moves are again those that the caller
// gave to Start, or else [Natural].
func (s *Search) Continue(solver Solver, cutoff int64) error {
	kind, moved := s.mover.Kind()
	s.run.Offer()
	err := s.Attempt(solver, cutoff)
	if err == nil {
		s.mover.Resume(kind, moved)
	}
	return err
}

// HasStart reports whether the next [Search.Start] takes a given board, from [From] or [Search.Continue], and not a random one.
func (s *Search) HasStart() bool { return s.run.HasStart() }

// Set makes a copy of b the present board, for one evaluation. It is neither a move nor a restart.
// A solver may begin with it in place of [Search.Start]; its moves are then [Natural].
func (s *Search) Set(b Board) {
	if err := s.checkWhole("the board given to Set", b); err != nil {
		s.run.Fail("%v", err)
	}
	s.mover.Set(b)
}

// Improve lets solver continue from an individual, and changes that to the board on which the solver ends.
// It costs one evaluation and the solver's. The solver's moves are neither counted nor traced, since the run
// counts generations. [Search.Score] must have been called before.
func (s *Search) Improve(individual Board, solver Solver) error {
	aside, board := s.breeder.BeginAside(individual)
	defer aside.End()
	s.Set(board)
	err := s.Continue(solver, 0)
	aside.Keep(individual)
	return err
}
