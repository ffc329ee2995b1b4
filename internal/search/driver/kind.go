package driver

import "slices"

// Kind is a queens.Neighborhood other than Natural.
type Kind int

// The kinds of move.
const (
	Swap Kind = iota
	Slide
	Reverse
	Insert
)

// move is a queens.Move with its kind. For a swap or a reversal, i is at most j.
type move struct {
	kind Kind
	i, j int
}

// Apply makes a move on x, and returns the i and j with which it is undone.
func (k Kind) Apply(x []int, i, j int) (backI, backJ int) {
	switch k {
	case Swap:
		x[i], x[j] = x[j], x[i]
	case Slide:
		x[i], j = j, x[i]
	case Reverse:
		slices.Reverse(x[i : j+1])
	case Insert:
		value := x[i]
		if i < j {
			copy(x[i:j], x[i+1:])
		} else {
			copy(x[j+1:i+1], x[j:])
		}
		x[j] = value
		return j, i
	}
	return i, j
}

// Lists reports whether a move of the kind is among those of x, so that each neighbour comes once.
// To insert a value one place back is to insert the one before it one place on.
func (k Kind) Lists(x []int, i, j int) bool {
	switch k {
	case Slide:
		return j != x[i]
	case Insert:
		return j > i || j < i-1
	}
	return j > i
}
