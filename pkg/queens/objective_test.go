package queens_test

import (
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/nqlab/nqlab/pkg/problems"
	"github.com/nqlab/nqlab/pkg/queens"
)

func seededRand() *rand.Rand { return rand.New(rand.NewPCG(1, 2)) }

// meritFactor is high for bits with a low autocorrelation. Of 13 bits, four strings reach 169/12.
func meritFactor(x []int) float64 {
	energy := 0
	for lag := 1; lag < len(x); lag++ {
		sum := 0
		for i := range len(x) - lag {
			sum += 1 - 2*(x[i]^x[i+lag])
		}
		energy += sum * sum
	}
	return float64(len(x)*len(x)) / float64(2*energy)
}

func TestNoDefaultFreezesOrCircles(t *testing.T) {
	merit := queens.Optimize(queens.Objective{Func: meritFactor, Maximize: true, Values: 2, Goal: new(169.0 / 12)})
	for _, solver := range []queens.Solver{queens.Anneal{}, queens.Tabu{}, queens.Genetic{}, queens.MIMIC{}, queens.Iterated{Solver: queens.HillClimb{}}} {
		for seed := range uint64(30) {
			if r := queens.Solve(13, solver, merit, queens.Budget(40_000), queens.Seed(seed)); r.Status != queens.Solved || r.Value != 169.0/12 {
				t.Error(r)
			}
		}
	}
}

func TestTheUnitAndOriginOfAnObjectiveDoNotMatter(t *testing.T) {
	tour := problems.RandomTSP(15, 1)
	solve := func(solver queens.Solver, factor, offset float64) queens.Result {
		length := func(x []int) float64 { return factor*float64(tour.Cost(x)) + offset }
		return queens.Solve(15, solver, queens.Budget(3000), queens.Optimize(queens.Objective{Func: length, Maximize: factor < 0, Goal: &offset}))
	}
	for _, solver := range solversFor(tour) {
		want := solve(solver, 1, 0)
		for _, c := range [][2]float64{{0x1p-20, 0}, {0x1p20, 0}, {-1, 0}, {1, -5000}, {1, 1e12}, {0x1p-900, 0}, {-0x1p900, 0}} {
			if r := solve(solver, c[0], c[1]); r.Err() != nil || r.Moves != want.Moves || !slices.Equal(r.Board, want.Board) {
				t.Errorf("times %v, plus %v: %v\nwant %v", c[0], c[1], r, want)
			}
		}
	}
}

func TestAGivenScheduleIsInTheObjectivesUnits(t *testing.T) {
	anneal := func(unit float64) queens.Result {
		o := queens.Objective{Func: func(x []int) float64 { return unit * float64(misplaced(x)) }}
		return queens.Solve(20, queens.Anneal{Schedule: queens.Geometric{Start: 5 * unit, Factor: 0.999}}, queens.Optimize(o), queens.Budget(1000))
	}
	want := queens.Solve(20, queens.Anneal{Schedule: queens.Geometric{Start: 5, Factor: 0.999}}, queens.On(queens.CostFunc(misplaced)), queens.Budget(1000))
	if r := anneal(0x1p-30); r.Moves != want.Moves || r.Value != want.Value*0x1p-30 {
		t.Errorf("%v\nwant %v", r, want)
	}
}

func TestAnObjectiveKeepsItsOrderAndItsBits(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		a := rapid.Float64().Draw(t, "a")
		b := rapid.OneOf(rapid.Float64(), rapid.Just(math.Nextafter(a, 0))).Draw(t, "b")
		values, maximize := []float64{a, b}, rapid.Bool().Draw(t, "maximize")
		o := queens.Objective{Func: func(x []int) float64 { return values[x[0]] }, Values: 2, Maximize: maximize}
		r, want := queens.Solve(1, queens.HillClimb{}, queens.Optimize(o)), min(a, b)
		if maximize {
			want = max(a, b)
		}
		extreme := math.Abs(a) < 1e-149 || math.Abs(a) > 1e149
		if r.Value != values[r.Board[0]] || r.Value != want && (!extreme || math.Abs(a-b) > 1e-13*math.Abs(a)+1e-320) {
			t.Fatalf("want %v: %v", want, r)
		}
	})
}

// TestARunReportsEachBestThatItEvaluated watches the objective itself, among Fixed places and with any budget.
func TestARunReportsEachBestThatItEvaluated(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		n, seed := rapid.IntRange(1, 8).Draw(t, "n"), rapid.Uint64().Draw(t, "seed")
		p := rapid.SampledFrom(someProblems(n, seed)).Draw(t, "problem")
		solver := rapid.SampledFrom(solversFor(p)).Draw(t, "solver")
		opts := []queens.Option{queens.Seed(seed), queens.Budget(rapid.Int64Range(1, 400).Draw(t, "budget"))}
		start := queens.Solve(n, queens.HillClimb{}, queens.On(p), queens.Budget(1))
		fixed := rapid.SliceOfN(rapid.IntRange(0, n-1), 0, 3).Draw(t, "fixed")
		for _, place := range fixed {
			opts = append(opts, queens.Fixed(place, start.Board[place]))
		}
		var lows []float64
		watched := func(x []int) float64 {
			if slices.ContainsFunc(fixed, func(place int) bool { return x[place] != start.Board[place] }) {
				panic("a fixed place has changed")
			}
			if value := float64(p.Cost(x)); lows == nil || value < lows[len(lows)-1] {
				lows = append(lows, value)
			}
			return float64(p.Cost(x))
		}
		o := queens.Objective{Func: watched, Values: start.Values, Goal: new(-1.0)}
		r := queens.Solve(n, solver, append(opts, queens.Optimize(o))...)
		var got []float64
		for _, low := range r.Lows {
			got = append(got, r.ValueOf(low.Cost))
		}
		if r.Err() != nil || !slices.Equal(got, lows) || r.Value != slices.Min(lows) || r.Value != float64(p.Cost(r.Board)) {
			t.Fatalf("it evaluated %v, but has the lows %v: %v", lows, got, r)
		}
		if fast, plain := queens.Solve(n, solver, append(opts, queens.On(p))...), queens.Solve(n, solver, append(opts, queens.On(p), queens.Plain())...); fast.Err() != nil || !equalResults(fast, plain) {
			t.Fatalf("%v\nbut with Plain: %v", fast, plain)
		}
		if _, usesGoal := solver.(queens.SpeedAnneal); !usesGoal {
			low := rapid.SampledFrom(r.Lows).Draw(t, "low")
			o.Goal = new(r.ValueOf(low.Cost))
			if reached := queens.Solve(n, solver, append(opts, queens.Optimize(o))...); reached.Status != queens.Solved || reached.Evals != low.Evals {
				t.Fatalf("the low was %+v, but with that goal: %v", low, reached)
			}
		}
	})
}

func TestAResultSpeaksOfTheObjective(t *testing.T) {
	r := queens.Solve(9, queens.Genetic{}, queens.Optimize(queens.Objective{Func: meritFactor, Maximize: true, Values: 2}), queens.Budget(500))
	first := r.Trace[0]
	if !strings.HasPrefix(r.String(), "genetic on meritFactor, n=9, seed 1: OutOfBudget at value 3.375 after") || !r.Maximize || r.Goal != -1 ||
		first.Mean <= 0 || first.Mean >= r.ValueOf(first.Cost) {
		t.Error(r, first)
	}
	if r := queens.Solve(8, queens.HillClimb{}, queens.Budget(1)); r.Value != float64(r.Cost) || r.ValueOf(7) != 7 {
		t.Error(r.Value, r)
	}
}

func TestBadObjectivesAreNamed(t *testing.T) {
	for word, o := range map[string]queens.Objective{
		"Func is nil":           {},
		"Values is 1":           {Func: meritFactor, Values: 1},
		"Goal is NaN":           {Func: meritFactor, Goal: new(math.NaN())},
		"is +Inf":               {Func: func([]int) float64 { return math.Inf(1) }},
		"is NaN: it must be":    {Func: func([]int) float64 { return math.NaN() }},
		"only Slide can search": {Func: meritFactor, Values: 2, Neighborhood: queens.Insert},
	} {
		wantInvalid(t, queens.Solve(8, queens.Anneal{}, queens.Optimize(o)), word)
	}
}

func TestALabelSaysWhenTheScheduleDependsOnTheBudget(t *testing.T) {
	tour := queens.On(problems.RandomTSP(8, 1))
	for want, r := range map[string]queens.Result{
		"annealing":                                    queens.Solve(8, queens.Anneal{}),
		"annealing (logarithmic from 2)":               queens.Solve(8, queens.Anneal{Schedule: queens.Logarithmic{Start: 2}}, tour, queens.Budget(9)),
		"restarted annealing (cooled over the budget)": queens.Solve(8, queens.Restart{Solver: queens.Anneal{}}, tour, queens.Budget(9)),
	} {
		if r.Solver != want {
			t.Errorf("%q, want %q", r.Solver, want)
		}
	}
}

func TestOptionsSurviveAsData(t *testing.T) {
	for text, option := range map[string]queens.Option{
		"Seed(18446744073709551615)": queens.Seed(math.MaxUint64), "Budget(-3)": queens.Budget(-3), "From(1 0)": queens.From(queens.Board{1, 0}),
		"Fixed(1, 2)": queens.Fixed(1, 2), "Blocked(3, 4)": queens.Blocked(3, 4), "ExcludedSum(5)": queens.ExcludedSum(5),
		"ExcludedDifference(-2)": queens.ExcludedDifference(-2), "Measure(Attacks)": queens.Measure(queens.Attacks), "Plain()": queens.Plain(),
		"Record()": queens.Record(), "RecordLast(7)": queens.RecordLast(7), "NoTrace()": queens.NoTrace(),
	} {
		if back, err := option.Data().Option(); err != nil || !reflect.DeepEqual(back, option) || option.String() != text {
			t.Errorf("%s is %v, and came back as %v, %v", text, option, back, err)
		}
	}
	for _, d := range []queens.OptionData{queens.On(problems.OneMax{}).Data(), {Name: "Fixed", Args: []int64{1}}, {Name: "Speed"}, {Name: "Measure"}, {}} {
		if option, err := d.Option(); err == nil {
			t.Errorf("%+v became %v", d, option)
		}
	}
}
