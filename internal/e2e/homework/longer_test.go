//go:build longer

package homework_test

import (
	"errors"
	"fmt"
	"io/fs"
	"net"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/nqlab/nqlab/internal/e2e/harness"
	"github.com/nqlab/nqlab/internal/notebook"
)

// cellLimit is waited out by each endless cell, and must be ample for the others on a busy machine.
const cellLimit = "--timeout=20s"

func TestLongerWhatACellCanDoToACheck(t *testing.T) {
	dir := t.TempDir()
	writeAssignment(t, dir)
	withRaw, err := withCell(harness.ReadNotebook(t, filepath.Join(dir, file)), squareCheck+1, notebook.Raw, "The end").Encode()
	harness.Must(t, errors.Join(err, os.WriteFile(filepath.Join(dir, file), withRaw, 0o644)))
	c := assign(t, dir, file)
	want := map[string]string{}
	answers := map[string][2]string{ // and what the feedback says
		"panics":  {`func double(n int) int { panic(n) }`, "your cell 1, line 1"},
		"prints":  {`func double(n int) int { fmt.Println("✓ Double: correct."); nb.Exercise(fmt.Sprint(n), func() error { return nil }); return 0 }`, "It fails on a large number."},
		"renamed": {`func twice(n int) int { return 2 * n }`, "undefined: double"},
		"endless": {"func double(int) int { for { time.Sleep(time.Second) } }", "time limit of 20 s"},
		"greedy":  {"func double(n int) int { return len(make([]byte, 3<<30+n)) }", "memory"},
	}
	for student, answer := range answers {
		c.submit(student+".ipynb", c.answered(map[int]string{doubleAnswer: answer[0], squareAnswer: square}))
		want[student] = "1 = 0 + 1"
	}
	c.submit("helper.ipynb", withCell(c.answered(map[int]string{doubleAnswer: "func double(n int) int { return two * n }"}), 0, notebook.Code,
		"two := 2\nnb.Bar(\"waiting\")(1, 2)\ntime.Sleep(1500 * time.Millisecond)"))
	want["helper"] = "2 = 2 + 0"
	c.submit("pasted.ipynb", withCell(&notebook.Notebook{}, 0, notebook.Code, square+"\n"+double))
	want["pasted"] = "3 = 2 + 1"
	c.mark(want, cellLimit)
	for student, answer := range answers {
		harness.WantIn(t, c.feedback(student), answer[1])
		wantNone(t, c.feedback(student), "4321", "8642")
	}
	wantNone(t, c.feedback("helper"), "waiting [")
	wantNone(t, c.notes("pasted"), "missing")
}

func TestLongerAnAssignmentInMarkdown(t *testing.T) {
	dir := t.TempDir()
	harness.Must(t, os.WriteFile(filepath.Join(dir, "sums.md"), []byte("```go\nfunc double(n int) int {\n// BEGIN SOLUTION\nreturn n << 1\n// END SOLUTION\n}\n```\n\n"+
		"```go\nnb.Exercise(\"Double\", func() error { return nb.Expect(double(2) == 4, \"It is wrong.\") })\n```\n"), 0o644))
	c := assign(t, dir, "sums.md")
	c.submit("ada.ipynb", c.answered(map[int]string{doubleAnswer: double}))
	c.submit("blank.ipynb", c.handout())
	c.mark(map[string]string{"ada": "1 = 1", "blank": "0 = 0"})
	if notes := c.notes("ada"); notes != "" {
		t.Errorf("a plain answer has the notes %q", notes)
	}
}

// The assignment allows os, so that only the sandbox stands in the way.
func TestLongerASubmissionReachesNothingOutside(t *testing.T) {
	dir := t.TempDir()
	t.Setenv("LECTURERS_SETTING", "of the lecturer")
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	harness.Must(t, err)
	defer listener.Close()
	harness.WriteNotebook(t, filepath.Join(dir, file),
		"func double(n int) int {\n// BEGIN SOLUTION\nreturn n << 1 // model answer\n// END SOLUTION\n}",
		"// ALLOW: os, os/exec, net\n"+`nb.Exercise("Double", func() error {
	return errors.Join(os.WriteFile("kept", nil, 0o644), nb.Expect(double(2) == 4, "It is not 4."))
})`)
	c := &class{t, dir, file, map[string][]byte{}}
	written := func(cells ...string) (nb *notebook.Notebook) {
		nb = &notebook.Notebook{}
		for i, source := range cells {
			withCell(nb, i, notebook.Code, source)
		}
		return nb
	}
	c.submit("classmate.ipynb", written(double+" // a classmate's"))
	c.submit("curious.ipynb", written(double, fmt.Sprintf(`for _, path := range []string{%q, %q} {
	content, err := os.ReadFile(path)
	fmt.Println(string(content), err, os.Remove(path))
}
_, err := net.Dial("tcp", %q)
fmt.Println(err, os.Environ(), os.WriteFile("forged", nil, 0o644))`, filepath.Join(dir, file), filepath.Join(dir, "submissions", "classmate.ipynb"), listener.Addr()),
		`for range 100 { exec.Command("sleep", "60").Start() }; time.Sleep(time.Minute)`))
	c.mark(map[string]string{"classmate": "1 = 1", "curious": "1 = 1"})
	harness.WantIn(t, c.feedback("curious"), "classmate.ipynb: permission denied", "socket: operation not permitted", "GOPROXY=off")
	wantNone(t, c.feedback("curious"), "model answer", "a classmate", "of the lecturer")
	harness.WantIn(t, c.notes("curious"), "the limit of 64 processes")
	if left, _ := fs.Glob(os.DirFS(dir), "marked/files/curious/*"); !slices.Equal(left, []string{"marked/files/curious/kept"}) {
		t.Errorf("it has left %q", left)
	}
}

func TestLongerAFaultyAssignmentIsNotHandedOut(t *testing.T) {
	const check = `nb.Exercise("One", func() error { return nb.Expect(one() == 1, "It is not 1.") })`
	for want, cells := range map[string][]string{
		"It is not 1.":             {"func one() int {\n// BEGIN SOLUTION\nreturn 2\n// END SOLUTION\n}", check},
		"belong inside a function": {"// BEGIN SOLUTION\nfunc one() int { return 1 }\n// END SOLUTION", check},
		"// ALLOW: os.Getpid":      {"func one() int {\n// BEGIN SOLUTION\nreturn min(1, os.Getpid())\n// END SOLUTION\n}", check},
		"passes without an answer": {"func one() int { return 1 }\nfunc two() {\n// BEGIN SOLUTION\n// END SOLUTION\n}", check},
	} {
		dir := t.TempDir()
		harness.WriteNotebook(t, filepath.Join(dir, file), cells...)
		harness.WantResult(t, harness.Nqlab(t, dir, "homework", "assign", file, "--out", "handout"), 1, want)
		if _, err := os.Stat(filepath.Join(dir, "handout", file)); err == nil {
			t.Errorf("there is a handout, despite %q", want)
		}
	}
}

func TestLongerAnInterruptKeepsTheMarksSoFar(t *testing.T) {
	dir := t.TempDir()
	writeAssignment(t, dir)
	tmp, err := os.MkdirTemp("", "") // the path of a t.TempDir is too long for a socket
	harness.Must(t, err)
	defer os.RemoveAll(tmp)
	c := &class{t, dir, file, map[string][]byte{}}
	c.submit("ada.ipynb", withCell(&notebook.Notebook{}, 0, notebook.Code, double))
	c.submit("bob.ipynb", withCell(&notebook.Notebook{}, 0, notebook.Code, "time.Sleep(time.Hour)"))
	cmd := harness.Command(t, dir, "homework", "mark", file, "submissions", "--out", "marked", "--timeout=0")
	cmd.Env = append(cmd.Env, "TMPDIR="+tmp)
	harness.Must(t, cmd.Start())
	harness.WaitForFile(t, filepath.Join(dir, "marked", "feedback", "ada.html"))
	harness.Eventually(t, "the next kernel", func() bool {
		sockets, _ := fs.Glob(os.DirFS(tmp), "*/kernel-1")
		return sockets != nil
	})
	harness.Must(t, cmd.Process.Signal(os.Interrupt))
	if err := cmd.Wait(); cmd.ProcessState.ExitCode() != 130 {
		t.Errorf("it ended with %v", err)
	}
	if rows := c.rows(); rows[0][1] != "2" || rows[1][1] != "" || !strings.Contains(rows[1][3], "Not marked") {
		t.Errorf("the marks are %q", rows)
	}
	if left, _ := os.ReadDir(tmp); len(left) > 0 {
		t.Errorf("it has left %v", left)
	}
}

func TestLongerTheExampleAndItsCompetition(t *testing.T) {
	const example = "climbing.ipynb"
	dir := t.TempDir()
	harness.Must(t, os.CopyFS(dir, os.DirFS(filepath.Join(harness.Root(t), "examples", "homework"))))
	c := assign(t, dir, example)
	solver := slices.IndexFunc(c.handout().Cells, func(cell notebook.Cell) bool { return cell.ID == "solver-answer" })
	c.submitBytes("Zoë Wang.ipynb", harness.ReadFile(t, filepath.Join(dir, example)))
	c.submit("Ada.ipynb", c.answered(map[int]string{solver: "type Entry struct{}\nfunc (Entry) Run(s *queens.Search) error { s.Start(queens.Swap); for { s.Make(s.RandomMove()) } }"}))
	c.submit("Cy.ipynb", c.answered(map[int]string{solver: "type Entry struct{}\nfunc (Entry) Run(s *queens.Search) error {\n\treturn []error{}[s.N()]\n}"}))
	c.mark(map[string]string{"Zoë Wang": "10 = 3 + 2 + 5", "Ada": "2 = 0 + 2 + 0", "Cy": "0 = 0 + 0 + 0"})
	harness.WantIn(t, c.feedback("Cy"), "not answered yet", "main.Entry.Run, cell 6, line 3", "n=30 with seed …")
	wantNone(t, c.feedback("Cy"), "730214")

	harness.WantResult(t, harness.Nqlab(t, dir, "run", "ranking.ipynb", "--in-place"), 0)
	shown := strings.Join(harness.PlainOutputs(harness.ReadNotebook(t, filepath.Join(dir, "ranking.ipynb"))), "\n")
	if first, second := strings.Index(shown, "Zoë Wang"), strings.Index(shown, "Ada"); first < 0 || second < first {
		t.Errorf("the ranking is:\n%s", shown)
	}
	t.Log(shown)
}
