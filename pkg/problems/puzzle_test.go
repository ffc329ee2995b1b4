package problems_test

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/nqlab/nqlab/pkg/problems"
	"github.com/nqlab/nqlab/pkg/queens"
)

func TestReadPuzzle(t *testing.T) {
	want := problems.Puzzle{
		N: 7, Fixed: []queens.Square{{Row: 0, Col: 2}}, Blocked: []queens.Square{{Row: 0, Col: 6}, {Row: 4, Col: 1}},
		Excluded: []queens.Diagonal{{Sum: true, Value: 9}, {Value: -4}},
	}
	for _, text := range []string{
		"letting n =  7\nletting init =  [[0, 2]]\nletting blocks = [[1,7],\n[5,2],\n]diags = [[9, 1], [2, 0]]",
		"\ufeff$ a puzzle\r\nlanguage ESSENCE' 1.0\r\nletting init be [ [0 , 2] ] $ one queen\r\nblocks=[[1,7],[5,2]]\u00a0numdiags = 2\r\ndiags = [[9, 1], [2, 0], [0, 0]]\rn=7 $",
	} {
		if got, err := problems.ReadPuzzle(strings.NewReader(text)); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%q: %#v, %v", text, got, err)
		}
	}
}

func TestReadPuzzleNamesTheFault(t *testing.T) {
	for text, want := range map[string]string{
		"":                                  "there is no size",
		"n = 0":                             "there are 0 queens",
		"n = 100001":                        "from 1 to 100000",
		"n = eight":                         `line 1: expected a whole number, not "eight"`,
		"n 8":                               `expected "=", not "8"`,
		"n = 8\n\nn = 9":                    "line 3: n is given twice",
		"n = 8 $ x\nwalls = []":             `line 2: expected n, init, blocks, numdiags or diags, not "walls"`,
		"n = 8\ninit = [[1, 2],\n":          "line 2: expected a pair such as [1, 2], or \"]\", but the file ends",
		"n = 8\ninit = [[1, 2, 3]]":         `expected "]", not ","`,
		"n = 8\ninit = [[1, 2],\n[8, 0]]":   "line 3: [8, 0] is off the board: in init, rows and columns go from 0 to 7",
		"n = 8 blocks = [[0, 1]]":           "in blocks, rows and columns go from 1 to 8",
		"n = 8 diags = [[15, 1]]":           "[15, 1] is no diagonal",
		"n = 8 diags = [[3, 2]]":            "[3, 2] is no diagonal",
		"n = 8 numdiags = 2 diags=[[3, 1]]": "numdiags is 2, but diags lists 1",
		"\x1f\x8b\x08\x00":                  "unpack it",
	} {
		if _, err := problems.ReadPuzzle(strings.NewReader(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: want %q, got %v", text, want, err)
		}
	}
}

// fewestOpen counts the open squares of the barest row or column.
func fewestOpen(p problems.Puzzle) int {
	open := make([]int, 2*p.N)
	for k := range p.N * p.N {
		q := queens.Square{Row: k / p.N, Col: k % p.N}
		if !slices.Contains(p.Blocked, q) && !slices.ContainsFunc(p.Excluded, func(d queens.Diagonal) bool { return d.Has(q.Row, q.Col) }) {
			open[q.Row]++
			open[p.N+q.Col]++
		}
	}
	return slices.Min(open)
}

func TestReadPuzzleStopsAtItsLimit(t *testing.T) {
	_, err := problems.ReadPuzzle(strings.NewReader("n = 8 blocks = [" + strings.Repeat("[1,1]", 1_000_001) + "]"))
	if err == nil || !strings.Contains(err.Error(), "limit of 1000000") {
		t.Error(err)
	}
}

func TestRandomPuzzlesGrowByAddingAndKeepFourSquaresOpen(t *testing.T) {
	for seed := range uint64(30) {
		blocked, diagonals, fixed := problems.RandomBlocked(12, 85, seed), problems.RandomDiagonals(12, 14, seed), problems.RandomCompletion(12, 6, seed)
		if len(blocked.Blocked) != 85 || len(diagonals.Excluded) != 14 || len(fixed.Fixed) != 6 || fewestOpen(blocked) != 4 || fewestOpen(diagonals) < 4 {
			t.Fatalf("seed %d: %v; %v; %v", seed, blocked, diagonals, fixed)
		}
		if !slices.Equal(problems.RandomBlocked(12, 9, seed).Blocked, blocked.Blocked[:9]) ||
			!slices.Equal(problems.RandomDiagonals(12, 9, seed).Excluded, diagonals.Excluded[:9]) ||
			!slices.Equal(problems.RandomCompletion(12, 3, seed).Fixed, fixed.Fixed[:3]) {
			t.Errorf("seed %d: a smaller count gives no beginning of the larger", seed)
		}
		if err := fixed.Solve(queens.ExactCover{}).Err(); err != nil {
			t.Error(err)
		}
	}
}

// The shares are those of the 1,000 instances that Gent, Jefferson and Nightingale solved for each count.
func TestRandomDiagonalsHaveThePublishedTransition(t *testing.T) {
	const runs = 400
	for count, published := range map[int]float64{5: 0.977, 8: 0.562, 11: 0.097} {
		solved := 0.0
		for seed := range uint64(runs) {
			if problems.RandomDiagonals(12, count, seed).Solve(queens.ExactCover{}, queens.NoTrace()).Status == queens.Solved {
				solved++
			}
		}
		variance := published * (1 - published) * (1.0/runs + 1.0/1000)
		if gap := solved/runs - published; gap*gap > 9*variance {
			t.Errorf("%d diagonals: %.3f have a solution, want %.3f", count, solved/runs, published)
		}
	}
}

func TestRandomPuzzlesNameABadArgument(t *testing.T) {
	for want, p := range map[string]problems.Puzzle{
		"n is 0":                    problems.RandomBlocked(0, 0, 1),
		"n is 1001":                 problems.RandomDiagonals(1001, 0, 1),
		"must not be negative":      problems.RandomCompletion(8, -1, 1),
		"there is room for 0":       problems.RandomBlocked(4, 1, 1),
		"30 excluded diagonals are": problems.RandomDiagonals(8, 30, 1),
	} {
		for _, err := range []error{p.Err(), p.Solve(queens.Tabu{}).Err()} {
			if err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("want %q, got %v", want, err)
			}
		}
	}
}
