package notebook

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/nqlab/nqlab/internal/install/home"
)

const (
	format, formatMinor = 4, 5 // 4.5 gave cells their IDs
	maxFileSize         = 256 << 20
)

// Read reads a notebook of Go, or a lecture in Markdown.
func Read(path string) (*Notebook, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	if info, err := file.Stat(); err == nil && info.Size() > maxFileSize {
		return nil, fmt.Errorf("%s is larger than the limit for a notebook, %d MB", path, maxFileSize>>20)
	}
	data, err := io.ReadAll(transform.NewReader(io.LimitReader(file, maxFileSize), unicode.BOMOverride(transform.Nop)))
	if err != nil {
		return nil, err
	}
	if !utf8.Valid(data) { // the JSON decoder would replace the text without a word
		return nil, fmt.Errorf("%s is not a Jupyter notebook: it is not text in UTF-8", path)
	}
	if IsMarkdown(path) {
		if data, err = fromMarkdown(path, data); err != nil {
			return nil, err
		}
	}
	nb, err := Decode(data)
	if err != nil {
		return nil, fmt.Errorf("%s is not a Jupyter notebook: %w", path, err)
	}
	if err := nb.checkKernel(); err != nil {
		return nil, fmt.Errorf("%s is a notebook for %w", path, err)
	}
	return nb, nil
}

// Decode parses a notebook, and fills in what older or hand-written ones lack.
func Decode(data []byte) (*Notebook, error) {
	var nb Notebook
	err := json.Unmarshal(data, &nb)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return nil, fmt.Errorf("its JSON breaks at line %d: %w", 1+bytes.Count(data[:syntax.Offset], []byte("\n")), err)
	}
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return nil, fmt.Errorf("unexpected JSON %s at %s", mismatch.Value, cmp.Or(mismatch.Field, "the top"))
	}
	switch {
	case err != nil:
		return nil, err
	case nb.Format != format && nb.Format != 0:
		return nil, fmt.Errorf("its format is version %d, not %d; saving it in JupyterLab converts an old one", nb.Format, format)
	case nb.Cells == nil:
		return nil, errors.New("it has no list of cells")
	}

	nb.Format, nb.FormatMinor = format, max(nb.FormatMinor, formatMinor)
	if nb.Metadata == nil {
		nb.Metadata = Metadata{}
	}
	for i := range nb.Cells {
		if err := nb.Cells[i].normalize(); err != nil {
			return nil, fmt.Errorf("cell %d: %w", i+1, err)
		}
	}
	nb.assignIDs()
	return &nb, nil
}

func (c *Cell) normalize() error {
	c.Source = Text(strings.ReplaceAll(string(c.Source), "\r\n", "\n")) // GoNB does not know "%%\r"
	if c.Metadata == nil {
		c.Metadata = Metadata{}
	}
	switch c.Type {
	case Code:
		if c.Count == nil {
			c.Count = json.RawMessage("null")
		}
		c.Outputs = append([]Output{}, c.Outputs...)
	case Markdown, Raw:
		c.Count, c.Outputs = nil, nil
	default:
		return fmt.Errorf("unknown cell_type %q", c.Type)
	}
	return nil
}

var validID = regexp.MustCompile(`^[a-zA-Z0-9_-]{1,64}$`)

// assignIDs gives predictable IDs to the cells that lack one of their own,
// where Jupyter would give random ones.
func (nb *Notebook) assignIDs() {
	owners := map[string]*Cell{}
	for i := range nb.Cells {
		if cell := &nb.Cells[i]; validID.MatchString(cell.ID) && owners[cell.ID] == nil {
			owners[cell.ID] = cell
		}
	}
	next := 0
	for i := range nb.Cells {
		for cell := &nb.Cells[i]; owners[cell.ID] != cell; {
			next++
			if cell.ID = fmt.Sprintf("cell-%d", next); owners[cell.ID] == nil {
				owners[cell.ID] = cell
			}
		}
	}
}

// Kernel returns the name of the kernel that runs the notebook: GoNB alone if it asks for that, and otherwise nqlab's.
func (nb *Notebook) Kernel() string {
	if nb.Metadata.text("kernelspec", "name") == home.StockKernelName {
		return home.StockKernelName
	}
	return home.KernelName
}

// checkKernel names the notebook's kernel, unless one of ours can stand in for it.
func (nb *Notebook) checkKernel() error {
	name := nb.Metadata.text("kernelspec", "name")
	language := cmp.Or(nb.Metadata.text("kernelspec", "language"), nb.Metadata.text("language_info", "name"))
	switch {
	case name == "gophernotes":
		return fmt.Errorf("another kernel, %s, which interprets its own dialect of Go.\n"+
			"To run it on nqlab's, open it with 'nqlab lab', choose Kernel > Change Kernel > Go (nqlab), and save it.\n"+
			"Or, in the file, set the name under \"kernelspec\" to %q", name, home.KernelName)
	case name == home.KernelName, name == home.StockKernelName, strings.EqualFold(language, "go"), name+language == "":
		return nil
	}
	return fmt.Errorf("another kernel, %s; nqlab runs Go notebooks", cmp.Or(name, language))
}

// Encode returns the notebook laid out as Jupyter saves it.
func (nb *Notebook) Encode() ([]byte, error) { return marshal(nb) }

func marshal(value any) ([]byte, error) {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", " ")
	err := encoder.Encode(value)
	return out.Bytes(), err
}
