package problems

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/nqlab/nqlab/internal/words"
)

// FlowShop is the permutation flow shop. Each job passes through all machines in turn, and each machine takes the jobs
// in one order, which is x. Its cost is the makespan: the time at which the last job leaves the last machine.
type FlowShop struct {
	Name   string // its label; empty gives "20 jobs on 5 machines"
	Target int    // a run is solved at this makespan or less

	times [][]int // by job, then machine
	err   error
}

const (
	maxOperations = 1_000_000 // jobs times machines
	maxTime       = 1_000_000_000
)

// NewFlowShop returns the problem in which a job takes times[job][machine] on a machine.
func NewFlowShop(times [][]int) *FlowShop {
	if len(times) == 0 {
		return &FlowShop{}
	}
	p := &FlowShop{err: checkShop(len(times), len(times[0]))}
	for job, row := range times {
		switch {
		case p.err != nil:
			return &FlowShop{err: p.err}
		case len(row) != len(times[0]):
			return &FlowShop{err: fmt.Errorf("job %d has %s, but job 0 has %d", job, words.Count(len(row), "time"), len(times[0]))}
		case slices.Min(row) < 0 || slices.Max(row) > maxTime:
			return &FlowShop{err: fmt.Errorf("job %d has a time that is not from 0 to %d", job, maxTime)}
		}
		p.times = append(p.times, slices.Clone(row))
	}
	return p
}

// RandomFlowShop draws each time from 1 to 99 with the generator of Taillard's "Benchmarks for basic scheduling problems"
// (1993), so that his seeds give his instances: RandomFlowShop(20, 5, 873654221) is ta001. The seed is from 1 to 2³¹-2.
func RandomFlowShop(jobs, machines int, seed uint64) *FlowShop {
	const modulus, multiplier = 1<<31 - 1, 16807
	if err := checkShop(jobs, machines); err != nil {
		return &FlowShop{err: err}
	}
	if seed < 1 || seed >= modulus {
		return &FlowShop{err: fmt.Errorf("the seed is %d: for Taillard's generator it must be from 1 to %d", seed, modulus-1)}
	}
	p := &FlowShop{times: make([][]int, jobs)}
	for range machines {
		for job := range jobs {
			seed = seed * multiplier % modulus
			p.times[job] = append(p.times[job], 1+int(seed*99/modulus))
		}
	}
	return p
}

func checkShop(jobs, machines int) error {
	if err := cmp.Or(checkLen("jobs", jobs), checkLen("machines", machines)); err != nil || jobs*machines <= maxOperations {
		return err
	}
	return fmt.Errorf("there are %d jobs and %d machines: their product must be at most %d", jobs, machines, maxOperations)
}

// Len returns the number of jobs.
func (p *FlowShop) Len() int { return len(p.times) }

// Goal returns the Target.
func (p *FlowShop) Goal() int { return p.Target }

// Times returns a copy of the times, by job and then machine.
func (p *FlowShop) Times() [][]int {
	times := make([][]int, len(p.times))
	for job := range times {
		times[job] = slices.Clone(p.times[job])
	}
	return times
}

// Cost returns the makespan.
func (p *FlowShop) Cost(order []int) int {
	var room [32]int // which spares a shop of ordinary size an allocation
	free := append(room[:0], make([]int, len(p.times[0]))...)
	for _, job := range order {
		process(free, free, p.times[job])
	}
	return free[len(free)-1]
}

// process sets when a job leaves each machine, given when each is free for it.
func process(leaves, free, times []int) {
	now := 0
	for machine, time := range times {
		now = max(now, free[machine]) + time
		leaves[machine] = now
	}
}

// InsertDeltas weighs every insertion of order[i] in about the time of three makespans (Taillard, 1990).
// With that job taken out, it finds what the jobs after each place still need, and then puts the job in at each.
func (p *FlowShop) InsertDeltas(order []int, i int, deltas []int) {
	machines, others := len(p.times[0]), slices.Delete(slices.Clone(order), i, i+1)
	tails := make([]int, len(order)*machines) // by place: from the start of its job on a machine to the very end
	for place, job := range slices.Backward(others) {
		tail, next, needed := tails[place*machines:], tails[(place+1)*machines:], 0
		for machine, time := range slices.Backward(p.times[job]) {
			needed = max(needed, next[machine]) + time
			tail[machine] = needed
		}
	}
	free, leaves := make([]int, machines), make([]int, machines)
	for place := range order {
		process(leaves, free, p.times[order[i]])
		deltas[place] = 0
		for machine, time := range leaves {
			deltas[place] = max(deltas[place], time+tails[place*machines+machine])
		}
		if place < len(others) {
			process(free, free, p.times[others[place]])
		}
	}
	present := deltas[i]
	for place := range order {
		deltas[place] -= present
	}
}

// Err says what was wrong with the arguments that made p.
func (p *FlowShop) Err() error { return cmp.Or(p.err, checkLen("jobs", p.Len())) }

// String returns a label for legends.
func (p *FlowShop) String() string {
	if p.Name != "" || p.Len() == 0 {
		return cmp.Or(p.Name, "a flow shop")
	}
	return words.Count(p.Len(), "job") + " on " + words.Count(len(p.times[0]), "machine")
}
