package queens

import "slices"

// maxThinned is how many items a thinned series keeps, besides its two ends.
const maxThinned = 2048

// thinned keeps the shape of a series of any length in bounded memory: its two ends, and the lowest and
// the highest item of each stretch. When it is full, neighbouring stretches merge and new ones are twice as long.
type thinned[T any] struct {
	kept      []ranked[T] // the first item, then two for each stretch
	doublings int         // a stretch has 2 << doublings items
	count     int64
	low, high ranked[T] // of the open stretch
	last      ranked[T]
}

type ranked[T any] struct {
	item   T
	height float64
	index  int64
}

func (t *thinned[T]) add(item T, height float64) {
	t.last = ranked[T]{item, height, t.count}
	t.count++
	if t.doublings == 0 {
		t.keep(t.last)
	} else {
		mask := int64(2)<<t.doublings - 1
		place := (t.last.index - 1) & mask
		if place == 0 || height < t.low.height {
			t.low = t.last
		}
		if place == 0 || height >= t.high.height {
			t.high = t.last
		}
		if place == mask {
			t.closeStretch()
		}
	}
	if len(t.kept) > maxThinned {
		t.halve()
	}
}

// keep grows the store in two steps only, so that a long run soon stops allocating.
func (t *thinned[T]) keep(r ranked[T]) {
	switch {
	case t.kept == nil:
		t.kept = make([]ranked[T], 0, 64)
	case len(t.kept) == cap(t.kept):
		t.kept = slices.Grow(t.kept, maxThinned+4-len(t.kept))
	}
	t.kept = append(t.kept, r)
}

func (t *thinned[T]) closeStretch() {
	if t.low.index > t.high.index {
		t.low, t.high = t.high, t.low
	}
	t.kept = append(t.kept, t.low, t.high)
}

func (t *thinned[T]) halve() {
	old := t.kept[1:]
	t.kept = t.kept[:1]
	for four := range slices.Chunk(old, 4) {
		t.low, t.high = four[0], four[0]
		for _, r := range four[1:] {
			if r.height < t.low.height {
				t.low = r
			}
			if r.height >= t.high.height {
				t.high = r
			}
		}
		t.closeStretch()
	}
	t.doublings++
}

// finish returns the kept items in order, or nil if there are none.
func (t *thinned[T]) finish() []T {
	if t.count == 0 {
		return nil
	}
	if t.doublings > 0 {
		t.closeStretch()
		t.kept = append(t.kept, t.last)
	}
	items, next := make([]T, 0, len(t.kept)), int64(0)
	for i := range t.kept {
		if r := &t.kept[i]; r.index >= next {
			items, next = append(items, r.item), r.index+1
		}
	}
	return items
}
