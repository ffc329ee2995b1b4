package driver

import (
	"iter"

	"github.com/nqlab/nqlab/internal/search/draw"
)

// Moves yields every move, in lexicographic order.
func (m *Mover) Moves() iter.Seq2[int, int] {
	return func(yield func(row, to int) bool) {
		r := m.run
		r.requireTry("Moves", ByMoves)
		for k, row := range r.rows {
			if m.kind == Insert {
				for _, other := range r.rows[:max(k-1, 0)] {
					if !yield(row, other) {
						return
					}
				}
			}
			if m.kind != Slide {
				for _, other := range r.rows[k+1:] {
					if !yield(row, other) {
						return
					}
				}
				continue
			}
			for col := range r.values {
				if col != r.board[row] && !yield(row, col) {
					return
				}
			}
		}
	}
}

// RandomMove draws one of Moves.
func (m *Mover) RandomMove() (row, to int) {
	r := m.run
	if !r.isTrying(ByMoves) {
		r.refuseCall("RandomMove", ByMoves)
	}
	if m.kind == Insert {
		return r.randomInsertion()
	}
	k := r.Streams.choices.IntN(len(r.rows))
	if m.kind == Slide {
		return r.rows[k], draw.Skipping(r.board[r.rows[k]], r.Streams.choices.IntN(r.values-1))
	}
	l := draw.Skipping(k, r.Streams.choices.IntN(len(r.rows)-1))
	return r.rows[min(k, l)], r.rows[max(k, l)]
}

func (r *Run) randomInsertion() (row, to int) {
	for {
		if k, l := draw.TwoOf(len(r.rows), &r.Streams.choices); Insert.Lists(nil, k, l) {
			return r.rows[k], r.rows[l]
		}
	}
}

func (m *Mover) moveCount() int64 {
	rows := int64(len(m.run.rows))
	if m.kind == Slide {
		return rows * int64(m.run.values-1)
	}
	if m.kind == Insert {
		return (rows - 1) * (rows - 1)
	}
	return rows * (rows - 1) / 2
}

// maxShuffledN bounds the deck, which holds every move: 100 MB for Slide.
const maxShuffledN = 5000

// deck lists the moves of one kind. For Slide, to counts the columns other than the queen's own.
type deck struct {
	kind  Kind
	cards []card
}

type card struct{ row, to uint16 }

// ShuffledMoves yields Moves in a fresh random order, shuffling only as far as the loop goes.
func (m *Mover) ShuffledMoves() iter.Seq2[int, int] {
	return func(yield func(row, to int) bool) {
		cards, r := m.cards(), m.run
		for k := range cards {
			pick := k + r.Streams.choices.IntN(len(cards)-k)
			c := cards[pick]
			cards[k], cards[pick] = c, cards[k]
			row, to := int(c.row), int(c.to)
			if m.kind == Slide {
				to = draw.Skipping(r.board[row], to)
			}
			if !yield(row, to) {
				return
			}
		}
	}
}

func (m *Mover) cards() []card {
	r := m.run
	r.requireTry("ShuffledMoves", ByMoves)
	if m.deck.cards != nil && m.deck.kind == m.kind {
		return m.deck.cards
	}
	if r.N > maxShuffledN {
		r.Fail("n is %d: the limit is %d for a solver that shuffles all its moves", r.N, maxShuffledN)
	}
	if r.values > maxShuffledN {
		r.Fail("the problem has %d Values: the limit is %d for a solver that shuffles all its moves", r.values, maxShuffledN)
	}
	cards := make([]card, 0, m.moveCount())
	for row, to := range m.Moves() {
		if m.kind == Slide && to > r.board[row] {
			to--
		}
		cards = append(cards, card{uint16(row), uint16(to)})
	}
	m.deck = deck{m.kind, cards}
	return cards
}
