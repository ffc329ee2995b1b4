package main

import (
	"io/fs"
	"os"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestTheWholeCourseIsEmbedded(t *testing.T) {
	// A reader's own notebooks may lie beside these.
	course := []string{"notebooks/[0-9][0-9]-*[a-z].ipynb", "notebooks/playground.ipynb", "notebooks/blog-on-gonb.ipynb", "notebooks/solutions/*[a-z].ipynb"}
	for _, pattern := range course {
		want, _ := fs.Glob(os.DirFS("."), pattern) // only a bad pattern is an error
		got, _ := fs.Glob(notebooks, pattern)
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("course.go does not name the notebooks of the course (-missing):\n%s", diff)
		}
	}
}
