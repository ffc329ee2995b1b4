package queens

import (
	"iter"
	"math/rand/v2"
	"unsafe"

	"github.com/nqlab/nqlab/internal/search/driver"
)

// Search is one run, as its [Solver] sees it. It owns the board, the random numbers, the budget, the counters,
// the best board and the trace, and it judges success from the board itself.
//
// A solver works in one of three ways:
//
//   - It calls [Search.Start] for a full board, weighs moves with [Search.TrySwap], [Search.TrySlide] or
//     [Search.Try], and makes them with [Search.Swap], [Search.Slide] or [Search.Make].
//   - It calls [Search.Clear] for an empty board, tests squares with [Search.Safe], and uses
//     [Search.Place] and [Search.Lift].
//   - It draws a population with [Search.Individual], and hands each generation to [Search.Score].
//
// When the board is solved, the budget is spent or the context is done, the call that finds it so does not
// return: it unwinds the solver with a private panic. So use a Search only from the goroutine that runs the solver,
// and keep neither it nor its [Search.Rand] after Run returns.
// A wrong argument, such as a fixed row, ends the run in the same way, as [Invalid].
type Search struct {
	run     driver.Run
	mover   driver.Mover
	placer  driver.Placer
	breeder driver.Breeder
}

// N returns the size of the board.
func (s *Search) N() int { return s.run.N }

// Rand returns the run's random numbers. Starts come from a separate stream, so that with one seed
// all solvers meet the same starts, however many numbers they draw.
func (s *Search) Rand() *rand.Rand { return s.run.Streams.Choices() }

// Rows returns the rows without a [Fixed] queen, in order. The slice is the caller's.
func (s *Search) Rows() []int { return s.run.Rows() }

// Board returns a copy of the current board, with -1 for a row without a queen.
func (s *Search) Board() Board { return s.run.Board() }

// Col returns the column of the queen in row, or -1 if it has none.
func (s *Search) Col(row int) int { return s.run.Col(row) }

// Cost returns the cost of the current board, in the run's [Metric]. After [Search.Clear] it is
// the number of queens still to place, and after [Search.Score] the lowest cost in that generation.
func (s *Search) Cost() int { return s.run.Cost() }

// Note reports a value of the solver's own, such as a temperature, for [Result.Notes] and its chart.
// It costs no evaluation. The value must be finite, and a run may use 32 names.
func (s *Search) Note(name string, value float64) { s.run.Note(name, value) }

// GiveUp says why the solver stops, and what to try, for [Result.Reason]. It returns nil, so that
// a solver can end with
//
//	return s.GiveUp("no move lowers the cost")
func (s *Search) GiveUp(reason string) error {
	s.run.Meter.GiveUp(reason)
	return nil
}

// Left returns how many more evaluations the budget allows, or the cut-off of this try if that comes first.
// On N-Queens without either, it is huge.
func (s *Search) Left() int64 { return s.run.Meter.Left() }

// Charge counts evaluations that the solver made by its own means, so that the budget holds for them too.
func (s *Search) Charge(evals int64) { s.run.Charge(evals) }

// Closed reports whether a square is [Blocked], or on an excluded diagonal. It costs no evaluation.
func (s *Search) Closed(row, col int) bool { return s.run.IsClosed(row, col) }

// Placing queens one by one.

// Clear empties the board but for its [Fixed] queens, to place the others one by one.
// Calling it again counts as a restart.
func (s *Search) Clear() { s.placer.Clear() }

// Safe reports whether the square, which is in an empty row, is neither attacked nor closed (see [Blocked]).
// It is one evaluation.
func (s *Search) Safe(row, col int) bool { return s.placer.Safe(row, col) }

// SafeCols yields, in order, the safe columns of an empty row, beginning at column from.
// The loop's body may place queens, provided that it lifts them again before the next turn.
// It counts an evaluation for every square that it passes, though it tests 64 at once.
func (s *Search) SafeCols(row, from int) iter.Seq[int] {
	return func(yield func(int) bool) {
		for col := s.placer.NextSafe(row, from); col < s.run.N && yield(col); col = s.placer.NextSafe(row, col+1) {
		}
	}
}

// CountSafe returns how many squares of an empty row are safe. It counts n evaluations, though it tests 64 squares at once.
func (s *Search) CountSafe(row int) int { return s.placer.CountSafe(row) }

// Tightest yields the safe squares, as row and column, of the empty row or column that has the fewest: nothing, if one has none.
// Among equals it takes the line nearest the middle of the board, then a row, then the first.
// The loop's body may place queens, provided that it lifts them again before the next turn.
// It counts n evaluations for each empty row, though it tests 64 squares at once.
func (s *Search) Tightest() iter.Seq2[int, int] {
	return func(yield func(row, col int) bool) {
		line := s.placer.Tightest()
		var row, col, next int
		for range line.Safe() {
			if row, col, next = s.placer.NextOn(line, next); !yield(row, col) {
				return
			}
		}
	}
}

// Place puts a queen on a safe square of an empty row. It counts as a move, and costs an evaluation
// unless the row was tested since the board last changed.
func (s *Search) Place(row, col int) { s.placer.Place(row, col) }

// Lift takes back the queen that was placed in row. It is free.
func (s *Search) Lift(row int) { s.placer.Lift(row) }

// Exhausted says that the solver has ruled out every placement, and ends the run as [NoSolution].
// Use it as in "return s.Exhausted()".
//
// The claim is taken only from a solver that places queens and draws no random number; any other is [Stuck].
// Without [Fixed] queens or closed squares it is false for every n but 2 and 3, and so [Invalid].
func (s *Search) Exhausted() error {
	s.placer.Exhausted()
	return nil
}

// Keeping many boards.

// Individual returns a random member for a population: a permutation under [Swap], independent columns
// under [Slide]. With [From], the first one is that board. It costs nothing until it is scored.
//
// An individual is a board without the rows and columns of the [Fixed] queens, so that no crossover
// or mutation has to know of them.
func (s *Search) Individual(h Neighborhood) Board { return s.breeder.Individual(s.kindOf(h)) }

// Score returns the cost of each individual, for one evaluation and O(n) time each. Each call is a generation:
// the trace gets its lowest and its mean cost. The returned slice is valid until the next call.
func (s *Search) Score(population ...Board) []int {
	return s.breeder.Score(*(*[][]int)(unsafe.Pointer(&population))) // a Board is a []int, and a copy would allocate
}

// Neighbors yields each neighbour of an individual with its cost, for one evaluation and O(1) time each.
// The yielded board is reused: clone it to keep it. Do not call Score or Neighbors inside the loop.
func (s *Search) Neighbors(individual Board) iter.Seq2[Board, int] {
	return func(yield func(Board, int) bool) {
		s.breeder.Neighbors(individual)(func(neighbor []int, cost int) bool { return yield(neighbor, cost) })
	}
}
