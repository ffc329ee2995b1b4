package homework

import (
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/nqlab/nqlab/internal/homework/code"
	"github.com/nqlab/nqlab/internal/install/home"
	"github.com/nqlab/nqlab/internal/notebook"
)

// nbgrader's markers. It finds them anywhere in a line.
const (
	beginSolution, endSolution = "BEGIN SOLUTION", "END SOLUTION"
	beginHidden, endHidden     = "BEGIN HIDDEN TESTS", "END HIDDEN TESTS"
)

var (
	likeMarker = regexp.MustCompile(`(?i)^\W*(begin|start|end)[\s_-]*(solution|hidden)\w*([\s_-]*(test|check)s?)?\W*$`)
	pointsLine = regexp.MustCompile(`(?im)^[ \t]*//[ \t]*points?[ \t]*[:=][ \t]*(.*?)[ \t]*$`)
)

const mostPoints = 1000

// stub stands for an answer in the students' version. It can end a function of any type.
const stub = "panic(nb.Todo[string]()) // your answer takes the place of this line"

// An Assignment is a lecturer's notebook, with its answers and hidden checks.
type Assignment struct {
	Path    string
	Checks  []Check
	source  *notebook.Notebook
	allowed code.Allowed
	names   *code.Assignment
}

// A Check is a cell that calls nb.Exercise. It earns all of its points or none.
type Check struct {
	Title  string
	Points float64
	id     string
}

// Load reads an assignment, and refuses one that would give an answer away.
func Load(path string) (*Assignment, error) {
	source, err := notebook.Read(path)
	if err != nil {
		return nil, err
	}
	a := &Assignment{Path: path, source: source}
	delete(source.Metadata, "jupytext") // a student gets one file, paired with no other
	source.Metadata["kernelspec"] = map[string]any{"name": home.KernelName, "display_name": "Go (" + home.KernelName + ")", "language": "go"}
	for i := range source.Cells {
		if err := a.annotate(&source.Cells[i]); err != nil {
			return nil, fmt.Errorf("%s: %s %w", path, source.Label(i), err)
		}
	}
	switch {
	case !slices.ContainsFunc(source.Cells, isAnswer):
		return nil, fmt.Errorf("%s holds no answer. Give the lecturer's notebook, with each answer between the lines // %s and // %s", path, beginSolution, endSolution)
	case len(a.Checks) == 0:
		return nil, fmt.Errorf("%s has no cell that calls nb.Exercise, so there is nothing to mark", path)
	}
	var given, checks, answers []string
	for _, cell := range source.Cells {
		switch text := string(cell.Source); {
		case cell.Type != notebook.Code:
		case isAnswer(cell):
			answers = append(answers, text)
		case roleOf(cell)["grade"] == true:
			checks = append(checks, text)
		default:
			given = append(given, text)
		}
	}
	a.names = code.NewAssignment(given, checks, answers, beginSolution, a.allowed)
	return a, nil
}

// File returns the name of the assignment's file, which the students' version has too.
func (a *Assignment) File() string { return filepath.Base(notebook.Stored(a.Path)) }

// Points returns the most that a student can earn.
func (a *Assignment) Points() (sum float64) {
	for _, check := range a.Checks {
		sum += check.Points
	}
	return sum
}

// annotate tells nbgrader whether a cell is an answer, a check or given.
func (a *Assignment) annotate(cell *notebook.Cell) error {
	text := string(cell.Source)
	if err := checkMarkers(text); err != nil {
		return err
	}
	if cell.Type == notebook.Code {
		if err := a.allowed.Add(text); err != nil {
			return err
		}
	}
	answer, hidden := strings.Contains(text, beginSolution), strings.Contains(text, beginHidden)
	titles := (&notebook.Notebook{Cells: []notebook.Cell{*cell}}).Names("Exercise")
	role := map[string]any{"schema_version": 3, "grade_id": cell.ID, "solution": answer, "grade": false, "locked": !answer}
	switch {
	case answer && titles != nil:
		return errors.New("holds both an answer and its check. Split it, since students must be able to change only the answer")
	case hidden && titles == nil:
		return errors.New("has hidden tests, but no nb.Exercise with its title in quotes")
	case answer && cell.Type == notebook.Raw:
		return errors.New("is a raw cell. An answer is code or Markdown")
	case cell.Type == notebook.Raw:
		role["locked"] = false // nbgrader stores a locked cell, and cannot store this kind
	case answer && cell.Type == notebook.Markdown: // nbgrader wants points for it
		role["grade"], role["points"] = true, 0
	case titles != nil:
		check := Check{Title: strings.Join(titles, " + "), id: cell.ID}
		if slices.ContainsFunc(a.Checks, func(other Check) bool { return other.Title == check.Title }) {
			return fmt.Errorf("repeats the title %q, which names a column of the marks", check.Title)
		}
		var err error
		if check.Points, err = pointsIn(text); err != nil {
			return err
		}
		a.Checks, role["grade"], role["points"] = append(a.Checks, check), true, check.Points
	}
	cell.Metadata["nbgrader"] = role
	return nil
}

// checkMarkers refuses a marker that nbgrader would pass over, or that lacks its partner.
func checkMarkers(text string) error {
	markers := []string{beginSolution, endSolution, beginHidden, endHidden}
	awaited := ""
	for line := range strings.Lines(text) {
		i := slices.IndexFunc(markers, func(marker string) bool { return strings.Contains(line, marker) })
		switch line = strings.TrimSpace(line); {
		case i < 0 && likeMarker.MatchString(line):
			return fmt.Errorf("has the line %q. The markers are exactly: %s", line, strings.Join(markers, ", "))
		case i < 0:
		case markers[i] == awaited:
			awaited = ""
		case awaited != "":
			return fmt.Errorf("lacks %s before %s", awaited, markers[i])
		case i%2 == 1:
			return fmt.Errorf("lacks %s before %s", markers[i-1], markers[i])
		default:
			awaited = markers[i+1]
		}
	}
	if awaited != "" {
		return fmt.Errorf("lacks %s", awaited)
	}
	return nil
}

func pointsIn(text string) (float64, error) {
	lines := pointsLine.FindAllStringSubmatch(text, -1)
	switch {
	case len(lines) == 0:
		return 1, nil
	case len(lines) > 1:
		return 0, errors.New("gives its points twice. For points of their own, put checks in cells of their own")
	}
	points, err := strconv.ParseFloat(lines[0][1], 64)
	if valid := err == nil && points > 0 && points <= mostPoints; !valid {
		return 0, fmt.Errorf("gives %q as its points. Write a number above 0 and up to %d, such as // POINTS: 2.5", lines[0][1], mostPoints)
	}
	return points, nil
}

func roleOf(cell notebook.Cell) map[string]any {
	role, _ := cell.Metadata["nbgrader"].(map[string]any)
	return role
}

func isAnswer(cell notebook.Cell) bool { return roleOf(cell)["solution"] == true }

// IsBlankHandout reports whether nb is a students' version in which no answer has been begun.
func IsBlankHandout(nb *notebook.Notebook) bool {
	return slices.ContainsFunc(nb.Cells, isAnswer) && !slices.ContainsFunc(nb.Cells, func(cell notebook.Cell) bool {
		return cell.Type == notebook.Code && (roleOf(cell) == nil || isAnswer(cell) && !strings.Contains(string(cell.Source), stub))
	})
}
