package queens

import "slices"

// maxThinned is how many items a thinned series keeps, besides its two ends and its last stretch.
const maxThinned = 2048

// plotted is an item of a series.
type plotted interface {
	comparable
	height() float64
}

func (p Point) height() float64  { return float64(p.Cost) }
func (s Sample) height() float64 { return s.Value }

// thinned keeps the shape of a series of any length in bounded memory: its two ends, and the lowest and
// the highest item of each stretch. When it is full, neighbouring stretches merge and new ones are twice as long.
type thinned[T plotted] struct {
	kept    []T // the first item, then two for each stretch
	stretch int // how many items make one; 0 while all are kept
	open    extremes[T]
	last    T
}

// extremes follows the lowest and the highest of a stretch. They are never the same item, unless it has only one.
type extremes[T plotted] struct {
	count                 int
	low, high             T
	lowHeight, highHeight float64
	lowAt, highAt         int
}

// add takes the item's height too, because calling a method of T is slow in generic code.
func (t *thinned[T]) add(item T, height float64) {
	if t.stretch == 0 {
		if len(t.kept) == cap(t.kept) {
			t.grow()
		}
		t.kept = append(t.kept, item)
	} else if t.last = item; t.open.add(item, height) == t.stretch {
		t.kept = t.open.flush(t.kept)
	}
	if len(t.kept) > maxThinned {
		t.last = item
		t.halve()
	}
}

// grow reaches the full size in a few steps, so that a long run soon stops allocating.
func (t *thinned[T]) grow() {
	t.kept = slices.Grow(t.kept, min(max(3*len(t.kept), 32), maxThinned+4)-len(t.kept))
}

func (t *thinned[T]) halve() {
	old := t.kept[1:]
	t.kept, t.stretch = t.kept[:1], max(2*t.stretch, 4)
	for _, item := range old {
		if t.open.add(item, item.height()) == 4 {
			t.kept = t.open.flush(t.kept)
		}
	}
}

// finish returns a copy of the kept items in order, or nil if there are none.
func (t *thinned[T]) finish() []T {
	if t.stretch > 0 {
		if t.kept = t.open.flush(t.kept); t.kept[len(t.kept)-1] != t.last {
			t.kept = append(t.kept, t.last)
		}
	}
	return append([]T(nil), t.kept...)
}

func (e *extremes[T]) add(item T, height float64) (count int) {
	if e.count == 0 || height < e.lowHeight {
		e.low, e.lowHeight, e.lowAt = item, height, e.count
	}
	if e.count == 0 || height >= e.highHeight {
		e.high, e.highHeight, e.highAt = item, height, e.count
	}
	e.count++
	return e.count
}

// flush appends the extremes in the order in which they came, and begins a new stretch.
func (e *extremes[T]) flush(kept []T) []T {
	switch {
	case e.count == 1:
		kept = append(kept, e.low)
	case e.count > 1 && e.lowAt < e.highAt:
		kept = append(kept, e.low, e.high)
	case e.count > 1:
		kept = append(kept, e.high, e.low)
	}
	e.count = 0
	return kept
}
