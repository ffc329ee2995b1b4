//go:build hub && browser && linux

package hub_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/nqlab/nqlab/internal/e2e/harness"
	"github.com/nqlab/nqlab/internal/install/home"
)

const classSize = 10

// typicalCell solves, prints and draws. It is new each time, as after an edit.
func typicalCell() string {
	return fmt.Sprintf("%%%%\nr := queens.Solve(40, queens.HillClimb{}, queens.Seed(%d))\nnb.Show(r, charts.Cost(r))", time.Now().UnixMicro())
}

// runTogether runs a cell on every kernel at the same moment, and returns how long the last took.
func runTogether(b *testing.B, kernels []*harness.Kernel, cell func() string) time.Duration {
	start := time.Now()
	var waits []func() harness.Output
	for _, k := range kernels {
		waits = append(waits, k.Begin(cell()))
	}
	for _, wait := range waits {
		if out := wait(); out.Status != "ok" {
			b.Fatal(out.Text)
		}
	}
	return time.Since(start)
}

// BenchmarkClassLatency times a cell alone, and among ten that start together: new, and built before. The figures are medians.
func BenchmarkClassLatency(b *testing.B) {
	installation := installForClass(b)
	lab := exec.Command(filepath.Join(installation, "bin", "nqlab"), "lab", "--dir", b.TempDir(), "--no-browser", "--port", harness.FreePort(b))
	lab.Env = append(lab.Environ(), home.Env+"="+installation, "XDG_CACHE_HOME="+b.TempDir())
	server := harness.Serve(b, lab)
	var kernels []*harness.Kernel
	for range classSize {
		kernels = append(kernels, server.StartKernel(b, home.KernelName))
	}
	runTogether(b, kernels, typicalCell)
	var alone, together, stored []time.Duration
	for b.Loop() {
		alone = append(alone, runTogether(b, kernels[:1], typicalCell))
		together = append(together, runTogether(b, kernels, typicalCell))
		same := typicalCell()
		kernels[0].MustExecute(same)
		stored = append(stored, runTogether(b, kernels, func() string { return same }))
	}
	slices.Sort(alone)
	slices.Sort(together)
	slices.Sort(stored)
	one, ten := alone[len(alone)/2].Seconds(), together[len(together)/2].Seconds()
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(one, "s-alone")
	b.ReportMetric(ten, "s-last-of-10")
	b.ReportMetric(ten/one, "10/1")
	b.ReportMetric(stored[len(stored)/2].Seconds(), "s-last-of-10-stored")
}

// BenchmarkClassSize weighs a hub with one student and with ten, each with a
// server, and a kernel that has drawn a chart. Run it with -benchtime=1x.
func BenchmarkClassSize(b *testing.B) {
	accounts := map[string]string{}
	for i := range classSize {
		accounts[fmt.Sprint("student", i)] = "nqlab"
	}
	h := startHub(b, accounts)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(h.usage().megabytes, "MB-hub")

	var kernels []*harness.Kernel
	for _, size := range []int{1, classSize} {
		before, present := h.usage(), len(kernels)
		for i := present; i < size; i++ {
			kernels = append(kernels, h.server(fmt.Sprint("student", i)).StartHubKernel())
		}
		for _, k := range kernels[present:] {
			k.MustExecute(typicalCell())
		}
		for _, k := range kernels[present:] {
			harness.Eventually(b, "completion", func() bool { return len(k.Complete("%%\nqueens.", "").Matches) > 0 })
		}
		arrival := (h.usage().cpuSeconds - before.cpuSeconds) / float64(size-present)

		const rounds = 2
		before = h.usage()
		peak := h.peakDuring(func() {
			for range rounds {
				runTogether(b, kernels, typicalCell)
			}
		})
		after, n := h.usage(), strconv.Itoa(len(kernels))
		b.ReportMetric(after.megabytes, "MB-idle-"+n)
		b.ReportMetric(peak, "MB-peak-"+n)
		b.ReportMetric((after.cpuSeconds-before.cpuSeconds)/float64(rounds*len(kernels)), "cpu-s/cell-"+n)
		b.ReportMetric(arrival, "cpu-s/arrival-"+n)
	}
	disk, err := strconv.ParseFloat(strings.Fields(kernels[0].MustExecute("!du -sm ~").Text)[0], 64)
	harness.Must(b, err)
	b.ReportMetric(disk, "MB-home")
}

type usage struct{ megabytes, cpuSeconds float64 }

// usage adds up the processes in the hub's namespace. Memory is the proportional
// set size, which counts a shared page once; processor time includes ended children.
func (h *hub) usage() (total usage) {
	const ticksPerSecond = 100
	namespace := func(process string) uint64 {
		var stat syscall.Stat_t
		_ = syscall.Stat(process+"/ns/pid", &stat) // a process that has ended is in none
		return stat.Ino
	}
	numbers := func(fields []string) (sum float64) {
		for _, field := range fields {
			number, _ := strconv.ParseFloat(field, 64)
			sum += number
		}
		return sum
	}
	ours := namespace(fmt.Sprint("/proc/", h.cmd.Process.Pid))
	processes, _ := filepath.Glob("/proc/[0-9]*")
	for _, process := range processes {
		if namespace(process) != ours {
			continue
		}
		memory, _ := os.ReadFile(process + "/smaps_rollup")
		if _, rest, ok := strings.Cut(string(memory), "\nPss:"); ok {
			total.megabytes += numbers(strings.Fields(rest)[:1]) / 1024
		}
		stat, _ := os.ReadFile(process + "/stat")
		if _, rest, ok := strings.Cut(string(stat), ") "); ok {
			total.cpuSeconds += numbers(strings.Fields(rest)[11:15]) / ticksPerSecond // utime to cstime
		}
	}
	return total
}

// peakDuring samples the memory in use while work runs.
func (h *hub) peakDuring(work func()) (megabytes float64) {
	var sampler sync.WaitGroup
	done := make(chan struct{})
	sampler.Go(func() {
		for {
			megabytes = max(megabytes, h.usage().megabytes)
			select {
			case <-done:
				return
			case <-time.After(200 * time.Millisecond):
			}
		}
	})
	defer sampler.Wait()
	defer close(done)
	work()
	return // after the sampler's last word
}
