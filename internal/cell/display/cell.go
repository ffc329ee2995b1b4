package display

import (
	"os"
	"strconv"

	"github.com/nqlab/nqlab/internal/cell/journal"
	"github.com/nqlab/nqlab/internal/install/home"
)

// InFrame reports whether this program runs because a control has moved.
func InFrame() bool { return os.Getenv(home.EnvFrame) != "" }

// send displays b on either kernel. With an id, it replaces what was displayed under that id before.
func (b Bundle) send(id string) error {
	if !journal.Active() {
		return kernel().show(b, id)
	}
	journal.Add(journal.Display, id, b.Text, b.HTML, strconv.FormatBool(b.Varies), b.Picture, b.Markdown)
	return nil
}

// In returns the bundle of a [journal.Display] entry, and its id.
func In(entry journal.Entry) (b Bundle, id string) {
	return Bundle{Text: entry.Words[1], HTML: entry.Words[2], Varies: entry.Words[3] == "true", Picture: entry.Words[4], Markdown: entry.Words[5]}, entry.Words[0]
}
