package outputs

import (
	"bytes"
	"slices"
	"strings"

	"github.com/nqlab/nqlab/internal/cell/display"
	"github.com/nqlab/nqlab/internal/notebook"
)

// Settle returns rerun with the stored outputs of each cell in which [Compare] finds no
// difference, so that a file under version control changes only where a result has.
func Settle(stored, rerun *notebook.Notebook) *notebook.Notebook {
	changed := len(Compare(stored, rerun)) > 0
	settled := *rerun
	settled.Cells = slices.Clone(rerun.Cells)
	for i, cell := range rerun.Cells {
		old := stored.Cells[i]
		switch {
		case difference(old, cell) != "", !sameShape(old, cell):
		case changed && versionsIn(cell) != "": // it must name what made the new results
		case bytes.Equal(old.Count, []byte("null")):
		default:
			settled.Cells[i] = old
		}
	}
	return &settled
}

// sameShape notices what a comparison leaves aside: a timing that has come or gone, and a cell tagged "varies" that now fails.
func sameShape(a, b notebook.Cell) bool {
	varying := func(cell notebook.Cell) (count int) {
		for _, output := range cell.Outputs {
			if output.Metadata[display.VariesKey] == true && !output.IsErased() {
				count++
			}
		}
		return count
	}
	return varying(a) == varying(b) && a.Failed() == b.Failed() && (len(a.Outputs) == 0) == (len(b.Outputs) == 0)
}

// Versions returns what nb.Versions last showed in the notebook, as "nqlab …, Go …", or "".
func Versions(nb *notebook.Notebook) (versions string) {
	for _, cell := range nb.Cells {
		if line := versionsIn(cell); line != "" {
			versions = line
		}
	}
	return versions
}

func versionsIn(cell notebook.Cell) string {
	for _, output := range cell.Outputs {
		if line, ok := strings.CutPrefix(output.Content("text/plain"), "Made with "); ok && output.Metadata[display.VariesKey] == true {
			return line
		}
	}
	return ""
}
