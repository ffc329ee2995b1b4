package kernel_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"syscall"
	"testing"

	"github.com/nqlab/nqlab/internal/e2e/harness"
	"github.com/nqlab/nqlab/internal/install/home"
)

// The slow computation hangs while the file "hang" exists.
const keptValues = `func quick() int { return nb.Keep("quick", func() int { fmt.Println("computing quick"); return 92 })() }
func slow() int {
	hangs := os.Remove("hang") == nil
	if hangs {
		os.WriteFile("hanging", nil, 0o644)
	}
	return nb.Keep("slow", func() int {
		if hangs {
			time.Sleep(time.Hour)
		}
		fmt.Println("computing slow")
		return 724
	})()
}
fmt.Println(quick())
fmt.Println(slow())`

func TestStoppingAnExperimentLosesNothing(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	server := harness.StartLab(t, dir)
	for fault, stop := range map[string]func(*testing.T, *harness.Kernel, int, string, func() harness.Output){
		"interrupt": func(t *testing.T, k *harness.Kernel, _ int, _ string, wait func() harness.Output) {
			k.Interrupt()
			out := wait()
			harness.WantIn(t, out.Status+out.Text, "error", "signal: interrupt")
			harness.WantIn(t, k.MustExecute(harness.DrawingCell).HTML, harness.SVGPicture)
		},
		"the kernel is killed": func(t *testing.T, _ *harness.Kernel, gonb int, scratch string, wait func() harness.Output) {
			front, err := syscall.Getpgid(gonb) // Jupyter makes a kernel the leader of a group
			harness.Must(t, err)
			harness.Must(t, syscall.Kill(front, syscall.SIGKILL))
			harness.WantIn(t, wait().Status, "restarting")
			harness.WaitUntilGone(t, scratch)
		},
		"GoNB is killed": func(t *testing.T, _ *harness.Kernel, gonb int, scratch string, wait func() harness.Output) {
			harness.Must(t, syscall.Kill(gonb, syscall.SIGKILL))
			if out := wait(); out.Status == "ok" { // an error, or Jupyter restarts the kernel before that is out
				t.Errorf("the cell succeeds: %s", out.Text)
			}
			harness.WaitUntilGone(t, scratch)
			harness.WantIn(t, server.Log(), "GoNB has ended")
		},
	} {
		t.Run(fault, func(t *testing.T) {
			harness.Must(t, os.RemoveAll(filepath.Join(dir, ".nqlab-kept")))
			harness.Must(t, os.RemoveAll(filepath.Join(dir, "hanging")))
			harness.Must(t, os.WriteFile(filepath.Join(dir, "hang"), nil, 0o644))
			k := server.StartKernel(t, home.KernelName)
			pid, scratch := harness.KernelPlace(t, k)

			wait := k.Begin(keptValues)
			harness.WaitForFile(t, filepath.Join(dir, "hanging"))
			stop(t, k, pid, scratch, wait)

			got := server.StartKernel(t, home.KernelName).MustExecute(keptValues).Text
			if want := "92\ncomputing slow\n724\n"; got != want {
				t.Errorf("afterwards the cell prints %q, want %q", got, want)
			}
		})
	}
}

func TestNoKernelOutlivesItsServer(t *testing.T) {
	t.Parallel()
	for _, signal := range []syscall.Signal{syscall.SIGINT, syscall.SIGKILL} {
		t.Run(fmt.Sprint(signal), func(t *testing.T) {
			dir := t.TempDir()
			server := harness.StartLab(t, dir)
			k := server.StartKernel(t, home.KernelName)
			gonb, scratch := harness.KernelPlace(t, k)
			group, err := syscall.Getpgid(gonb)
			harness.Must(t, err)
			k.Begin("%%\nos.WriteFile(\"running\", nil, 0o644)\ntime.Sleep(time.Hour)")
			harness.WaitForFile(t, filepath.Join(dir, "running"))

			if status := server.Stop(signal); signal == syscall.SIGINT && status != 0 {
				t.Errorf("Ctrl-C ends in exit status %d", status)
			}
			harness.WaitUntilGone(t, scratch)
			harness.Eventually(t, "the renderer, and the rest of the kernel's group, to end", func() bool {
				processes, err := exec.Command("ps", "-A", "-o", "pgid=", "-o", "state=").Output()
				harness.Must(t, err)
				return !regexp.MustCompile(fmt.Sprintf(`(?m)^ *%d +[^Z ]`, group)).Match(processes)
			})
		})
	}
}
