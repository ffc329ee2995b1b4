package benchmarks

import (
	"fmt"
	"io"
	"math/rand/v2"
	"runtime"
	"strconv"
	"strings"
	"testing"

	"github.com/nqlab/nqlab/internal/cli"
	"github.com/nqlab/nqlab/pkg/queens"
)

type entrant struct {
	name string
	run  func(b *testing.B, round uint64)
}

// race times each entrant in turn, and reports how many times faster each is than the first.
func race(b *testing.B, n int, entrants ...entrant) {
	var baseline float64
	for i, e := range entrants {
		b.Run(fmt.Sprintf("n=%d/%s", n, e.name), func(b *testing.B) {
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			for round := uint64(1); b.Loop(); round++ {
				e.run(b, round)
			}
			runtime.ReadMemStats(&after)
			if n >= 1000 {
				b.ReportMetric(float64(after.TotalAlloc-before.TotalAlloc)/float64(b.N)/float64(n), "B/queen")
			}
			if seconds := b.Elapsed().Seconds() / float64(b.N); i == 0 {
				baseline = seconds
			} else if baseline > 0 {
				b.ReportMetric(baseline/seconds, "x-"+entrants[0].name)
			}
		})
	}
}

var totals = map[int]uint64{16: 14772512, 17: 95815104}

func counting(name string, n int, opts ...queens.CountOption) entrant {
	return entrant{name, func(b *testing.B, _ uint64) {
		if counts, err := queens.Count(b.Context(), n, opts...); counts.Total != totals[n] {
			b.Fatal(counts, err)
		}
	}}
}

func BenchmarkCount(b *testing.B) {
	for _, n := range []int{16, 17} {
		entrants := []entrant{{"plain", func(b *testing.B, _ uint64) {
			if total := plainCount(n); total != totals[n] {
				b.Fatal(total)
			}
		}}}
		for _, path := range queens.SIMDPaths() {
			entrants = append(entrants, counting(path, n, queens.SIMD(path), queens.Workers(1)))
		}
		race(b, n, entrants...)
	}
}

func BenchmarkCores(b *testing.B) {
	const n = 17
	race(b, n, counting("one", n, queens.Workers(1)), counting("two", n, queens.Workers(2)))
}

func BenchmarkRepair(b *testing.B) {
	for _, n := range []int{1e6, 1e7} {
		race(b, n,
			entrant{"QS4", func(_ *testing.B, round uint64) { qs4(n, rand.New(rand.NewPCG(round, 0))) }},
			repairing(n),
			command("solve-and-print", "", "solve", strconv.Itoa(n)))
	}
}

func repairing(n int) entrant {
	return entrant{"Repair", func(b *testing.B, round uint64) {
		if r := queens.Solve(n, queens.Repair{}, queens.Seed(round)); r.Status != queens.Solved {
			b.Fatal(r)
		}
	}}
}

func BenchmarkGrowth(b *testing.B) {
	for n := 1000; n <= 1e8; n *= 10 {
		race(b, n, repairing(n))
	}
}

func BenchmarkVerify(b *testing.B) {
	for _, n := range []int{1e6, 1e7} {
		race(b, n, command("verify", queens.Solve(n, queens.Repair{}).Board.String(), "verify", "-"))
	}
}

func command(name, stdin string, args ...string) entrant {
	return entrant{name, func(b *testing.B, _ uint64) {
		var stderr strings.Builder
		if status := new(cli.App).Run(b.Context(), args, strings.NewReader(stdin), io.Discard, &stderr); status != 0 {
			b.Fatal(stderr.String())
		}
	}}
}
