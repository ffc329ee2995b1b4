package homework

import (
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/nqlab/nqlab/internal/install/setup"
	"github.com/nqlab/nqlab/internal/notebook"
)

//go:embed handout.py
var handoutScript string

const rulesID = "nqlab-rules"

// handout returns the students' version.
func (a *Assignment) handout(ctx context.Context, inst *setup.Installation) (*notebook.Notebook, error) {
	dir, err := os.MkdirTemp("", "nqlab-hw")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	file := func(step string) string { return filepath.Join(dir, step, "homework", "homework.ipynb") }
	content, err := a.source.Encode()
	if err = errors.Join(err, os.MkdirAll(filepath.Dir(file("source")), 0o700), os.WriteFile(file("source"), content, 0o600)); err != nil {
		return nil, err
	}
	if log, err := inst.Nbgrader(ctx, handoutScript, dir, stub).CombinedOutput(); err != nil {
		const linesOfLog = 15
		lines := strings.Split(strings.TrimSpace(string(log)), "\n")
		return nil, fmt.Errorf("nbgrader failed (nqlab homework setup repairs it): %w\n%s", err, strings.Join(lines[max(0, len(lines)-linesOfLog):], "\n"))
	}
	handout, err := notebook.Read(file("release"))
	if err != nil {
		return nil, err
	}
	for i := range handout.Cells {
		dropUnusedPictures(&handout.Cells[i])
	}
	// Last, so that the other cells have the same numbers as in the lecturer's notebook.
	rules := newCell(notebook.Markdown, rulesID, notebook.Text(a.allowed.Markdown()))
	rules.Metadata = notebook.Metadata{"editable": false, "nbgrader": map[string]any{"schema_version": 3, "grade_id": rulesID, "solution": false, "grade": false, "locked": true}}
	handout.Cells = append(handout.Cells, rules)
	return handout, nil
}

// dropUnusedPictures removes the attachments that a cell no longer shows, such as those of a model answer.
func dropUnusedPictures(cell *notebook.Cell) {
	var pictures map[string]json.RawMessage
	_ = json.Unmarshal(cell.Attachments, &pictures) // mostly there are none
	maps.DeleteFunc(pictures, func(name string, _ json.RawMessage) bool {
		link := regexp.MustCompile(`attachment:(` + regexp.QuoteMeta(name) + "|" + regexp.QuoteMeta(url.PathEscape(name)) + `)([\s)"'>]|$)`)
		return !link.MatchString(string(cell.Source))
	})
	if cell.Attachments = nil; len(pictures) > 0 {
		cell.Attachments, _ = json.Marshal(pictures) // they were read as JSON
	}
}
