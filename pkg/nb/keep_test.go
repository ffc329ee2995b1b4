//go:build unix

package nb

import (
	"math"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/nqlab/nqlab/pkg/lab"
	"github.com/nqlab/nqlab/pkg/queens"
)

// keepOnce asks for a kept value, and tells whether it was computed and what was reported.
func keepOnce[T any](t *testing.T, value T, inputs ...any) (got T, computed bool, warnings string) {
	warnings = printed(t, &os.Stderr, func() {
		got = Keep("../a name", func() T { computed = true; return value }, inputs...)()
	})
	return got, computed, warnings
}

func keptFiles() []string {
	files, _ := filepath.Glob(".nqlab-kept/*") // the pattern is sound
	return files
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestKeepIsLazy(t *testing.T) {
	t.Chdir(t.TempDir())
	Keep("never", func() int { t.Error("computed"); return 0 }, func() {})
	if len(keptFiles()) > 0 {
		t.Error("stored")
	}
}

func TestKeptValueComesBackWhole(t *testing.T) {
	t.Chdir(t.TempDir())
	type record struct {
		Counts  map[int][]float64
		When    time.Time
		Next    *outcome
		scratch int
	}
	want := &record{Counts: map[int][]float64{8: {0.5, math.Inf(1)}}, When: time.Unix(5, 0).UTC(), Next: &outcome{Valid: true}, scratch: 0}
	keepOnce(t, want)
	if got, computed, warnings := keepOnce(t, want); computed || warnings != "" || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, computed %v, %q", got, computed, warnings)
	}
	keepOnce(t, math.NaN())
	if got, computed, _ := keepOnce(t, 1.0); computed || !math.IsNaN(got) {
		t.Errorf("got %v, computed %v", got, computed)
	}
}

func TestKeyCoversInputsAndParameters(t *testing.T) {
	t.Chdir(t.TempDir())
	type hidden struct{ n int }
	inputs := func() [][]any {
		return [][]any{
			{}, {nil}, {1}, {1.0}, {"1"}, {1, 2}, {12}, {[]int{1, 2}}, {[]string{"a", "b"}}, {[]string{"a b"}},
			{&hidden{1}}, {&hidden{2}}, {Board{1}}, {Board{2}}, {queens.Seed(1)}, {queens.Seed(2)}, {queens.Budget(1)},
			{map[int]*int{1: new(1), 2: new(2), 3: nil, 4: nil}},
		}
	}
	for _, wantComputed := range []bool{true, false} {
		for _, input := range inputs() {
			if _, computed, _ := keepOnce(t, 1, input...); computed != wantComputed {
				t.Errorf("%#v: computed is %v", input, computed)
			}
		}
	}
	t.Setenv("NQLAB_PARAM_n", "9")
	if _, computed, _ := keepOnce(t, 1); !computed {
		t.Error("a parameter did not change the key")
	}
}

func TestFunctionAsInputIsRefused(t *testing.T) {
	got := printed(t, &os.Stdout, func() {
		Exercise("", func() error { keepOnce(t, 1, 8, struct{ F func() }{func() {}}); return nil })
	})
	if !strings.Contains(got, "input 2 holds a func") {
		t.Errorf("got %q", got)
	}
}

func TestKeepStoresNothingThatWouldComeBackWrong(t *testing.T) {
	t.Chdir(t.TempDir())
	type (
		partly struct{ Shown, hidden int }
		action struct {
			N int
			F func()
		}
		setting struct{ Rate *float64 }
		ring    struct{ Next *ring }
	)
	cycle := &ring{}
	cycle.Next = cycle
	refused := func(want string) func(any, bool, string) {
		return func(_ any, computed bool, warnings string) {
			t.Helper()
			if !computed || !strings.Contains(warnings, want) || len(keptFiles()) > 0 {
				t.Errorf("want %q and no file, got %q and %v", want, warnings, keptFiles())
			}
		}
	}
	refused("value[1].hidden is unexported")(keepOnce(t, []partly{{}, {1, 2}}))
	refused("value.F is a func")(keepOnce(t, action{1, func() {}}))
	refused("value.Rate would not survive")(keepOnce(t, setting{new(0.0)}))
	refused("refers to itself")(keepOnce(t, cycle))
	refused("not registered")(keepOnce[any](t, partly{}))
	refused("invalid: canceled")(keepOnce(t, outcome{Note: "canceled"}))
	refused("value[a] carries an error")(keepOnce(t, map[string]*outcome{"a": {}}))

	func() {
		defer func() { refused("")(nil, recover() != nil, "") }()
		Keep("panic", func() int { panic("failed") })()
	}()
}

func TestDamagedFileIsReportedAndReplaced(t *testing.T) {
	t.Chdir(t.TempDir())
	keepOnce(t, "abcdef")
	path := keptFiles()[0]
	sound, err := os.ReadFile(path)
	must(t, err)
	for _, damaged := range []string{"", string(sound[:len(sound)-2]), strings.Replace(string(sound), "abcdef", "abcdeg", 1)} {
		must(t, os.WriteFile(path, []byte(damaged), 0o644))
		if got, computed, warnings := keepOnce(t, "abcdef"); got != "abcdef" || !computed || !strings.Contains(warnings, path+" is damaged") {
			t.Errorf("got %q, computed %v, %q", got, computed, warnings)
		}
		if _, computed, _ := keepOnce(t, "abcdef"); computed {
			t.Error("the file was not replaced")
		}
	}
}

func TestKeepOnAFullDisk(t *testing.T) {
	t.Chdir(t.TempDir())
	keepOnce(t, "earlier")
	var limit syscall.Rlimit
	must(t, syscall.Getrlimit(syscall.RLIMIT_FSIZE, &limit))
	must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 1 << 20, Max: limit.Max}))
	got, _, warnings := keepOnce(t, make([]byte, 2<<20))
	must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &limit))

	if len(got) != 2<<20 || !strings.Contains(warnings, "not kept") || len(keptFiles()) != 1 {
		t.Errorf("got %d bytes, %q, %v", len(got), warnings, keptFiles())
	}
	if _, computed, _ := keepOnce(t, "earlier"); computed {
		t.Error("an earlier value was lost")
	}
}

func TestKeepInAReadOnlyFolder(t *testing.T) {
	t.Chdir(t.TempDir())
	keepOnce(t, "earlier")
	must(t, os.Chmod(".nqlab-kept", 0o555))
	defer func() { must(t, os.Chmod(".nqlab-kept", 0o755)) }()

	var earlier, later string
	warnings := printed(t, &os.Stderr, func() {
		if os.Geteuid() == 0 { // whom permissions do not bind
			must(t, syscall.Seteuid(65534))
			defer func() { must(t, syscall.Seteuid(0)) }()
		}
		later = Keep("later", func() string { return "later" })()
	})
	earlier, computed, _ := keepOnce(t, "earlier")
	if earlier != "earlier" || computed || later != "later" || !strings.Contains(warnings, "permission denied") {
		t.Errorf("got %q (computed %v), %q, %q", earlier, computed, later, warnings)
	}
}

func TestManyWritersAtOnce(t *testing.T) {
	t.Chdir(t.TempDir())
	want := slices.Repeat([]int{7}, 20_000)
	warnings := printed(t, &os.Stderr, func() {
		var kernels sync.WaitGroup
		for range 8 {
			kernels.Go(func() {
				for round := range 5 {
					if got := Keep("shared", func() []int { return want }, round)(); !slices.Equal(got, want) {
						t.Error("read a wrong value")
					}
				}
			})
		}
		kernels.Wait()
	})
	if warnings != "" || len(keptFiles()) != 5 {
		t.Errorf("%q, %v", warnings, keptFiles())
	}
}

func TestResultsAndTablesCanBeKept(t *testing.T) {
	t.Chdir(t.TempDir())
	result := queens.Solve(8, queens.Anneal{}, queens.Record(), queens.Fixed(0, 0))
	table := lab.Trials{N: 8, Runs: 20}.Compare(queens.HillClimb{})
	keepOnce(t, result)
	keepOnce(t, table)
	if got, computed, warnings := keepOnce(t, result); computed || !reflect.DeepEqual(got, result) {
		t.Errorf("got %v, computed %v, %q", got, computed, warnings)
	}
	if got, computed, warnings := keepOnce(t, table); computed || got.String() != table.String() {
		t.Errorf("got %v, computed %v, %q", got, computed, warnings)
	}
	if keepOnce(t, lab.Trials{N: -1, Runs: 1}.Compare(queens.HillClimb{}), "failed"); len(keptFiles()) != 2 {
		t.Errorf("a failed table was stored: %v", keptFiles())
	}
}
