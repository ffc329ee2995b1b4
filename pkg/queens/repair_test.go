package queens_test

import (
	"context"
	"fmt"
	"hash/crc32"
	"slices"
	"strings"
	"testing"

	"github.com/nqlab/nqlab/pkg/queens"
)

func ExampleRepair() {
	r := queens.Solve(1_000_000, queens.Repair{})
	fmt.Println(r.Status, len(r.Board), r.Board.Solved())
	// Output: Solved 1000000 true
}

// The digest may change with the algorithm, but must not differ between machines.
func TestRepairDependsOnTheSeedAlone(t *testing.T) {
	r := queens.Solve(5000, queens.Repair{}, queens.Seed(7))
	if digest := crc32.ChecksumIEEE([]byte(r.Board.String())); digest != 0x92c913a7 {
		t.Errorf("the digest of the board is %#x", digest)
	}
	if plain := queens.Solve(5000, queens.Repair{}, queens.Seed(7), queens.Plain()); plain.String() != r.String() || !slices.Equal(plain.Board, r.Board) {
		t.Errorf("Plain gives %v, want %v", plain, r)
	}
	if other := queens.Solve(5000, queens.Repair{}, queens.Seed(8)); slices.Equal(other.Board, r.Board) {
		t.Error("another seed gives the same board")
	}
}

func TestRepairEndings(t *testing.T) {
	canceled, cancel := context.WithCancel(t.Context())
	cancel()
	if r := queens.SolveContext(canceled, 100_000_000, queens.Repair{}); r.Status != queens.Canceled {
		t.Errorf("canceled: %v", r)
	}
	for _, c := range []struct {
		n      int
		opt    queens.Option
		status queens.Status
		reason string
	}{
		{1, queens.Seed(0), queens.Solved, ""},
		{2, queens.Seed(0), queens.Stuck, "no solution"},
		{3, queens.Seed(0), queens.Stuck, "no solution"},
		{6, queens.Measure(queens.Attacks), queens.Solved, ""},
		{100_000_001, queens.Seed(0), queens.Invalid, "for Repair"},
		{8, queens.Fixed(0, 0), queens.Invalid, "Fixed"},
		{4, queens.From(queens.Board{0, 1, 2, 3}), queens.Invalid, "From"},
		{8, queens.Record(), queens.Invalid, "Record"},
	} {
		if r := queens.Solve(c.n, queens.Repair{}, c.opt); r.Status != c.status || !strings.Contains(r.Reason, c.reason) {
			t.Errorf("n=%d, %v: %v", c.n, c.opt, r)
		}
	}
}

func TestRepairKeepsToItsBudget(t *testing.T) {
	const n = 2000
	needed := queens.Solve(n, queens.Repair{}).Evals
	if r := queens.Solve(n, queens.Repair{}, queens.Budget(needed)); r.Status != queens.Solved {
		t.Errorf("with just enough: %v", r)
	}
	for _, budget := range []int64{0, needed / 2, needed - 1} {
		r := queens.Solve(n, queens.Repair{}, queens.Budget(budget))
		if r.Status != queens.OutOfBudget || r.Evals != budget || r.Board != nil || r.Cost != -1 {
			t.Errorf("budget %d: %v", budget, r)
		}
		if first, last := r.Trace[0], r.Trace[len(r.Trace)-1]; first.Cost != n || int64(last.Cost) != n-r.Moves {
			t.Errorf("budget %d: after %d moves the trace is %v", budget, r.Moves, r.Trace)
		}
	}
	r := queens.Solve(n, queens.Restart{Solver: queens.Repair{}, Tries: 3, Cutoff: 100})
	if r.Status != queens.Stuck || r.Evals != 300 || r.Restarts != 2 {
		t.Errorf("cut off: %v", r)
	}
}
