package homework

import (
	"errors"
	"fmt"
	"path"
	"slices"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/nqlab/nqlab/internal/homework/archive"
	"github.com/nqlab/nqlab/internal/notebook"
)

// The limits of one student's submission.
const (
	mostNotebooks = 20
	mostCells     = 2000
)

// read takes a notebook for any kernel: an editor without nqlab's puts its own name there.
func read(file archive.File) (*notebook.Notebook, error) {
	data, err := file.Read()
	if err == nil {
		data, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	}
	if err != nil {
		return nil, err
	}
	submitted, err := notebook.Decode(data)
	if err != nil {
		return nil, fmt.Errorf("it is not a Jupyter notebook: %w", err)
	}
	if len(submitted.Cells) > mostCells {
		return nil, fmt.Errorf("it has more than %d cells", mostCells)
	}
	for i := range submitted.Cells {
		submitted.Cells[i].Outputs, submitted.Cells[i].Attachments = nil, nil
	}
	return submitted, nil
}

// A candidate is one of the notebooks that a student handed in.
type candidate struct {
	*notebook.Notebook
	path string
	err  error
}

// choose returns the notebook to mark, and notes that name every other.
func choose(s archive.Submission, handout *notebook.Notebook, name string) (*notebook.Notebook, []string, error) {
	files, notes := s.Notebooks()
	var paths []string
	for _, file := range files {
		paths = append(paths, file.Path)
	}
	switch {
	case len(files) == 0:
		return nil, notes, errors.New("it holds no .ipynb file")
	case len(files) > mostNotebooks:
		return nil, notes, fmt.Errorf("it holds more than %d notebooks: %q", mostNotebooks, paths)
	}
	var left []candidate
	for _, file := range files {
		submitted, err := read(file)
		left = append(left, candidate{submitted, file.Path, err})
	}
	prefer := func(better func(candidate) bool) {
		if slices.ContainsFunc(left, better) {
			left = slices.DeleteFunc(left, func(c candidate) bool { return !better(c) })
		}
	}
	prefer(func(c candidate) bool { return c.err == nil })
	prefer(func(c candidate) bool { return c.err == nil && hasAnswers(handout, c.Notebook) })
	// Notebooks in different folders may be those of different students.
	if !slices.ContainsFunc(left, func(c candidate) bool { return path.Dir(c.path) != path.Dir(left[0].path) }) {
		prefer(func(c candidate) bool { return path.Base(c.path) == name })
	}
	chosen := left[0]
	differs := func(c candidate) bool {
		return c.err == nil && !slices.EqualFunc(c.Cells, chosen.Cells, func(a, b notebook.Cell) bool { return a.Source == b.Source })
	}
	if slices.ContainsFunc(left, differs) {
		return nil, notes, fmt.Errorf("it is not clear which of these is meant: %q. Leave one, and mark again", paths)
	}
	if others := slices.DeleteFunc(paths, func(path string) bool { return path == chosen.path }); len(others) > 0 {
		notes = append(notes, fmt.Sprintf("Took %q, and not %q.", chosen.path, others))
	}
	if chosen.err != nil {
		return nil, notes, fmt.Errorf("%q: %w", chosen.path, chosen.err)
	}
	return chosen.Notebook, notes, nil
}
