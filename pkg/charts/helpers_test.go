package charts_test

import (
	"encoding/json"
	"flag"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/nqlab/nqlab/internal/e2e/gallery/renderer"
	"github.com/nqlab/nqlab/pkg/charts"
)

// The property tests are seeded, unless the command line says otherwise.
func TestMain(m *testing.M) {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
	stop, err := renderer.Start()
	if err != nil {
		panic(err)
	}
	defer stop()
	m.Run()
}

// plotted is what a chart's go-echarts object holds, as the script receives it.
type plotted struct {
	Title        struct{ Text, Subtext string }
	XAxis, YAxis []struct {
		Type, Name string
		Data       []string
	}
	Series []series
}

type series struct {
	ID, Name, Type, RenderItem string
	Symbol                     string
	YAxisIndex                 int
	Data                       [][]any
}

func plotOf(t *testing.T, c *charts.Chart) (p plotted) {
	t.Helper()
	must(t, c.Err())
	data, err := json.Marshal(c.ECharts().JSON())
	must(t, err)
	must(t, json.Unmarshal(data, &p))
	return p
}

// find returns the first series with that id, or with a name that begins so.
func (p plotted) find(t *testing.T, key string) series {
	t.Helper()
	for _, s := range p.Series {
		if s.ID == key || strings.HasPrefix(s.Name, key) {
			return s
		}
	}
	t.Fatalf("no series %q among %q", key, p.names())
	return series{}
}

func (p plotted) names() (names []string) {
	for _, s := range p.Series {
		if s.Name != "" && (names == nil || s.Name != names[len(names)-1]) {
			names = append(names, s.Name)
		}
	}
	return names
}

// column returns the number at index i of every point that has one.
func (s series) column(i int) (values []float64) {
	for _, p := range s.Data {
		if v, ok := p[i].(float64); ok {
			values = append(values, v)
		}
	}
	return values
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func equal[T any](t *testing.T, what string, got, want T, options ...cmp.Option) {
	t.Helper()
	if diff := cmp.Diff(want, got, options...); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func contains(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("no %q in %.600q", part, text)
		}
	}
}
