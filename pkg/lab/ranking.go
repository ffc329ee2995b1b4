package lab

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/nqlab/nqlab/internal/drawing/table"
	"github.com/nqlab/nqlab/internal/words"
)

// A Ranking is the settings of a table over all its instances. If it could not be made, [Ranking.Err] says why.
type Ranking struct {
	Rows []Standing // the best first
	// P is from Friedman's test: the chance of mean ranks this far apart if the settings do not really differ.
	// For two settings it is the exact sign test's. It is NaN for one setting, or one instance.
	P         float64
	Instances int
	// Failure is the text of Err.
	Failure string `json:",omitzero"`
}

// A Standing is how one setting did over all instances.
type Standing struct {
	Solver   string  // as [Row.Setting] names it
	MeanRank float64 // 1 for a setting that is the best on every instance
	MeanGap  float64 // the mean of Gaps: 0.02 for 2%. It is NaN if it misses a Best of 0, or its runs were cut short.

	// These are by instance: its rank, and the share by which its mean value is worse than the instance's Best.
	Ranks, Gaps []float64
	// These are against each of the ranking's Rows: the instances on which it ranks better, and the p-value of the
	// exact sign test of wins against losses, corrected for the number of pairs by Holm's method.
	Wins []int
	P    []float64
}

// maxRanked limits the settings, all pairs of which are tested.
const maxRanked = 1000

// Ranking ranks the settings on each instance, by success rate and then by mean value, ties sharing their ranks.
// It orders them by their mean rank, and tests whether they differ. Each instance counts as one piece of evidence.
//
// After [Table.Reaching], where runs end at the target, expected evaluations take the place of the mean value.
func (t *Table) Ranking() *Ranking {
	field, err := t.entries()
	switch {
	case err != nil:
	case len(field) > maxRanked:
		err = fmt.Errorf("a Ranking tests every pair of at most %d settings, and the table has %d: take its Top first", maxRanked, len(field))
	case t.hasRace():
		err = errors.New("the rows of a race have unequal runs and are flattered by luck, so they have no Ranking: " +
			"the winner is the table's Best, and its Solver can be given to Compare on other instances")
	}
	if err != nil {
		return &Ranking{P: math.NaN(), Failure: err.Error()}
	}
	bestFirst(field)
	ranks, ties := ranksIn(field, byValue)
	r := &Ranking{P: math.NaN(), Instances: len(field[0])}
	var bests, meanRanks Sample
	for _, rows := range t.copied().byInstance() {
		bests = append(bests, bestOf(rows))
	}
	for k, name := range namesOf(field) {
		s := Standing{Solver: name, MeanRank: ranks[k].Mean(), Ranks: ranks[k]}
		for i, row := range field[k] {
			gap := math.NaN()
			if _, cut := row.Target(); !cut {
				gap = row.Gaps(bests[i]).Mean()
			}
			s.Gaps = append(s.Gaps, gap)
		}
		s.MeanGap = Sample(s.Gaps).Mean()
		r.Rows, meanRanks = append(r.Rows, s), append(meanRanks, s.MeanRank)
	}
	r.testPairs()
	if r.Instances > 1 && len(field) == 2 {
		r.P = r.Rows[0].P[1]
	} else if r.Instances > 1 && len(field) > 2 {
		r.P = friedman(meanRanks, r.Instances, ties)
	}
	return r
}

func namesOf(field []entry) []string {
	names := make([]string, len(field))
	for k, e := range field {
		if names[k] = e[0].Setting(); e[0].Raced {
			names[k] += ", in the race"
		}
	}
	numberRepeats(names)
	return names
}

func (r *Ranking) testPairs() {
	for a := range r.Rows {
		s := &r.Rows[a]
		s.Wins, s.P = make([]int, len(r.Rows)), slices.Repeat([]float64{1}, len(r.Rows))
		for b, other := range r.Rows {
			for i, rank := range s.Ranks {
				if rank < other.Ranks[i] {
					s.Wins[b]++
				}
			}
		}
	}
	var pairs []*float64
	for a, s := range r.Rows {
		for b := range a {
			s.P[b] = signTest(s.Wins[b], r.Rows[b].Wins[a])
			pairs = append(pairs, &s.P[b])
		}
	}
	holm(pairs)
	for a, s := range r.Rows {
		for b := range a {
			r.Rows[b].P[a] = s.P[b]
		}
	}
}

// Groups returns the settings that cannot be told apart: the first and the last of Rows in each longest stretch,
// of two or more, in which no pair differs with p below 0.05. Stretches may overlap.
func (r *Ranking) Groups() (groups [][2]int) {
	if r.Err() != nil {
		return nil
	}
	last := 0
	for first := range r.Rows {
		before := max(last, first)
		for last = before; last+1 < len(r.Rows) && slices.Min(r.Rows[last+1].P[first:last+1]) >= significant; {
			last++
		}
		if last > before {
			groups = append(groups, [2]int{first, last})
		}
	}
	return groups
}

// Err reports why there is no ranking: the table had an error, or a setting did not meet every instance.
func (r *Ranking) Err() error {
	switch {
	case r != nil && r.Failure != "":
		return errors.New(r.Failure)
	case r == nil || len(r.Rows) == 0:
		return errors.New("this Ranking is empty: make it with the Ranking method of a table")
	}
	return nil
}

// String returns the ranking as aligned text, or its error.
func (r *Ranking) String() string {
	if err := r.Err(); err != nil {
		return "Error: " + err.Error()
	}
	return r.drawn().String()
}

// HTML returns the ranking as an HTML element, or its error.
func (r *Ranking) HTML() string {
	if err := r.Err(); err != nil {
		return table.Paragraph("Error: " + err.Error())
	}
	return r.drawn().HTML()
}

func (r *Ranking) drawn() table.Table {
	gaps := slices.ContainsFunc(r.Rows, func(s Standing) bool { return finite(s.MeanGap) && s.MeanGap != 0 })
	headings := []string{"place", "solver", "mean rank"}
	if gaps {
		headings = append(headings, "mean gap")
	}
	drawn := plainTable(append(headings, "won–lost against place 1", "shown to beat places"))
	for k, s := range r.Rows[:min(len(r.Rows), maxPrintedRows)] {
		texts := []string{strconv.Itoa(k + 1), s.Solver, strconv.FormatFloat(s.MeanRank, 'f', 2, 64)}
		if gaps {
			texts = append(texts, gapText(s.MeanGap))
		}
		against := ""
		if k > 0 {
			against = fmt.Sprintf("%d–%d (%s)", s.Wins[0], r.Rows[0].Wins[k], pText(s.P[0]))
		}
		drawn.Rows = append(drawn.Rows, plainCells(append(texts, against, r.beatenBy(k))))
	}
	if more := len(r.Rows) - maxPrintedRows; more > 0 {
		drawn.Notes = []string{"… and " + words.Count(more, "more row") + ": see Rows."}
	}
	drawn.Notes = append(drawn.Notes, r.verdict()...)
	return drawn
}

// beatenBy lists the places that a setting is shown to beat.
func (r *Ranking) beatenBy(k int) string {
	var places []string
	for other, p := range r.Rows[k].P {
		if p < significant && r.Rows[k].Wins[other] > r.Rows[other].Wins[k] {
			places = append(places, strconv.Itoa(other+1))
		}
	}
	if places == nil {
		return "none"
	}
	return strings.Join(places, ", ")
}

func (r *Ranking) verdict() []string {
	switch {
	case len(r.Rows) == 1:
		return nil
	case r.Instances == 1:
		return []string{"One instance is no evidence about others. To test two rows on this one, use lab.Differ."}
	}
	notes := []string{fmt.Sprintf("%s. Exact sign test: %s.", words.Count(r.Instances, "instance"), pText(r.P))}
	if len(r.Rows) > 2 {
		notes[0] = fmt.Sprintf("%s. Friedman's test: %s. Pairs: exact sign tests, corrected by Holm's method.", words.Count(r.Instances, "instance"), pText(r.P))
	}
	pairs, needed := float64(len(r.Rows)*(len(r.Rows)-1)/2), r.Instances
	for pairs*signTest(needed, 0) >= significant {
		needed++
	}
	if needed > r.Instances {
		notes = append(notes, fmt.Sprintf("No pair of %d settings can be told apart on fewer than %d instances.", len(r.Rows), needed))
	}
	return notes
}

func gapText(gap float64) string {
	if !finite(gap) {
		return "unknown"
	}
	return words.Amount(100*gap) + "%"
}

// plainTable returns a table without rows, whose column of solvers is prose.
func plainTable(headings []string) (drawn table.Table) {
	for _, heading := range headings {
		drawn.Columns = append(drawn.Columns, table.Column{Heading: heading, Style: table.Unbroken})
	}
	drawn.Columns[slices.Index(headings, "solver")].Style = table.Prose
	return drawn
}

func plainCells(texts []string) (cells []table.Cell) {
	for _, text := range texts {
		cells = append(cells, table.Cell{Text: text})
	}
	return cells
}
