//go:build browser

package export_test

import (
	"encoding/base64"
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/nqlab/nqlab/internal/e2e/harness"
	"github.com/nqlab/nqlab/internal/notebook"
)

func TestAChartWithoutItsPictureFailsItsCellAndItsExport(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "c.ipynb")
	harness.WriteNotebook(t, path, `c := charts.Lines(charts.Values("mine", []int{1, 2})); nb.Show(c)`, "c.ECharts().MultiSeries[0].XAxisIndex = 7; nb.Show(c)")
	harness.WantIn(t, harness.Nqlab(t, dir, "run", path, "--in-place").String(), "exit status 1", "cell 2", "could not draw")

	nb, err := notebook.Read(path)
	harness.Must(t, err)
	nb.Cells = nb.Cells[:1]
	sound, err := nb.Encode()
	harness.Must(t, err)

	// The release stored a notice in place of such a picture.
	picture := regexp.MustCompile(`base64,([^"\\]+)`)
	noticed := picture.ReplaceAllString(string(sound), "base64,"+base64.StdEncoding.EncodeToString([]byte("<svg><p>No picture: TypeError</p></svg>")))
	export := func(stored string) string {
		if !json.Valid([]byte(stored)) {
			t.Fatal("the edit has broken the notebook")
		}
		harness.Must(t, os.WriteFile(path, []byte(stored), 0o644))
		return harness.Nqlab(t, dir, "run", path, "--stored", "--format", "html", "--out", "out").String()
	}
	harness.WantIn(t, export(strings.Replace(noticed, `\"type\":\"line\"`, `\"type\":\"line\",\"xAxisIndex\":7`, 1)), "cell 1", "a chart has no picture")
	harness.WantIn(t, export(noticed), "c.html")
	_, page, _ := strings.Cut(string(harness.ReadFile(t, filepath.Join(dir, "out", "c.html"))), "<body>")
	drawn, err := base64.StdEncoding.DecodeString(picture.FindStringSubmatch(page)[1])
	harness.Must(t, err)
	harness.WantIn(t, string(drawn), ">mine</text>")
}
