package charts

import (
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"html"
	"os"
	"path/filepath"
	"slices"
	"strings"

	echarts "github.com/go-echarts/go-echarts/v2/charts"

	"github.com/nqlab/nqlab/internal/cell/display"
	"github.com/nqlab/nqlab/internal/cell/ending"
	"github.com/nqlab/nqlab/internal/drawing/chartjs"
	"github.com/nqlab/nqlab/internal/drawing/svg"
	"github.com/nqlab/nqlab/internal/install/home"
)

const (
	specVersion = 1

	kernelLibrary = "kernelspecs/" + home.KernelName + "/echarts.min.js"
	cdnLibrary    = `<script src="https://cdn.jsdelivr.net/npm/echarts@` + home.EChartsVersion + `/dist/echarts.min.js"` +
		` integrity="sha256-v0oiNSTkC3fDBL7GfhIiz1UfFIgM9Cxp3ARlWOEcB7E=" crossorigin="anonymous"></script>`
)

// spec returns all that the chart's script needs, as JSON that is safe inside a script element.
// The Spec type in package chartjs describes it.
func (c *Chart) spec() ([]byte, error) {
	if err := c.fault(); err != nil {
		return nil, err
	}
	spec := map[string]any{
		"version": specVersion, "library": kernelLibrary,
		"layout": c.layout, "width": c.width, "height": c.height,
		"option": c.plot.JSON(), "tips": c.tips,
	}
	if c.replay != nil {
		spec["replay"] = c.replay
	}
	if c.timed {
		spec["timed"] = true
	}
	data, err := json.Marshal(spec)
	if err != nil {
		return nil, fmt.Errorf("charts: the go-echarts object holds a value that cannot be drawn: %w", err)
	}
	return data, nil
}

// HTML returns the chart as a fragment for a notebook: a picture, and a script that replaces it by the live chart.
// The same chart always gives the same bytes. A chart with an error gives its message, and so does the picture
// where "nqlab setup" has never run. A picture that cannot be drawn fails the cell, or elsewhere gives its message too.
func (c *Chart) HTML() string {
	fragment, err := c.fragment()
	if err == nil {
		return fragment
	}
	if c.Err() == nil && display.InNotebook() {
		ending.Fail(err)
	}
	return "<pre>" + html.EscapeString(err.Error()) + "</pre>"
}

func (c *Chart) fragment() (string, error) {
	spec, err := c.spec()
	if err != nil {
		return "", err
	}
	// A picture takes longer than a moved control may, and only a page that runs scripts has those.
	image := c.blank()
	if !display.InFrame() {
		if image, err = svg.Render(svg.Request{Spec: spec, Adaptive: true}); errors.Is(err, svg.ErrNotSetUp) {
			image = []byte(c.notice(err))
		} else if err != nil {
			return "", fmt.Errorf("charts: %q has no picture: %w", c.plot.Title.Title, err)
		}
	}
	return c.around(image, spec), nil
}

func (c *Chart) blank() []byte {
	return fmt.Appendf(nil, `<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d"/>`, c.width, c.height)
}

func init() { display.Undrawn = undrawn }

// undrawn leaves a chart's picture to nqlab's kernel.
func undrawn(value any) (display.Bundle, bool) {
	c, isChart := value.(*Chart)
	if !isChart {
		return display.Bundle{}, false
	}
	bundle, err := c.withoutPicture()
	return bundle, err == nil
}

func (c *Chart) withoutPicture() (display.Bundle, error) {
	spec, err := c.spec()
	if err != nil {
		return display.Bundle{}, err
	}
	request, err := json.Marshal(svg.Request{Spec: spec, Adaptive: true})
	return display.Bundle{Text: fmt.Sprint(c), HTML: c.around(c.blank(), spec), Picture: string(request)}, err
}

func (c *Chart) around(image, spec []byte) string {
	shapes := slices.ContainsFunc(c.plot.MultiSeries, func(s echarts.SingleSeries) bool { return s.Type == "custom" })
	// The picture says how large it is, since it grows to fit its labels.
	return fmt.Sprintf(`<div class="nqlab-chart"><img alt="%s" src="data:image/svg+xml;base64,%s">`+
		`<script type="application/json" class="nqlab-data">%s</script><script>%s</script></div>`,
		html.EscapeString(c.caption()), base64.StdEncoding.EncodeToString(image), spec, chartjs.Live(shapes, c.replay != nil))
}

// notice stands in for the picture on a machine that has nothing to draw with. The live chart works all the same.
func (c *Chart) notice(cause error) string {
	return fmt.Sprintf(`<svg xmlns="http://www.w3.org/2000/svg" width="%[1]d" height="%[2]d" viewBox="0 0 %[1]d %[2]d">`+
		`<foreignObject width="100%%" height="100%%" style="background:#fff">`+
		`<div xmlns="http://www.w3.org/1999/xhtml" style="font:16px sans-serif;padding:14px"><b>%s</b><p>No picture: %s</p></div>`+
		`</foreignObject></svg>`,
		c.width, c.height, html.EscapeString(oneLine(c.plot.Title.Title)), html.EscapeString(oneLine(cause.Error())))
}

// Save writes the chart to a file, as a live page if path ends in .html, or as a picture if in .svg, .png or .pdf.
//
// The page holds ECharts and works offline. Where "nqlab setup" has never run, it loads ECharts from its CDN
// instead, and saving a picture is an error. So is a PNG or a PDF with a character that no installed font has.
func (c *Chart) Save(path string) error {
	spec, err := c.spec()
	if err != nil {
		return err
	}
	var content []byte
	switch extension := strings.ToLower(filepath.Ext(path)); extension {
	case ".html", ".htm":
		content, err = c.page()
	case ".svg":
		content, err = svg.Render(svg.Request{Spec: spec})
	case ".png", ".pdf":
		content, err = svg.Render(svg.Request{Spec: spec, Format: extension[1:]})
	default:
		return fmt.Errorf("charts: cannot save %q: the name must end in .html, .svg, .png or .pdf", path)
	}
	if err != nil {
		return fmt.Errorf("charts: saving %s: %w", path, err)
	}
	if err := os.WriteFile(path, content, 0o666); err != nil {
		return fmt.Errorf("charts: saving: %w", err)
	}
	return nil
}

func (c *Chart) page() ([]byte, error) {
	fragment, err := c.fragment()
	return []byte(`<!DOCTYPE html><html lang="en"><head><meta charset="utf-8">` +
		`<meta name="viewport" content="width=device-width"><link rel="icon" href="data:,">` +
		`<title>` + html.EscapeString(c.plot.Title.Title) + `</title><style>:root{color-scheme:only light}img{max-width:100%;height:auto}</style>` +
		library() + `</head><body>` + fragment + "</body></html>\n"), err
}

// library returns the script element that gives a page ECharts.
func library() string {
	dir, err := home.Find()
	if err != nil {
		return cdnLibrary
	}
	source, err := os.ReadFile(dir.ECharts())
	if err != nil {
		return cdnLibrary
	}
	return "<script>" + string(source) + "</script>"
}
