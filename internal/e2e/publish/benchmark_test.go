//go:build browser

package publish

import (
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/chromedp"

	"github.com/nqlab/nqlab/internal/e2e/harness"
	"github.com/nqlab/nqlab/internal/install/home"
)

var baseline = flag.String("baseline", "", "another nqlab, such as a release, whose kernel BenchmarkCell compares with")

const firstLecture = "01-beyond-classical-search.ipynb"

func readFirstLecture(b *testing.B) *reader {
	r := newReader(b, filepath.Join(harness.Root(b), "notebooks", firstLecture))
	r.open(firstLecture)
	return r
}

// execute times code from the request to the reply.
func (r *reader) execute(code string) time.Duration {
	milliseconds := harness.Eval[float64](r.Page, fmt.Sprintf(`(async start => {
		const {content} = await %s.sessionContext.session.kernel.requestExecute({code: %s}).done;
		if (content.status !== "ok") throw new Error(content.evalue);
		return performance.now() - start;
	})(performance.now())`, panel, quote(code)))
	return time.Duration(milliseconds * float64(time.Millisecond))
}

// BenchmarkCell counts what is downloaded, and then times warm cells in the browser and on a native kernel, in turns.
func BenchmarkCell(b *testing.B) {
	r := readFirstLecture(b)
	r.execute("r := queens.Solve(40, queens.HillClimb{})\ncharts.Cost(r)")
	toRead, toChart := r.sent.Load()-r.sentOfGo.Load(), r.sent.Load()
	r.Wait("document.body.dataset.nqlabOffline")

	var server *harness.Server
	if *baseline == "" {
		server = harness.StartLab(b, b.TempDir())
	} else {
		cmd := exec.Command(*baseline, "lab", "--no-browser", "--port", harness.FreePort(b), "--dir", b.TempDir())
		cmd.Env = append(cmd.Environ(), home.Env+"="+*baseline+".home")
		server = harness.Serve(b, cmd)
	}
	native := server.StartKernel(b, home.KernelName)

	r.want(`nb.Slider("n", 1, 1, 1000)`, "n = 1")
	r.Wait(`document.querySelector(".nqlab-controls[data-live]")`)
	times := map[string][]time.Duration{}
	round := func() {
		for _, kind := range [][2]string{{"value", "r := queens.Solve(40, queens.HillClimb{}, queens.Seed(%d))\nr"}, {"chart", `charts.Cost(r).Title("%d")`}} {
			name, code := kind[0], fmt.Sprintf(kind[1], time.Now().UnixMicro())
			start := time.Now()
			native.MustExecute(code)
			times["native "+name] = append(times["native "+name], time.Since(start))
			times[name] = append(times[name], r.execute(code))
			times[name+"-again"] = append(times[name+"-again"], r.execute(code))
		}
		times["move"] = append(times["move"], time.Duration(1e6*harness.Eval[float64](r.Page, `new Promise(resolve => {
			const controls = document.querySelector(".nqlab-controls[data-live]"), slider = controls.querySelector("input"), start = performance.now();
			new MutationObserver(() => resolve(performance.now() - start)).observe(controls.querySelector(".nqlab-frame"), {childList: true});
			slider.stepUp();
			slider.dispatchEvent(new Event("input", {bubbles: true}));
		})`)))
	}
	round()
	round()
	clear(times)
	for b.Loop() {
		round()
	}
	median := func(name string) float64 {
		return slices.Sorted(slices.Values(times[name]))[len(times[name])/2].Seconds()
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(toRead)/1e6, "MB-to-read")
	b.ReportMetric(float64(toChart)/1e6, "MB-to-chart")
	for _, name := range []string{"value", "chart"} {
		b.ReportMetric(median(name)/median("native "+name), name+"/native")
	}
	for _, name := range []string{"value", "chart", "value-again", "chart-again", "move"} {
		b.ReportMetric(1000*median(name), "ms-"+name)
	}
}

// BenchmarkMemory reports the resident memory of the tab's process, with its workers, after each Run All. It needs Linux.
func BenchmarkMemory(b *testing.B) {
	r := readFirstLecture(b)
	_, err := chromedp.Call(r.Ctx, network.Disable, cdp.Empty{}) // or the tab keeps every response for the harness
	harness.Must(b, err)
	for run := 1; b.Loop(); run++ {
		r.runAll()
		time.Sleep(5 * time.Second) // for the workers that have ended to be collected
		b.ReportMetric(largestTab(os.Getpid())/1e6, fmt.Sprintf("MB-after-%d", run))
	}
	b.ReportMetric(0, "ns/op")
}

var resident = regexp.MustCompile(`VmRSS:\s*(\d+) kB`)

// largestTab looks among a process and its descendants.
func largestTab(pid int) (bytes float64) {
	dir := fmt.Sprint("/proc/", pid)
	command, _ := os.ReadFile(dir + "/cmdline") // it may have ended
	status, _ := os.ReadFile(dir + "/status")
	if size := resident.FindSubmatch(status); size != nil && strings.Contains(string(command), "--type=renderer") {
		kilobytes, _ := strconv.ParseFloat(string(size[1]), 64)
		bytes = 1024 * kilobytes
	}
	statuses, _ := filepath.Glob("/proc/[0-9]*/status")
	for _, other := range statuses {
		if text, _ := os.ReadFile(other); strings.Contains(string(text), fmt.Sprintf("\nPPid:\t%d\n", pid)) {
			child, _ := strconv.Atoi(filepath.Base(filepath.Dir(other)))
			bytes = max(bytes, largestTab(child))
		}
	}
	return bytes
}
