package cli

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
)

func TestAProgramFromACloneNamesItsCommit(t *testing.T) {
	dir := t.TempDir()
	source := fstest.MapFS{"pkg/a.go": {Data: []byte("first")}}
	write := func(name, text string) {
		t.Helper()
		if err := os.CopyFS(dir, fstest.MapFS{filepath.Dir(name): {Mode: os.ModeDir}}); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	git := func(args string) string {
		t.Helper()
		output, err := exec.Command("git", append([]string{"-C", dir}, strings.Fields(args)...)...).CombinedOutput()
		if err != nil {
			t.Fatalf("git %s: %v\n%s", args, err, output)
		}
		return string(output)
	}
	want := func(when, revision string) {
		t.Helper()
		if got := revisionOfClone(dir, source); got != revision {
			t.Errorf("%s: got %q, want %q", when, got, revision)
		}
	}

	write("pkg/a.go", "first")
	want("without a repository", unknownRevision)
	git("init")
	git("add .")
	git("-c user.name=test -c user.email=test@example.com -c commit.gpgsign=false commit -m first")
	commit := git("rev-parse HEAD")[:12]
	write("notebooks/mine.ipynb", "{}")
	want("with a notebook saved", commit)
	write("pkg/a.go", "second")
	want("edited after the build", unknownRevision)
	source["pkg/a.go"].Data = []byte("second")
	want("edited before the build", commit+" with changes")
}
