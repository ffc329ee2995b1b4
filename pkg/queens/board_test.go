package queens_test

import (
	"math"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/nqlab/nqlab/pkg/queens"
)

func TestCostsEqualTheirDefinitions(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		n := rapid.IntRange(1, 70).Draw(t, "n")
		b := queens.Board(rapid.SliceOfN(rapid.IntRange(0, n-1), n, n).Draw(t, "board"))
		attacks, surplus := recount(b, queens.Attacks), recount(b, queens.Surplus)
		if b.Attacks() != attacks || b.Surplus() != surplus || b.Solved() != (attacks == 0) {
			t.Fatalf("attacks %d, surplus %d, solved %v; want %d and %d", b.Attacks(), b.Surplus(), b.Solved(), attacks, surplus)
		}
	})
}

func TestPublishedCosts(t *testing.T) {
	if diagonal := (queens.Board{0, 1, 2, 3, 4, 5, 6, 7}); diagonal.Surplus() != 7 || diagonal.Attacks() != 28 {
		t.Errorf("the diagonal scores %d and %d, want 7 and 28", diagonal.Surplus(), diagonal.Attacks())
	}
	for digits, peaceful := range map[string]int{"24748552": 24, "32752411": 23, "24415124": 20, "32543213": 11} {
		if got := 28 - fromOne(digits).Attacks(); got != peaceful {
			t.Errorf("%s has %d non-attacking pairs, want %d", digits, got, peaceful)
		}
	}
}

func fromOne(digits string) (b queens.Board) {
	for _, digit := range digits {
		b = append(b, int(digit-'1'))
	}
	return b
}

func TestBoardsWithQueensOffThemAreNoSolutions(t *testing.T) {
	for _, b := range []queens.Board{nil, {1}, {-1}, {2, 4, 1, 3}, {math.MaxInt, math.MinInt}} {
		if b.Solved() || b.Attacks() != 0 || b.Surplus() != 0 {
			t.Errorf("[%v]: solved %v, attacks %d, surplus %d", b, b.Solved(), b.Attacks(), b.Surplus())
		}
	}
}

func TestSolutionsAndPermutationsOfEight(t *testing.T) {
	want := readVectors[queens.Board](t, "eight-queens.json")
	if diff := cmp.Diff(want, slices.Collect(queens.Solutions(8))); diff != "" {
		t.Errorf("Solutions:\n%s", diff)
	}
	all := slices.Collect(queens.Permutations(8))
	if !slices.IsSortedFunc(all, slices.Compare) || len(slices.CompactFunc(all, slices.Equal)) != 40320 {
		t.Errorf("Permutations gave %d boards, or not in order", len(all))
	}
	if diff := cmp.Diff(want, slices.DeleteFunc(all, func(b queens.Board) bool { return !b.Solved() })); diff != "" {
		t.Errorf("solved permutations:\n%s", diff)
	}
}

func TestSolutionCounts(t *testing.T) {
	for n, want := range []int{0, 1, 0, 0, 2, 10, 4, 40, 92, 352, 724} {
		if got := len(slices.Collect(queens.Solutions(n))); got != want {
			t.Errorf("n=%d: %d solutions, want %d", n, got, want)
		}
	}
	if len(slices.Collect(queens.Solutions(-1)))+len(slices.Collect(queens.Permutations(-1)))+len(queens.Profile(-1)) != 0 {
		t.Error("a negative n has boards")
	}
}

func TestKnuthsProfile(t *testing.T) {
	if got, want := queens.Profile(8), []int{1, 8, 42, 140, 344, 568, 550, 312, 92}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
