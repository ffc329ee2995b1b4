package lab

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/nqlab/nqlab/pkg/queens"
)

const (
	maxStages = 5 // of a race; each has twice the runs of the one before, and half the settings
	finalists = 4 // halving stops here
	leastRuns = 7 // over all instances, before a setting may be dropped

	maxListed = 256 // settings; a larger space is sampled

	freshSeeds = 1 << 40 // the number of the first seed that no race or extension reaches
)

// Tune finds the best of a design's settings, over all instances, with a fraction of the runs of [Trials.Explore].
// All settings meet the same seeds. Each gets a sixteenth of t.Runs; then, four times, the worse half is dropped and
// the rest double their runs. A stage that would judge a setting by fewer than seven runs is left out.
// Of more than 256 settings it races 240: some drawn at random, and then neighbours of those that lead.
// To keep within [Trials.Total], it takes fewer runs, and then fewer settings.
//
// The first row on each instance is the [Table.Winner], measured again on fresh seeds, since luck flatters
// the winner of a race. The others are the race, from its winner down, and are marked [Row.Raced].
//
// Halving stops at four settings, but one that is behind the leader with p < 0.01 is always dropped. Of the 240, 96 are
// drawn at random, and then come six broods of 24 neighbours, which are near in the list of a [Pick].
func (t Trials) Tune(design func(*Setting) queens.Solver) *Table {
	candidates, err := designer(design).list(maxListed + 1)
	if err != nil {
		return failure(err)
	}
	plan := racePlan{settings: len(candidates), runs: t.Runs, instances: max(1, len(t.Instances))}
	if plan.settings > maxListed {
		plan.settings = sampled
	}
	if err := t.checkRace(plan); err != nil {
		return failure(err)
	}
	instances, err := t.conditions()
	if err == nil && t.Total > 0 {
		plan, err = plan.within(t.Total, instances)
	}
	if err != nil {
		return failure(err)
	}
	table := &Table{racing: plan.runs}
	if plan.settings < len(candidates) {
		table = t.sample(table, instances, design, plan.settings)
	} else {
		markScales(candidates)
		table.enter(instances, candidates, 0)
	}
	if table.err != nil {
		return table
	}
	return table.race(t.crew())
}

// Winner returns the rows in which [Trials.Tune] measured its winner on fresh seeds, one on each instance.
// It is nil for any other table. The winner's rows in the race have the same [Row.Setting].
func (t *Table) Winner() (rows []Row) {
	if t.Err() != nil {
		return nil
	}
	for _, r := range t.Rows {
		if r.origin != nil && r.origin.first == freshSeeds {
			rows = append(rows, r)
		}
	}
	return rows
}

// A racePlan is the size of a race.
type racePlan struct{ settings, runs, instances int }

func (t Trials) checkRace(p racePlan) error {
	if err := t.check(1); err != nil {
		return err
	}
	if rows := (p.settings + 1) * p.instances; rows > maxRows {
		return fmt.Errorf("the table would have %d rows: the limit is %d", rows, maxRows)
	}
	if runs := p.most() * float64(p.instances); runs > maxRuns && t.Total == 0 {
		return fmt.Errorf("Trials.Runs is %d, which makes up to %.0f runs in all: the limit is %d", t.Runs, runs, maxRuns)
	}
	return nil
}

// most returns the runs on one instance that the race makes at most, with the winner's fresh ones.
func (p racePlan) most() float64 {
	total, field, made := float64(p.runs), p.settings, 0
	for _, runs := range stagesOf(p.runs, p.instances) {
		total += float64(field) * float64(runs-made)
		field, made = survivors(field), runs
	}
	return total
}

// within shrinks the race until the budgets of its runs add up to no more than total.
// It gives up runs while three stages are left, then settings while there are many, and then the rest of both.
func (p racePlan) within(total int64, instances []*conditions) (racePlan, error) {
	budget, err := budgetOf(instances)
	if err != nil {
		return p, err
	}
	least := (leastRuns-1)/p.instances + 1
	for p.most()*budget > float64(total) || p.most()*float64(p.instances) > maxRuns {
		switch {
		case p.runs > 4*least:
			p.runs -= 1 + p.runs/1000
		case p.settings > 4*finalists:
			p.settings--
		case p.runs > least:
			p.runs--
		case p.settings > 2:
			p.settings--
		default:
			return p, fmt.Errorf("Trials.Total is %d, and the smallest race may take %.0f evaluations: raise it, or lower the Budget", total, p.most()*budget)
		}
	}
	return p, nil
}

// stagesOf returns how many runs a setting has on each instance after each stage.
func stagesOf(runs, instances int) []int {
	stages := []int{runs}
	for half := (runs + 1) / 2; len(stages) < maxStages && half < stages[0] && half*instances >= leastRuns; half = (half + 1) / 2 {
		stages = slices.Insert(stages, 0, half)
	}
	return stages
}

func survivors(field int) int { return min(field, max(finalists, (field+1)/2)) }

// runStage brings the given settings to so many runs, and returns them as they stand there, the best first.
func (t *Table) runStage(c crew, runs int, field []entry) (*Table, []entry) {
	for _, r := range rowsOf(field) {
		t.Rows[r.Index].Raced, t.made[r.Index].planned = true, max(runs, t.made[r.Index].planned)
	}
	if t = t.grow(c); t.err != nil {
		return t, nil
	}
	for _, e := range field {
		for i, r := range e {
			e[i] = t.Rows[r.Index]
			e[i].Details = e[i].Details[:runs] // a race that is taken up again has more
			e[i].summarize()
		}
	}
	bestFirst(field)
	return t, field
}

// race takes t through the stages, making only the runs that it lacks, and puts the winner's fresh runs in front.
func (t *Table) race(c crew) *Table {
	field, err := t.renumbered().entries()
	if err != nil {
		return failure(err)
	}
	for _, runs := range stagesOf(t.racing, len(field[0])) {
		if t, field = t.runStage(c, runs, field); t.err != nil {
			return t
		}
		field = slices.DeleteFunc(field[:survivors(len(field))], field[0].clearlyBeats)
	}
	var fresh, winner entry
	for _, r := range field[0] {
		winner = append(winner, t.Rows[r.Index])
		o := *r.origin
		o.first = freshSeeds
		r.origin, r.Raced, r.Details = &o, false, nil
		r.summarize()
		fresh, t.made = append(fresh, r), append(t.made, record{origin: &o, planned: t.racing})
	}
	all, _ := t.entries() // as above
	losers := slices.DeleteFunc(ranked(all, bestFirst), func(e entry) bool { return e[0].Index == winner[0].Index })
	t.racing = 0
	return t.with(rowsOf(append([]entry{fresh, winner}, losers...))).renumbered().grow(c)
}

// clearlyBeats compares the leader of a race with another setting, on their paired runs: by which of them were solved or,
// if the leader solved none, by their values. Over several instances, only who was ahead in each pair counts.
func (e entry) clearlyBeats(other entry) bool {
	const chance = 0.01
	solves := slices.ContainsFunc(e, func(r Row) bool { return r.Solved > 0 })
	if !solves && len(e) == 1 {
		test := signedRank(e[0].Costs(), other[0].Costs())
		return test.P < chance && test.Lead > 0
	}
	outcomes := map[int]int{}
	for i, r := range e {
		for k, run := range r.Details {
			if rival := other[i].Details[k]; r.Solved+other[i].Solved > 0 {
				outcomes[cmp.Compare(unsolved(run), unsolved(rival))]++
			} else {
				outcomes[cmp.Compare(r.costOf(run), r.costOf(rival))]++
			}
		}
	}
	wins, losses := outcomes[-1], outcomes[1]
	return wins > losses && signTest(wins, losses) < chance
}

func unsolved(run Run) int {
	if run.Status == queens.Solved {
		return 0
	}
	return 1
}
