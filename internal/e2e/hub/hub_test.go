//go:build hub && browser && linux

package hub_test

import (
	"fmt"
	"net/http"
	"os"
	"os/user"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/nqlab/nqlab/internal/e2e/harness"
)

func TestAClassOnAHub(t *testing.T) {
	const (
		first, second, teacher, outsider = "student1", "student2", "teacher1", "outsider1"
		lecture                          = "01-beyond-classical-search.ipynb"
	)
	h := startHub(t, map[string]string{first: "nqlab", second: "nqlab", teacher: "nqlab-teachers", outsider: "users"})
	if _, err := user.Lookup(first); err == nil {
		t.Errorf("the account %s exists outside the hub", first)
	}

	page := harness.NewPage(t)
	for name, password := range map[string]string{first: "wrong", outsider: h.password} {
		h.logIn(page, name, password)
		page.Wait(`document.querySelector(".login_error")?.innerText.includes("Invalid username or password")`)
	}

	// Each student has a browser, and both run the lecture at the same time.
	pages := map[string]*harness.Page{first: page, second: harness.NewPage(t)}
	servers := map[string]*harness.Server{}
	for name, p := range pages {
		h.logIn(p, name, h.password)
		harness.Eventually(t, name+"'s JupyterLab", func() bool { return isAt(p, h.serverURL(name)+"lab") })
		servers[name] = h.server(name)
		p.OpenNotebook(servers[name], lecture)
		p.Command("notebook:clear-all-cell-outputs", nil)
		harness.Eval[bool](p, `window.ran = jupyterapp.commands.execute("notebook:run-all-cells").catch(() => false), true`)
	}
	stored, err := os.ReadFile(filepath.Join(harness.Root(t), "notebooks", lecture))
	harness.Must(t, err)
	charts := strings.Count(string(stored), `class=\"nqlab-chart\"`)
	for name, p := range pages {
		if !harness.Eval[bool](p, "ran") || charts == 0 {
			t.Fatalf("%s could not run the lecture and its %d charts", name, charts)
		}
		p.Wait(fmt.Sprintf(`document.querySelectorAll(".nqlab-chart[data-live]:has(.nqlab-stage svg)").length === %d`, charts))
		if p.Count(`script[src^="/user/`+name+`/kernelspecs/"]`) != 1 {
			t.Errorf("%s's ECharts does not come from under their base URL", name)
		}
		if outside, _ := p.Problems(); len(outside) > 0 {
			t.Errorf("%s's page asked for %v", name, outside)
		}
		harness.Eval[bool](p, `document.querySelector(".nqlab-chart").scrollIntoView({block: "center"}), true`)
		p.Screenshot("hub-" + name)
		p.Command("docmanager:save", nil)
	}

	for name, other := range map[string]string{first: second, second: first} {
		p := pages[name]
		p.Open(servers[other].URL + "lab")
		p.Wait(`/40[34] : /.test(document.querySelector("h1")?.innerText)`)
		p.Screenshot("hub-refused-" + name)
		borrowed := harness.Attach(t, servers[other].URL, servers[name].Token)
		if status, _ := borrowed.Request(http.MethodGet, "api/contents", nil); status != http.StatusForbidden {
			t.Errorf("%s lists the files of %s with status %d", name, other, status)
		}

		k := servers[name].StartHubKernel()
		harness.WantIn(t, k.Execute("!id -un; ls -d ~/nqlab-course; go env GOCACHE").Text, name+"\n", "/mnt/"+name+"/nqlab-course\n", "/mnt/"+name+"/.cache/go-build")
		harness.WantIn(t, k.Execute("!ls ~"+other+"/nqlab-course").Text, "Permission denied")
		harness.WantIn(t, k.Execute("!touch $NQLAB_HOME/mine").Text, "Read-only file system")
		harness.WantIn(t, k.Execute("!cat ~/.local/share/jupyter/runtime/kernel-"+k.ID+".json").Text, `"transport": "ipc"`)
	}

	staff := harness.Attach(t, servers[first].URL, h.token(teacher))
	staff.Call(http.MethodGet, "api/contents/"+lecture, nil, nil)
}

// A teacher opens a student's server. A script there, which the student may have written, is still not the teacher.
func TestAStudentsScriptCannotActAsATeacher(t *testing.T) {
	const student, teacher = "student1", "teacher1"
	h := startHub(t, map[string]string{student: "nqlab", teacher: "nqlab-teachers"})
	theirs := h.server(student).URL + "lab"
	p := harness.NewPage(t)
	h.logIn(p, teacher, h.password)
	harness.Eventually(t, "the teacher's JupyterLab", func() bool { return isAt(p, h.serverURL(teacher)+"lab") })
	p.Open(h.URL + "hub/admin")
	p.Wait(fmt.Sprintf(`document.body.innerText.includes(%q)`, student))
	p.Screenshot("hub-teacher")
	p.Open(theirs)
	p.Click(`button[type=submit]`) // "Authorize"
	harness.Eventually(t, "the student's JupyterLab", func() bool { return isAt(p, theirs) })
	for address, want := range map[string]bool{theirs: true, h.URL + "hub/home": false, h.serverURL(teacher) + "lab": false} {
		harness.Eval[bool](p, fmt.Sprintf(`window.other = open(%q), true`, address))
		p.Wait(`(() => { try { window.reads = other.location.href !== "about:blank"; return reads } catch (e) { window.reads = false; return e.name === "SecurityError" } })()`)
		if got := harness.Eval[bool](p, "other.close(), reads"); got != want {
			t.Errorf("a student's script reads %s: %v", address, got)
		}
	}
}

// logIn fills in the hub's form.
func (h *hub) logIn(p *harness.Page, name, password string) {
	h.t.Helper()
	p.Open(h.URL + "hub/login")
	p.Do(chromedp.SendKeys("#username_input", name), chromedp.SendKeys("#password_input", password), chromedp.Click("#login_submit"))
}

// isAt is false also while the page is on its way from one address to another.
func isAt(p *harness.Page, prefix string) bool {
	address, err := chromedp.Run(p.Ctx, chromedp.Evaluate[string]("location.href"))
	return err == nil && strings.HasPrefix(address, prefix)
}
