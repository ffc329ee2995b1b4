package lab

import (
	"fmt"
	"math/rand/v2"
	"slices"
)

const (
	sampled = 240 // settings of a space too large to list: two fifths at random, and the rest in broods
	broods  = 6   // of neighbours of the leaders
	parents = 6
)

// sample fills the table with so many settings of a design, each with the runs of the first stage.
func (t Trials) sample(table *Table, instances []*conditions, design designer, count int) *Table {
	s := sampler{design: design, rng: rand.New(rand.NewPCG(t.Seed, 0x7475_6e65)), seen: map[string]bool{}}
	broodSize := count / 10
	size := count - broods*broodSize
	var leaders []candidate
	byRow := map[int]candidate{}
	for range 1 + broods {
		brood, err := s.brood(leaders, size)
		if err != nil {
			return failure(err)
		}
		for i, c := range brood {
			byRow[len(table.Rows)+i] = c // its row on the first instance
		}
		table.enter(instances, brood, 0)
		field, err := table.entries()
		if err != nil {
			return failure(err)
		}
		if table, field = table.runStage(t.crew(), stagesOf(table.racing, len(instances))[0], field); table.err != nil {
			return table
		}
		leaders, size = nil, broodSize
		for _, e := range field[:min(parents, len(field))] {
			leaders = append(leaders, byRow[e[0].Index])
		}
	}
	return table
}

// sampler draws settings, none twice.
type sampler struct {
	design designer
	rng    *rand.Rand
	seen   map[string]bool
}

// brood returns new settings near the leaders or, without leaders, anywhere.
func (s *sampler) brood(leaders []candidate, size int) ([]candidate, error) {
	var brood []candidate
	for try := 0; len(brood) < size && try < 20*size; try++ {
		var parent []choice
		if leaders != nil {
			parent = leaders[s.rng.IntN(len(leaders))].choices
		}
		c, err := s.design.make(func(_ *Setting, name string, count int) int { return s.near(parent, name, count) })
		if err != nil {
			return nil, err
		}
		if key := fmt.Sprint(c.choices); !s.seen[key] {
			brood, s.seen[key] = append(brood, c), true
		}
	}
	return brood, nil
}

// near keeps the parent's choice half of the time, and else steps along the values by up to a quarter of their number.
func (s *sampler) near(parent []choice, name string, count int) int {
	i := slices.IndexFunc(parent, func(c choice) bool { return c.name == name && c.count == count })
	switch {
	case i < 0:
		return s.rng.IntN(count)
	case s.rng.IntN(2) == 0:
		return parent[i].index
	}
	step := (1 + s.rng.IntN(max(1, count/4))) * (2*s.rng.IntN(2) - 1)
	return max(0, min(count-1, parent[i].index+step))
}
