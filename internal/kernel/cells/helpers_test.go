package cells_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/nqlab/nqlab/internal/cell/display"
	"github.com/nqlab/nqlab/internal/cell/journal"
	"github.com/nqlab/nqlab/internal/cell/kept"
	"github.com/nqlab/nqlab/internal/kernel/build"
	"github.com/nqlab/nqlab/internal/kernel/cells"
	"github.com/nqlab/nqlab/internal/kernel/job"
	"github.com/nqlab/nqlab/internal/kernel/library"
)

// A session runs cells as the kernel does, but as its own children, and not through GoNB.
type session struct {
	t        testing.TB
	library  *library.Library
	builder  build.Builder
	notebook *cells.Notebook
	count    int
	scratch  string
	place    job.Job

	stdout, stderr strings.Builder
	input          []string // the lines to type
}

var goPlaces = sync.OnceValues(func() ([]byte, error) { return exec.Command("go", "env", "GOROOT", "GOMOD").Output() })

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func newSession(t testing.TB) *session {
	t.Helper()
	places, err := goPlaces()
	must(t, err)
	goRoot, goMod, _ := strings.Cut(strings.TrimSpace(string(places)), "\n")
	env := job.WithEnv(os.Environ(), "GOROOT="+goRoot, "CGO_ENABLED=0", "GOWORK=auto", "GOFLAGS=-buildvcs=false -ldflags=-s", kept.EnvDir)
	s := &session{t: t, library: library.New(goRoot, t.TempDir(), env), scratch: t.TempDir()}
	s.place = job.Job{Path: filepath.Join(s.scratch, "program"), Dir: t.TempDir(), Env: env}
	// Under this name, the module may import internal packages.
	s.write("go.mod", "module "+library.Module+"/test\n")
	must(t, s.library.Join(filepath.Dir(goMod)))
	s.restart()
	return s
}

// write puts a file into the cells' module.
func (s *session) write(name, text string) {
	s.t.Helper()
	path := filepath.Join(s.library.Dir, name)
	must(s.t, os.MkdirAll(filepath.Dir(path), 0o700))
	must(s.t, os.WriteFile(path, []byte(text), 0o600))
}

// restart stands for a new kernel in the same folder.
func (s *session) restart() {
	s.notebook = cells.New(s.library, library.Module+"/internal/cell/support")
}

func (s *session) compile(text string) (*cells.Program, error) {
	s.count++
	cell, err := s.notebook.Read(s.count, text)
	if err != nil {
		return nil, err
	}
	for _, command := range cell.Commands {
		s.notebook, _ = s.notebook.Without(command.Args)
	}
	s.library.Refresh()
	return s.notebook.Compile(s.t.Context(), cell, false)
}

// run returns what a cell prints, then its complaints and notes, and then, after a "!", why it failed.
func (s *session) run(text string) string {
	s.t.Helper()
	program, err := s.compile(text)
	if err != nil {
		return "!" + err.Error()
	}
	s.stdout.Reset()
	s.stderr.Reset()
	s.Entry(journal.New(journal.Note, program.Notes...), nil)
	var end cells.Ending
	if program.Text != "" {
		if err := s.builder.Build(s.t.Context(), s.library.Request(s.t.Context(), program), s.place.Path); err != nil {
			s.t.Fatalf("the program for\n%s\ndoes not build: %v", text, err)
		}
		end, err = s.place.RunProgram(program, s.scratch, job.Directly(s.t.Context()), s)
		must(s.t, err)
		end.Interrupted = end.Status == "exit status 130" || end.Status == "signal: interrupt"
	}
	next, failure := program.Finish(end)
	s.notebook = next
	printed := program.Respell(s.stdout.String() + s.stderr.String())
	if failure != nil {
		printed += "!" + failure.Text
	}
	return printed
}

func (s *session) Print(stream, text string) {
	if stream == job.Stdout {
		s.stdout.WriteString(text)
	} else {
		s.stderr.WriteString(text)
	}
}

func (s *session) Entry(entry journal.Entry, answer func(string, bool)) {
	switch {
	case entry.Event == journal.Display:
		if bundle, id := display.In(entry); id == "" {
			s.stdout.WriteString(bundle.Text + "\n")
		}
	case entry.Event == journal.Note:
		for _, note := range entry.Words {
			s.stderr.WriteString(note + "\n")
		}
	case entry.Event == journal.Input && len(s.input) == 0:
		answer("", false)
	case entry.Event == journal.Input:
		answer(s.input[0], true)
		s.input = s.input[1:]
	}
}

// play runs a script: cells between lines of dashes, each with what it must give
// after a line "=>". In that, "…" stands for any text. "restart" is a new kernel.
func play(t *testing.T, script string) {
	t.Helper()
	t.Parallel()
	s := newSession(t)
	for step := range strings.SplitSeq(strings.ReplaceAll(script, "´", "`"), "\n---\n") {
		text, want, _ := strings.Cut(strings.Trim(step, "\n"), "\n=>")
		if text == "restart" {
			s.restart()
			continue
		}
		got, want := strings.TrimSpace(s.run(text)), strings.TrimSpace(want)
		if !matches(got, want) {
			t.Errorf("cell [%d]\n%s\ngave\n%s\nwant\n%s", s.count, text, got, want)
		}
	}
}

func matches(got, want string) bool {
	parts := strings.Split(want, "…")
	got, ok := strings.CutPrefix(got, parts[0])
	if len(parts) == 1 {
		return ok && got == ""
	}
	for _, part := range parts[1 : len(parts)-1] {
		var found bool
		_, got, found = strings.Cut(got, part)
		ok = ok && found
	}
	return ok && strings.HasSuffix(got, parts[len(parts)-1])
}
