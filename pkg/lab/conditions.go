package lab

import (
	"cmp"
	"errors"
	"fmt"
	"hash/fnv"
	"slices"
	"strconv"
	"strings"

	"github.com/nqlab/nqlab/internal/cell/edition"
	"github.com/nqlab/nqlab/internal/search/driver"
	"github.com/nqlab/nqlab/pkg/queens"
)

// conditions is what all the runs of one experiment on one instance share. It never changes once its table is made.
type conditions struct {
	identity
	objective, maximize bool
	best                *float64

	seed    uint64
	options []queens.Option // those of Trials, and then the instance's
	common  int             // how many of them are those of Trials
	// lost holds, by their place, the options that a stored table lacks because they are code.
	lost    map[int]queens.OptionData
	edition string // of the notebook's code in the options
}

// identity tells one instance from another, also between tables.
type identity struct {
	name, problem string
	n             int
	mark          string // a digest of what the problem is, since two may have one label; empty in old stored tables
}

func (a identity) matches(b identity) bool {
	return a.n == b.n && a.problem == b.problem && (a.mark == b.mark || a.mark == "" || b.mark == "")
}

func newConditions(seed uint64, n int, common, own []queens.Option) *conditions {
	c := &conditions{identity: identity{n: n}, seed: seed, options: slices.Concat(common, own), common: len(common)}
	c.examine()
	return c
}

// examine finds out what problem the options pose.
func (c *conditions) examine() {
	var values Sample
	data := c.data()
	if slices.ContainsFunc(data, isCode) {
		var result queens.Result
		values, result = c.randomValues()
		c.problem, c.objective, c.maximize = result.Problem, result.Objective != "", result.Maximize
		values = append(values, float64(result.Goal))
	}
	c.mark, c.edition = markOf(data, values), edition.Of(c.options)
}

// markOf digests a problem: its fixed and closed squares, and its values of random boards with its goal.
func markOf(options []queens.OptionData, values Sample) string {
	var squares []string
	for _, option := range options {
		if posesProblem(option) && !isCode(option) {
			squares = append(squares, option.String())
		}
	}
	slices.Sort(squares)
	digest := fnv.New64a()
	_, _ = fmt.Fprintf(digest, "%q %.12g", slices.Compact(squares), values) // processors may differ in the last digits
	return strconv.FormatUint(digest.Sum64(), 16)
}

// randomValues returns the values of a few random boards, which are the same every time, and the run that drew them.
func (c *conditions) randomValues() (Sample, queens.Result) {
	const boards = 9
	var costs []int
	options := slices.DeleteFunc(slices.Clone(c.options), func(o queens.Option) bool { return !posesProblem(o.Data()) && o.Data().Name != "Measure" })
	result := queens.Solve(c.n, queens.SolverFunc(func(s *queens.Search) error {
		for range boards {
			s.Start(queens.Natural)
			costs = append(costs, s.Cost())
		}
		return nil
	}), options...)
	var values Sample
	for _, cost := range costs {
		values = append(values, result.ValueOf(cost))
	}
	return values, result
}

func isCode(option queens.OptionData) bool { return option.Name == "On" || option.Name == "Optimize" }

// posesProblem tells the options that say what is to be solved from those that say how.
func posesProblem(option queens.OptionData) bool {
	return isCode(option) || slices.Contains([]string{"Fixed", "Blocked", "ExcludedSum", "ExcludedDifference"}, option.Name)
}

// data returns all options, the lost ones too.
func (c *conditions) data() []queens.OptionData {
	all := make([]queens.OptionData, len(c.options))
	for i, option := range c.options {
		if data, lost := c.lost[i]; lost {
			all[i] = data
		} else {
			all[i] = option.Data()
		}
	}
	return all
}

// setOptions is the reverse of data.
func (c *conditions) setOptions(all []queens.OptionData) {
	for i, data := range all {
		option, err := data.Option()
		if err != nil {
			if c.lost == nil {
				c.lost = map[int]queens.OptionData{}
			}
			c.lost[i] = data
		}
		c.options = append(c.options, option)
	}
}

// optionsText lists those options that do not belong to the problem, as they were written.
func optionsText(options []queens.OptionData) string {
	var calls []string
	for _, option := range options {
		if !posesProblem(option) {
			calls = append(calls, option.String())
		}
	}
	return cmp.Or(strings.Join(calls, ", "), "none")
}

// budget returns the evaluations that a run may take, or 0 if only the limit on work ends it.
func (c *conditions) budget() int64 {
	for _, option := range slices.Backward(c.data()) {
		if option.Name == "Budget" && len(option.Args) == 1 {
			return option.Args[0]
		}
	}
	if c.problem != "" {
		return driver.DefaultBudget
	}
	return 0
}

// budgetOf adds up the budgets of one run on each instance.
func budgetOf(instances []*conditions) (total float64, err error) {
	for _, c := range instances {
		if c.budget() < 1 {
			return 0, errors.New("Trials.Total needs a limit for each run: add a queens.Budget to the Options")
		}
		total += float64(c.budget())
	}
	return total, nil
}

// conditions returns r's, or what is known of them in a row that was written by hand.
func (r Row) conditions() *conditions {
	if r.origin != nil {
		return r.origin.shared
	}
	return &conditions{
		identity:  identity{name: cmp.Or(r.Instance, r.Problem, strconv.Itoa(r.N)), problem: r.Problem, n: r.N},
		objective: r.Objective, maximize: r.Maximize,
	}
}

// perConditions returns f of a row's conditions, working it out once for all rows that share them.
func perConditions[T any](f func(*conditions) T) func(Row) T {
	known := map[*conditions]T{}
	return func(r Row) T {
		c := r.conditions()
		if _, ok := known[c]; !ok {
			known[c] = f(c)
		}
		return known[c]
	}
}
