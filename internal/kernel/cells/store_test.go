package cells_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/nqlab/nqlab/internal/kernel/store"
)

func newStoringSession(t *testing.T) *session {
	s := newSession(t)
	s.builder.Store = store.Store{Dir: t.TempDir(), Limit: store.DefaultLimit}
	return s
}

func (s *session) keyOf(text string) string {
	s.t.Helper()
	program, err := s.compile(text)
	must(s.t, err)
	return s.library.Request(s.t.Context(), program).Key
}

// Each edit makes one term of a sum, so a stale program prints a wrong one.
func TestEveryChangeThatMattersBuildsAgain(t *testing.T) {
	t.Parallel()
	s := newStoringSession(t)
	edits := []func(n int){
		func(n int) { s.run(fmt.Sprintf("func deep() int { return %d }", n)) },
		func(n int) { s.run(fmt.Sprintf("const k = %d", n)) },
		func(n int) { s.run(fmt.Sprintf("type Row [%d]int", n)) },
		func(n int) { s.run(fmt.Sprintf("func (T) String() string { return \"%d\" }", n)) },
		func(n int) { s.run(fmt.Sprintf("v := %s(%d)", []string{"int", "float64", "uint8"}[n], n)) },
	}
	const cell = "fmt.Println(shallow(), k, len(Row{}), T{}, v)"
	s.run("type T struct{}")
	terms := make([]any, len(edits))
	for i, edit := range edits {
		edit(0)
		terms[i] = 0
	}
	s.run("func shallow() int { return deep() }")
	rng := rand.New(rand.NewPCG(1, 2))
	for _, i := range append(rng.Perm(len(edits)), rng.Perm(len(edits))...) {
		n := (terms[i].(int) + 1 + rng.IntN(2)) % 3
		edits[i](n)
		if terms[i] = n; s.run(cell) != fmt.Sprintln(terms...) {
			t.Fatalf("after edit %d, got %q, want %v", i, s.run(cell), terms)
		}
	}

	// Where only the go command can tell what has changed, no program is kept.
	library := t.TempDir()
	must(t, os.WriteFile(filepath.Join(library, "go.mod"), []byte("module example.com/mine\n"), 0o600))
	work, err := os.ReadFile(filepath.Join(s.library.Dir, "go.work"))
	must(t, err)
	s.write("go.work", fmt.Sprintf("%s\nuse %q\n", work, library))
	for n := range 2 {
		must(t, os.WriteFile(filepath.Join(library, "mine.go"), fmt.Appendf(nil, "package mine\n//go:noinline\nfunc N() int { return %d }\n", n), 0o600))
		if got := s.run("import \"example.com/mine\"\nfmt.Print(mine.N())"); got != fmt.Sprint(n) {
			t.Errorf("with version %d of a library, got %q", n, got)
		}
	}
	for name, change := range map[string]func(*session){
		"a file beside the cells": func(s *session) { s.write("beside.go", "package main\n") },
		"a flag":                  func(s *session) { s.library.SetFlags([]string{"-gcflags=-N"}) },
		"a variable of Go's":      func(s *session) { s.library.Setenv("GOFLAGS", "-buildvcs=false") },
		"a setting in go.work":    func(s *session) { s.write("go.work", string(work)+"\ngodebug panicnil=1\n") },
	} {
		s := newStoringSession(t)
		before := s.keyOf("x := 1")
		if change(s); before == "" || s.keyOf("x := 1") != "" {
			t.Errorf("with %s, the key %q becomes %q", name, before, s.keyOf("x := 1"))
		}
	}
}

func TestAnotherVersionOfGoHasAnotherKey(t *testing.T) {
	t.Parallel()
	s := newStoringSession(t)
	before := s.keyOf("x := 1")
	version, err := os.ReadFile(filepath.Join(s.library.GoRoot, "VERSION"))
	must(t, err)
	s.library.GoRoot = t.TempDir() // the packages have been listed, so only the version is read there
	first, _, _ := strings.Cut(string(version), "\n")
	must(t, os.WriteFile(filepath.Join(s.library.GoRoot, "VERSION"), []byte(first+"1\n"), 0o600))
	if after := s.keyOf("x := 1"); after == "" || after == before {
		t.Errorf("the key %q becomes %q", before, after)
	}
}

func TestAProgramDependsOnlyOnWhatItReaches(t *testing.T) {
	t.Parallel()
	const setUp = "type T struct{ f func() int }\nfunc use(t T) int { return t.f() }\nt := T{func() int { return 1 }}\nb := queens.Board{0}"
	const cell = "n := use(t) + len(b)\nfor range 2 { n++ }\nn"
	plain, busy := newStoringSession(t), newStoringSession(t)
	plain.run(setUp)
	busy.run("import \"sort\"\nfunc other() {}\nlist := sort.IntSlice{1}\nlist")
	busy.run(setUp)
	busy.run("t")
	busy.run(cell)
	if a, b := plain.keyOf(cell), busy.keyOf(cell); a == "" || a != b {
		t.Errorf("the keys are %q and %q", a, b)
	}

	entries, err := os.ReadDir(busy.builder.Store.Dir)
	must(t, err)
	for _, entry := range entries {
		must(t, os.Truncate(filepath.Join(busy.builder.Store.Dir, entry.Name()), 100_000))
	}
	if got := busy.run(cell); got != "4\n" {
		t.Errorf("with its program half written, the cell gives %q", got)
	}
}

func TestACellIsBuiltAheadOfThoseBeforeIt(t *testing.T) {
	t.Parallel()
	s := newStoringSession(t)
	const first, second = "sizes := []int{4, 8}\nfunc largest() int { return slices.Max(sizes) }", "os.WriteFile(\"ran\", nil, 0o600)\nlargest()"
	program, err := s.compile(first)
	must(t, err)
	s.notebook = program.Foresee()
	program, err = s.compile(second)
	must(t, err)
	s.builder.BuildAhead(t.Context(), s.library.Request(t.Context(), program))
	if _, err := os.Stat(filepath.Join(s.place.Dir, "ran")); err == nil || program.Unforeseen {
		t.Errorf("the cell has run, or counts as unforeseen: %v", program.Unforeseen)
	}

	s.restart()
	s.run(first)
	if !s.builder.Store.Has(s.keyOf(second)) || s.run(second) != "8\n" {
		t.Error("the program that was built ahead is not the cell's")
	}
}
