package draw

import (
	"math/rand/v2"
)

// Lottery draws one of the items that enter it, in a single pass and without keeping them:
// each replaces the winner so far by its share of the tickets so far.
type Lottery[T any] struct {
	Rand    *rand.Rand
	winner  T
	tickets int
	weight  float64
}

// Enter gives an item a chance in proportion to its tickets.
func (l *Lottery[T]) Enter(item T, tickets int) {
	if l.tickets += tickets; l.Rand.IntN(l.tickets) < tickets {
		l.winner = item
	}
}

// EnterWeighted is Enter for a lottery in which all chances are fractions.
func (l *Lottery[T]) EnterWeighted(item T, weight float64) {
	l.tickets++
	if l.weight += weight; l.Rand.Float64()*l.weight < weight || l.tickets == 1 {
		l.winner = item
	}
}

// Winner returns the item drawn, or false if none entered.
func (l *Lottery[T]) Winner() (T, bool) { return l.winner, l.tickets > 0 }

// Lowest draws one of the lowest items that it is offered, each as likely as another. It is how every solver breaks ties.
type Lowest[T any] struct {
	lowest int
	ties   Lottery[T]
}

// LowestUpTo returns a Lowest that takes no item above limit.
func LowestUpTo[T any](limit int, rng *rand.Rand) Lowest[T] {
	return Lowest[T]{limit, Lottery[T]{Rand: rng}}
}

// Wants reports whether an item of this height could be drawn.
func (l *Lowest[T]) Wants(height int) bool { return height <= l.lowest }

// Limit returns the greatest height at which an item could still be drawn.
func (l *Lowest[T]) Limit() int { return l.lowest }

// Offer presents an item.
func (l *Lowest[T]) Offer(item T, height int) {
	if height <= l.lowest {
		l.take(item, height)
	}
}

func (l *Lowest[T]) take(item T, height int) {
	if height < l.lowest {
		l.lowest, l.ties.tickets = height, 0
	}
	l.ties.Enter(item, 1)
}

// Winner returns the item drawn, or false if none was low enough.
func (l *Lowest[T]) Winner() (T, bool) { return l.ties.Winner() }
