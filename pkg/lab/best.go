package lab

import (
	"cmp"
	"fmt"
	"math"
	"slices"
)

// Best returns the row with the highest success rate and, among those, the fewest expected evaluations
// that are known, or else the best mean value. With an error, it is a row without runs.
//
// Over several instances, it is the first row of the setting that leads the [Table.Ranking].
//
// The best of many rows is flattered by luck: confirm it with another [Trials.Seed].
// In a table from [Trials.Tune] it is the winner, so confirmed.
func (t *Table) Best() Row { return t.first(bestFirst) }

// Cheapest returns the row with the fewest expected evaluations to a solution. Rows whose evaluations are unknown
// take no part, unless there is no other. With an error, it is a row without runs.
// Over several instances, it is the first row of the setting with the best mean rank by that measure.
func (t *Table) Cheapest() Row {
	return t.first(func(field []entry) { sortByRank(field, byEffort) })
}

func (t *Table) first(sort func([]entry)) Row {
	field, err := t.entries()
	if err != nil {
		return Row{failure: err.Error()}
	}
	return ranked(field, sort)[0][0]
}

// Top returns the table of the best settings, at most count, from [Table.Best] down, each with its row on every instance.
func (t *Table) Top(count int) *Table {
	field, err := t.entries()
	if err != nil {
		return failure(err)
	}
	if count < 1 {
		return failure(fmt.Errorf("Top was given %d rows: it must be at least 1", count))
	}
	return t.with(rowsOf(ranked(field, bestFirst)[:min(count, len(field))]))
}

// An entry is the rows of one setting, one on each instance.
type entry []Row

// entries parts the rows by their setting, and fails unless each setting met each instance.
func (t *Table) entries() ([]entry, error) {
	if t = t.checked(); t.err != nil {
		return nil, t.err
	}
	type setting struct {
		name   string
		raced  bool
		repeat int // of a value that an axis or a Pick has twice
	}
	var field []entry
	places, instances := map[setting]int{}, t.byInstance()
	for _, rows := range instances {
		repeats := map[setting]int{}
		for _, r := range rows {
			s := setting{name: r.Setting(), raced: r.Raced}
			s.repeat, repeats[s] = repeats[s], repeats[s]+1
			if _, known := places[s]; !known {
				places[s], field = len(field), append(field, nil)
			}
			field[places[s]] = append(field[places[s]], r)
		}
	}
	for _, e := range field {
		for i, rows := range instances {
			if i >= len(e) || e[i].Instance != rows[0].Instance {
				return nil, fmt.Errorf("%s has no row on the instance %s, so the settings cannot be ranked over all instances: "+
					"run it there too, or leave one of the two out with Where", e[0].Setting(), rows[0].Instance)
			}
		}
	}
	return field, nil
}

// rowsOf is the reverse of entries, the setting varying fastest.
func rowsOf(field []entry) (rows []Row) {
	for i := range field[0] {
		for _, e := range field {
			rows = append(rows, e[i])
		}
	}
	return rows
}

// A score is what rows on one instance are ranked by, worked out once for each.
type score struct {
	rate, evals, cost float64
	cut               bool // the runs end at a target, so their values say only how far each overshot it
}

func scoreOf(r Row) score {
	costs := r.Costs()
	slices.Sort(costs) // so that the same values have the same mean, to the last bit
	_, cut := r.Target()
	return score{r.Rate, r.ExpectedEvals(), costs.Mean(), cut}
}

func byValue(a, b score) int {
	if a.cut && b.cut {
		return byMerit(a, b)
	}
	return cmp.Or(cmp.Compare(b.rate, a.rate), cmp.Compare(a.cost, b.cost))
}

func byMerit(a, b score) int { return cmp.Or(cmp.Compare(b.rate, a.rate), byEffort(a, b)) }

// byEffort puts rows with a solution first, and compares the negatives of their evaluations, which puts NaN last.
// Between rows without one, cost decides.
func byEffort(a, b score) int {
	if a.rate == 0 && b.rate == 0 {
		return cmp.Compare(a.cost, b.cost)
	}
	return cmp.Or(cmp.Compare(math.Ceil(b.rate), math.Ceil(a.rate)), cmp.Compare(-b.evals, -a.evals))
}

// ranksIn returns each entry's rank on each instance, and the sum of their ties. Only ranks pass between instances.
func ranksIn(field []entry, order func(a, b score) int) (ranks []Sample, ties float64) {
	ranks, scores := make([]Sample, len(field)), make([]score, len(field))
	for i := range field[0] {
		for k, e := range field {
			scores[k] = scoreOf(e[i])
		}
		here, tied := ranksOf(scores, order)
		for k, rank := range here {
			ranks[k] = append(ranks[k], rank)
		}
		ties += tied
	}
	return ranks, ties
}

// sortByRank sorts entries by their mean rank, keeping the order of equals.
func sortByRank(field []entry, order func(a, b score) int) {
	ranks, _ := ranksIn(field, order)
	means := make(map[*Row]float64, len(field))
	for k, e := range field {
		means[&e[0]] = ranks[k].Mean()
	}
	slices.SortStableFunc(field, func(a, b entry) int { return cmp.Compare(means[&a[0]], means[&b[0]]) })
}

// bestFirst sorts entries by merit. Over several instances, merit only breaks the ties of a Ranking.
func bestFirst(field []entry) {
	if sortByRank(field, byMerit); len(field[0]) > 1 {
		sortByRank(field, byValue)
	}
}

// ranked returns the entries sorted. Those of a race come last, by how long they stayed in it.
func ranked(field []entry, sort func([]entry)) []entry {
	stay := func(e entry) int {
		if e[0].Raced {
			return e[0].Runs
		}
		return math.MaxInt
	}
	cohorts := grouped(field, stay)
	slices.SortFunc(cohorts, func(a, b []entry) int { return cmp.Compare(stay(b[0]), stay(a[0])) })
	for _, cohort := range cohorts {
		sort(cohort)
	}
	return slices.Concat(cohorts...)
}
