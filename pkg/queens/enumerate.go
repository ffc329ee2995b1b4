package queens

import (
	"iter"
	"slices"
)

// Solutions yields every solution for n queens, by backtracking, in lexicographic order.
// The caller may keep each board. For n < 1 there are none.
func Solutions(n int) iter.Seq[Board] {
	return func(yield func(Board) bool) {
		if n < 1 {
			return
		}
		walk(n, func(placed Board) bool {
			return len(placed) < n || yield(slices.Clone(placed))
		})
	}
}

// Profile counts the nodes of the whole backtracking tree at each depth, from the empty board to the solutions.
// It visits them all, which takes seconds at n = 14. For n < 1 it is empty.
func Profile(n int) []int {
	if n < 1 {
		return nil
	}
	nodes := make([]int, n+1)
	walk(n, func(placed Board) bool {
		nodes[len(placed)]++
		return true
	})
	return nodes
}

// walk visits every safe placement of queens on the first rows, until visit returns false.
func walk(n int, visit func(placed Board) bool) {
	cols, sums, diffs := make([]bool, n), make([]bool, 2*n), make([]bool, 2*n)
	var extend func(placed Board) bool
	extend = func(placed Board) bool {
		if !visit(placed) {
			return false
		}
		row := len(placed)
		for col := range n {
			if cols[col] || sums[row+col] || diffs[row-col+n-1] {
				continue
			}
			cols[col], sums[row+col], diffs[row-col+n-1] = true, true, true
			if !extend(append(placed, col)) {
				return false
			}
			cols[col], sums[row+col], diffs[row-col+n-1] = false, false, false
		}
		return true
	}
	extend(make(Board, 0, n))
}

// Permutations yields all n! boards with one queen in each column, in lexicographic order.
// The caller may keep each board. For n < 1 there are none.
func Permutations(n int) iter.Seq[Board] {
	return func(yield func(Board) bool) {
		if n < 1 {
			return
		}
		b := Board(upTo(n))
		for yield(slices.Clone(b)) && nextPermutation(b) {
		}
	}
}

// nextPermutation advances b by Knuth's Algorithm L, and reports false after the last one.
func nextPermutation(b Board) bool {
	i := len(b) - 2
	for i >= 0 && b[i] > b[i+1] {
		i--
	}
	if i < 0 {
		return false
	}
	j := len(b) - 1
	for b[j] < b[i] {
		j--
	}
	b[i], b[j] = b[j], b[i]
	slices.Reverse(b[i+1:])
	return true
}

// upTo returns 0, 1, … n-1.
func upTo(n int) []int {
	numbers := make([]int, n)
	for i := range numbers {
		numbers[i] = i
	}
	return numbers
}
