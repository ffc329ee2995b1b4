package controls

import (
	_ "embed"
	"fmt"
	"html"
	"slices"
	"strings"

	"github.com/nqlab/nqlab/internal/cell/control"
)

var (
	//go:embed controls.js
	script string
	//go:embed controls.css
	style string
)

// HTML returns the panel as an output. Its script makes it live if it finds the
// kernel and the panel by their IDs, or an export's frames; otherwise it is inert.
func (p *Panel) HTML(kernel, id string) string {
	return fmt.Sprintf(`<div class="nqlab-controls tex2jax_ignore mathjax_ignore" data-kernel="%s" data-panel="%s"><style>%s</style>`+
		`<div class="nqlab-rows" data-lm-suppress-shortcuts="true">%s</div><p class="nqlab-idle">Run this cell to move the controls.</p>`+
		`<div class="nqlab-frame"></div><script>%s</script></div>`,
		html.EscapeString(kernel), html.EscapeString(id), oneLine(style), rows(p.Controls), oneLine(script))
}

// oneLine keeps a notebook's file short. Comments have lines of their own, and statements end in semicolons.
func oneLine(source string) string {
	var joined []string
	for line := range strings.Lines(source) {
		if line = strings.TrimSpace(line); line != "" && !strings.HasPrefix(line, "//") && !strings.HasPrefix(line, "/*") && !strings.HasPrefix(line, "*") {
			joined = append(joined, line)
		}
	}
	return strings.Join(joined, " ")
}

// Text returns the panel for a terminal.
func (p *Panel) Text() string {
	var settings []string
	for _, c := range p.Controls {
		settings = append(settings, c.Name+" = "+shownValue(c))
	}
	return strings.Join(settings, ", ")
}

func shownValue(c control.Control) string {
	if c.Kind == control.Choice {
		return c.Range[chosen(c)]
	}
	return valueOf(c)
}

func rows(controls []control.Control) string {
	var text strings.Builder
	for _, c := range controls {
		fmt.Fprintf(&text, `<label data-name="%s" data-shape="%s" data-value="%s"><span>%[1]s</span> %[4]s</label>`,
			html.EscapeString(c.Name), c.Shape(), valueOf(c), input(c))
	}
	return text.String()
}

func input(c control.Control) string {
	if c.Kind == control.Choice {
		var options strings.Builder
		for _, option := range c.Range {
			selected := ""
			if control.Key(option) == c.Value {
				selected = " selected"
			}
			fmt.Fprintf(&options, `<option value="%s"%s>%s</option>`, control.Key(option), selected, html.EscapeString(option))
		}
		return "<select disabled>" + options.String() + "</select>"
	}
	scale := fmt.Sprintf(`min="%s" max="%s" value="%s"`, c.Range[0], c.Range[1], c.Value)
	if c.Kind != control.Whole { // the slider counts along a list, since no one step would meet both ends and the default
		stops := liveStops(c)
		scale = fmt.Sprintf(`min="0" max="%d" value="%d" data-stops="%s"`, len(stops)-1, slices.Index(stops, valueOf(c)), strings.Join(stops, " "))
	}
	return fmt.Sprintf(`<input type="range" %s aria-valuetext="%s" disabled> <output>%[2]s</output>`, scale, valueOf(c))
}
