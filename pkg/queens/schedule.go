package queens

import (
	"cmp"
	"fmt"
	"math"
	"slices"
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
// is ever accepted, it gives the Floor.
func (g Geometric) Temperature(step int64, _ int) float64 {
	if t := g.Start * math.Exp(float64(step)*math.Log(g.Factor)); t >= frozen || g.Factor == 1 {
		return max(t, g.Floor)
	}
	return g.Floor
}

// frozen is a temperature at which exp(-1/T) is 0 in floating point.
const frozen = 0.001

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

// defaultCooling is the schedule that Anneal documents, with its constants worked out for one n.
type defaultCooling struct{ scale, floor, floorFrom float64 }

func (d defaultCooling) Temperature(step int64, _ int) float64 {
	if float64(step) > d.floorFrom {
		return d.floor
	}
	return math.Exp(-float64(step) / d.scale)
}

func scheduleOrDefault(schedule Schedule, s *Search) Schedule {
	switch {
	case schedule != nil:
		return schedule
	case s.onProblem():
		return measureCooling(s)
	}
	n := float64(s.N())
	floor := 0.2 * min(1, math.Sqrt(math.Sqrt(8/n)))
	return defaultCooling{n * n, floor, -math.Log(floor) * (n * n)}
}

// measuredCooling falls geometrically, in stages, so that a step costs no call of Exp.
type measuredCooling struct {
	start, rate     float64 // the temperature at step k is start·exp(-rate·k)
	stage, stageEnd int64
	temperature     float64
}

// measureCooling begins where a typical rise is seldom accepted, and ends where even a small one hardly ever is.
// The typical change is the median, which a few large penalties do not move.
func measureCooling(s *Search) Schedule {
	const probes, stages = 100, 1000
	var changes []float64
	for range min(probes, s.run.Meter.Left()/10) {
		if delta := s.Try(s.RandomMove()); delta != 0 {
			changes = append(changes, math.Abs(s.Rise(delta)))
		}
	}
	smallest, typical := 1.0, 1.0
	if slices.Sort(changes); len(changes) > 0 {
		smallest, typical = changes[0], changes[len(changes)/2]
	}
	start := (5*typical - 2*smallest) / 10 // cooler where all changes are alike, since then none is small
	end, steps := max(0.01*typical, 0.1*smallest), max(s.run.Meter.Left(), 1)
	return &measuredCooling{start: start, rate: math.Log(start/end) / float64(steps), stage: 1 + steps/stages}
}

func (m *measuredCooling) Temperature(step int64, _ int) float64 {
	if step >= m.stageEnd {
		m.temperature, m.stageEnd = m.start*math.Exp(-m.rate*float64(step)), step+m.stage
	}
	return m.temperature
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
