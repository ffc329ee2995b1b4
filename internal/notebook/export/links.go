package export

import (
	"html/template"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/net/html"

	"github.com/nqlab/nqlab/internal/notebook"
)

// A Batch is the notebooks that are exported together, and so can link to each other.
type Batch struct {
	Notebooks []string
	Dir       string // where the results go; if empty, beside each notebook
}

// Target returns the path of a notebook's result that has the given suffix.
func (b Batch) Target(path, suffix string) string {
	if path = notebook.Stored(path); b.Dir != "" {
		path = filepath.Join(b.Dir, filepath.Base(path))
	}
	if isNotebook(path) {
		path = strings.TrimSuffix(path, filepath.Ext(path))
	}
	return filepath.Clean(path + suffix)
}

func isNotebook(path string) bool { return strings.EqualFold(filepath.Ext(path), ".ipynb") }

// A linker makes each link of one export lead somewhere, or turns it into text.
type linker struct {
	from, to string            // the folders of the notebook and of its export
	suffix   string            // of the export, and so of those that it links to
	targets  map[string]string // the export of each notebook of the batch
	anchors  map[string]bool
}

func newLinker(batch Batch, notebook, suffix string, shown []cell) (*linker, error) {
	here, err := os.Getwd()
	absolute := func(path string) string {
		if filepath.IsAbs(path) {
			return filepath.Clean(path)
		}
		return filepath.Join(here, path)
	}
	l := &linker{
		from: filepath.Dir(absolute(notebook)), to: filepath.Dir(absolute(batch.Target(notebook, suffix))),
		suffix: suffix, targets: map[string]string{}, anchors: map[string]bool{"": true},
	}
	for _, path := range batch.Notebooks {
		l.targets[absolute(path)] = absolute(batch.Target(path, suffix))
	}
	for _, b := range blocksOf(shown) {
		l.noteAnchors(b.HTML)
	}
	return l, err
}

func (l *linker) noteAnchors(content template.HTML) {
	for tokens := html.NewTokenizer(strings.NewReader(string(content))); tokens.Next() != html.ErrorToken; {
		for _, a := range tokens.Token().Attr {
			if a.Key == "id" || a.Key == "name" {
				l.anchors[a.Val] = true
			}
		}
	}
}

// relink returns content with its links resolved, and all else as it was.
func (l *linker) relink(content template.HTML) template.HTML {
	var out strings.Builder
	for tokens := html.NewTokenizer(strings.NewReader(string(content))); tokens.Next() != html.ErrorToken; {
		text := string(tokens.Raw())
		tag := tokens.Token()
		if i := slices.IndexFunc(tag.Attr, func(a html.Attribute) bool { return a.Key == "href" }); i >= 0 && tag.Data == "a" {
			if tag.Attr[i].Val = l.resolve(tag.Attr[i].Val); tag.Attr[i].Val == "" {
				tag.Attr = slices.Delete(tag.Attr, i, i+1)
			}
			text = tag.String()
		}
		out.WriteString(text)
	}
	return template.HTML(out.String())
}

// resolve returns the address that a link has in the export, or "" if it would be dead.
func (l *linker) resolve(address string) string {
	u, err := url.Parse(strings.TrimSpace(address))
	switch {
	case err != nil && strings.HasPrefix(address, "http"): // browsers forgive more than Go does
		return address
	case err != nil || u.Scheme == "file":
		return ""
	case u.Scheme != "" || u.Host != "":
		return address
	case u.Path == "" && l.anchors[u.Fragment]:
		return address
	case u.Path == "" || filepath.IsAbs(u.Path):
		return ""
	}
	path, err := filepath.Rel(l.to, l.find(u.Path))
	if err != nil {
		return ""
	}
	return (&url.URL{Path: filepath.ToSlash(path), Fragment: u.Fragment}).String()
}

// find returns the file that stands, among the exports, for a path from the
// notebook's folder: one that the batch writes, or one that is there already.
func (l *linker) find(path string) string {
	if target, ok := l.targets[filepath.Join(l.from, path)]; ok {
		return target
	}
	there := filepath.Join(l.to, path)
	if isNotebook(there) {
		there = Batch{}.Target(there, l.suffix)
	}
	for _, target := range l.targets {
		if target == there { // about to hold another notebook of that name
			return ""
		}
	}
	if _, err := os.Stat(there); err != nil {
		return ""
	}
	return there
}
