package queenstest

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/nqlab/nqlab/pkg/queens"
)

const operatorSeeds = 50

// CheckCrossover checks that a crossover fills the whole child with a valid board, leaves the parents untouched,
// and gives the same child for the same random numbers.
func CheckCrossover(crossover queens.Crossover, opts ...Option) error {
	return forEachCase(crossover, operatorSeeds, opts, func(c config, n int, seed uint64) error {
		rng := seeded(n, seed)
		a, b := c.board(n, rng), c.board(n, rng)
		// In a run the child holds an old board, so the two calls find different things there.
		children := []queens.Board{slices.Repeat(queens.Board{-1}, n), c.board(n, rng)}
		for _, child := range children {
			givenA, givenB := slices.Clone(a), slices.Clone(b)
			crossover.Cross(child, givenA, givenB, seeded(n, seed+operatorSeeds))
			if !slices.Equal(givenA, a) || !slices.Equal(givenB, b) {
				return fmt.Errorf("the parents [%v] and [%v] were changed to [%v] and [%v]: write to the child only", a, b, givenA, givenB)
			}
			if err := c.checkBoard(child); err != nil {
				return fmt.Errorf("the parents [%v] and [%v] gave the child [%v]: %w", a, b, child, err)
			}
		}
		if !slices.Equal(children[0], children[1]) {
			return errNotRepeatable
		}
		return nil
	})
}

// CheckMutation checks that a mutation leaves a valid board, gives the same one for the same random numbers,
// and changes something at least once.
func CheckMutation(mutation queens.Mutation, opts ...Option) error {
	changed := false
	err := forEachCase(mutation, operatorSeeds, opts, func(c config, n int, seed uint64) error {
		original := c.board(n, seeded(n, seed))
		first, second := slices.Clone(original), slices.Clone(original)
		mutation := c.asInARun(mutation)
		mutation.Mutate(first, seeded(n, seed+operatorSeeds))
		mutation.Mutate(second, seeded(n, seed+operatorSeeds))
		if err := c.checkBoard(first); err != nil {
			return fmt.Errorf("[%v] became [%v]: %w", original, first, err)
		}
		if !slices.Equal(first, second) {
			return errNotRepeatable
		}
		changed = changed || !slices.Equal(first, original)
		return nil
	})
	if err == nil && !changed {
		return errors.New("the mutation never changed a board: write to the one that is passed in")
	}
	return err
}

// CheckSelection checks that a selection returns an index of the population, also where all costs are equal or 0;
// leaves the costs untouched; gives the same index for the same random numbers; and does not favour the unfit.
// Here the sizes are those of the population.
func CheckSelection(selection queens.Selection, opts ...Option) error {
	err := forEachCase(selection, operatorSeeds, opts, func(_ config, size int, seed uint64) error {
		rng, costs := seeded(size, seed), make([]int, size)
		for i := range costs {
			costs[i] = []int{rng.IntN(20), 3, 0}[min(seed, 3)%3]
		}
		given := slices.Clone(costs)
		chosen := selection.Select(given, seeded(size, seed+operatorSeeds))
		switch {
		case chosen < 0 || chosen >= size:
			return fmt.Errorf("among the costs %v it chose %d, which is no index", costs, chosen)
		case !slices.Equal(given, costs):
			return fmt.Errorf("the costs %v were changed to %v", costs, given)
		case selection.Select(given, seeded(size, seed+operatorSeeds)) != chosen:
			return errNotRepeatable
		}
		return nil
	})
	if err != nil {
		return err
	}
	return caught(func() error { return checkBias(selection) })
}

func checkBias(selection queens.Selection) error {
	const draws, mean, slack = 4000, 5, 0.2 // the slack is five standard errors of blind selection
	costs, rng, total := []int{5, 1, 9, 3, 7, 2, 8, 4, 6}, seeded(0, 0), 0
	for range draws {
		total += costs[selection.Select(costs, rng)]
	}
	if got := float64(total) / draws; got > mean+slack {
		return fmt.Errorf("it favours the unfit: among costs with mean %d, those chosen have mean %.1f. A lower cost is better", mean, got)
	}
	return nil
}

// CheckSchedule checks that a schedule gives a finite temperature from 0 up, the same one each time it is asked,
// at steps from 0 to a billion or until it gives 0.
func CheckSchedule(schedule queens.Schedule, opts ...Option) error {
	return forEachCase(schedule, 1, opts, func(_ config, n int, _ uint64) error {
		for step := int64(0); step < 1e9; step += 1 + step/8 {
			t := schedule.Temperature(step, n)
			switch {
			case !(t >= 0 && t <= math.MaxFloat64):
				return fmt.Errorf("the temperature at step %d is %v: it must be a number from 0 up", step, t)
			case schedule.Temperature(step, n) != t:
				return errNotRepeatable
			case t == 0:
				return nil
			}
		}
		return nil
	})
}

// asInARun tells a built-in mutation how many values there are, as [queens.Genetic] would.
func (c config) asInARun(mutation queens.Mutation) queens.Mutation {
	if m, ok := mutation.(queens.PlaceMutation); ok && m.Values == 0 {
		m.Values = c.values
		return m
	}
	if _, ok := mutation.(queens.SlideMutation); ok && c.values > 0 {
		return queens.PlaceMutation{Values: c.values}
	}
	return mutation
}

func (c config) board(n int, rng *rand.Rand) queens.Board {
	b := rng.Perm(n)
	if c.repeatColumns {
		for row := range b {
			b[row] = rng.IntN(cmp.Or(c.values, n))
		}
	}
	return b
}

func (c config) checkBoard(b queens.Board) error {
	for row, col := range b {
		if c.values > 0 && uint(col) >= uint(c.values) {
			return fmt.Errorf("place %d was not given a value from 0 to %d", row, c.values-1)
		}
		if c.values == 0 && uint(col) >= uint(len(b)) {
			return fmt.Errorf("row %d was not given a column from 0 to %d", row, len(b)-1)
		}
		if first := slices.Index(b, col); first < row && !c.repeatColumns {
			return fmt.Errorf("rows %d and %d both have column %d, so it is no permutation", first, row, col)
		}
	}
	return nil
}
