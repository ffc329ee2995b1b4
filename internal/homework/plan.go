package homework

import (
	"slices"

	"github.com/nqlab/nqlab/internal/homework/code"
	"github.com/nqlab/nqlab/internal/notebook"
)

// A step is one text for the kernel.
type step struct {
	cell    int // in the merged notebook
	code    string
	kind    stepKind
	visible string // of a check with hidden tests: the code without them
	skipped error  // why it does not run, or nil
}

type stepKind int

const (
	givenStep stepKind = iota
	checkStep
	answerStep
	addedStep
	copyStep // marking's own, of which nothing is shown
)

func (s step) isStudents() bool { return s.kind == answerStep || s.kind == addedStep }

// A plan is how a merged notebook is run.
type plan struct {
	*notebook.Notebook
	names *code.Notebook
	steps []step
	notes []string
}

// model returns the lecturer's version of a cell, if there is one.
func (a *Assignment) model(id string) (notebook.Cell, bool) {
	i := slices.IndexFunc(a.source.Cells, func(cell notebook.Cell) bool { return cell.ID == id })
	if i < 0 {
		return notebook.Cell{}, false
	}
	return a.source.Cells[i], true
}

func (a *Assignment) plan(merged *notebook.Notebook) *plan {
	var texts []string
	for _, cell := range merged.Cells {
		if model, handed := a.model(cell.ID); cell.Type == notebook.Code && (!handed || isAnswer(model)) {
			texts = append(texts, string(cell.Source))
		}
	}
	p := &plan{Notebook: merged, names: a.names.Start(texts)}
	for i, cell := range merged.Cells {
		switch model, handed := a.model(cell.ID); {
		case cell.Type != notebook.Code:
		case !handed:
			p.addStudents(i, addedStep)
		case isAnswer(model):
			if helpers := a.names.Helpers(string(model.Source)); helpers != "" {
				p.addLecturers(i, copyStep, helpers, helpers)
			}
			p.addStudents(i, answerStep)
		case roleOf(model)["grade"] == true:
			p.addLecturers(i, checkStep, string(model.Source), handedOut(model, cell))
		default:
			p.addLecturers(i, givenStep, string(model.Source), string(model.Source))
		}
	}
	return p
}

// handedOut is the model's very text unless that has hidden tests.
func handedOut(model, handed notebook.Cell) string {
	if hiddenLines(string(model.Source)) == nil {
		return string(model.Source)
	}
	return string(handed.Source)
}

func (p *plan) addStudents(cell int, kind stepKind) {
	text, notes, err := p.names.Student(string(p.Cells[cell].Source))
	p.steps, p.notes = append(p.steps, step{cell: cell, code: text, kind: kind, skipped: err}), append(p.notes, notes...)
}

func (p *plan) addLecturers(cell int, kind stepKind, whole, handed string) {
	given := p.names.Lecturer(whole, handed)
	s := step{cell: cell, code: given.Whole, kind: kind}
	if whole != handed {
		s.visible = given.Visible
	}
	p.steps = append(p.steps, s)
	for _, text := range given.Copies {
		p.steps = append(p.steps, step{cell: cell, code: text, kind: copyStep})
	}
}
