// Package stock_test tries the kernel "Go (gonb)". The course's test runs the blog's notebook on it.
package stock_test

import (
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/nqlab/nqlab/internal/e2e/harness"
	"github.com/nqlab/nqlab/internal/install/home"
)

func TestGoNBAloneInJupyterLab(t *testing.T) {
	var asked atomic.Int64
	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		asked.Add(1)
		http.Error(w, "no network", http.StatusBadGateway)
	}))
	defer proxy.Close()
	dir := t.TempDir()
	cmd := harness.Command(t, dir, "lab", "--no-browser", "--port", harness.FreePort(t))
	cmd.Env = append(cmd.Env, "GOPROXY="+proxy.URL, "GOSUMDB=off", "GOMODCACHE="+t.TempDir())
	server := harness.Serve(t, cmd)
	k := server.StartKernel(t, home.StockKernelName)

	// The dialect is GoNB's own, and goimports finds nqlab's packages, with no network and no module cache.
	k.MustExecute("var n = flag.Int(\"n\", 0, \"queens\")\nvar started []string\nfunc init_a() { started = append(started, \"a\") }")
	out := k.MustExecute("%% -n 6\nr := queens.Solve(*n, queens.Backtrack{})\nfmt.Println(started, []int(r.Board))\nnb.Show(charts.Cost(r))\ngonbui.DisplayHtml(\"<b>bold</b>\")\ngonbui.Sync()")
	harness.WantIn(t, out.Text+out.HTML, "[a] [1 3 5 0 2 4]", harness.SVGPicture, "<b>bold</b>")
	if n := asked.Load(); n > 0 {
		t.Errorf("nqlab's packages took %d requests to the network", n)
	}
	if k.Execute("import \"example.com/greet\"\n%%\ngreet.Hello()"); asked.Load() == 0 {
		t.Error("another library was not looked for at the user's proxy")
	}

	wait := k.Begin("%%\nos.WriteFile(\"running\", nil, 0o600)\ntime.Sleep(time.Hour)")
	harness.WaitForFile(t, filepath.Join(dir, "running"))
	k.Interrupt()
	harness.WantIn(t, wait().Text, "interrupt")

	scratch := strings.TrimSpace(k.MustExecute("!echo $TMPDIR").Text)
	server.Call(http.MethodDelete, "api/kernels/"+k.ID, nil, nil)
	harness.WaitUntilGone(t, scratch)
}
