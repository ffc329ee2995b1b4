package lab

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/nqlab/nqlab/pkg/queens"
)

// An Instance is one of the problems that an experiment runs on: see [Trials.Instances].
type Instance struct {
	Name    string          // by default the problem's label, or the size
	N       int             // zero: the N of Trials
	Options []queens.Option // after those of Trials: a problem, closed squares, a budget of its own
	Best    *float64        // the best value known; nil for the best that any run of the table reached
}

// Problems makes an instance of each problem, whose N is the problem's Len.
// A problem without that method takes the N of [Trials].
func Problems(ps ...queens.Problem) []Instance {
	instances := make([]Instance, len(ps))
	for i, p := range ps {
		instances[i] = Instance{N: lengthOf(p), Options: []queens.Option{queens.On(p)}}
	}
	return instances
}

func lengthOf(p queens.Problem) (n int) {
	defer func() { _ = recover() }() // such as of a nil pointer, which the first run reports
	if sized, ok := p.(interface{ Len() int }); ok {
		return sized.Len()
	}
	return 0
}

// Instances returns the table's instances, in order, each with all the options of its first row.
// Best is filled in, unless none was given and no run had a complete board.
func (t *Table) Instances() []Instance {
	if t = t.copied(); t.Rows == nil {
		return nil
	}
	var instances []Instance
	for _, rows := range t.byInstance() {
		r := rows[0]
		instance := Instance{Name: r.Instance, N: r.N, Options: slices.Clone(r.conditions().options)}
		if best := bestOf(rows); !math.IsInf(best, 0) {
			instance.Best = &best
		}
		instances = append(instances, instance)
	}
	return instances
}

// byInstance parts the rows by their instance, in the order in which those first appear.
func (t *Table) byInstance() [][]Row {
	return grouped(t.Rows, func(r Row) string { return r.Instance })
}

func grouped[T any, K comparable](items []T, key func(T) K) (groups [][]T) {
	places := map[K]int{}
	for _, item := range items {
		k := key(item)
		if _, known := places[k]; !known {
			places[k], groups = len(groups), append(groups, nil)
		}
		groups[places[k]] = append(groups[places[k]], item)
	}
	return groups
}

// bestOf returns the best value known on the instance of rows. It is infinite if there is none.
func bestOf(rows []Row) float64 {
	sign, given, reached := rows[0].sign(), math.Inf(1), math.Inf(1)
	for _, r := range rows {
		if best := r.conditions().best; best != nil {
			given = min(given, sign**best)
		}
		if r.origin != nil && r.origin.target != nil {
			reached = min(reached, sign*r.origin.target.Best) // its runs were cut short of what they reached
		}
		for _, run := range r.Details {
			reached = min(reached, r.costOf(run))
		}
	}
	if math.IsInf(given, 1) {
		return sign * reached
	}
	return sign * given
}

// conditions returns what each of t's instances needs to run.
func (t Trials) conditions() ([]*conditions, error) {
	instances := t.Instances
	if len(instances) == 0 {
		instances = []Instance{{}}
	}
	var all []*conditions
	named, repeats := map[string]bool{}, map[identity]int{}
	for i, instance := range instances {
		n := cmp.Or(instance.N, t.N)
		switch best := instance.Best; {
		case n < 1:
			return nil, fmt.Errorf("Trials.Instances[%d] has N = %d: give it an N of at least 1, or set Trials.N", i, n)
		case instance.Name != "" && named[instance.Name]:
			return nil, fmt.Errorf("two of Trials.Instances have the Name %q", instance.Name)
		case best != nil && !finite(*best):
			return nil, fmt.Errorf("Trials.Instances[%d] has the Best %v: it must be a finite number", i, *best)
		}
		c := newConditions(t.Seed, n, t.Options, instance.Options)
		named[instance.Name], c.name = true, cmp.Or(instance.Name, c.problem, strconv.Itoa(n))
		// The same problem may be given twice, with two budgets.
		if repeats[c.identity]++; repeats[c.identity] > 1 {
			c.name = numbered(c.name, repeats[c.identity])
		}
		if instance.Best != nil {
			c.best = new(*instance.Best)
		}
		all = append(all, c)
	}
	return all, nil
}

// nameInstances gives each row the name of its instance, which tells it from all others of the table.
func (t *Table) nameInstances() {
	var distinct []identity
	known, places := map[identity]int{}, make([]int, len(t.Rows))
	for i, r := range t.Rows {
		id := r.conditions().identity
		unmarked := identity{id.name, id.problem, id.n, ""} // which stands for the first of its name and size
		first, hasFirst := known[unmarked]
		switch _, has := known[id]; {
		case has:
		case hasFirst && distinct[first].mark == "":
			known[id], distinct[first] = first, id
		default:
			known[id], distinct = len(distinct), append(distinct, id)
			if !hasFirst {
				known[unmarked] = known[id]
			}
		}
		places[i] = known[id]
	}
	names := make([]string, len(distinct))
	for _, namesakes := range grouped(distinct, func(id identity) string { return id.name }) {
		sizes := grouped(namesakes, func(id identity) int { return id.n })
		for _, id := range namesakes {
			if names[known[id]] = id.name; len(sizes) > 1 {
				names[known[id]] += fmt.Sprintf(" (n = %d)", id.n)
			}
		}
	}
	numberRepeats(names)
	for i := range t.Rows {
		t.Rows[i].Instance = names[places[i]]
	}
}

// namesInstances reports whether the rows' instances have names that say more than their n.
func (t *Table) namesInstances() bool {
	return slices.ContainsFunc(t.Rows, func(r Row) bool { return r.Instance != t.Rows[0].Instance }) &&
		slices.ContainsFunc(t.Rows, func(r Row) bool { return r.Instance != strconv.Itoa(r.N) })
}

func finite(x float64) bool { return !math.IsNaN(x) && !math.IsInf(x, 0) }
