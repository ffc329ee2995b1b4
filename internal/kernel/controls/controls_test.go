package controls

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/nqlab/nqlab/internal/cell/control"
	"github.com/nqlab/nqlab/internal/kernel/cells"
	"github.com/nqlab/nqlab/internal/kernel/job"
)

func slider(kind control.Kind, name, value, low, high string) control.Control {
	return control.Control{Kind: kind, Name: name, Value: value, Default: value, Range: []string{low, high}}
}

func TestStopsSpanTheRangeAndHaveTheDefault(t *testing.T) {
	for want, c := range map[string]control.Control{
		"[4 20 52 76 100]":             slider(control.Whole, "n", "20", "4", "100"),
		"[1 2 3]":                      slider(control.Whole, "n", "2", "1", "3"),
		"[1 10 100 1000 10000]":        slider(control.Logarithmic, "x", "100", "1", "10000"),
		"[0 0.25 0.55 0.75 1]":         slider(control.Real, "x", "0.55", "0", "1"),
		"[0.99 0.9925 0.995 0.9975 1]": slider(control.Real, "x", "0.99", "0.99", "1"),
		"[7]":                          slider(control.Real, "x", "7", "7", "7"),
	} {
		if got := fmt.Sprint(stopsOf(c, 5)); got != want {
			t.Errorf("%v: got %s, want %s", c, got, want)
		}
	}
}

func TestTheGridFitsAndThinsSlidersBeforeChoices(t *testing.T) {
	controls := []control.Control{
		slider(control.Whole, "n", "20", "4", "100"), slider(control.Logarithmic, "speed", "100", "1", "1000"),
		{Kind: control.Choice, Name: "solver", Value: control.Key("d"), Range: []string{"a", "b", "c", "d"}},
	}
	for most, want := range map[int][]int{48: {3, 4, 4}, 1: {1, 1, 1}} {
		var sizes []int
		for i, stops := range gridOf(controls, most) {
			if sizes = append(sizes, len(stops)); !slices.Contains(stops, controls[i].Value) {
				t.Errorf("%v lacks the default of %s", stops, controls[i].Name)
			}
		}
		if !slices.Equal(sizes, want) {
			t.Errorf("within %d frames, the controls have %v stops, want %v", most, sizes, want)
		}
	}
}

func panelOf(t *testing.T, script string) *Panel {
	program := new(cells.Program)
	p := &Panel{
		Controls: []control.Control{slider(control.Whole, "n", "5", "0", "100")}, dir: t.TempDir(),
		program: program, starter: job.Directly, job: job.Job{Path: filepath.Join(t.TempDir(), "program"), Env: os.Environ(), Dir: t.TempDir()},
	}
	if err := os.WriteFile(p.job.Path, []byte("#!/bin/sh\n"+script), 0o700); err != nil {
		t.Fatal(err)
	}
	return p
}

func TestLargeFramesMakeACoarserGrid(t *testing.T) {
	frames, err := panelOf(t, `echo "$NQLAB_MOVED_n"; yes | head -c 1000000`).Frames(t.Context())
	stops := frames.Stops["n"]
	if err != nil || len(stops) != 5 || len(frames.Answers) != 4 || !strings.Contains(frames.Answers["100"].HTML, ">100\n") {
		t.Errorf("there are %d frames, at %v: %v", len(frames.Answers), stops, err)
	}
}

func TestFramesReadTheFolderAndLeaveItsFiles(t *testing.T) {
	outside := filepath.Join(t.TempDir(), "absolute")
	p := panelOf(t, `n=${NQLAB_MOVED_n:-5}; cat input ../beside; echo $n | tee saved "new$n" figures/saved `+outside+` >>log`)
	before := map[string]string{"input": "in ", "../beside": "beside", "saved": "5\n", "figures/saved": "5\n", "log": "5\n"}
	for name, text := range before {
		path := filepath.Join(p.job.Dir, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(text), 0o600)); err != nil {
			t.Fatal(err)
		}
	}
	frames, err := p.Frames(t.Context())
	if got := frames.Answers["100"].HTML; err != nil || !strings.Contains(got, ">in beside<") {
		t.Errorf("the frame is %q: %v", got, err)
	}
	for name, want := range before {
		if got, _ := os.ReadFile(filepath.Join(p.job.Dir, name)); string(got) != want {
			t.Errorf("%s holds %q, want %q", name, got, want)
		}
	}
	if entries, _ := os.ReadDir(p.job.Dir); len(entries) != 4 {
		t.Errorf("the folder holds %v", entries)
	}
	if got, _ := os.ReadFile(outside); string(got) != "5\n" {
		t.Errorf("the file outside holds %q", got)
	}
}

func TestEverySliderReachesItsEndsAndItsDefault(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	sliders := []control.Control{slider(control.Real, "f", "0.995", "0.9", "0.9999"), slider(control.Logarithmic, "f", "0.9995", "0.999", "0.99999")}
	for i := range 500 {
		low := math.Pow(10, 12*random.Float64()-6)
		high := low * (1 + math.Pow(10, 9*random.Float64()-6))
		value := low + random.Float64()*(high-low)
		sliders = append(sliders, slider([]control.Kind{control.Real, control.Logarithmic}[i%2], "x", plain(value), plain(low), plain(high)))
	}
	for _, c := range sliders {
		for least, stops := range map[int][]string{mostStops: stopsOf(c, mostStops), 40: liveStops(c)} {
			if len(stops) < least || stops[0] != c.Range[0] || stops[len(stops)-1] != c.Range[1] || !slices.Contains(stops, c.Default) {
				t.Fatalf("%v has the stops %v", c, stops)
			}
		}
	}
}

func TestAFloodEndsItsRun(t *testing.T) {
	got := panelOf(t, "exec yes").Run(t.Context(), nil).HTML
	if len(got) > 2*mostText || !strings.Contains(got, "was stopped after") {
		t.Errorf("the frame has %d bytes, and ends in %q", len(got), got[max(0, len(got)-100):])
	}
}

func TestNamesAndOptionsStayText(t *testing.T) {
	p := Panel{Controls: []control.Control{{Kind: control.Choice, Name: `"><b>`, Value: control.Key("</select><b>"), Range: []string{"</select><b>"}}}}
	if got := p.HTML("", ""); strings.Contains(got, "<b>") {
		t.Errorf("got %s", got)
	}
}
