//go:build browser

package publish

import (
	"bytes"
	"fmt"
	"io/fs"
	"path/filepath"
	"sync"
	"testing"

	"github.com/nqlab/nqlab/internal/e2e/harness"
)

const liveChart = ".nqlab-chart[data-live] .nqlab-stage svg"

func TestAPublishedLectureGivesItsStoredOutputs(t *testing.T) {
	const name = "00-start-here.ipynb"
	file := filepath.Join(harness.Root(t), "notebooks", name)
	r := newReader(t, file)
	harness.Must(t, filepath.WalkDir(r.site, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			content := unpacked(t, path)
			for _, private := range []string{harness.Root(t) + "/", string(harness.Home(t)) + "/"} {
				if bytes.Contains(content, []byte(private)) {
					t.Errorf("%s holds the path %s", path, private)
				}
			}
		}
		return err
	}))

	harness.WantIn(t, string(harness.ReadFile(t, filepath.Join(r.site, "go", "licences.txt"))), "The Go Authors", "go-echarts/v2\n\nMIT License")

	r.slowLine.Lock()
	letGoArrive := sync.OnceFunc(r.slowLine.Unlock)
	defer letGoArrive()
	r.Open(r.address)
	r.Screenshot("front-page")
	r.Click("li a")
	r.await(name)
	r.Wait(`document.querySelector(".nqlab-notices progress")`)
	r.Screenshot("loading")
	r.do(panel + `.content.scrollToItem([...` + panel + `.model.cells].findIndex(cell => JSON.stringify(cell.toJSON()).includes("nqlab-chart")))`)
	r.Wait(fmt.Sprintf("document.querySelector(%q)", liveChart)) // from its stored output
	letGoArrive()
	r.check(file)
	r.Screenshot("run")

	r.Command("nqlab:present", nil)
	r.Wait(`document.body.innerText.includes("Esc to end")`)
	r.Screenshot("slides")
	r.CheckClean()
}
