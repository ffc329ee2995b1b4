package homework

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"html"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/nqlab/nqlab/internal/notebook"
	"github.com/nqlab/nqlab/internal/notebook/export"
)

// FeedbackDir is the folder of the pages, within that of the results.
const FeedbackDir = "feedback"

// Save writes a student's page, and the files that the lecturer's cells made for them, under dir.
func (g *Grader) Save(ctx context.Context, exporter export.Exporter, r Result, dir string) error {
	doc, err := exporter.Convert(ctx, g.feedback(r), g.Path)
	if err != nil {
		return err
	}
	page, err := doc.Page()
	if err = errors.Join(err, os.MkdirAll(filepath.Join(dir, FeedbackDir), 0o777)); err != nil {
		return err
	}
	if err := os.WriteFile(filepath.Join(dir, FeedbackDir, r.Student+export.PageSuffix), page, 0o666); err != nil {
		return err
	}
	files := filepath.Join(dir, "files", r.Student)
	for name, content := range r.files {
		if err := errors.Join(os.MkdirAll(files, 0o777), os.WriteFile(filepath.Join(files, name), content, 0o666)); err != nil {
			return err
		}
	}
	return nil
}

// feedback returns a student's page, as a notebook: the marks, and then what ran.
// The checks read as they were handed out. Nothing that the student wrote or
// displayed is markup in it, since the lecturer opens it too.
func (g *Grader) feedback(r Result) *notebook.Notebook {
	page := new(*g.Handout)
	page.Cells = []notebook.Cell{newCell(notebook.Markdown, "feedback", "# Feedback"), markup(g.summary(r))}
	if r.Notebook == nil {
		return page
	}
	for _, cell := range r.Cells {
		place := slices.IndexFunc(g.Handout.Cells, func(handed notebook.Cell) bool { return handed.ID == cell.ID })
		if cell.Type == notebook.Markdown && (place < 0 || isAnswer(g.Handout.Cells[place])) {
			cell.Type = notebook.Raw
		}
		page.Cells = append(page.Cells, cell)
		if i := slices.IndexFunc(g.Checks, func(check Check) bool { return check.id == cell.ID }); i >= 0 {
			page.Cells = append(page.Cells, markup(fmt.Sprintf("<p><b>%s: %s</b></p>", html.EscapeString(g.Checks[i].Title), outOf(r.scores[cell.ID], g.Checks[i].Points))))
		}
	}
	return page
}

func (g *Grader) summary(r Result) string {
	var text strings.Builder
	fmt.Fprintf(&text, "<h2>%s: %s</h2><table>", html.EscapeString(r.Student), outOf(r.Total(), g.Points()))
	for _, check := range g.Checks {
		fmt.Fprintf(&text, "<tr><td>%s</td><td>%s</td></tr>", html.EscapeString(check.Title), outOf(r.scores[check.id], check.Points))
	}
	text.WriteString("</table>")
	for _, note := range r.Notes {
		fmt.Fprintf(&text, "<p>%s</p>", html.EscapeString(note))
	}
	return text.String()
}

func outOf(mark, most float64) string { return Points(mark) + " of " + Points(most) }

// markup returns a cell that shows only some HTML.
func markup(content string) notebook.Cell {
	cell := newCell(notebook.Code, "", "")
	encoded, _ := json.Marshal(content) // a string always can be
	cell.Outputs = []notebook.Output{{Type: "display_data", Data: map[string]json.RawMessage{"text/html": encoded}}}
	return cell
}
