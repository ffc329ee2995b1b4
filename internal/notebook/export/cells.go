package export

import (
	"bytes"
	"context"
	_ "embed"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"html"
	"html/template"
	"os/exec"
	"strings"

	"github.com/nqlab/nqlab/internal/cell/gosource"
	"github.com/nqlab/nqlab/internal/notebook"
)

// proseClass marks the blocks in which formulas are set.
const proseClass = "prose"

type cell struct {
	Blocks        []*block
	slideType     string
	startsSection bool // with a heading
}

// A block is a cell's text or code, or one of its outputs.
type block struct {
	Class string
	HTML  template.HTML
	// Replaced marks an output that gives way to a frame when a control above it moves.
	Replaced bool
}

func blocksOf(cells []cell) (blocks []*block) {
	for _, c := range cells {
		blocks = append(blocks, c.Blocks...)
	}
	return blocks
}

func convertCell(c notebook.Cell, pending *markdownBatch) cell {
	converted := cell{slideType: c.SlideType()}
	source := string(c.Source)
	switch {
	case c.Type == notebook.Markdown:
		converted.startsSection = heading.MatchString(source)
		converted.Blocks = []*block{pending.add(source, c.Attachments)}
	case c.Type == notebook.Raw:
		converted.Blocks = []*block{preformatted("output", source)}
	case !c.SourceHidden() && strings.TrimSpace(source) != "":
		converted.Blocks = []*block{{Class: "input", HTML: template.HTML(gosource.Highlight(source))}}
	}
	belowControls := false
	for _, output := range c.Outputs {
		if output.IsErased() {
			continue
		}
		b := convertOutput(output, pending)
		b.Replaced = belowControls
		if frames := output.Metadata[notebook.FramesKey]; frames != nil {
			data, _ := json.Marshal(frames) // it was read as JSON; this escapes what would end a script
			belowControls, b.HTML = true, template.HTML(`<script type="application/json" class="nqlab-frames">`+string(data)+"</script>")+b.HTML
		}
		converted.Blocks = append(converted.Blocks, b)
	}
	return converted
}

func convertOutput(output notebook.Output, pending *markdownBatch) *block {
	switch {
	case output.Type == notebook.Error || output.Name == "stderr":
		return preformatted("output error", output.Printed())
	case output.Type == notebook.Stream:
		return preformatted("output", output.Printed())
	}
	if content := output.Content("text/html"); content != "" {
		return &block{Class: "output", HTML: template.HTML(content)}
	}
	for _, mime := range []string{"image/svg+xml", "image/png", "image/jpeg"} {
		if content := output.Content(mime); content != "" {
			if mime == "image/svg+xml" { // the others are stored in base64
				content = base64.StdEncoding.EncodeToString([]byte(content))
			}
			return &block{Class: "output", HTML: template.HTML(fmt.Sprintf(`<img alt="" src="data:%s;base64,%s">`, mime, html.EscapeString(content)))}
		}
	}
	if content := output.Content("text/markdown") + output.Content("text/latex"); content != "" {
		return pending.add(content, nil)
	}
	return preformatted("output", output.Content("text/plain"))
}

func preformatted(class, text string) *block {
	return &block{Class: class, HTML: template.HTML("<pre>" + html.EscapeString(text) + "</pre>")}
}

//go:embed markdown.py
var markdownScript string

// A markdownBatch gathers Markdown so that Python starts only once.
type markdownBatch []markdownPiece

type markdownPiece struct {
	Source      string          `json:"source"`
	Attachments json.RawMessage `json:"attachments"`
	block       *block
}

// add returns a block that render will fill.
func (batch *markdownBatch) add(source string, attachments json.RawMessage) *block {
	b := &block{Class: proseClass}
	*batch = append(*batch, markdownPiece{source, attachments, b})
	return b
}

// render fills the blocks, and returns the addresses of the pictures that it did not find.
func (batch markdownBatch) render(ctx context.Context, python func(context.Context, ...string) *exec.Cmd, imageDir string) (missing []string, err error) {
	if len(batch) == 0 {
		return nil, nil
	}
	input, err := json.Marshal(batch)
	if err != nil {
		return nil, err
	}
	var log bytes.Buffer
	cmd := python(ctx, "-c", markdownScript, imageDir)
	cmd.Stdin, cmd.Stderr = bytes.NewReader(input), &log
	output, err := cmd.Output()
	if err != nil {
		lines := strings.Split(strings.TrimSpace(log.String()), "\n")
		return nil, fmt.Errorf("converting Markdown: %w: %s", err, lines[len(lines)-1])
	}
	var rendered []struct {
		HTML    template.HTML
		Missing []string
	}
	if err := json.Unmarshal(output, &rendered); err != nil {
		return nil, err
	}
	for i, piece := range rendered {
		batch[i].block.HTML = piece.HTML
		missing = append(missing, piece.Missing...)
	}
	return missing, nil
}
