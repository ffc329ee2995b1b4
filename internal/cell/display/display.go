// Package display is the one place that knows whether output goes to a notebook
// or to a terminal.
package display

import (
	"fmt"
	"os"
	"strings"

	"github.com/nqlab/nqlab/internal/cell/journal"
)

// The marks of output that differs from run to run.
const (
	// VariesKey is the key in the metadata of a [Bundle] that has Varies set.
	VariesKey = "nqlab_varies"
	// VariesClass is the class of such an element within a bundle's HTML.
	VariesClass = "nqlab-varies"
)

// InNotebook reports whether this program is a cell, on either kernel.
func InNotebook() bool { return journal.Active() || os.Getenv(envPipe) != "" }

// A Bundle is one piece of output in the forms that a reader may need.
type Bundle struct {
	Text     string // for terminals, and for notebooks when there is no HTML
	HTML     string // optional; the caller has escaped whatever is text in it
	Markdown string // optional, likewise

	// Varies marks output that differs from run to run, such as a timing,
	// which comparisons of notebooks leave aside.
	Varies bool

	// Picture asks nqlab's kernel to draw the first image in HTML, which is blank. It is an svg.Request.
	Picture string
}

// Undrawn is set by package charts. If value is a chart, it returns that with a Picture, so that showing it need not wait.
var Undrawn = func(any) (b Bundle, isChart bool) { return b, false }

// Show adds the bundle to the cell's output or, outside a notebook, prints its
// text on standard output, ending in a newline.
func (b Bundle) Show() {
	b.Text = strings.TrimSuffix(b.Text, "\n")
	if InNotebook() && b.send("") == nil {
		return
	}
	fmt.Println(b.Text)
}
