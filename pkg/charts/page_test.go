package charts_test

import (
	"encoding/base64"
	"encoding/hex"
	"encoding/json"
	"encoding/xml"
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	echarts "github.com/go-echarts/go-echarts/v2/charts"
	"github.com/go-echarts/go-echarts/v2/opts"

	"github.com/nqlab/nqlab/internal/e2e/gallery"
	"github.com/nqlab/nqlab/internal/install/assets"
	"github.com/nqlab/nqlab/internal/install/home"
	"github.com/nqlab/nqlab/pkg/charts"
	"github.com/nqlab/nqlab/pkg/lab"
	"github.com/nqlab/nqlab/pkg/queens"
)

// fragment is the whole of a chart's HTML. Nothing that a label holds may add to it.
var fragment = regexp.MustCompile(`^<div class="nqlab-chart"><img alt="[^"<]*" src="data:image/svg\+xml;base64,([^"]+)">` +
	`<script type="application/json" class="nqlab-data">([^<]+)</script><script>((?:[^<]|<[^/!])+)</script></div>$`)

func partsOf(t *testing.T, html string) (picture, data string) {
	t.Helper()
	match := fragment.FindStringSubmatch(html)
	if match == nil {
		t.Fatalf("not a chart: %.300s", html)
	}
	decoded, err := base64.StdEncoding.DecodeString(match[1])
	must(t, err)
	return string(decoded), match[2]
}

// textOf checks that a picture is well-formed and drawn, and returns its text.
func textOf(t *testing.T, picture string) string {
	t.Helper()
	var texts []string
	paths := 0
	for decoder := xml.NewDecoder(strings.NewReader(picture)); ; {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			break
		}
		must(t, err)
		switch token := token.(type) {
		case xml.CharData:
			texts = append(texts, strings.TrimSpace(string(token)))
		case xml.StartElement:
			if token.Name.Local == "path" {
				paths++
			}
		}
	}
	text := strings.Join(texts, " ")
	if paths < 2 || strings.Contains(picture, "NaN") || strings.Contains(picture, "undefined") {
		t.Errorf("the picture has %d paths, or a value that is no number. Its text: %s", paths, text)
	}
	return text
}

func TestEveryChartIsDrawnWithItsLabelsAsText(t *testing.T) {
	for name, c := range gallery.Charts(gallery.Markup) {
		t.Run(name, func(t *testing.T) {
			html := c.Size(1600, 600).HTML() // wide enough that no label is wrapped
			picture, _ := partsOf(t, html)
			contains(t, textOf(t, picture), gallery.Markup)
			if len(html) > 100_000 {
				t.Errorf("%d bytes: ten such charts would not fit in 1 MB", len(html))
			}
		})
	}
}

func TestOddDataIsDrawn(t *testing.T) {
	alike := lab.Trials{N: 1, Runs: 1}.Compare(queens.Backtrack{})
	lone := queens.Solve(1, queens.Backtrack{}, queens.Record())
	for name, c := range map[string]*charts.Chart{
		"one queen":          charts.Board(queens.Board{0}),
		"one step":           charts.Replay(queens.Solve(1, queens.HillClimb{}, queens.Record())),
		"one node":           charts.SearchTree(lone),
		"one effort":         charts.Effort(alike),
		"one length":         charts.RunLengths(alike),
		"one median":         charts.MedianCost(alike),
		"none solved":        charts.RunLengths(tableOf(rowOf("a", 0, -5))),
		"one point":          charts.Lines(charts.XY("", []int{3}, []int{3})).LogX().LogY(),
		"far apart":          charts.Lines(charts.Values("a", []float64{1e-30, 1e30})).LogY(),
		"control characters": charts.Bars([]string{"a\x00\n\xff\uffff"}, charts.Values("\x1b", []int{0})),
		"no room":            charts.Success(tableOf(rowOf(strings.Repeat("long", 500), 0, 1))).Size(400, 240),
	} {
		t.Run(name, func(t *testing.T) {
			picture, _ := partsOf(t, c.HTML())
			textOf(t, picture)
		})
	}
}

func TestOutputDoesNotDependOnEarlierCharts(t *testing.T) {
	first, second := gallery.Charts("a"), gallery.Charts("a")
	names := []string{"heat map", "cost", "replay"} // with a gradient, with clipping, with shapes
	var want []string
	for _, name := range names {
		want = append(want, first[name].HTML())
	}
	for i, name := range slices.Backward(names) {
		if second[name].HTML() != want[i] {
			t.Errorf("%s differs the second time", name)
		}
	}
}

func TestLargeDataMakesASmallChart(t *testing.T) {
	if testing.Short() {
		t.Skip("ten million moves are slow under the race detector")
	}
	walk := queens.Solve(40, queens.SpeedAnneal{}, queens.Budget(10_000_001), queens.Record())
	equal(t, "moves", walk.Moves, 10_000_000)
	crowded := make(queens.Board, 200_000)
	for row := range crowded {
		crowded[row] = row * 7919 % 150_001
	}
	for name, c := range map[string]*charts.Chart{
		"cost":   charts.Cost(walk),
		"replay": charts.Replay(walk),
		"board":  charts.Board(crowded),
		"lines":  charts.Lines(charts.Values("a", crowded)),
		"tree":   charts.SearchTree(queens.Solve(20, queens.Backtrack{}, queens.Record())),
	} {
		html := c.HTML()
		picture, _ := partsOf(t, html)
		textOf(t, picture)
		if len(html) > 200_000 {
			t.Errorf("%s: %d bytes", name, len(html))
		}
	}
}

func TestReplayStepsLeadToTheResult(t *testing.T) {
	for _, solver := range []queens.Solver{queens.Backtrack{}, queens.Restart{Solver: queens.HillClimb{}}, queens.Genetic{}} {
		r := queens.Solve(8, solver, queens.Record(), queens.Fixed(0, 3))
		_, data := partsOf(t, charts.Replay(r).HTML())
		var spec struct {
			Replay struct {
				Fixed []int
				Steps [][]int
			}
		}
		must(t, json.Unmarshal([]byte(data), &spec))
		board := make(queens.Board, 8)
		for change := range slices.Chunk(slices.Concat(spec.Replay.Steps...), 2) {
			board[change[0]] = change[1]
		}
		equal(t, r.Solver, board, r.Board)
		equal(t, "fixed rows", spec.Replay.Fixed, []int{0})
	}
}

func TestChangesToTheEChartsObjectShow(t *testing.T) {
	c := charts.Lines(charts.Values("mine", []int{1, 2}))
	c.ECharts().YAxisList[0].Max = 777
	c.ECharts().SetGlobalOptions(echarts.WithTitleOpts(opts.Title{Title: "Restyled"}), echarts.WithColorsOpts(opts.Colors{"#123456"}))
	c.ECharts().Overlap(echarts.NewLine().AddSeries("bound", []opts.LineData{{Value: []int{0, 5}}, {Value: []int{1, 5}}}))
	picture, data := partsOf(t, c.Timed().HTML())
	contains(t, textOf(t, picture), "777", "Restyled", "bound")
	contains(t, picture, `stroke="#123456"`)
	contains(t, data, `"timed":true`)
}

func saved(t *testing.T, c *charts.Chart, name string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	must(t, c.Save(path))
	content, err := os.ReadFile(path)
	must(t, err)
	return string(content)
}

func TestSave(t *testing.T) {
	c := charts.Board(queens.Board{1, 3, 0, 2}).Size(500, 450)
	picture := saved(t, c, "四 queens.SVG")
	contains(t, textOf(t, picture), "4 queens: a solution")
	contains(t, picture, `width="500" height="450"`)

	page := saved(t, c, "board.html")
	contains(t, page, c.HTML(), "Apache Software Foundation")
	if strings.Contains(page, "<script src") {
		t.Error("the page loads a script from elsewhere")
	}
	for path, want := range map[string]string{"board.gif": ".html, .svg, .png or .pdf", "missing/board.svg": "no such file"} {
		if err := c.Save(filepath.Join(t.TempDir(), path)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("Save(%s) = %v", path, err)
		}
	}
}

func TestSaveWhereSetUpNeverRan(t *testing.T) {
	t.Setenv(home.Env, t.TempDir())
	t.Setenv(home.EnvRenderSocket, "")
	c := charts.Board(queens.Board{0})
	hash, err := hex.DecodeString(assets.ECharts.Files["dist/echarts.min.js"])
	must(t, err)
	contains(t, saved(t, c, "board.html"), "https://cdn.jsdelivr.net/npm/echarts@"+assets.ECharts.Version, "sha256-"+base64.StdEncoding.EncodeToString(hash))

	picture, _ := partsOf(t, c.HTML())
	contains(t, picture, "nqlab setup")
	if err := c.Save(filepath.Join(t.TempDir(), "board.svg")); err == nil || !strings.Contains(err.Error(), "nqlab setup") {
		t.Errorf("saving SVG gave %v", err)
	}
}

func TestAPictureThatCannotBeDrawnIsAnError(t *testing.T) {
	c := charts.Lines(charts.Values("a", []int{1, 2}))
	c.ECharts().MultiSeries[0].XAxisIndex = 7
	for _, name := range []string{"c.svg", "c.html"} {
		if err := c.Save(filepath.Join(t.TempDir(), name)); err == nil || !strings.Contains(err.Error(), "could not draw") {
			t.Errorf("Save(%s) = %v", name, err)
		}
	}
}

func TestCellsDoNotLinkTheInterpreter(t *testing.T) {
	imports, err := exec.Command("go", "list", "-deps", ".").Output()
	must(t, err)
	contains(t, string(imports), "go-echarts")
	for _, heavy := range []string{"goja", "cobra", "net/http"} {
		if strings.Contains(string(imports), heavy) {
			t.Errorf("package charts imports %s", heavy)
		}
	}
}
