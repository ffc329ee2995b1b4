//go:build hub && browser && linux

package hub_test

import (
	"context"
	"crypto/rand"
	"fmt"
	"net"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/nqlab/nqlab/internal/e2e/harness"
	"github.com/nqlab/nqlab/internal/install/home"
)

// hub is a real JupyterHub on the shipped configuration. Its accounts exist only
// in its own namespaces, so even a killed test leaves none behind.
type hub struct {
	URL      string
	password string // every account's
	cmd      *exec.Cmd
	t        testing.TB
}

// installForClass runs docker/install.sh, unless $NQLAB_HUB_HOME names its result.
func installForClass(t testing.TB) string {
	t.Helper()
	if dir := os.Getenv("NQLAB_HUB_HOME"); dir != "" {
		return dir
	}
	dir, err := os.MkdirTemp("", "nqlab-class-") // students cannot enter a t.TempDir
	harness.Must(t, err)
	t.Cleanup(func() { harness.Must(t, os.RemoveAll(dir)) })
	harness.Must(t, os.Chmod(dir, 0o755))
	// The system's Python, which students can run, and otherwise the developer's own tools.
	bin := t.TempDir()
	harness.Must(t, os.WriteFile(filepath.Join(bin, "python3"), []byte("#!/bin/sh\nexec /usr/bin/python3 \"$@\"\n"), 0o755))
	cmd := exec.Command(filepath.Join(harness.Root(t), "docker", "install.sh"), "--hub")
	cmd.Env = append(cmd.Environ(), home.Env+"="+dir, "PATH="+bin+":"+os.Getenv("PATH"))
	if result := harness.Run(t, cmd); result.Status != 0 {
		t.Fatal(result)
	}
	return dir
}

// startHub makes accounts, given as name → group, and starts a hub for them.
func startHub(t testing.TB, accounts map[string]string) *hub {
	t.Helper()
	installation, state, port := installForClass(t), t.TempDir(), harness.FreePort(t)
	h := &hub{URL: "http://nqlab.localhost:" + port + "/", password: rand.Text(), t: t}
	site := fmt.Sprintf(`c.JupyterHub.bind_url = %q
c.JupyterHub.hub_port = %s
c.ConfigurableHTTPProxy.api_url = "http://127.0.0.1:%s"
c.Spawner.args = ["--ServerApp.websocket_ping_interval=0"]  # a test's socket answers only while it reads
c.Authenticator.admin_users = {"operator1"} & {account.pw_name for account in __import__("pwd").getpwall()}
c.Spawner.environment.update({"TMPDIR": "/mnt/tmp"})
`, "http://127.0.0.1:"+port, harness.FreePort(t), harness.FreePort(t))
	harness.Must(t, os.WriteFile(filepath.Join(state, "site_config.py"), []byte(site), 0o600))

	h.cmd = exec.Command(filepath.Join(harness.Root(t), "internal", "e2e", "hub", "testdata", "classroom.sh"), state, installation)
	for name, group := range accounts {
		h.cmd.Args = append(h.cmd.Args, name+":"+group+":"+h.password)
	}
	h.cmd.SysProcAttr = &syscall.SysProcAttr{Cloneflags: syscall.CLONE_NEWPID, Unshareflags: syscall.CLONE_NEWNS, Pdeathsig: syscall.SIGKILL}
	log, err := os.Create(filepath.Join(state, "hub.log"))
	harness.Must(t, err)
	defer log.Close()
	h.cmd.Stdout, h.cmd.Stderr = log, log
	harness.Must(t, h.cmd.Start())
	exited := make(chan struct{})
	go func() {
		_ = h.cmd.Wait() // it only ever ends by a fault or by the kill below
		close(exited)
	}()
	t.Cleanup(func() {
		_ = h.cmd.Process.Kill() // and with it the whole namespace
		<-exited
		if said, _ := os.ReadFile(log.Name()); t.Failed() {
			t.Logf("the hub said:\n%s", said)
		}
	})

	harness.Eventually(t, "the hub", func() bool {
		select {
		case <-exited:
			t.Fatalf("the hub ended: %v", h.cmd.ProcessState)
		default:
		}
		response, err := http.Get(h.URL + "hub/health")
		return err == nil && response.Body.Close() == nil && response.StatusCode == http.StatusOK
	})
	return h
}

// enrol sends the login form without a browser: the hub knows only those who have logged in.
func (h *hub) enrol(name string) {
	h.t.Helper()
	jar, err := cookiejar.New(nil)
	harness.Must(h.t, err)
	client := http.Client{Jar: jar, Timeout: harness.Patience}
	address, form := h.URL+"hub/login?next=/hub/home", url.Values{"username": {name}, "password": {h.password}}
	page, err := client.Get(address)
	harness.Must(h.t, err)
	defer page.Body.Close()
	for _, cookie := range page.Cookies() {
		form.Set("_xsrf", cookie.Value) // the only one
	}
	answer, err := client.PostForm(address, form)
	harness.Must(h.t, err)
	defer answer.Body.Close()
	if answer.StatusCode != http.StatusOK {
		h.t.Fatalf("%s cannot log in: %s", name, answer.Status)
	}
}

// token trades a user's password for a token with that user's rights.
func (h *hub) token(name string) string {
	h.t.Helper()
	h.enrol(name)
	var issued struct{ Token string }
	harness.Attach(h.t, h.URL, "").Call(http.MethodPost, "hub/api/users/"+name+"/tokens",
		map[string]any{"auth": map[string]string{"username": name, "password": h.password}}, &issued)
	return issued.Token
}

// server returns a user's server, which it starts if need be.
func (h *hub) server(name string) *harness.Server {
	h.t.Helper()
	api := harness.Attach(h.t, h.URL+"hub/api/users/"+name, h.token(name))
	harness.Eventually(h.t, name+"'s server", func() bool {
		var user struct{ Server, Pending string }
		api.Call(http.MethodGet, "", nil, &user)
		if user.Server == "" && user.Pending == "" {
			api.Call(http.MethodPost, "/server", nil, nil)
		}
		return user.Server != "" && user.Pending == ""
	})
	return harness.Attach(h.t, h.serverURL(name), api.Token)
}

func (h *hub) serverURL(name string) string {
	return strings.Replace(h.URL, "//", "//"+name+".", 1) + "user/" + name + "/"
}

// As a browser does, take every name under localhost for this machine.
func init() {
	http.DefaultTransport = &http.Transport{DialContext: func(ctx context.Context, network, address string) (net.Conn, error) {
		_, port, _ := net.SplitHostPort(address) // the transport has joined them
		return new(net.Dialer).DialContext(ctx, network, "127.0.0.1:"+port)
	}}
}
