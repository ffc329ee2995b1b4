package queens

import (
	"math"
	"slices"
)

// The schedules that an Anneal makes for itself.

func scheduleFor(schedule Schedule, s *Search) Schedule {
	if g, ok := schedule.(*Geometric); ok {
		schedule = *g
	}
	switch g, geometric := schedule.(Geometric); {
	case geometric && s.onObjective():
		return ScheduleFunc(func(step int64, _ int) float64 { return g.downTo(g.Start*1e-9, step) })
	case schedule != nil:
		return schedule
	case s.onProblem():
		return measureCooling(s)
	}
	n := float64(s.N())
	floor := 0.2 * min(1, math.Sqrt(math.Sqrt(8/n)))
	return defaultCooling{n * n, floor, -math.Log(floor) * (n * n)}
}

// defaultCooling is the schedule that Anneal documents, with its constants worked out for one n.
type defaultCooling struct{ scale, floor, floorFrom float64 }

func (d defaultCooling) Temperature(step int64, _ int) float64 {
	if float64(step) > d.floorFrom {
		return d.floor
	}
	return math.Exp(-float64(step) / d.scale)
}

// measuredCooling falls geometrically to its end, which it reaches as the budget runs out.
// Whenever the search freezes on the way, it doubles the temperature, and cools from there.
type measuredCooling struct {
	search           *Search
	end, hottest     float64
	start, rate      float64 // the temperature at step k is start·exp(-rate·(k-from))
	from, lastStep   int64
	temperature      float64
	stage, stageEnd  int64 // the temperature changes in stages, so that a step costs no call of Exp
	sweep, nextCheck int64 // how often to look whether the search has frozen
	visits           visits
}

// measureCooling begins where a typical rise is seldom accepted, and ends where even a small one hardly ever is.
// The typical change is the median, which a few large penalties do not move.
func measureCooling(s *Search) Schedule {
	const stages = 1000
	smallest, typical := measureChanges(s)
	steps := max(s.Left(), 1)
	m := &measuredCooling{search: s, lastStep: steps, stage: 1 + steps/stages, sweep: neighborCount(s)}
	m.end, m.hottest = max(0.01*typical, 0.1*smallest), 100*typical
	m.coolFrom((5*typical-2*smallest)/10, 0) // cooler where all changes are alike, since then none is small
	return m
}

func (m *measuredCooling) coolFrom(start float64, step int64) {
	m.start, m.from, m.stageEnd = start, step, step
	m.rate = math.Log(start/m.end) / float64(max(m.lastStep-step, 1))
}

// measureChanges returns the smallest and the median size of the changes that random moves would make.
// On a plateau it walks on until it meets one, since nothing else can tell it the unit of the cost.
func measureChanges(s *Search) (smallest, typical float64) {
	const least, most = 1e-300, 1e300 // which leave room to cool and to heat
	var changes []float64
	for probes := min(100, s.Left()/10); probes > 0 || len(changes) == 0; probes-- {
		move := s.RandomMove()
		if delta := s.Try(move); delta != 0 {
			changes = append(changes, min(max(math.Abs(s.Rise(delta)), least), most))
		} else if probes <= 0 {
			s.Make(move)
		}
	}
	slices.Sort(changes)
	return changes[0], changes[len(changes)/2]
}

func (m *measuredCooling) Temperature(step int64, _ int) float64 {
	if step >= m.nextCheck {
		if m.nextCheck = step + m.sweep; m.visits.circling(m.search) {
			m.coolFrom(min(2*m.temperature, m.hottest), step)
		}
	}
	if step >= m.stageEnd {
		m.temperature, m.stageEnd = m.start*math.Exp(-m.rate*float64(step-m.from)), step+m.stage
	}
	return m.temperature
}

// overBudget stands for measuredCooling in a label.
type overBudget struct{ Schedule }

func (overBudget) String() string { return "cooled over the budget" }
