package queens_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/nqlab/nqlab/pkg/queens"
)

func hasLevelMove(b queens.Board, h queens.Neighborhood) bool {
	for row := range b {
		for to := range b {
			next := slices.Clone(b)
			if h == queens.Swap {
				next[row], next[to] = b[to], b[row]
			} else {
				next[row] = to
			}
			if !slices.Equal(next, b) && next.Surplus() == b.Surplus() {
				return true
			}
		}
	}
	return false
}

func TestAStuckClimbSaysWhereItIs(t *testing.T) {
	seen := map[string]bool{}
	for seed := range uint64(800) {
		climb := queens.HillClimb{Rule: queens.Rule(seed % 4), Neighborhood: []queens.Neighborhood{queens.Swap, queens.Slide}[seed/4%2], Sideways: int(seed / 8 % 2 * 3)}
		r := queens.Solve(5+int(seed/16%4), climb, queens.Seed(seed))
		if r.Status != queens.Stuck {
			continue
		}
		want := "this is a local minimum. Try another Seed"
		if hasLevelMove(r.Board, climb.Neighborhood) {
			want = map[int]string{0: "this is a plateau. Try Sideways", 3: "3 Sideways moves ran out on this plateau. Try another Seed"}[climb.Sideways]
		}
		if seen[want] = true; !strings.Contains(r.Reason, want) {
			t.Errorf("want %q: %v", want, r)
		}
	}
	if len(seen) != 3 {
		t.Errorf("only these endings were met: %v", seen)
	}
	if r := queens.Solve(6, queens.Beam{Width: 1, Sideways: 2}, queens.Fixed(0, 0)); !strings.Contains(r.Reason, "in 2 Sideways generations") {
		t.Error(r)
	}
}

func TestNoMessageGivesAnEmptyRange(t *testing.T) {
	for _, solver := range []queens.Solver{queens.Genetic{}, queens.Beam{Width: 5}} {
		wantInvalid(t, queens.Solve(100_000_000, solver), "n is 100000000: the limit is 100000")
	}
	wantInvalid(t, queens.Solve(8, queens.Genetic{Population: 1, Elite: new(1)}), "can only be 0")
}

func TestASearchThatOutlivesItsRunSaysSo(t *testing.T) {
	var kept *queens.Search
	queens.Solve(8, mine(func(s *queens.Search) { kept = s }))
	defer func() {
		if cause := fmt.Sprint(recover()); !strings.Contains(cause, "another goroutine, or after its run ended") {
			t.Errorf("the panic is %q", cause)
		}
	}()
	kept.Start(queens.Swap)
}
