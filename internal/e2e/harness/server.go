package harness

import (
	"bytes"
	"encoding/json"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"syscall"
	"testing"
	"time"
)

// Server is a running JupyterLab. It stops when the test ends.
type Server struct {
	URL   string // ends in a slash
	Token string
	Cmd   *exec.Cmd

	t      testing.TB
	log    string // the file that receives its output
	exited chan struct{}
}

// StartLab runs nqlab lab on the folder dir, which also receives the course.
func StartLab(t testing.TB, dir string, jupyterArgs ...string) *Server {
	t.Helper()
	args := []string{"lab", "--dir", dir, "--no-browser", "--port", FreePort(t), "--", "--expose-app-in-browser",
		// Tests must not meet each other's open tabs, themes and trust, nor the user's.
		"--NotebookNotary.db_file=:memory:",
		"--LabApp.workspaces_dir=" + t.TempDir(), "--LabApp.user_settings_dir=" + t.TempDir()}
	return Serve(t, Command(t, dir, append(args, jupyterArgs...)...))
}

var address = regexp.MustCompile(`(http://(127\.0\.0\.1:\d+)/\S*)lab\?token=(\w+)\s`)

// Serve starts a command that serves JupyterLab, and waits until it does.
func Serve(t testing.TB, cmd *exec.Cmd) *Server {
	t.Helper()
	s := &Server{Cmd: cmd, t: t, log: filepath.Join(t.TempDir(), "server.log"), exited: make(chan struct{})}
	log, err := os.Create(s.log)
	Must(t, err)
	defer log.Close()
	cmd.Stdout, cmd.Stderr = log, log
	Must(t, cmd.Start())
	go func() {
		_ = cmd.Wait() // Stop reports the status
		close(s.exited)
	}()
	t.Cleanup(func() {
		s.Stop(syscall.SIGTERM)
		if t.Failed() {
			t.Logf("the server said:\n%s", s.Log())
		}
	})

	Eventually(t, "JupyterLab's address", func() bool {
		select {
		case <-s.exited:
			t.Fatalf("the server ended: %v", cmd.ProcessState)
		default:
		}
		match := address.FindStringSubmatch(s.Log())
		if match == nil {
			return false
		}
		s.URL, s.Token = match[1], match[3]
		conn, err := net.Dial("tcp", match[2]) // Jupyter prints its address before it listens
		return err == nil && conn.Close() == nil
	})
	s.Call(http.MethodGet, "api/status", nil, nil)
	return s
}

// FreePort returns a port of the loopback address on which nothing listens.
func FreePort(t testing.TB) string {
	t.Helper()
	listener, err := net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
	Must(t, err)
	defer listener.Close()
	return strconv.Itoa(listener.Addr().(*net.TCPAddr).Port)
}

// Log returns what the server has printed.
func (s *Server) Log() string {
	data, err := os.ReadFile(s.log)
	Must(s.t, err)
	return string(data)
}

// Stop signals the server, and returns its exit status.
func (s *Server) Stop(signal os.Signal) int {
	_ = s.Cmd.Process.Signal(signal) // it may have ended
	select {
	case <-s.exited:
	case <-time.After(Patience):
		s.t.Errorf("the server ignored %v", signal)
		Must(s.t, s.Cmd.Process.Kill())
		<-s.exited
	}
	return s.Cmd.ProcessState.ExitCode()
}

// Request sends body, unless it is nil, as JSON, and returns the answer.
func (s *Server) Request(method, path string, body any) (status int, answer []byte) {
	s.t.Helper()
	var data []byte
	var err error
	if body != nil {
		data, err = json.Marshal(body)
		Must(s.t, err)
	}
	request, err := http.NewRequest(method, s.URL+path, bytes.NewReader(data))
	Must(s.t, err)
	if s.Token != "" {
		request.Header.Set("Authorization", "token "+s.Token)
	}
	response, err := (&http.Client{Timeout: Patience}).Do(request)
	Must(s.t, err)
	defer response.Body.Close()
	answer, err = io.ReadAll(response.Body)
	Must(s.t, err)
	return response.StatusCode, answer
}

// Call makes a request that must succeed, and decodes the answer into result unless that is nil.
func (s *Server) Call(method, path string, body, result any) {
	s.t.Helper()
	status, answer := s.Request(method, path, body)
	if status >= http.StatusMultipleChoices {
		s.t.Fatalf("%s %s: status %d: %s", method, path, status, answer)
	}
	if result != nil {
		Must(s.t, json.Unmarshal(answer, result))
	}
}
