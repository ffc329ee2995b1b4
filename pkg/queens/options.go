package queens

import (
	"errors"
	"fmt"
	"slices"

	"github.com/nqlab/nqlab/internal/search/driver"
	"github.com/nqlab/nqlab/internal/words"
)

// Option is a setting of one run. Where two options set the same thing, the later one holds.
type Option struct {
	// Data rather than a closure, so that options can be printed and can key a stored result.
	kind      optionKind
	number    uint64
	square    Square
	board     Board
	problem   Problem
	objective *Objective
}

type optionKind int

const (
	seedOption optionKind = iota + 1
	budgetOption
	fromOption
	fixedOption
	measureOption
	plainOption
	recordOption
	noTraceOption
	onOption
	blockedOption
	sumOption
	differenceOption
	recordLastOption
	optimizeOption
)

// Seed chooses the run's random numbers. The default is 1, and 0 is a seed like any other.
func Seed(seed uint64) Option { return Option{kind: seedOption, number: seed} }

// Budget ends the run as [OutOfBudget] when it needs more than this many evaluations.
//
// Without it, a limit on work ends a hopeless call, typically within seconds. That limit grows with n
// and is a count, never a time, so it gives the same result on every machine.
func Budget(evals int64) Option { return Option{kind: budgetOption, number: uint64(evals)} }

// From sets the board where a local search starts, or the first individual of a population.
// Later tries of a [Restart] start at random. The board is copied.
func From(start Board) Option { return Option{kind: fromOption, board: slices.Clone(start)} }

// Fixed puts a queen that must stay. Repeat it for more queens.
// On a [Problem] it holds x[row] at the value col, and moves pass over that place.
func Fixed(row, col int) Option { return Option{kind: fixedOption, square: Square{row, col}} }

// Measure chooses the cost that solvers lower and results report. The default is [Surplus].
func Measure(m Metric) Option { return Option{kind: measureOption, number: uint64(m)} }

// Plain turns off the shortcuts behind [Search], and a [Problem]'s.
// The result is the same, in the textbook algorithm's time.
//
// Even without it, every move is weighed with closed squares, under [Reverse] and [Insert], on other problems and below
// n = 6. So is each move of a draw that a [Budget] or a cut-off ends part-way, and each slide up to the one that
// [FirstImprovement] takes. Where ties are drawn, the shortcuts find just the moves that are as low as the lowest
// before them, in the same order, so the random numbers are the same, and the ties set a floor on the time.
func Plain() Option { return Option{kind: plainOption} }

// Record keeps the run's first 5,000 steps in [Result.Steps], for a replay.
func Record() Option { return Option{kind: recordOption} }

// RecordLast is [Record] for the end of a long run. It keeps the last steps, from 1 to 5,000, and the board before them.
// Each step of the run then takes time in proportion to n, which is limited to 1,000.
func RecordLast(steps int) Option { return Option{kind: recordLastOption, number: uint64(steps)} }

// NoTrace leaves [Result.Trace], [Result.Lows] and [Result.Notes] empty, which saves time and memory over many runs.
func NoTrace() Option { return Option{kind: noTraceOption} }

// settings is what a list of options comes to.
type settings struct {
	driver.Settings
	hasFrom               bool
	metric                Metric
	problem               Problem
	objective             *Objective // in place of problem
	hasMetric, hasProblem bool
	blocked               []Square
	excluded              []Diagonal
}

// read applies opts and checks them against the size.
func (c *settings) read(opts []Option) error {
	n := c.N
	c.Seed = 1
	for _, o := range opts {
		switch o.kind {
		case seedOption:
			c.Seed = o.number
		case budgetOption:
			c.Budget, c.HasBudget = int64(o.number), true
		case fromOption:
			c.From, c.hasFrom = o.board, true
		case fixedOption:
			c.Fixed = append(c.Fixed, driver.Square(o.square))
		case blockedOption:
			c.blocked = append(c.blocked, o.square)
		case sumOption, differenceOption:
			c.excluded = append(c.excluded, Diagonal{Sum: o.kind == sumOption, Value: int(o.number)})
		case measureOption:
			if m := Metric(o.number); m != Surplus && m != Attacks {
				return fmt.Errorf("%v: the metric must be Surplus or Attacks", o)
			}
			c.metric, c.hasMetric, c.Pairs = Metric(o.number), true, Metric(o.number) == Attacks
		case plainOption:
			c.Plain = true
		case recordOption:
			c.Record, c.RecordLast = true, 0
		case recordLastOption:
			if o.number < 1 || o.number > driver.MaxRecordedSteps {
				return fmt.Errorf("%v: the steps must be from 1 to %d", o, driver.MaxRecordedSteps)
			}
			c.Record, c.RecordLast = true, int(o.number)
		case noTraceOption:
			c.NoTrace = true
		case onOption:
			c.problem, c.objective, c.hasProblem = o.problem, nil, true
			c.Scale = driver.Scale{}
		case optimizeOption:
			c.problem, c.objective, c.hasProblem = nil, o.objective, true
			c.Scale = driver.Scale{Ordinal: true, Maximize: o.objective.Maximize}
		default:
			return errors.New("an Option is empty: make it with Seed, Budget, From or another option function")
		}
	}
	switch {
	case c.Budget < 0:
		return fmt.Errorf("%v: the budget must not be negative", Budget(c.Budget))
	case c.RecordLast > 0 && n > driver.MaxRecordLastN:
		return fmt.Errorf("n is %d: with RecordLast it must be at most %d", n, driver.MaxRecordLastN)
	case c.hasProblem:
		return c.checkProblem()
	case n < 1 || n > driver.MaxBuiltN:
		return fmt.Errorf("n is %d: it must be from 1 to %d (to %d for Repair)", n, driver.MaxN, driver.MaxBuiltN)
	}
	if err := c.checkFixed(n); err != nil {
		return err
	}
	if err := c.closeSquares(n); err != nil || !c.hasFrom {
		return err
	}
	return checkBoard("the start given to From", c.From, &c.Settings)
}

func (c *settings) sortFixed() {
	slices.SortStableFunc(c.Fixed, func(a, b driver.Square) int { return a.Row - b.Row })
	c.Fixed = slices.Compact(c.Fixed)
}

func (c *settings) checkFixed(n int) error {
	if len(c.Fixed) == 0 {
		return nil
	}
	c.sortFixed()
	type line struct{ direction, index int }
	holder := map[line]driver.Square{}
	for _, q := range c.Fixed {
		if q.Row < 0 || q.Row >= n || q.Col < 0 || q.Col >= n {
			return fmt.Errorf("%v is off the board: rows and columns go from 0 to %d", Fixed(q.Row, q.Col), n-1)
		}
		for direction, index := range [...]int{q.Row, q.Col, q.Row + q.Col, q.Row - q.Col} {
			if other, taken := holder[line{direction, index}]; taken {
				return fmt.Errorf("%v and %v attack each other", Fixed(other.Row, other.Col), Fixed(q.Row, q.Col))
			}
			holder[line{direction, index}] = q
		}
	}
	return nil
}

// checkBoard checks a full board that comes from outside.
func checkBoard(what string, b Board, c *driver.Settings) error {
	n := c.N
	if len(b) != n {
		return fmt.Errorf("%s has %s, but n is %d", what, words.Count(len(b), "row"), n)
	}
	for row, col := range b {
		if col < 0 || col >= n {
			return fmt.Errorf("%s has column %d in row %d: columns go from 0 to %d", what, col, row, n-1)
		}
	}
	for _, q := range c.Fixed {
		if b[q.Row] != q.Col {
			return fmt.Errorf("%s has column %d in row %d, against %v", what, b[q.Row], q.Row, Fixed(q.Row, q.Col))
		}
	}
	return nil
}
