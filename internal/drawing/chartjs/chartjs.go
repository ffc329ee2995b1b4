// Package chartjs holds the JavaScript that turns a chart's data into a picture or a live chart.
//
// The files are ES modules, so that linters can follow them, but they run as one script: each chart
// carries its own copy, and goja has no modules. Joining them drops whole lines only, so an import or
// a comment must not share a line with code, and a string must not span lines.
package chartjs

import (
	"embed"
	"strings"
)

//go:embed *.js
var files embed.FS

// Picture returns an expression whose value is a function (echarts, {spec, adaptive}) that returns SVG.
// An adaptive picture turns dark on a dark page.
func Picture() string {
	return "(()=>{" + join(modules(true, true, "picture.js")) + "return picture})()"
}

// Live returns the script that makes the chart around it live.
// Only charts that need them carry the custom shapes and the replay's controls.
func Live(shapes, replay bool) string {
	names, arguments := modules(shapes, replay, "tooltip.js", "zoom.js", "live.js"), "{}"
	if shapes {
		arguments = "SHAPES"
	}
	if replay {
		names, arguments = append(names, "player.js"), arguments+",addPlayer"
	}
	return "(()=>{" + join(names) + "goLive(document.currentScript," + arguments + ")})()"
}

func modules(shapes, replay bool, last ...string) []string {
	names := []string{"theme.js", "text.js", "axes.js", "ticks.js", "headings.js", "labels.js", "layout.js", "option.js"}
	if shapes {
		names = append(names, "shapes.js")
	}
	if replay {
		names = append(names, "frames.js")
	}
	return append(names, last...)
}

func join(names []string) string {
	var script strings.Builder
	for _, name := range names {
		source, err := files.ReadFile(name)
		if err != nil {
			panic(err) // The names are this package's own.
		}
		for line := range strings.Lines(string(source)) {
			if line = strings.TrimSpace(line); isCode(line) {
				script.WriteString(strings.TrimPrefix(line, "export "))
				script.WriteByte(' ') // Every statement ends in a semicolon, and one line keeps a notebook's file short.
			}
		}
	}
	return script.String()
}

func isCode(line string) bool {
	for _, prefix := range []string{"import ", "//", "/*", "*"} {
		if strings.HasPrefix(line, prefix) {
			return false
		}
	}
	return line != ""
}
