package queens

import (
	"cmp"
	"fmt"
	"math"
)

// Schedule is how an [Anneal] cools.
type Schedule interface {
	// Temperature returns the temperature at proposal step, from 0, on a board of n queens. Returning 0 ends the run.
	Temperature(step int64, n int) float64
}

// ScheduleFunc makes a function a [Schedule].
type ScheduleFunc func(step int64, n int) float64

// Temperature calls f.
func (f ScheduleFunc) Temperature(step int64, n int) float64 { return f(step, n) }

// Geometric cooling multiplies the temperature by one factor at every step.
type Geometric struct {
	Start  float64 // the first temperature, above 0
	Factor float64 // above 0 and at most 1, which holds the temperature constant
	Floor  float64 // the temperature never falls below this
}

// Temperature implements [Schedule]. Once it has cooled below 0.001, where no rise in cost
// is ever accepted, it gives the Floor. On an [Objective], whose rises may be tiny, that is below a billionth of Start.
func (g Geometric) Temperature(step int64, _ int) float64 { return g.downTo(0.001, step) }

func (g Geometric) downTo(frozen float64, step int64) float64 {
	if t := g.Start * math.Exp(float64(step)*math.Log(g.Factor)); t >= frozen || g.Factor == 1 {
		return max(t, g.Floor)
	}
	return g.Floor
}

// Linear cooling lowers the temperature by one amount at every step.
type Linear struct {
	Start float64 // the first temperature, above 0
	Steps int64   // how many steps it takes to reach 0
	Floor float64 // the temperature never falls below this
}

// Temperature implements [Schedule].
func (l Linear) Temperature(step int64, _ int) float64 {
	return max(l.Start*float64(l.Steps-step)/float64(l.Steps), l.Floor)
}

// Logarithmic cooling is Start/log₂(step+2): slow enough, for a high Start, to be sure of the optimum
// in the limit (Geman and Geman, 1984).
type Logarithmic struct {
	Start float64 // the first temperature, above 0
}

// Temperature implements [Schedule].
func (l Logarithmic) Temperature(step int64, _ int) float64 {
	return l.Start / math.Log2(float64(step+2))
}

func checkSchedule(schedule Schedule) error {
	if schedule == nil {
		return nil
	}
	return checkPart("Schedule", schedule)
}

func checkPositive[T int64 | float64](setting string, value T) error {
	if value > 0 {
		return checkNotNegative(setting, value)
	}
	return fmt.Errorf("%s is %v: it must be above 0", setting, value)
}

func (g Geometric) check() error {
	return cmp.Or(checkPositive("Geometric.Start", g.Start), checkPositive("Geometric.Factor", g.Factor),
		checkRange("Geometric.Factor", g.Factor, 0, 1), checkNotNegative("Geometric.Floor", g.Floor))
}

func (l Linear) check() error {
	return cmp.Or(checkPositive("Linear.Start", l.Start), checkPositive("Linear.Steps", l.Steps), checkNotNegative("Linear.Floor", l.Floor))
}

func (l Logarithmic) check() error { return checkPositive("Logarithmic.Start", l.Start) }

// String returns a label for legends.
func (g Geometric) String() string {
	return fmt.Sprintf("geometric from %.4g by %.8g%s", g.Start, g.Factor, detail(" to %.4g", g.Floor))
}

// String returns a label for legends.
func (l Linear) String() string {
	return fmt.Sprintf("linear from %.4g in %d%s", l.Start, l.Steps, detail(" to %.4g", l.Floor))
}

// String returns a label for legends.
func (l Logarithmic) String() string { return fmt.Sprintf("logarithmic from %.4g", l.Start) }
