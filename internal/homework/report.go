package homework

import (
	"encoding/json"
	"errors"
	"fmt"
	"go/token"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/nqlab/nqlab/internal/cell/gosource"
	"github.com/nqlab/nqlab/internal/cell/verdicts"
	"github.com/nqlab/nqlab/internal/homework/code"
	"github.com/nqlab/nqlab/internal/kernel/source"
	"github.com/nqlab/nqlab/internal/notebook"
)

var (
	kernelsCell = regexp.MustCompile(`cell \[(\d+)\]`)
	kernelsLine = regexp.MustCompile(`cell \[(\d+)\], line (\d+)`)
	tracesLine  = regexp.MustCompile(`cell-[0-9a-f]+:\d+`)
	seed        = regexp.MustCompile(`\bseed \d+`)
	number      = regexp.MustCompile(`\d+`)
	exhaustion  = regexp.MustCompile(`out of memory|cannot allocate memory|stack overflow`)
)

// A reporter turns outcomes into what a student may see.
type reporter struct {
	*plan
	secrets
	byCount map[int]step
	byID    map[string]step
}

// report returns the notebook with its outputs, and the marks.
func (g *Grader) report(p *plan, outcomes []outcome) graded {
	r := reporter{p, g.secrets, map[int]step{}, map[string]step{}}
	for i, o := range outcomes {
		r.byCount[o.Count], r.byCount[o.visible.Count] = p.steps[i], p.steps[i]
		r.byID[source.IDOf(p.steps[i].code)] = p.steps[i]
	}
	delete(r.byCount, 0)
	result := graded{Notebook: new(*p.Notebook), scores: map[string]float64{}, notes: p.notes}
	result.Cells = slices.Clone(p.Cells)
	for i, step := range p.steps {
		cell, o := &result.Cells[step.cell], outcomes[i]
		switch {
		case step.kind == copyStep && !o.failed() && step.skipped == nil:
			continue
		case step.visible != "" && step.skipped == nil && !g.showHidden:
			cell.Outputs = r.hiddenOutputs(o)
		default:
			cell.Outputs = slices.Concat(cell.Outputs, r.shown(o.reply), r.panics(o.verdicts))
		}
		problem, verb := step.skipped, "not run"
		if o.Late {
			problem = g.late()
		}
		if _, wasStopped := errors.AsType[stopped](problem); wasStopped {
			verb = "stopped"
		}
		switch _, isSyntax := errors.AsType[code.SyntaxError](problem); {
		case isSyntax:
			cell.Outputs = append(cell.Outputs, failure(problem.Error()))
		case problem != nil:
			cell.Outputs = append(cell.Outputs, failure(fmt.Sprintf("This cell was %s: %v.", verb, problem)))
			result.notes = append(result.notes, fmt.Sprintf("%s was %s: %v.", strings.Replace(p.Label(step.cell), "cell", "Cell", 1), verb, problem))
		}
		if at := slices.IndexFunc(g.Checks, func(check Check) bool { return check.id == cell.ID }); step.kind == checkStep {
			if o.passed() {
				result.scores[cell.ID] = g.Checks[at].Points
			} else if !cell.Failed() {
				cell.Outputs = append(cell.Outputs, failure(`No marks: the check did not end with the verdict "correct".`))
			}
		}
	}
	return result
}

func failure(text string) notebook.Output {
	return notebook.Output{Type: notebook.Error, ErrorName: new("no marks"), ErrorValue: &text, Traceback: []string{text}}
}

func printout(text string) notebook.Output {
	return notebook.Output{Type: notebook.Stream, Name: "stdout", Text: notebook.Text(text)}
}

// shown returns a cell's outputs as text and pictures, whatever the sandbox has sent.
func (r reporter) shown(from reply) (outputs []notebook.Output) {
	for _, output := range from.Outputs {
		switch output.Type {
		case notebook.Error:
			outputs = append(outputs, failure(r.readable(r.withoutLines(r.names.Restore(output.Printed())))))
		case notebook.Stream:
			text := r.readable(output.Printed())
			if last := len(outputs) - 1; last >= 0 && outputs[last].Type == notebook.Stream {
				outputs[last].Text += notebook.Text(text)
			} else {
				outputs = append(outputs, printout(text))
			}
		default:
			data := map[string]json.RawMessage{}
			for mime, content := range output.Data {
				if strings.HasPrefix(mime, "image/") {
					data[mime] = content
				}
			}
			data["text/plain"], _ = json.Marshal(r.readable(output.Content("text/plain"))) // a string always can be
			outputs = append(outputs, notebook.Output{Type: "display_data", Data: data})
		}
	}
	if from.Cut {
		outputs = append(outputs, printout("(The rest of this cell's output is left out.)"))
	}
	return outputs
}

// readable gives names as they were typed, and cells by their places in the notebook.
func (r reporter) readable(text string) string {
	text = tracesLine.ReplaceAllStringFunc(r.names.Restore(text), func(mention string) string {
		file, line, _ := strings.Cut(mention, ":")
		if step, known := r.stepOf(file); known {
			return fmt.Sprintf("cell %d, line %s", step.cell+1, line)
		}
		return mention
	})
	return kernelsCell.ReplaceAllStringFunc(text, func(mention string) string {
		if step, known := r.stepOf(mention); known {
			return fmt.Sprint("cell ", step.cell+1)
		}
		return mention
	})
}

// stepOf reads a cell's name in one of the kernel's messages, or in a stack trace.
func (r reporter) stepOf(mention string) (s step, known bool) {
	if match := kernelsCell.FindStringSubmatch(mention); match != nil {
		count, _ := strconv.Atoi(match[1]) // one that is too large is not known
		s, known = r.byCount[count]
	} else {
		s, known = r.byID[mention[strings.LastIndex(mention, "-")+1:]]
	}
	return s, known
}

// studentsLine quotes the first of the frames that is in the student's own code, or returns "".
func (r reporter) studentsLine(frames []verdicts.Frame) string {
	for _, frame := range frames {
		if step, known := r.stepOf(frame.File); known && step.isStudents() {
			if lines := strings.Split(string(r.Cells[step.cell].Source), "\n"); frame.Line >= 1 && frame.Line <= len(lines) {
				return fmt.Sprintf("\nIt happened in your cell %d, line %d: %s", step.cell+1, frame.Line, strings.TrimSpace(lines[frame.Line-1]))
			}
		}
	}
	return ""
}

// framesIn reads the places in one of the kernel's errors.
func framesIn(text string) (frames []verdicts.Frame) {
	for _, match := range kernelsLine.FindAllStringSubmatch(text, -1) {
		line, _ := strconv.Atoi(match[2]) // one that is too large is in no cell
		frames = append(frames, verdicts.Frame{File: match[0], Line: line})
	}
	return frames
}

func (r reporter) panics(given []verdicts.Verdict) (outputs []notebook.Output) {
	for _, verdict := range given {
		if verdict.Panic != nil && r.studentsLine(verdict.Panic.Stack) != "" {
			outputs = append(outputs, printout(strings.TrimSpace(r.studentsLine(verdict.Panic.Stack))))
		}
	}
	return outputs
}

// hiddenOutputs shows of a check with hidden tests only the lecturer's verdicts. Whatever
// the student's code prints there, or panics with, could be the tests' values.
func (r reporter) hiddenOutputs(o outcome) (outputs []notebook.Output) {
	for _, verdict := range o.verdicts {
		text := r.withoutNumbers(r.readable(verdict.Text))
		if stop := verdict.Panic; stop != nil {
			cause := "a panic"
			if stop.Runtime {
				cause = number.ReplaceAllString(r.names.Restore(stop.Cause), "…")
			}
			text = fmt.Sprintf("✗ %s: not yet. It stopped with: %s%s", verdict.Title, cause, r.studentsLine(stop.Stack))
		}
		if r.studentsLine(verdict.Callers) == "" { // otherwise it is a check of the student's own
			outputs = append(outputs, printout(text))
		}
	}
	switch {
	case o.Late || !o.failed():
	case o.visible.failed():
		outputs = append(outputs, r.shown(o.visible)...)
	default:
		var errorText string
		for _, output := range o.Outputs {
			if output.Type == notebook.Error {
				errorText += output.Printed()
			}
		}
		text := "A hidden test did not compile with your code, or ended the program."
		if cause := exhaustion.FindString(errorText); cause != "" {
			text = "A hidden test ended with: " + cause
		}
		outputs = append(outputs, failure(text+r.studentsLine(framesIn(errorText))))
	}
	return outputs
}

// secrets are the lines and the long numbers that stand in hidden tests, and nowhere in the handout.
type secrets struct{ lines, numbers []string }

func hiddenLines(text string) (lines []string) {
	hidden := false
	for line := range strings.Lines(text) {
		if hidden = hidden || strings.Contains(line, beginHidden); hidden {
			lines = append(lines, strings.TrimSpace(line))
		}
		hidden = hidden && !strings.Contains(line, endHidden)
	}
	return lines
}

func secretsOf(whole, handout *notebook.Notebook) (s secrets) {
	const shortestLine, shortestNumber = 8, 4 // shorter ones turn up by chance
	var handed string
	for _, cell := range handout.Cells {
		handed += string(cell.Source) + "\n"
	}
	for _, cell := range whole.Cells {
		for _, line := range hiddenLines(string(cell.Source)) {
			if len(line) >= shortestLine && !strings.Contains(handed, line) {
				s.lines = append(s.lines, line)
			}
			for t := range gosource.Tokens(line) {
				if t.Kind == token.INT && len(t.Text) >= shortestNumber && !strings.Contains(handed, t.Text) {
					s.numbers = append(s.numbers, strings.ReplaceAll(t.Text, "_", ""))
				}
			}
		}
	}
	return s
}

// withoutLines is for another cell's error, which can pass through a function of the hidden tests.
func (s secrets) withoutLines(text string) string {
	for _, line := range s.lines {
		text = strings.ReplaceAll(text, line, "(a hidden test)")
	}
	return text
}

// withoutNumbers is for a verdict, which can repeat a hidden seed from a solver's error.
func (s secrets) withoutNumbers(text string) string {
	return number.ReplaceAllStringFunc(seed.ReplaceAllString(text, "seed …"), func(digits string) string {
		if slices.Contains(s.numbers, digits) {
			return "…"
		}
		return digits
	})
}
