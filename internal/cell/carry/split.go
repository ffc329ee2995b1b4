package carry

import (
	"slices"
	"sort"
	"unsafe"
)

// A Group is variables that share memory, and so are saved together. They must not change between Split and Save.
type Group struct {
	program   *Program
	globals   *globalIndex
	funcs     funcIndex
	variables []Variable
	blocks    []span
	texts     []span
	size      uintptr
	reason    error
}

// Names lists the group's variables, in the order in which Split got them.
func (g *Group) Names() []string {
	names := make([]string, len(g.variables))
	for i, v := range g.variables {
		names[i] = v.Name
	}
	return names
}

// Size returns about how many bytes the group takes.
func (g *Group) Size() uintptr { return g.size + totalSize(g.blocks) + totalSize(g.texts) }

// SharesWith returns the name of one of some other variables that reaches memory which the group would copy, or "".
func (g *Group) SharesWith(others []Variable) string {
	for _, other := range others {
		w := new(Program).newWalker()
		w.digest = &digest{channels: map[unsafe.Pointer]int{}} // so that nothing is refused
		_ = w.variable(0, other.Address)
		for _, s := range w.spans {
			i := sort.Search(len(g.blocks), func(i int) bool { return g.blocks[i].end() > s.start() })
			if i < len(g.blocks) && g.blocks[i].start() < s.end() {
				return other.Name
			}
		}
	}
	return ""
}

// Split parts variables into groups that share no memory with each other. Those that cannot be carried are left out, each with
// its reason: a phrase that follows the name, such as "holds a channel".
func (p *Program) Split(variables []Variable) (groups []*Group, refused map[string]error) {
	refused = map[string]error{}
	w, sets := p.newWalker(), newPartition(len(variables))
	extra := make([]uintptr, len(variables))
	for i, v := range variables {
		if err := w.variable(int32(i), v.Address); err != nil {
			refused[v.Name] = err
			continue
		}
		extra[i] = w.extra
		for other := range w.shares {
			sets.join(int32(i), other)
		}
	}
	aliased := make([]bool, len(variables))
	blocks := merge(w.spans, func(block, s *span) {
		sets.join(block.owner, s.owner)
		block.mixed = block.mixed || s.unit != block.unit
		aliased[s.owner] = aliased[s.owner] || !s.fits(block)
	})

	groupOf := make([]*Group, len(variables))
	for i, v := range variables {
		if refused[v.Name] != nil {
			continue
		}
		first := sets.first(int32(i))
		if groupOf[first] == nil {
			groupOf[first] = &Group{program: p, globals: w.globals, funcs: w.funcs}
			groups = append(groups, groupOf[first])
		}
		g := groupOf[first]
		groupOf[i], g.variables, g.size = g, append(g.variables, v), g.size+extra[i]
		if aliased[i] {
			g.reason = errAliased
		}
	}
	for owner, share := range sets.deal(blocks) {
		groupOf[owner].blocks = share
	}
	for owner, share := range sets.deal(w.texts) {
		groupOf[owner].texts = merge(share, nil)
	}
	return slices.DeleteFunc(groups, func(g *Group) bool {
		if g.reason == nil && g.Size() > Limit {
			g.reason = ErrTooLarge
		}
		if g.reason != nil {
			for _, v := range g.variables {
				refused[v.Name] = g.reason
			}
		}
		return g.reason != nil
	}), refused
}

func totalSize(spans []span) (size uintptr) {
	for i := range spans {
		size += spans[i].size
	}
	return size
}

// A partition is a union-find over the variables' numbers.
type partition []int32

func newPartition(n int) partition {
	sets := make(partition, n)
	for i := range sets {
		sets[i] = int32(i)
	}
	return sets
}

// first gives the lowest member of i's set.
func (sets partition) first(i int32) int32 {
	for sets[i] != i {
		sets[i] = sets[sets[i]]
		i = sets[i]
	}
	return i
}

func (sets partition) join(a, b int32) {
	a, b = sets.first(a), sets.first(b)
	sets[max(a, b)] = min(a, b)
}

// deal hands spans out, in their order, to the first member of each owner's set. The largest share stays in the memory of spans.
func (sets partition) deal(spans []span) map[int32][]span {
	if len(spans) == 0 {
		return nil
	}
	counts := make([]int, len(sets))
	for i := range spans {
		counts[sets.first(spans[i].owner)]++
	}
	shares, dealt := make([][]span, len(sets)), map[int32][]span{}
	shares[slices.Index(counts, slices.Max(counts))] = spans[:0]
	for _, s := range spans {
		first := sets.first(s.owner)
		if shares[first] == nil {
			shares[first] = make([]span, 0, counts[first])
		}
		shares[first] = append(shares[first], s)
	}
	for first, share := range shares {
		if share != nil {
			dealt[int32(first)] = share
		}
	}
	return dealt
}
