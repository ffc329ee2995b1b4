package install_test

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/nqlab/nqlab/internal/e2e/harness"
	"github.com/nqlab/nqlab/internal/install/home"
	"github.com/nqlab/nqlab/internal/kernel"
)

// A newcomer has an installed binary, no clone, and empty folders with awkward names.
type newcomer struct {
	binary, userHome, work string
	home                   home.Dir
	env                    []string
}

func newNewcomer(t *testing.T) *newcomer {
	t.Helper()
	top := filepath.Join(t.TempDir(), "八皇后 lab")
	n := &newcomer{
		binary:   filepath.Join(top, "bin", "nqlab"),
		userHome: filepath.Join(top, "user"),
		work:     filepath.Join(top, "作业 (1)"),
		home:     home.Dir(filepath.Join(top, "nqlab home")),
	}
	harness.Must(t, os.MkdirAll(n.userHome, 0o755))
	harness.Must(t, os.MkdirAll(n.work, 0o755))

	harness.Binary(t) // fills Go's caches
	clone := filepath.Join(top, "clone")
	for _, name := range []string{"internal", "notebooks", "pkg"} {
		harness.Must(t, os.CopyFS(filepath.Join(clone, name), os.DirFS(filepath.Join(harness.Root(t), name))))
	}
	for _, name := range []string{"go.mod", "go.sum", "main.go", "course.go"} {
		harness.Must(t, os.WriteFile(filepath.Join(clone, name), harness.ReadFile(t, filepath.Join(harness.Root(t), name)), 0o644))
	}
	harness.WriteNotebook(t, filepath.Join(clone, "notebooks", "Bob's notes（1）.ipynb"))
	harness.GoIn(t, clone, []string{"GOBIN=" + filepath.Dir(n.binary)}, "install", "-buildvcs=false", ".")
	harness.Must(t, os.RemoveAll(clone))

	// The newcomer shares Go's caches with the tests, and any mirrors that they use.
	n.env = slices.DeleteFunc(os.Environ(), func(setting string) bool { return strings.HasPrefix(setting, "XDG_") })
	for _, name := range []string{"GOCACHE", "GOMODCACHE", "GOENV"} {
		n.env = append(n.env, name+"="+harness.GoIn(t, top, nil, "env", name))
	}
	n.env = append(n.env,
		"NPM_CONFIG_USERCONFIG="+cmp.Or(os.Getenv("NPM_CONFIG_USERCONFIG"), os.ExpandEnv("$HOME/.npmrc")),
		"PIP_CONFIG_FILE="+cmp.Or(os.Getenv("PIP_CONFIG_FILE"), os.ExpandEnv("$HOME/.config/pip/pip.conf")),
		"RUSTUP_HOME="+t.TempDir(), // pip asks rustc for its version
		"HOME="+n.userHome, home.Env+"="+string(n.home))
	return n
}

func (n *newcomer) nqlab(args ...string) *exec.Cmd {
	cmd := exec.Command(n.binary, args...)
	cmd.Dir, cmd.Env = n.work, slices.Clone(n.env)
	return cmd
}

func (n *newcomer) config(t *testing.T) kernel.Config {
	t.Helper()
	config, err := kernel.Load(n.home.Join("current"))
	harness.Must(t, err)
	return config
}

// TestNewcomer is one story, since a set-up is too slow to repeat for each step.
func TestNewcomer(t *testing.T) {
	t.Parallel()
	n := newNewcomer(t)
	if !t.Run("a killed set-up, then two at once", n.setUp) {
		return
	}
	t.Run("a start offline", n.startOffline)
	t.Run("a first start leaves the renderer to its kernel", n.startWithoutRenderer)
	t.Run("doctor names what is broken, and setup repairs it", n.breakAndRepair)
	t.Run("a saved lecture needs no set-up", n.saveLecture)
	t.Run("two versions", n.upgrade)
	t.Run("nothing is written in the user's home folder", n.checkUserHome)
}

func (n *newcomer) setUp(t *testing.T) {
	killed := n.nqlab("setup")
	killed.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	harness.Must(t, killed.Start())
	harness.Eventually(t, "a half-made Python environment", func() bool {
		found, _ := fs.Glob(os.DirFS(string(n.home)), "python/*/bin/python")
		return len(found) > 0
	})
	harness.Must(t, syscall.Kill(-killed.Process.Pid, syscall.SIGKILL))
	if killed.Wait() == nil {
		t.Fatal("the set-up ended before it was killed")
	}

	var both sync.WaitGroup
	var results [2]harness.Result
	for i := range results {
		both.Go(func() { results[i] = harness.Run(t, n.nqlab("setup")) })
	}
	both.Wait()
	log := results[0].Stderr + results[1].Stderr
	if results[0].Status != 0 || results[1].Status != 0 || strings.Count(log, "Installing JupyterLab: done") != 1 {
		t.Fatalf("want two successes and one installation:\n%s\n%s", results[0], results[1])
	}
	harness.WantIn(t, log, "Waiting for another set-up")
}

// offline returns settings under which there is no Go, Python or npm on the
// PATH, no module cache, and any request to the network fails the test.
func offline(t *testing.T) []string {
	t.Helper()
	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		t.Errorf("a request for the network: %s %s", r.Method, r.RequestURI)
		w.WriteHeader(http.StatusBadGateway)
	}))
	t.Cleanup(proxy.Close)
	env := []string{"PATH=" + t.TempDir(), "GOMODCACHE=" + t.TempDir(), "NO_PROXY=", "no_proxy="}
	for _, name := range []string{"GOPROXY", "HTTP_PROXY", "HTTPS_PROXY", "http_proxy", "https_proxy"} {
		env = append(env, name+"="+proxy.URL)
	}
	return env
}

func (n *newcomer) startOffline(t *testing.T) {
	// Jupyter's own modules must not be taken from the notebooks' folder.
	harness.Must(t, os.WriteFile(filepath.Join(n.work, "random.py"), []byte("raise SystemExit(3)"), 0o644))
	port := harness.FreePort(t)
	cmd := n.nqlab("--no-browser", "--port", port)
	cmd.Env = append(cmd.Env, offline(t)...)
	server := harness.Serve(t, cmd)
	if strings.Contains(server.Log(), "Setting up") {
		t.Error("the second start sets up again")
	}

	server.Call(http.MethodGet, "lab", nil, nil)
	server.Call(http.MethodGet, "kernelspecs/nqlab/echarts.min.js", nil, nil)
	k := server.StartKernel(t, home.KernelName)
	harness.CheckCompletion(t, k)
	harness.SolveAndDraw(t, k)

	stranger := *server
	stranger.Token = ""
	if status, _ := stranger.Request(http.MethodGet, "api/contents", nil); status != http.StatusForbidden {
		t.Errorf("without the token: status %d", status)
	}
	// A server that listened on every address would also answer on this one.
	if conn, err := net.DialTimeout("tcp", "127.0.0.2:"+port, time.Second); err == nil {
		conn.Close()
		t.Error("the server listens beyond 127.0.0.1")
	}
	server.Call(http.MethodGet, "api/contents/01-beyond-classical-search.ipynb", nil, nil)
}

func (n *newcomer) startWithoutRenderer(t *testing.T) {
	renderer := n.config(t).Renderer
	harness.Must(t, os.RemoveAll(filepath.Dir(renderer)))
	cmd := n.nqlab("--no-browser", "--port", harness.FreePort(t))
	// The network may have gone by then, but what the set-up has fetched is there.
	cmd.Env = append(cmd.Env, slices.DeleteFunc(offline(t), func(setting string) bool { return strings.HasPrefix(setting, "GOMODCACHE=") })...)
	server := harness.Serve(t, cmd)
	if _, err := os.Stat(renderer); err == nil {
		t.Error("JupyterLab has waited for the renderer")
	}
	harness.WantIn(t, server.StartKernel(t, home.KernelName).MustExecute(harness.DrawingCell+`.Title("in no store")`).HTML, harness.SVGPicture)
}

// patched returns the newcomer with a copy of the program in which one text replaces another as long.
func (n *newcomer) patched(t *testing.T, text, replacement string) *newcomer {
	t.Helper()
	program := harness.ReadFile(t, n.binary)
	if !bytes.Contains(program, []byte(text)) {
		t.Fatalf("the program does not hold %q", text)
	}
	other := *n
	other.binary = filepath.Join(t.TempDir(), "nqlab")
	harness.Must(t, os.WriteFile(other.binary, bytes.ReplaceAll(program, []byte(text), []byte(replacement)), 0o755))
	return &other
}

func isLocked(t *testing.T, path string) bool {
	t.Helper()
	file, err := os.Open(path)
	harness.Must(t, err)
	defer file.Close()
	return errors.Is(syscall.Flock(int(file.Fd()), syscall.LOCK_EX|syscall.LOCK_NB), syscall.EWOULDBLOCK)
}

// saveLecture starts the program that go run builds after a lecture was saved in a clone.
func (n *newcomer) saveLecture(t *testing.T) {
	saved := n.patched(t, `"execution_count": 1,`, `"execution_count": 7,`)
	server := harness.Serve(t, saved.nqlab("lab", "--no-browser", "--port", harness.FreePort(t)))
	if strings.Contains(server.Log(), "Setting up") {
		t.Error("another course makes another set-up")
	}
}

// upgrade starts a second version, while a kernel of the first is running.
func (n *newcomer) upgrade(t *testing.T) {
	other := n.patched(t, "-compiler=gc", "-compiler=GC") // as if it were compiled otherwise

	const whichBuild = "!echo ${PATH%%:*}"
	start := func(n *newcomer) *harness.Server {
		return harness.Serve(t, n.nqlab("lab", "--no-browser", "--port", harness.FreePort(t)))
	}
	firstServer := start(n)
	if !isLocked(t, filepath.Join(n.config(t).Dir, "in-use")) {
		t.Error("JupyterLab does not hold its build, which could be pruned under it")
	}
	first := firstServer.StartKernel(t, home.KernelName)
	before := first.MustExecute(whichBuild).Text

	second := start(other).StartKernel(t, home.KernelName)
	harness.SolveAndDraw(t, second)
	harness.SolveAndDraw(t, first)
	after := firstServer.StartKernel(t, home.KernelName).MustExecute(whichBuild).Text
	if theirs := second.MustExecute(whichBuild).Text; after != before || theirs == before {
		t.Errorf("the first version ran from %s and now runs from %s; the second runs from %s", before, after, theirs)
	}
}

func (n *newcomer) checkUserHome(t *testing.T) {
	harness.Must(t, fs.WalkDir(os.DirFS(n.userHome), ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && (entry.Name() == "go" || entry.Name() == "goimports") {
			return fs.SkipDir // Go's own counters and caches
		}
		if err == nil && !entry.IsDir() {
			err = fmt.Errorf("found ~/%s", path)
		}
		return err
	}))
}
