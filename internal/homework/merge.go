package homework

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/nqlab/nqlab/internal/homework/code"
	"github.com/nqlab/nqlab/internal/notebook"
)

// mostAdded bounds the time that one submission can take.
const mostAdded = 100

// madeUpID is one that reading gives to a cell without any.
var madeUpID = regexp.MustCompile(`^cell-\d+$`)

func sameWords(a, b notebook.Text) bool {
	return slices.Equal(strings.Fields(string(a)), strings.Fields(string(b)))
}

// match returns, for each of the handout's cells, the submitted cell that stands for it, or -1.
// Editors drop metadata and IDs, and students retype cells, so it tries one sign after another.
func match(handout, submitted *notebook.Notebook) []int {
	found := slices.Repeat([]int{-1}, len(handout.Cells))
	declared := map[notebook.Text][]string{}
	declares := func(cell notebook.Cell) []string {
		if _, known := declared[cell.Source]; !known && cell.Type == notebook.Code {
			declared[cell.Source] = code.Declares(string(cell.Source))
		}
		return declared[cell.Source]
	}
	for _, sign := range []func(place, i int, handed, cell notebook.Cell) bool{
		func(_, _ int, handed, cell notebook.Cell) bool { return roleOf(cell)["grade_id"] == handed.ID },
		func(_, _ int, handed, cell notebook.Cell) bool {
			return cell.ID == handed.ID && !madeUpID.MatchString(cell.ID)
		},
		func(_, _ int, handed, cell notebook.Cell) bool {
			return !isAnswer(handed) && cell.Type == handed.Type && sameWords(cell.Source, handed.Source)
		},
		func(_, _ int, handed, cell notebook.Cell) bool {
			return isAnswer(handed) && slices.ContainsFunc(declares(handed), func(name string) bool { return slices.Contains(declares(cell), name) })
		},
		func(place, i int, handed, cell notebook.Cell) bool { // it stands where the answer stood
			follows := place == 0 && i == 0 || place > 0 && i > 0 && found[place-1] == i-1
			return isAnswer(handed) && cell.Type == handed.Type && follows
		},
	} {
		for place, handed := range handout.Cells {
			for i, cell := range submitted.Cells {
				if found[place] < 0 && !slices.Contains(found, i) && sign(place, i, handed, cell) {
					found[place] = i
				}
			}
		}
	}
	return found
}

// merge returns the handout with a student's answers in it, and the cells that they
// added, each after the handout's cell that it followed. Only text is taken over.
func merge(handout, submitted *notebook.Notebook) (merged *notebook.Notebook, notes []string) {
	found := match(handout, submitted)
	added, count, last := map[int][]notebook.Cell{}, 0, -1
	var declared []string
	for i, cell := range submitted.Cells {
		switch place := slices.Index(found, i); {
		case place >= 0:
			last = place
		case strings.TrimSpace(string(cell.Source)) == "":
			continue
		case count == mostAdded:
			notes = []string{fmt.Sprintf("Only the first %d added cells were taken.", mostAdded)}
			continue
		default:
			count++
			added[last] = append(added[last], newCell(cell.Type, fmt.Sprint("added-by-student-", count), cell.Source))
		}
		if cell.Type == notebook.Code {
			declared = append(declared, code.Declares(string(cell.Source))...)
		}
	}

	merged = new(*handout)
	merged.Cells = added[-1]
	for place, cell := range handout.Cells {
		switch i := found[place]; {
		case isAnswer(cell) && i >= 0:
			cell.Source = submitted.Cells[i].Source
		case isAnswer(cell):
			if !slices.ContainsFunc(code.Declares(string(cell.Source)), func(name string) bool { return slices.Contains(declared, name) }) {
				notes = append(notes, fmt.Sprintf("The answer's %s is missing.", handout.Label(place)))
			}
			cell.Source = "" // so that it replaces nothing in another cell
		case i >= 0 && cell.Type == notebook.Code && !sameWords(submitted.Cells[i].Source, cell.Source):
			notes = append(notes, fmt.Sprintf("The lecturer's %s ran in place of a different one.", handout.Label(place)))
		}
		merged.Cells = append(append(merged.Cells, cell), added[place]...)
	}
	return merged, notes
}

// hasAnswers reports whether a student has begun to answer in a notebook.
func hasAnswers(handout, submitted *notebook.Notebook) bool {
	found := match(handout, submitted)
	for place, cell := range handout.Cells {
		if i := found[place]; isAnswer(cell) && i >= 0 && !sameWords(submitted.Cells[i].Source, cell.Source) {
			isOurs := slices.ContainsFunc(code.Declares(string(cell.Source)), func(name string) bool { return strings.Contains(string(submitted.Cells[i].Source), name) })
			if isOurs || place > 0 && found[place-1] >= 0 { // and not just the first cell of any notebook
				return true
			}
		}
	}
	return false
}

func newCell(kind, id string, source notebook.Text) notebook.Cell {
	cell := notebook.Cell{Type: kind, ID: id, Metadata: notebook.Metadata{}, Source: source}
	if kind == notebook.Code {
		cell.Count, cell.Outputs = json.RawMessage("null"), []notebook.Output{}
	}
	return cell
}
