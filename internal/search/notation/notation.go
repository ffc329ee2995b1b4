// Package notation reads boards as people and programs write them.
//
// A text falls into remarks, single values such as scores, and pieces. One layout
// must account for every word of a piece, and the pieces must give one board.
// Anything else is refused. No words are stored, so ten million queens need
// little more memory than their board.
package notation

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// Guess is the base that lets the numbers say whether they count from 0 or 1.
const Guess = -1

// Parse returns the column of each row's queen, from 0. Base is 0, 1 or Guess.
func Parse(text string, base int) ([]int, error) {
	if !strings.Contains(text, "\n") {
		text = strings.ReplaceAll(text, "\r", "\n")
	}
	if h, found := findHeading(text); found {
		if board, whole, err := h.read(text, base); whole {
			return board, err
		}
	}
	s := newScanner(text)
	if s.rest == "" && s.err == nil && s.word.after.has(bracket) {
		return []int{}, nil
	}
	r := reader{base: base}
	var remark phrase
	for more := s.scan(); more; {
		if remark.takes(&s) {
			r.remarks = true
			r.named.note(&remark.last, &s.word)
			if err := remark.add(&s.word); err != nil {
				return nil, err
			}
			more = s.scan()
			continue
		}
		p := newPiece(&s, remark)
		var next *word
		if more = p.extend(&s); more {
			next = &s.word
		}
		if s.err != nil {
			break
		}
		if err := r.take(p, next); err != nil {
			return nil, err
		}
		remark = phrase{}
	}
	if s.err != nil {
		return nil, s.err
	}
	return r.result()
}

// A reader collects what the pieces of a text say.
type reader struct {
	base    int
	found   reading
	layouts []layout // in which the board was found

	remarks bool
	values  int    // how many single ones there are
	single  *piece // the one of them that may be a board
	size    word   // the value of "n =", if there is one
	named   namedSquares
}

func (r *reader) take(p *piece, next *word) error {
	if p.isFewScores() {
		r.values++
		return nil
	}
	if p.isQueensPlace() {
		r.named.add(rowAxis, &p.first)
		r.named.add(columnAxis, &p.last)
		return nil
	}
	if err := p.checkEdges(next); err != nil {
		return err
	}
	if p.words == 1 && p.first.kind != fen {
		return r.takeValue(p)
	}
	found, err := readPiece(p, r.base)
	if err != nil {
		return err
	}
	return r.accept(found)
}

// leastTelling is the size from which numbers seldom look like a board by chance.
const leastTelling = 4

// takeValue notes a single word. It is a score or the like, unless nothing else can be the board.
func (r *reader) takeValue(p *piece) error {
	w, label := &p.first, p.intro.last.text
	if w.text == "..." || w.text == "…" {
		return notANumber(w)
	}
	r.values++
	if p.labelled() {
		r.named.note(&p.intro.last, w)
		if strings.EqualFold(label, "n") && w.kind == number && !p.enclosed() {
			r.size = *w
		}
	}
	isCost := w.after.has(opener) && !w.after.has(newline) // before its list
	switch {
	case p.intro.measured && p.labelled(), isCost:
	case w.kind == number && len(w.text) >= leastTelling:
		if found, err := readSingle(w, r.base); err == nil {
			return r.accept(found)
		}
		r.single = p
	case p.labelled() && (p.enclosed() || strings.EqualFold(label, "board")), !r.remarks:
		r.single = p
	}
	return nil
}

// accept lets a text show one board in several layouts, as a list and then a grid.
func (r *reader) accept(found reading) error {
	if r.layouts != nil && (slices.Contains(r.layouts, found.layout) || !slices.Equal(found.board, r.found.board)) {
		return errorAt(found.line, "there are two boards, this and one on line %d; give one at a time", r.found.line)
	}
	r.found, r.layouts = found, append(r.layouts, found.layout)
	return nil
}

func (r *reader) result() (board []int, err error) {
	if len(r.named.values) > 2 {
		// Beside a board, squares that make none are a log of moves.
		if found, namedErr := r.named.read(r.base); namedErr == nil {
			err = r.accept(found)
		} else if r.layouts == nil {
			err = namedErr
		}
	}
	switch {
	case err != nil, r.layouts != nil:
	case r.single != nil && r.values == 1:
		r.found, err = readSingle(&r.single.first, r.base)
	default:
		err = errors.New("line 1: there is no board in the text: no list of columns, grid, pairs, chess squares or FEN")
	}
	if err != nil {
		return nil, err
	}
	if r.size.line > 0 && r.size.value != len(r.found.board) {
		return nil, errorAt(r.size.line, "n is %s, but the board on line %d has %s",
			shorten(r.size.text), r.found.line, plural(len(r.found.board), "queen"))
	}
	return r.found.board, nil
}

func errorAt(line int, format string, args ...any) error {
	return fmt.Errorf("line %d: %s", line, fmt.Sprintf(format, args...))
}

// quote shows a user's word in a message, cut short and with nothing that a
// terminal would obey.
func quote(text string) string {
	const longest = 20
	if len(text) > longest {
		return fmt.Sprintf("%q...", strings.ToValidUTF8(text[:longest], ""))
	}
	return fmt.Sprintf("%q", text)
}

// shorten is quote for a word that is known to be a number or a square.
func shorten(text string) string { return strings.ReplaceAll(quote(text), `"`, "") }

func plural(count int, noun string) string {
	if count == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", count, noun)
}
