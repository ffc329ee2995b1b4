package queens

import (
	"cmp"
	"errors"
	"slices"
)

// What Genetic and MIMIC share.

const outOfGenerations = "no generation held a solution. Allow more Generations, or 0 for no limit"

// repeatsColumns settles whether individuals are any vectors or permutations: by the setting, or by the Problem.
func repeatsColumns(s *Search, setting bool) (bool, error) {
	if setting && s.Values() == 0 {
		return false, errors.New("RepeatColumns is set, but the problem's x is a permutation: leave it out, or give the problem a Values method")
	}
	return setting || s.Neighborhood() == Slide, nil
}

// blankPopulation holds its boards in one block of memory.
func blankPopulation(size, rows int) []Board {
	boards, cells := make([]Board, size), make([]int, size*rows)
	for i := range boards {
		boards[i] = cells[i*rows : (i+1)*rows : (i+1)*rows]
	}
	return boards
}

func randomPopulation(s *Search, size int, repeatColumns bool) []Board {
	boards := blankPopulation(size, len(s.Rows()))
	randomize(s, boards, repeatColumns)
	return boards
}

func randomize(s *Search, population []Board, repeatColumns bool) {
	kind := Swap
	if repeatColumns {
		kind = Slide
	}
	for _, b := range population {
		copy(b, s.Individual(kind))
	}
}

// fittest returns the indices of the k lowest costs, the earliest first among equals. It reuses order.
func fittest(costs []int, k int, order []int) []int {
	switch k {
	case 0:
	case 1:
		order[0] = slices.Index(costs, slices.Min(costs))
	default:
		slices.SortFunc(order, func(i, j int) int { return cmp.Or(costs[i]-costs[j], i-j) })
	}
	return order[:k]
}

// diversity is the share of rows in which two individuals differ, over up to 16 pairs from the end, away from the elite.
func diversity(population []Board) float64 {
	sample := population[max(0, len(population)-32):]
	differing, compared := 0, 0
	for i := 1; i < len(sample); i += 2 {
		for row, col := range sample[i] {
			differing += min((col ^ sample[i-1][row]), 1)
		}
		compared += len(sample[i])
	}
	return float64(differing) / float64(max(compared, 1))
}
