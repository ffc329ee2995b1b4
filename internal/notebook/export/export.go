// Package export turns a notebook into one HTML file that needs no network: a
// page, or a deck of slides.
package export

import (
	"bytes"
	"cmp"
	"context"
	"embed"
	"fmt"
	"html/template"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/nqlab/nqlab/internal/install/assets"
	"github.com/nqlab/nqlab/internal/install/home"
	"github.com/nqlab/nqlab/internal/notebook"
)

//go:embed web
var web embed.FS

// An Exporter holds what set-up installed, and knows where the exports go.
type Exporter struct {
	Python func(ctx context.Context, args ...string) *exec.Cmd // one that has nbconvert
	Home   home.Dir
	Batch  Batch
	Notes  bool // keep the speaker's notes, for the deck
}

// A Document is a notebook whose cells have been turned into HTML.
type Document struct {
	MissingPictures []string // their addresses, as the notebook gives them
	NotesLeftOut    int      // cells of speaker's notes

	home  home.Dir
	batch Batch
	path  string
	title string
	cells []cell
}

// Convert prepares the notebook that is stored at path, beside its images.
func (e Exporter) Convert(ctx context.Context, nb *notebook.Notebook, path string) (doc *Document, err error) {
	var pending markdownBatch
	doc = &Document{home: e.Home, batch: e.Batch, path: path, title: cmp.Or(titleOf(nb), filepath.Base(path))}
	for _, c := range nb.Cells {
		if c.SlideType() == "notes" && !e.Notes {
			doc.NotesLeftOut++
			c = notebook.Cell{Type: notebook.Code, Metadata: c.Metadata} // its type still shapes the deck
		}
		doc.cells = append(doc.cells, convertCell(c, &pending))
	}
	for i, c := range doc.cells {
		if nb.Cells[i].Failed() { // it says so itself, and the outputs before it are wanted
			continue
		}
		for _, b := range c.Blocks {
			if b.HTML, err = withPictures(b.HTML); err != nil {
				return nil, fmt.Errorf("%s: %w", nb.Label(i), err)
			}
		}
	}
	doc.MissingPictures, err = pending.render(ctx, e.Python, filepath.Dir(path))
	return doc, err
}

var heading = regexp.MustCompile(`^\s*#+ +(.*)`)

func titleOf(nb *notebook.Notebook) string {
	for _, c := range nb.Cells {
		if match := heading.FindStringSubmatch(string(c.Source)); match != nil && c.Type == notebook.Markdown && c.SlideType() != "notes" {
			return match[1]
		}
	}
	return ""
}

// The suffixes of exported files. A link to another notebook is given the same
// suffix as the file that it is in.
const (
	PageSuffix   = ".html"
	SlidesSuffix = ".slides.html"
)

// without returns the cells that are not of a slide type.
func (d *Document) without(slideType string) []cell {
	return slices.DeleteFunc(slices.Clone(d.cells), func(c cell) bool { return c.slideType == slideType })
}

// Page returns the document as a page to read or print. It lacks the speaker's notes.
func (d *Document) Page() ([]byte, error) {
	return d.write(layout{Cells: d.without("notes"), suffix: PageSuffix}, nil, []string{"web/page.css"})
}

// Slides returns the document as a reveal.js deck of 1280×720.
func (d *Document) Slides() ([]byte, error) {
	revealCSS, err := os.ReadFile(assets.Reveal.Path(d.home, assets.RevealStyle))
	if err != nil {
		return nil, err
	}
	return d.write(layout{Cells: d.without("skip"), Deck: deckOf(d.cells), suffix: SlidesSuffix, ScreenStyle: template.CSS(revealCSS)},
		[]string{assets.Reveal.Path(d.home, assets.RevealScript), assets.Reveal.Path(d.home, assets.RevealNotes)},
		[]string{"web/slides.css"})
}

// A layout is the data of the template. With a Deck it shows that, and otherwise the Cells.
type layout struct {
	Title       string
	Styles      []template.CSS
	ScreenStyle template.CSS // not for print
	Scripts     []template.JS
	Cells       []cell
	Deck        [][]*slide
	suffix      string
}

// A script's text must not end its element, nor seem to start another.
var scriptEscaper = strings.NewReplacer("<script", `\x3Cscript`, "</script", `\x3C/script`)

func (d *Document) write(l layout, libraries, styles []string) ([]byte, error) {
	l.Title = d.title
	if l.has(hasChart) {
		libraries = append(libraries, d.home.ECharts())
	}
	if l.has(hasFormula) {
		libraries = append(libraries, assets.MathJax.Path(d.home, assets.MathJaxScript))
	}
	l.Scripts = []template.JS{template.JS(embedded("web/start.js"))}
	for _, path := range libraries {
		script, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		l.Scripts = append(l.Scripts, template.JS(scriptEscaper.Replace(string(script))))
	}
	for _, name := range append([]string{"web/cells.css"}, styles...) {
		l.Styles = append(l.Styles, template.CSS(embedded(name)))
	}

	links, err := newLinker(d.batch, d.path, l.suffix, l.Cells)
	if err != nil {
		return nil, err
	}
	var out bytes.Buffer
	document := template.New("document.html").Funcs(template.FuncMap{"relink": links.relink})
	err = template.Must(document.ParseFS(web, "web/document.html")).Execute(&out, l)
	return out.Bytes(), err
}

func embedded(name string) []byte {
	content, err := web.ReadFile(name)
	if err != nil {
		panic(err)
	}
	return content
}

// has reports whether any block needs a library. Each adds megabytes.
func (l layout) has(feature func(*block) bool) bool {
	return slices.ContainsFunc(blocksOf(l.Cells), feature)
}

func hasChart(b *block) bool { return strings.Contains(string(b.HTML), "nqlab-chart") }

var formula = regexp.MustCompile(`\$|\\[(\[]|\\begin\{`)

func hasFormula(b *block) bool { return b.Class == proseClass && formula.MatchString(string(b.HTML)) }
