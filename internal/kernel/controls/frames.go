package controls

import (
	"context"
	"os"
	"slices"
	"strings"

	"github.com/nqlab/nqlab/internal/cell/control"
)

// The limits on what one cell adds to an exported page.
const (
	mostFrames      = 48
	mostStops       = 13 // of one slider
	mostFramesBytes = 4 << 20
)

// Frames lets a panel work without a kernel.
type Frames struct {
	Stops map[string][]string `json:"stops"` // the values that each control can take
	// Answers has a frame for each combination, by its values joined with spaces in the order
	// of the controls. That of the defaults is missing: it is the cell's own output.
	Answers map[string]Answer `json:"answers"`
}

// Frames runs the program on as fine a grid as fits within the limits. The grid has the defaults in it.
// The runs work in a copy of the notebook's folder, so that the files which the cell has saved stay.
func (p *Panel) Frames(ctx context.Context) (Frames, error) {
	root, err := os.MkdirTemp(p.dir, "copy")
	if err != nil {
		return Frames{}, err
	}
	defer os.RemoveAll(root)
	workDir, err := mirror(p.job.Dir, root)
	if err != nil {
		return Frames{}, err
	}
	// A file that is named by its full path is not in the copy, so the defaults have the last word.
	defer p.runIn(ctx, workDir, p.entries(nil))

	known := map[string]Answer{}
	run := func(combination []string) Answer {
		key, moved := strings.Join(combination, " "), map[string]string{}
		for i, value := range combination {
			moved[p.Controls[i].Name] = value
		}
		if _, ran := known[key]; !ran && ctx.Err() == nil {
			known[key] = p.runIn(ctx, workDir, p.entries(moved)).answer()
		}
		return known[key]
	}
	for most := mostFrames; ; {
		frames, complete := p.framesOn(gridOf(p.Controls, most), run)
		if complete {
			return frames, nil
		}
		most = min(len(frames.Answers)+1, most-1)
	}
}

// framesOn stops short if the frames grow too large.
func (p *Panel) framesOn(grid [][]string, run func(combination []string) Answer) (frames Frames, complete bool) {
	frames = Frames{Stops: map[string][]string{}, Answers: map[string]Answer{}}
	var defaults []string
	for i, c := range p.Controls {
		frames.Stops[c.Name], defaults = grid[i], append(defaults, valueOf(c))
	}
	size := 0
	for _, combination := range combinationsOf(grid) {
		if slices.Equal(combination, defaults) {
			continue
		}
		answer := run(combination)
		if size += len(answer.HTML) + len(answer.Rows); size > mostFramesBytes {
			return frames, false
		}
		frames.Answers[strings.Join(combination, " ")] = answer
	}
	return frames, true
}

func combinationsOf(grid [][]string) [][]string {
	combinations := [][]string{nil}
	for _, stops := range grid {
		var longer [][]string
		for _, combination := range combinations {
			for _, stop := range stops {
				longer = append(longer, append(slices.Clone(combination), stop))
			}
		}
		combinations = longer
	}
	return combinations
}

// gridOf takes stops from the control that has the most, and from a slider before a choice, until few enough combinations are left.
func gridOf(controls []control.Control, most int) [][]string {
	grid := make([][]string, len(controls))
	for i, c := range controls {
		if grid[i] = stopsOf(c, mostStops); c.Kind == control.Choice {
			grid[i] = stopsOf(c, most)
		}
	}
	for {
		product, widest, heaviest := 1.0, 0, 0
		for i, stops := range grid {
			product *= float64(len(stops))
			weight := len(stops)
			if controls[i].Kind != control.Choice && len(stops) > 3 {
				weight *= 2
			}
			if weight > heaviest {
				widest, heaviest = i, weight
			}
		}
		if product <= float64(most) {
			return grid
		}
		grid[widest] = stopsOf(controls[widest], len(grid[widest])-1)
	}
}
