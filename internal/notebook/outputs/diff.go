// Package outputs compares the outputs of two runs of a notebook by what they
// say: text, tables and the data of charts, with timings left aside.
package outputs

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"github.com/nqlab/nqlab/internal/cell/display"
	"github.com/nqlab/nqlab/internal/notebook"
)

// VariesTag marks a cell whose whole output is measured time or depends on the machine.
const VariesTag = "varies"

const (
	maxDiffLines  = 40
	maxLineLength = 200
	contextLines  = 2
)

// A Difference is a cell whose output has changed.
type Difference struct {
	Cell string // as a reader finds it
	Diff string // lines that start with - for stored, + for new, and a space for both
}

func (d Difference) String() string {
	return fmt.Sprintf("%s differs (- stored, + now):\n%s", d.Cell, d.Diff)
}

// Compare returns the differences between a notebook and a rerun of its first cells.
func Compare(stored, rerun *notebook.Notebook) []Difference {
	var differences []Difference
	for i, cell := range rerun.Cells {
		if diff := difference(stored.Cells[i], cell); diff != "" {
			differences = append(differences, Difference{stored.Label(i), diff})
		}
	}
	return differences
}

func difference(stored, rerun notebook.Cell) string {
	if rerun.HasTag(VariesTag) {
		return ""
	}
	// Both forms of a display mostly say the same, so one difference is enough.
	for _, form := range []func(notebook.Output) string{richForm, plainForm} {
		if before, after := summarize(stored, form), summarize(rerun, form); before != after {
			return Diff(before, after)
		}
	}
	return ""
}

// Summary returns what a cell's outputs say, as lines of text.
func Summary(cell notebook.Cell) string { return summarize(cell, richForm) }

// summarize gives each stream apart from the displays, since they reach the
// kernel by different pipes and their order is not certain.
func summarize(cell notebook.Cell, form func(notebook.Output) string) string {
	var displays strings.Builder
	for _, output := range cell.Outputs {
		isDisplay := output.Type != notebook.Stream && output.Type != notebook.Error && !output.IsErrorReport()
		if isDisplay && output.Metadata[display.VariesKey] != true && !output.IsErased() {
			displays.WriteString(form(output) + "\n")
		}
	}
	var summary strings.Builder
	for _, part := range []string{withoutStacks(printedOn("stdout", cell)), displays.String(), complaints(cell)} {
		for line := range strings.Lines(part) {
			summary.WriteString(strings.TrimRight(line, " \r\n") + "\n")
		}
	}
	return summary.String()
}

func printedOn(stream string, cell notebook.Cell) string {
	var text strings.Builder
	for _, output := range cell.Outputs {
		if output.Name == stream {
			text.WriteString(output.Printed())
		}
	}
	return text.String()
}

func richForm(output notebook.Output) string {
	var parts []string
	for _, mime := range slices.Sorted(maps.Keys(output.Data)) {
		switch content := output.Content(mime); {
		case mime == "text/html":
			parts = append(parts, TextOfHTML(content))
		case strings.HasPrefix(mime, "image/"):
			parts = append(parts, fmt.Sprintf("%s %.6x", mime, sha256.Sum256([]byte(strings.Join(strings.Fields(content), "")))))
		case mime != "text/plain" || len(output.Data) == 1:
			parts = append(parts, content)
		}
	}
	return strings.Join(parts, "\n")
}

func plainForm(output notebook.Output) string {
	if strings.Contains(TextOfHTML(output.Content("text/html")), timing) {
		return "" // plain text has no way to mark which part is a timing
	}
	return output.Content("text/plain")
}

// Diff shows, in short, the lines in which two unequal texts differ.
func Diff(before, after string) string {
	// Edits that come from the same text always apply.
	unified, _ := udiff.ToUnified("", "", before, udiff.Lines(before, after), contextLines)
	var lines []string
	for _, line := range strings.Split(strings.TrimSuffix(unified, "\n"), "\n")[3:] { // after the headings
		if strings.HasPrefix(line, "@@") {
			line = "…"
		} else if short := fmt.Sprintf("%.*s", maxLineLength, line); short != line {
			line = short + "…"
		}
		lines = append(lines, line)
	}
	if len(lines) > maxDiffLines {
		lines = append(lines[:maxDiffLines], fmt.Sprintf("… and %d more lines", len(lines)-maxDiffLines))
	}
	return strings.Join(lines, "\n")
}
