package course

import (
	"bytes"
	"go/token"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/nqlab/nqlab/internal/cell/gosource"
	"github.com/nqlab/nqlab/internal/e2e/harness"
	"github.com/nqlab/nqlab/internal/notebook"
)

const maxNotebookSize = 1_000_000

func checkFile(t *testing.T, path string) {
	content, err := os.ReadFile(path)
	harness.Must(t, err)
	if len(content) >= maxNotebookSize {
		t.Errorf("the file has %d bytes; the limit is %d", len(content), maxNotebookSize)
	}
	for _, local := range []string{string(harness.Home(t)), harness.Root(t)} {
		if bytes.Contains(content, []byte(local+"/")) {
			t.Errorf("the file mentions this machine's %s", local)
		}
	}
}

func checkNoImports(t *testing.T, nb *notebook.Notebook) {
	for i, cell := range nb.Cells {
		for word := range gosource.Tokens(string(cell.Source)) {
			if cell.Type == notebook.Code && word.Kind == token.IMPORT {
				t.Errorf("%s has an import", nb.Label(i))
			}
		}
	}
}

func checkSlideTypes(t *testing.T, nb *notebook.Notebook) {
	for i, cell := range nb.Cells {
		if !slices.Contains([]string{"slide", "subslide", "fragment", "-", "skip", "notes"}, cell.SlideType()) {
			t.Errorf("%s has the slide type %q", nb.Label(i), cell.SlideType())
		}
	}
}

func checkEndsWithVersions(t *testing.T, nb *notebook.Notebook) {
	if shown := harness.PlainOutputs(nb); len(shown) == 0 || !strings.HasPrefix(shown[len(shown)-1], "Made with nqlab ") {
		t.Error("the last output is not that of nb.Versions()")
	}
}
