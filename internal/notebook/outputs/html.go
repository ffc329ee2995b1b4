package outputs

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"golang.org/x/net/html"

	"github.com/nqlab/nqlab/internal/cell/display"
)

// timing stands in the place of what is not compared.
const timing = "(timing)"

// TextOfHTML returns what a piece of HTML says: its text, a table's rows one to
// a line, and a chart's data in place of its picture.
func TextOfHTML(source string) string {
	root, err := html.Parse(strings.NewReader(source))
	if err != nil {
		return source // nested beyond the parser's limit
	}
	var text strings.Builder
	writeText(&text, root)

	var lines []string
	for line := range strings.Lines(text.String()) {
		if line = strings.TrimSpace(line); line != "" {
			lines = append(lines, line)
		}
	}
	return strings.Join(lines, "\n")
}

func writeText(text *strings.Builder, node *html.Node) {
	if node.Type == html.TextNode {
		text.WriteString(node.Data)
		return
	}
	switch node.Data {
	case "td", "th":
		text.WriteString(" | ")
	case "div", "p", "pre", "tr", "li", "br", "script":
		text.WriteString("\n")
		defer text.WriteString("\n")
	}
	switch {
	case hasClass(node, display.VariesClass):
		text.WriteString(timing)
	case hasClass(node, "nqlab-data") && node.FirstChild != nil:
		writeChart(text, node.FirstChild.Data)
	case node.Data == "script", node.Data == "style", hasClass(node, "gonb-err-context"):
	default:
		for child := range node.ChildNodes() {
			writeText(text, child)
		}
	}
}

func hasClass(node *html.Node, class string) bool {
	return slices.ContainsFunc(node.Attr, func(a html.Attribute) bool {
		return a.Key == "class" && slices.Contains(strings.Fields(a.Val), class)
	})
}

func writeChart(text *strings.Builder, source string) {
	var chart map[string]any
	decoder := json.NewDecoder(strings.NewReader(source))
	decoder.UseNumber()
	switch {
	case decoder.Decode(&chart) != nil:
		text.WriteString(source)
	case chart["timed"] == true:
		text.WriteString(timing)
	default:
		delete(chart, "width") // a size says nothing, and the default ones differ between releases
		delete(chart, "height")
		writeLeaves(text, "chart", chart)
	}
}

// writeLeaves gives each value a line with its path, which a diff can point at.
func writeLeaves(text *strings.Builder, path string, value any) {
	switch value := value.(type) {
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(value)) {
			writeLeaves(text, path+"."+key, value[key])
		}
	case []any:
		for i, item := range value {
			writeLeaves(text, fmt.Sprintf("%s[%d]", path, i), item)
		}
	case string:
		fmt.Fprintf(text, "%s = %q\n", path, value)
	default:
		fmt.Fprintf(text, "%s = %v\n", path, value)
	}
}
