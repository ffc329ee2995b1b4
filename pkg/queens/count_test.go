package queens_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/nqlab/nqlab/pkg/queens"
)

func ExampleCount() {
	counts, err := queens.Count(context.Background(), 12)
	fmt.Println(counts.Total, counts.Distinct, err)
	// Output: 14200 1787 <nil>
}

func TestCountIsTheSameOnEveryPathWithAnyWorkers(t *testing.T) {
	for _, path := range append(queens.SIMDPaths(), "auto") {
		for _, workers := range []int{0, 1, 2, 1 << 30} {
			got, err := queens.Count(t.Context(), 13, queens.SIMD(path), queens.Workers(workers))
			if want := (queens.Counts{Total: 73712, Distinct: 9233}); got != want || err != nil {
				t.Errorf("%s, %d workers: %v, %v; want %v", path, workers, got, err, want)
			}
		}
	}
}

func TestCountNamesBadSettings(t *testing.T) {
	for _, c := range []struct {
		n    int
		opt  queens.CountOption
		want string
	}{
		{0, queens.Workers(1), "from 1 to 27"},
		{28, queens.Workers(1), "from 1 to 27"},
		{8, queens.Workers(-1), "workers is -1"},
		{8, queens.SIMD("neon"), `unknown SIMD path "neon"`},
		{8, queens.CountOption{}, "CountOption is empty"},
	} {
		if _, err := queens.Count(t.Context(), c.n, c.opt); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want an error with %q", err, c.want)
		}
	}
}

// With the tag purego, this tests the refusal on any machine.
func TestCountRefusesExactlyThePathsThatAreLacking(t *testing.T) {
	for _, path := range []string{"off", "avx2", "avx512"} {
		_, err := queens.Count(t.Context(), 8, queens.SIMD(path))
		lacking := err != nil && strings.Contains(err.Error(), "lacks the SIMD path "+path)
		if lacking == slices.Contains(queens.SIMDPaths(), path) {
			t.Errorf("%s of %v: %v", path, queens.SIMDPaths(), err)
		}
	}
}

func TestCountReportsProgressUpToTheTotal(t *testing.T) {
	for _, n := range []int{1, 2, 3, 4, 15} {
		var dones, totals []int64
		_, err := queens.Count(t.Context(), n, queens.SIMD("off"), queens.Progress(func(done, total int64) {
			dones, totals = append(dones, done), append(totals, total)
		}))
		if err != nil || len(slices.Compact(totals)) != 1 || !slices.IsSorted(dones) || slices.Index(dones, totals[0]) != len(dones)-1 {
			t.Errorf("n=%d: reported %v of %v, error %v", n, dones, totals, err)
		}
	}
}

// One unit of work at n=27 takes hours, so this test ends only if Count stops in
// the middle of one.
func TestCountStopsWhenCanceled(t *testing.T) {
	for _, path := range queens.SIMDPaths() {
		ctx, cancel := context.WithCancel(t.Context())
		reports := 0
		got, err := queens.Count(ctx, 27, queens.SIMD(path), queens.Progress(func(_, _ int64) {
			if reports++; reports == 2 {
				cancel()
			}
		}))
		cancel()
		if !errors.Is(err, context.Canceled) || got != (queens.Counts{}) {
			t.Errorf("%s: %v, %v", path, got, err)
		}
		if _, err := queens.Count(ctx, 1); !errors.Is(err, context.Canceled) {
			t.Errorf("after the cancellation: %v", err)
		}
	}
}
