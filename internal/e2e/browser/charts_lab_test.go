//go:build browser

package browser_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/nqlab/nqlab/internal/e2e/harness"
)

// TestChartsInJupyterLab runs behind a base URL, as on a hub, and without a network.
func TestChartsInJupyterLab(t *testing.T) {
	dir := t.TempDir()
	harness.WriteNotebook(t, filepath.Join(dir, "mine.ipynb"),
		"%%\nr := queens.Solve(8, queens.Backtrack{}, queens.Record())\nnb.Show(charts.Replay(r), charts.Cost(r))")
	s := harness.StartLab(t, dir, "--ServerApp.base_url=/user/ada/")
	p := harness.NewPage(t)
	waitLive := func(theme string) {
		t.Helper()
		// JupyterLab hides every panel for a moment when its theme changes.
		p.Wait(fmt.Sprintf(`%s?.node.querySelectorAll(".nqlab-chart[data-live=%s] .nqlab-stage svg").length === 2`, harness.Panel, theme))
	}

	p.OpenNotebook(s, "mine.ipynb")
	p.RunAll()
	waitLive("light")
	p.Click(".nqlab-step")
	p.Press(" ") // The key goes to the button, not to the notebook.
	p.Wait(`document.querySelector(".nqlab-status").textContent.startsWith("Step 2 ")`)
	p.Screenshot("charts light")

	p.Command("apputils:change-theme", map[string]any{"theme": "JupyterLab Dark"})
	waitLive("dark")
	p.Wait(`document.querySelector('.nqlab-stage svg rect[fill="#111111"]') && !document.querySelector("#jupyterlab-splash")`)
	p.Screenshot("charts dark")

	p.Command("docmanager:save", nil)
	p.OpenNotebook(s, "mine.ipynb")
	waitLive("dark")

	// Any change from outside breaks the signature that makes a notebook trusted.
	saved, err := os.ReadFile(filepath.Join(dir, "mine.ipynb"))
	harness.Must(t, err)
	changed := strings.Replace(string(saved), "r := ", "var r = ", 1)
	harness.Must(t, os.WriteFile(filepath.Join(dir, "theirs.ipynb"), []byte(changed), 0o644))
	p.Command("docmanager:open", map[string]any{"path": "theirs.ipynb"})
	p.WaitForNotebook("theirs.ipynb")
	p.Wait(`[...` + harness.Panel + `.node.querySelectorAll(".nqlab-chart img")].filter(img => img.naturalWidth === 840 && img.clientHeight > 200).length === 2`)
	if harness.Eval[bool](p, `Boolean(`+harness.Panel+`.node.querySelector(".nqlab-chart script, .nqlab-stage"))`) {
		t.Error("the copy's scripts were kept, so it does not show an untrusted notebook")
	}
	p.Screenshot("charts untrusted")

	if outside, _ := p.Problems(); outside != nil {
		t.Errorf("the page asked for %v", outside)
	}
}
