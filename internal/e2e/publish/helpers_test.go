//go:build browser

package publish

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"path"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/nqlab/nqlab/internal/e2e/harness"
	"github.com/nqlab/nqlab/internal/notebook"
	"github.com/nqlab/nqlab/internal/notebook/outputs"
)

const panel = harness.Panel

// A reader has a published site open in a browser.
type reader struct {
	*harness.Page
	t       testing.TB
	site    string // its folder
	address string
	server  *httptest.Server

	sent, sentOfGo atomic.Int64 // bytes
	slowLine       sync.RWMutex // while it is locked, none of Go arrives
}

// newReader publishes files, and serves the site as GitHub Pages would: with text compressed, and nothing else.
func newReader(t testing.TB, files ...string) *reader {
	t.Helper()
	r := &reader{t: t, site: t.TempDir()}
	r.publish(files...)
	host := http.StripPrefix("/some/course/", http.FileServer(http.Dir(r.site)))
	r.server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		request.Header.Del("If-Modified-Since") // a second is too coarse for a test that publishes twice
		if path.Ext(request.URL.Path) == ".bin" {
			r.slowLine.RLock()
			defer r.slowLine.RUnlock()
		}
		answer := httptest.NewRecorder()
		host.ServeHTTP(answer, request)
		body := answer.Body.String()
		if slices.Contains([]string{".js", ".json", ".css"}, path.Ext(request.URL.Path)) {
			var packed strings.Builder
			packer := gzip.NewWriter(&packed)
			_, _ = answer.Body.WriteTo(packer)
			_ = packer.Close()
			body = packed.String()
			w.Header().Set("Content-Encoding", "gzip")
		}
		for _, name := range []string{"Content-Type", "Location"} {
			w.Header()[name] = answer.Header()[name]
		}
		w.WriteHeader(answer.Code)
		_, _ = w.Write([]byte(body))
		if r.sent.Add(int64(len(body))); strings.Contains(request.URL.Path, "/go/") {
			r.sentOfGo.Add(int64(len(body)))
		}
	}))
	t.Cleanup(r.server.Close)
	r.address, r.Page = r.server.URL+"/some/course/", harness.NewPage(t)
	return r
}

func (r *reader) publish(files ...string) {
	r.t.Helper()
	harness.MustSucceed(r.t, harness.Command(r.t, harness.Root(r.t), append([]string{"publish", "--out", r.site}, files...)...))
}

// open loads the page anew, with a notebook in front.
func (r *reader) open(name string) {
	r.t.Helper()
	r.Open(r.address + "lab/index.html?path=" + url.QueryEscape(name))
	r.await(name)
}

func (r *reader) await(name string) {
	r.t.Helper()
	r.WaitAcrossPages(fmt.Sprintf(`%[1]s?.context?.path === %[2]q && %[1]s.context.isReady && %[1]s.sessionContext.session?.kernel && !document.querySelector("#jupyterlite-loading-indicator:not(.hidden), #jupyterlab-splash")`, panel, name))
	r.do("jupyterapp.shell.activateById(" + panel + ".id)")
}

// do runs JavaScript statements, which may await.
func (r *reader) do(statements string) {
	r.t.Helper()
	harness.Eval[bool](r.Page, "(async () => {"+statements+"; return true})()")
}

func quote(text string) string {
	quoted, _ := json.Marshal(text)
	return string(quoted)
}

// begin adds a cell at the end, and runs it as Shift-Enter does.
func (r *reader) begin(code string) {
	r.t.Helper()
	r.do(fmt.Sprintf(`const {model, content} = %s;
		model.sharedModel.addCell({cell_type: "code", source: %s, metadata: {trusted: true}});
		content.activeCellIndex = model.cells.length - 1;
		content.deselectAll();
		window.ended = false;
		window.ending = jupyterapp.commands.execute("notebook:run-cell").catch(() => {}).then(() => window.ended = true)`, panel, quote(code)))
}

// end returns what the last cell has said, once it has run.
func (r *reader) end() string {
	r.t.Helper()
	r.do("await window.ending")
	var cell notebook.Cell
	harness.Must(r.t, json.Unmarshal(harness.Eval[json.RawMessage](r.Page, "[..."+panel+".model.cells].at(-1).toJSON()"), &cell))
	var said strings.Builder
	for _, output := range cell.Outputs {
		said.WriteString(string(output.Text) + output.Content("text/plain") + strings.Join(output.Traceback, "\n") + "\n")
	}
	return said.String()
}

// want runs a cell, which must say each phrase.
func (r *reader) want(code string, phrases ...string) {
	r.t.Helper()
	r.begin(code)
	harness.WantIn(r.t, r.end(), phrases...)
}

func (r *reader) notebook() *notebook.Notebook {
	r.t.Helper()
	nb, err := notebook.Decode(harness.Eval[json.RawMessage](r.Page, panel+".model.toJSON()"))
	harness.Must(r.t, err)
	return nb
}

// runAll waits for each cell in turn, since a whole lecture may outlast a test's patience.
func (r *reader) runAll() {
	r.t.Helper()
	r.Command("notebook:clear-all-cell-outputs", nil)
	r.do(`window.ended = false; jupyterapp.commands.execute("notebook:run-all-cells").catch(() => {}).then(() => window.ended = true)`)
	for i, cell := range r.notebook().Cells {
		if cell.Type == notebook.Code {
			r.Wait(fmt.Sprintf("window.ended || %s.model.cells.get(%d).executionCount", panel, i))
		}
	}
	r.Wait("window.ended")
}

// check runs the open notebook, and holds its outputs to those of a file as nqlab check does.
func (r *reader) check(file string) {
	r.t.Helper()
	r.runAll()
	stored, rerun := harness.ReadNotebook(r.t, file), r.notebook()
	stored.Cells = slices.DeleteFunc(stored.Cells, func(cell notebook.Cell) bool { return cell.SlideType() == "notes" })
	if i := slices.IndexFunc(rerun.Cells, func(cell notebook.Cell) bool { return cell.Failed() && !cell.HasTag("raises-exception") }); i >= 0 {
		r.t.Errorf("%s failed:\n%s", rerun.Label(i), outputs.Summary(rerun.Cells[i]))
		rerun.Cells = rerun.Cells[:i]
	}
	for _, difference := range outputs.Compare(stored, rerun) {
		r.t.Error(difference)
	}
}

// unpacked returns a file of a site as the browser reads it.
func unpacked(t testing.TB, file string) []byte {
	t.Helper()
	content := harness.ReadFile(t, file)
	if path.Ext(file) != ".bin" {
		return content
	}
	unpacker, err := gzip.NewReader(bytes.NewReader(content))
	harness.Must(t, err)
	content, err = io.ReadAll(unpacker)
	harness.Must(t, err)
	return content
}

// CheckClean forgives JupyterLite its questions to a server: whether a word in an error is a file, or a reader's folder is published too.
// It also forgives Firefox a font that was still on its way when the test left a page.
func (r *reader) CheckClean() {
	r.t.Helper()
	outside, errors := r.Problems()
	for _, problem := range append(outside, errors...) {
		abortedFont := strings.HasPrefix(problem, "downloadable font:") && strings.Contains(problem, "status=2152398850") // NS_BINDING_ABORTED
		if !abortedFont && !strings.Contains(problem, r.address+"api/resolvePath") && !strings.Contains(problem, r.address+"api/contents/") {
			r.t.Errorf("the page has a problem: %s", problem)
		}
	}
}
