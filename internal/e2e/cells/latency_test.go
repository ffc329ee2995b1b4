package cells_test

import (
	"fmt"
	"net/http"
	"slices"
	"syscall"
	"testing"
	"time"

	"github.com/nqlab/nqlab/internal/e2e/harness"
	"github.com/nqlab/nqlab/internal/install/home"
)

// A cellKind is a cell with a %d in it, so that each run differs from those before, as after an edit.
type cellKind struct {
	name   string
	kernel *harness.Kernel
	code   string
	before func(code string) // optional, and not timed
}

// timeCells returns each kind's median time in seconds, through Jupyter's server. The kinds take turns.
func timeCells(b *testing.B, kinds ...cellKind) map[string]float64 {
	b.Helper()
	times := map[string][]time.Duration{}
	round := func() {
		for _, kind := range kinds {
			code := fmt.Sprintf(kind.code, time.Now().UnixMicro())
			if kind.before != nil {
				kind.before(code)
			}
			start := time.Now()
			kind.kernel.MustExecute(code)
			times[kind.name] = append(times[kind.name], time.Since(start))
		}
	}
	round()
	clear(times)
	for b.Loop() {
		round()
	}
	b.ReportMetric(0, "ns/op")
	medians := map[string]float64{}
	for name, list := range times {
		medians[name] = slices.Sorted(slices.Values(list))[len(list)/2].Seconds()
	}
	return medians
}

// BenchmarkCell times warm cells from the request to the reply: new ones, ones that
// have run before, and ones that were edited a second ago.
func BenchmarkCell(b *testing.B) {
	server := harness.StartLab(b, b.TempDir())
	ours := server.StartKernel(b, home.KernelName)
	const solver, chart = "%%time r := queens.Solve(40, queens.HillClimb{}, queens.Seed(%d))\nr", "charts.Cost(r).Title(\"%d\")"
	again := func(code string) { ours.MustExecute(code) }
	edited := func(code string) { ours.Edit(code); time.Sleep(time.Second) }
	kinds := []cellKind{
		{"stock", server.StartKernel(b, home.StockKernelName), "%%%%\nprintln(%d)", nil},
		{"empty", ours, "println(%d)", nil},
		{"solver", ours, solver, nil}, {"solver-again", ours, solver, again}, {"solver-edited", ours, solver, edited},
		{"chart", ours, chart, nil}, {"chart-again", ours, chart, again}, {"chart-edited", ours, chart, edited},
	}
	median := timeCells(b, kinds...)
	b.ReportMetric(median["stock"]*1000, "ms-stock")
	for _, kind := range kinds[1:] {
		b.ReportMetric(median[kind.name]/median["stock"], kind.name+"/stock")
	}
}

// BenchmarkLongNotebook times the same cell in a new notebook, and after 300 that each add a type, a function and two variables.
func BenchmarkLongNotebook(b *testing.B) {
	server := harness.StartLab(b, b.TempDir())
	short, long := server.StartKernel(b, home.KernelName), server.StartKernel(b, home.KernelName)
	const cell = "type T%d struct{ n int }\nfunc f%[1]d(t T%[1]d) int { return t.n }\na%[1]d := T%[1]d{1}\nb%[1]d := f%[1]d(a%[1]d)"
	for i := range 300 {
		long.MustExecute(fmt.Sprintf(cell, i))
	}
	median := timeCells(b, cellKind{"short", short, cell, nil}, cellKind{"long", long, cell, nil})
	b.ReportMetric(median["long"]/median["short"], "long/short")
}

// BenchmarkLargeVariables times the same cells to their end, on a kernel with a table of a
// million runs and a board of ten million, and on one where both are small.
func BenchmarkLargeVariables(b *testing.B) {
	server := harness.StartLab(b, b.TempDir())
	large, small := server.StartKernel(b, home.KernelName), server.StartKernel(b, home.KernelName)
	const variables = "t := lab.Trials{N: 6, Runs: %d}.Compare(queens.HillClimb{})\nboard := queens.Solve(%d, queens.Repair{}).Board\nn := 0"
	large.MustExecute(fmt.Sprintf(variables, 1_000_000, 10_000_000))
	small.MustExecute(fmt.Sprintf(variables, 10, 10))
	var kinds []cellKind
	for name, code := range map[string]string{
		"table": "t.Rows[0].Solved + %d", "board": "board[0], board[1] = board[1], board[0]\nlen(board) + %d", "unused": "n = %d",
	} {
		kinds = append(kinds, cellKind{name, large, code, nil}, cellKind{"small " + name, small, code, nil})
	}
	median := timeCells(b, kinds...)
	for _, name := range []string{"table", "board", "unused"} {
		b.ReportMetric((median[name]-median["small "+name])*1000, "ms-more-"+name)
		b.ReportMetric(median[name]/median["small "+name], name+"/small")
	}
}

// BenchmarkStart times a start after the set-up, up to the served page.
func BenchmarkStart(b *testing.B) {
	harness.Binary(b)
	dir := b.TempDir()
	for b.Loop() {
		server := harness.StartLab(b, dir)
		server.Call(http.MethodGet, "lab", nil, nil)
		b.StopTimer()
		server.Stop(syscall.SIGTERM)
		b.StartTimer()
	}
}
