package publish

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/nqlab/nqlab/internal/install/home"
	"github.com/nqlab/nqlab/internal/notebook"
)

// Contents are the files that were named, as the site will have them.
type Contents struct {
	// Notes are for the lecturer: what was left out, and why.
	Notes []string

	lectures []lecture
	data     map[string][]byte // the other files, by their paths in the site's file browser
	modified map[string]time.Time
}

type lecture struct {
	*notebook.Notebook
	Path, Title string
	source      string // its absolute path here
}

var (
	answerMarker = regexp.MustCompile(`(?im)^\W*(begin|start)[\s_-]*(solution|hidden)\w*([\s_-]*(test|check)s?)?\W*$|BEGIN (SOLUTION|HIDDEN TESTS)`)
	heading      = regexp.MustCompile(`(?m)^#+[ \t]+(.+?)[ \t#]*$`)
	link         = regexp.MustCompile(`(!?)\[([^\[\]]*)\]\(([^()\s]+)\)`)
)

// Read reads notebooks, and the files that their cells or their text need. Each keeps its path below the folder that holds them all.
func Read(paths []string) (*Contents, error) {
	var sources []string
	for _, name := range paths {
		source, err := filepath.Abs(name)
		if err != nil {
			return nil, err
		}
		if !slices.Contains(sources, source) {
			sources = append(sources, source)
		}
	}
	c, root := &Contents{data: map[string][]byte{}, modified: map[string]time.Time{}}, commonFolder(sources)
	published := map[string]string{}
	for _, source := range sources {
		info, err := os.Stat(source)
		if err != nil {
			return nil, err
		}
		name, err := c.add(source, strings.TrimPrefix(source, root), info)
		if err != nil {
			return nil, err
		}
		if _, taken := c.modified[name]; taken {
			return nil, fmt.Errorf("%s and another file would both be published as %s. Name one of them", source, name)
		}
		published[source], c.modified[name] = name, info.ModTime().UTC().Truncate(time.Second)
		published[notebook.Stored(source)] = name // a link may name either form
	}
	if len(c.lectures) == 0 {
		return nil, errors.New("none of the files is a notebook, and a site needs one")
	}
	for _, l := range c.lectures {
		c.mendLinks(l, published)
	}
	return c, nil
}

// commonFolder ends in a slash.
func commonFolder(paths []string) string {
	root := paths[0]
	for {
		root = filepath.Dir(root)
		prefix := strings.TrimSuffix(root, "/") + "/"
		if !slices.ContainsFunc(paths, func(path string) bool { return !strings.HasPrefix(path, prefix) }) {
			return prefix
		}
	}
}

// add returns the name that the file has in the site.
func (c *Contents) add(source, name string, info os.FileInfo) (string, error) {
	switch {
	case info.IsDir():
		return "", fmt.Errorf("%s is a folder. Name the files to publish, as in %s", source, filepath.Join(source, "*.ipynb"))
	case info.Size() > largestFile:
		return "", tooLarge(source)
	case strings.ContainsAny(name, `%#?:\`) || strings.Contains("/"+name, "/."):
		return "", fmt.Errorf(`%s: JupyterLite cannot open a name that starts with a dot, or has any of %% # ? : \ in it. Rename it`, source)
	}
	if !isLecture(source) {
		data, err := os.ReadFile(source)
		if c.data[name] = data; answerMarker.Match(data) {
			return "", fmt.Errorf("%s %s", source, hasAnswers)
		}
		return name, err
	}

	nb, err := notebook.Read(source)
	if err != nil {
		return "", err
	}
	if nb.Kernel() != home.KernelName {
		return "", fmt.Errorf("%s is a notebook for GoNB alone, which cannot run in a browser. Change its kernel to Go (nqlab)", source)
	}
	l := lecture{Notebook: nb, Path: strings.TrimSuffix(name, path.Ext(name)) + ".ipynb", source: source}
	for i, cell := range nb.Cells {
		switch text := string(cell.Source); {
		case answerMarker.MatchString(text):
			return "", fmt.Errorf("%s: %s %s", source, nb.Label(i), hasAnswers)
		case cell.SlideType() == "notes" && cell.Type == notebook.Code:
			c.Notes = append(c.Notes, fmt.Sprintf("%s: %s is left out as a speaker's note. Later cells must not need it.", l.Path, nb.Label(i)))
		case cell.SlideType() == "notes":
		case l.Title == "" && cell.Type == notebook.Markdown && heading.MatchString(text):
			l.Title = strings.NewReplacer("*", "", "`", "").Replace(heading.FindStringSubmatch(text)[1])
		}
	}
	nb.Cells = slices.DeleteFunc(nb.Cells, func(cell notebook.Cell) bool { return cell.SlideType() == "notes" })
	if l.Title == "" {
		l.Title = strings.TrimSuffix(l.Path, ".ipynb")
	}
	if err := l.hidePaths(); err != nil {
		return "", err
	}
	c.lectures = append(c.lectures, l)
	return l.Path, nil
}

const hasAnswers = "still has its answers or hidden tests. Publish the students' version, which 'nqlab homework assign' writes"

func isLecture(name string) bool {
	return strings.EqualFold(filepath.Ext(name), ".ipynb") || notebook.IsMarkdown(name)
}

// hidePaths takes the lecturer's folders out of outputs and metadata. What was typed is for the lecturer to change.
func (l lecture) hidePaths() error {
	user, _ := os.UserHomeDir() // without one, there is none to hide
	installed, _ := home.Find()
	places := [][2]string{{filepath.Dir(l.source), "."}, {string(installed), "$" + home.Env}, {user, "~"}}
	slices.SortStableFunc(places, func(a, b [2]string) int { return len(b[0]) - len(a[0]) })
	data, err := l.Encode()
	if err != nil {
		return err
	}
	for _, place := range places {
		if len(place[0]) <= 1 {
			continue
		}
		whole := func(text string) *regexp.Regexp {
			return regexp.MustCompile(`(^|[^\w.+/-]|\\[nt]|file://)` + regexp.QuoteMeta(text) + `($|[^\w-])`)
		}
		typed := whole(place[0])
		if i := slices.IndexFunc(l.Cells, func(cell notebook.Cell) bool { return typed.MatchString(string(cell.Source)) }); i >= 0 {
			return fmt.Errorf("%s: %s names %s, which readers lack and need not see. Use a path from the notebook's folder, and publish that file too", l.source, l.Label(i), place[0])
		}
		quoted, _ := json.Marshal(place[0]) // text always can be
		for _, form := range []string{place[0], string(bytes.Trim(quoted, `"`))} {
			data = whole(form).ReplaceAll(data, []byte("${1}"+strings.ReplaceAll(place[1], "$", "$$")+"${2}"))
		}
	}
	hidden, err := notebook.Decode(data)
	if err == nil {
		*l.Notebook = *hidden
	}
	return err
}

// mendLinks leaves only the text of a link to a file that is here, but not published.
func (c *Contents) mendLinks(l lecture, published map[string]string) {
	for i, cell := range l.Cells {
		if cell.Type != notebook.Markdown {
			continue
		}
		l.Cells[i].Source = notebook.Text(link.ReplaceAllStringFunc(string(cell.Source), func(whole string) string {
			parts := link.FindStringSubmatch(whole)
			address, err := url.Parse(parts[3])
			if err != nil || address.Scheme != "" || address.Host != "" || address.Path == "" {
				return whole
			}
			target := filepath.Join(filepath.Dir(l.source), address.Path)
			if name, found := published[target]; found {
				address.Path = strings.TrimSuffix(address.Path, path.Ext(target)) + path.Ext(name)
				return fmt.Sprintf("%s[%s](%s)", parts[1], parts[2], address)
			}
			if _, err := os.Stat(target); err != nil && !isLecture(target) { // it may be code, such as f[i](x)
				return whole
			}
			if !isLecture(target) {
				c.Notes = append(c.Notes, fmt.Sprintf("%s refers to %s, which is not published. Name that file too, if readers are to have it.", l.Path, address.Path))
			}
			return parts[2]
		}))
	}
}

// versionKey is where a notebook's metadata says which publication a reader's copy comes from.
const versionKey = "nqlab_published"

// encode returns the notebook as the site has it, and its version.
func (l lecture) encode(goVersion string) (data []byte, version string, err error) {
	// With the kernel described as it describes itself, opening the notebook does not change it.
	l.Metadata["kernelspec"] = map[string]any{"name": home.KernelName, "display_name": "Go (" + home.KernelName + ")", "language": "go"}
	l.Metadata["language_info"] = map[string]any{"name": "go", "version": goVersion, "mimetype": "text/x-go", "file_extension": ".go"}
	delete(l.Metadata, "jupytext") // a reader's copy has no pair
	var text []string
	for _, cell := range l.Cells {
		if text = append(text, cell.Type, string(cell.Source), string(cell.Attachments)); cell.Type == notebook.Code {
			cell.Metadata["trusted"] = true // its charts are the site's own scripts
		}
		for _, output := range cell.Outputs {
			joinLines(output.Data)
		}
	}
	version = digest(fmt.Appendf(nil, "%q", text))
	l.Metadata[versionKey] = version
	data, err = l.Encode()
	return data, version, err
}

// joinLines does what Jupyter's server does on reading a notebook. JupyterLite would show the lines with commas between them.
func joinLines(data map[string]json.RawMessage) {
	for mime, content := range data {
		var text notebook.Text
		if !strings.HasSuffix(mime, "json") && json.Unmarshal(content, &text) == nil {
			data[mime], _ = json.Marshal(string(text)) // text always can be
		}
	}
}
