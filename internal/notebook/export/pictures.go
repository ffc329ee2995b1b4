package export

import (
	"bytes"
	"cmp"
	"encoding/base64"
	"fmt"
	"html/template"
	"regexp"

	"github.com/nqlab/nqlab/internal/drawing/svg"
)

// chart matches a chart's picture and its data.
var chart = regexp.MustCompile(`(<div class="nqlab-chart"><img [^>]*;base64,)([^"]*)("><script type="application/json" class="nqlab-data">([^<]*))`)

// withPictures draws the charts that were stored with a notice or a blank in place of their picture, which is what gets printed.
func withPictures(output template.HTML) (drawn template.HTML, err error) {
	drawn = template.HTML(chart.ReplaceAllStringFunc(string(output), func(found string) string {
		parts := chart.FindStringSubmatch(found)
		stored, _ := base64.StdEncoding.DecodeString(parts[2])
		if bytes.Contains(stored, []byte("</svg>")) && !bytes.Contains(stored, []byte("<p>No picture: ")) {
			return found
		}
		picture, cause := svg.Render(svg.Request{Spec: []byte(parts[4])})
		if cause != nil {
			err = cmp.Or(err, fmt.Errorf("a chart has no picture: %w", cause))
		}
		return parts[1] + base64.StdEncoding.EncodeToString(picture) + parts[3]
	}))
	return drawn, err
}
