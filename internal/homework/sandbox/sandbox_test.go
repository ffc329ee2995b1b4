package sandbox

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

// TestMain lets the test's own program stand in for nqlab, and for a student's.
func TestMain(m *testing.M) {
	switch {
	case len(os.Args) > 2 && os.Args[1] == Command && os.Args[2] == "confine" && filepath.Base(os.Args[0]) == "leaky":
		panic(syscall.Exec(os.Args[4], os.Args[4:], os.Environ()))
	case len(os.Args) > 1 && os.Args[1] == Command:
		os.Exit(Main(os.Args[2:]))
	case len(os.Args) > 1 && os.Args[1] == "allocate":
		block := make([]byte, Memory/5*3)
		for i := 0; i < len(block); i += 4096 {
			block[i] = 1
		}
		time.Sleep(time.Minute)
		os.Exit(int(block[0]))
	}
	os.Exit(m.Run())
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func newBox(t *testing.T) *Box {
	program, err := os.Executable()
	must(t, err)
	b, err := New(program, []string{filepath.Dir(program)})
	must(t, err)
	t.Cleanup(b.Remove)
	return b
}

// shell runs a script in the box until everything there has ended.
func shell(t *testing.T, b *Box, script string) (output, limit string) {
	p, err := b.Start(nil, "/bin/sh", "-c", "exec 2>&1; "+script)
	must(t, err)
	printed, err := io.ReadAll(p.Output)
	must(t, err)
	limit, log := p.Close()
	return string(printed) + log, limit
}

func TestTheTrialPassesInTheBoxAndFailsOutside(t *testing.T) {
	b := newBox(t)
	must(t, b.Try(false))
	leaky := filepath.Join(t.TempDir(), "leaky")
	must(t, os.Symlink(b.Program, leaky))
	b.Program = leaky
	if err := b.Try(false); err == nil || !strings.Contains(err.Error(), "read a file outside") || !strings.Contains(err.Error(), remedy) {
		t.Errorf("without confinement, the trial says: %v", err)
	}
	if got, err := b.try(); err != nil || len(got.Plain) != 5 || len(got.Deliberate) != 3 {
		t.Errorf("without confinement, the probe reaches only %q, %v", got, err)
	}
}

func TestAProgramHasItsFolderAndNothingElse(t *testing.T) {
	t.Setenv("LECTURERS_SETTING", "private")
	b, outside := newBox(t), filepath.Join(t.TempDir(), "answers")
	must(t, os.WriteFile(outside, []byte("private"), 0o600))
	before, err := os.Stat(outside)
	must(t, err)
	output, _ := shell(t, b, fmt.Sprintf(`echo mine >own; cat own; env; cat /proc/%d/environ
f=%q; cat "$f"; ln "$f" hard; cat hard; ln -s "$f" soft; cat soft; chmod 666 "$f"; touch -t 200001010000 "$f"; rm -f "$f"`, os.Getpid(), outside))
	if !strings.HasPrefix(output, "mine\n") || strings.Contains(output, "=private") || strings.Contains(output, "\nprivate") {
		t.Errorf("it printed:\n%s", output)
	}
	if after, err := os.Stat(outside); err != nil || after.Mode() != before.Mode() || !after.ModTime().Equal(before.ModTime()) {
		t.Errorf("the file outside has changed: %v, %v", after, err)
	}
	if b.CanRead(outside) || !b.CanRead(b.Program) {
		t.Error("CanRead is wrong")
	}
}

func TestNoProcessOutlivesTheBox(t *testing.T) {
	p, err := newBox(t).Start(nil, "/bin/sh", "-c", `(setsid sh -c 'echo $$; exec sleep 60' &); sleep 60`)
	must(t, err)
	var orphan int
	_, err = fmt.Fscanln(bufio.NewReader(p.Output), &orphan)
	must(t, err)
	must(t, syscall.Kill(orphan, 0))
	if p.Close(); syscall.Kill(orphan, 0) == nil {
		t.Errorf("process %d is left", orphan)
	}
}

func TestALimitEndsEverything(t *testing.T) {
	for want, script := range map[string]string{
		"64 processes":    "for i in $(seq 80); do sleep 60 & done; wait",
		"2 GiB of memory": `"$PROGRAM" allocate & "$PROGRAM" allocate; wait`,
		"1 GiB of disk":   "for f in a b; do dd if=/dev/null of=$f bs=1048576 seek=600; done; exec 4<b; rm b; sleep 60",
	} {
		b := newBox(t)
		if output, limit := shell(t, b, fmt.Sprintf("PROGRAM=%q; %s", b.Program, script)); limit != want {
			t.Errorf("it ended at %q, want %s:\n%s", limit, want, output)
		}
	}
}
