package engine

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/nqlab/nqlab/internal/drawing/svg"
	"github.com/nqlab/nqlab/internal/install/home"
)

// These tests are of the exchange, and use a stand-in for ECharts. Package charts tests drawing with the real one.
const standIn = `var echarts = {drawn: 0};`

func TestMain(m *testing.M) {
	script = `(echarts, {spec}) => spec.text.trim() + ++echarts.drawn`
	m.Run()
}

// serve starts a server for this test's clients, and returns the place where it looks for ECharts.
func serve(t *testing.T) (library string) {
	t.Helper()
	dir, err := os.MkdirTemp("", "svg") // t.TempDir can be too long for a socket's address.
	if err != nil {
		t.Fatal(err)
	}
	socket, library := filepath.Join(dir, "s"), filepath.Join(dir, "echarts.js")
	ln, err := net.Listen("unix", socket)
	if err != nil {
		t.Fatal(err)
	}
	ctx, stop := context.WithCancel(t.Context())
	done := make(chan error)
	go func() { done <- Serve(ctx, ln, library, "") }()
	t.Cleanup(func() {
		stop()
		if err := errors.Join(<-done, os.RemoveAll(dir)); err != nil {
			t.Error(err)
		}
	})
	t.Setenv(home.EnvRenderSocket, socket)
	t.Setenv(home.Env, dir)
	return library
}

func write(t *testing.T, path, text string) {
	t.Helper()
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}

func wantPicture(t *testing.T, want string) {
	t.Helper()
	if got, err := svg.Render(svg.Request{Spec: []byte(`{"text":"皇后"}`)}); string(got) != want || err != nil {
		t.Errorf("Render = %q, %v; want %q", got, err, want)
	}
}

func wantError(t *testing.T, want string) {
	t.Helper()
	if _, err := svg.Render(svg.Request{Spec: []byte(`{}`)}); err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("Render gave the error %v, want one with %q", err, want)
	}
}

func TestServerLoadsEChartsOnce(t *testing.T) {
	library := serve(t)
	write(t, library, standIn)
	wantPicture(t, "皇后1")
	write(t, library, "broken(")
	wantPicture(t, "皇后2")
}

func TestServerOutlivesFailures(t *testing.T) {
	library := serve(t)
	wantError(t, "nqlab setup")
	write(t, library, "broken(")
	wantError(t, "not a working ECharts")
	write(t, library, standIn)
	wantError(t, "TypeError")
	wantPicture(t, "皇后1")
}

func TestWithoutKernelOrSetUp(t *testing.T) {
	t.Setenv(home.Env, t.TempDir())
	for _, socket := range []string{"", filepath.Join(t.TempDir(), "gone")} {
		t.Setenv(home.EnvRenderSocket, socket)
		if _, err := svg.Render(svg.Request{Spec: []byte(`{}`)}); !errors.Is(err, svg.ErrNotSetUp) {
			t.Errorf("with socket %q, the error is %v", socket, err)
		}
	}
}

func TestAnswer(t *testing.T) {
	library := filepath.Join(t.TempDir(), "echarts.js")
	write(t, library, standIn)
	var out bytes.Buffer
	var response svg.Response
	err := Answer(strings.NewReader(`{"spec":{"text":"a"}}`), &out, library, "")
	if err = errors.Join(err, json.Unmarshal(out.Bytes(), &response)); err != nil || string(response.Picture) != "a1" {
		t.Errorf("got %s, %v", &out, err)
	}
	if err := Answer(strings.NewReader("no JSON"), new(bytes.Buffer), library, ""); err == nil {
		t.Error("a request that is no JSON gave no error")
	}
}

func TestTidyChangesTagsOnly(t *testing.T) {
	const text = `zr7-c0 1.234567 class=&quot;x&quot;`
	got := tidy(`<path d="M1.23456 100.00001L2.5 1.42108e-14" clip-path="url(#zr7-c0)" class="zr7-cls-3" ecmeta_ssr_type="chart"></path><text>` + text + `</text>`)
	want := `<path d="M1.235 100L2.5 0" clip-path="url(#c0)"></path><text>` + text + `</text>`
	if got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}
