package kernel_test

import (
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/nqlab/nqlab/internal/e2e/harness"
	"github.com/nqlab/nqlab/internal/e2e/programs"
	"github.com/nqlab/nqlab/internal/install/home"
)

// TestPlainCellsOnTheKernel shares one JupyterLab among the tests of what package cells cannot show alone.
func TestPlainCellsOnTheKernel(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	server := harness.StartLab(t, dir)
	for name, test := range map[string]func(*testing.T, *harness.Kernel){
		"random programs": func(t *testing.T, k *harness.Kernel) {
			programs.New(1000, 3).Check(t, func(cell string) string { return k.Execute(cell).Text })
		},
		"looking around":       lookAround,
		"the shell":            useTheShell,
		"input":                askForInput,
		"Stop during a build":  func(t *testing.T, k *harness.Kernel) { stopABuild(t, k, dir) },
		"the variables' files": func(t *testing.T, k *harness.Kernel) { findTheVariables(t, k, server) },
	} {
		t.Run(name, func(t *testing.T) { test(t, server.StartKernel(t, home.KernelName)) })
	}
}

func lookAround(t *testing.T, k *harness.Kernel) {
	harness.WantIn(t, k.MustExecute("%who").Text, "There are no variables.")
	k.MustExecute("// twice doubles.\nfunc twice(n int) int { return 2 * n }\n结果 := queens.Solve(4, queens.Backtrack{})\nsizes := []int{4}")
	if got, want := k.MustExecute("%who").Text, []string{"Variable", "Type", "sizes", "[]int", "结果", "queens.Result"}; !slices.Equal(strings.Fields(got), want) {
		t.Errorf("%%who prints\n%s", got)
	}

	for before, want := range map[string]string{
		"": "sizes", "si": "sizes", "结果.": "Evals", `"♛"; 结果.Board.Att`: "Attacks", "%time tw": "twice", "%ti": "%timeit",
		"queens.HillClimb{": "Sideways", "for i := range sizes {\n\tfmt.Println(": "i",
	} {
		if got := k.Complete(before, "").Matches; !slices.Contains(got, want) {
			t.Errorf("Tab after %q offers %.20q, without %s", before, got, want)
		}
	}
	harness.WantIn(t, k.MustExecute("queens.Solve?").Text, "func queens.Solve(n int", "Solve runs")
	harness.WantIn(t, k.Inspect("结", "果").Text, "var 结果 queens.Result", "Evals")
	harness.WantIn(t, k.Inspect("twice(1", ")").Text, "func twice(n int) int", "twice doubles.")
	harness.WantIn(t, k.Execute("nothing?").Text, "nothing is named nothing")
	harness.WantIn(t, k.MustExecute("%help").Text, "%timeit", "Go (gonb)")

	for code, want := range map[string]string{
		"1 + 1": "complete", "1 +": "incomplete", "func f() {": "incomplete", "func f() {\n}": "complete", "%who": "complete",
		"%%\nf()": "incomplete", "%%\nf()\n": "complete", "s := `open": "incomplete",
	} {
		if got := k.IsComplete(code); got != want {
			t.Errorf("%q is %s, want %s", code, got, want)
		}
	}
	harness.WantIn(t, k.MustExecute("%reset -f\n%who").Text, "There are no variables.")
}

func useTheShell(t *testing.T, k *harness.Kernel) {
	for _, step := range [][2]string{
		{`os.Mkdir("里", 0o700); os.Chdir("里"); os.Setenv("QUEENS", "8"); os.Setenv("odd name", "kept"); os.Setenv("GONE", "1");`, ""},
		{"%%\nos.Setenv(\"QUEENS\", \"9\")", ""},
		{`os.Unsetenv("GONE");`, ""},
		{"!echo $(basename $PWD) $QUEENS $GONE; exit 3", "里 8\nexit status 3\n"},
		{"%env WORDS \"a b\"\nos.Getenv(\"WORDS\") + os.Getenv(\"odd name\")", "Set: WORDS=\"a b\"\na bkept"},
		{"%%writefile note.txt\nfirst", "Cell contents written to \"note.txt\".\n"},
		{"%%bash\necho second >> note.txt\ncat note.txt", "first\nsecond\n"},
		{"%%script tr a-z A-Z\nloud", "LOUD\n"},
		{"fmt.Print(1)\nnb.Show(2)\nprint(3)\nnb.Show(4)\nfmt.Print(5)\n6", "123456"},
	} {
		if got := k.MustExecute(step[0]).Text; got != step[1] {
			t.Errorf("%s\ngives %q, want %q", step[0], got, step[1])
		}
	}
	harness.WantIn(t, k.Execute("%cd nowhere").Text, "no such file")
	harness.WantIn(t, k.MustExecute("%cd ..\n!ls").Text, "Changed directory", "里")
}

func askForInput(t *testing.T, k *harness.Kernel) {
	k.Input = "eight"
	harness.WantIn(t, k.MustExecute("var first, second string\nfmt.Scan(&first, &second)\nfirst + second").Text, "eighteight")
	harness.WantIn(t, k.MustExecute("var word string\ngonbui.RequestInput(\"How many?\", false)\nfmt.Scan(&word);").Text, "How many?")
	harness.WantIn(t, k.MustExecute("word").Text, "eight")
}

// stopABuild has the build hang in a tool, until that is released.
func stopABuild(t *testing.T, k *harness.Kernel, dir string) {
	tool, building := filepath.Join(dir, "tool"), filepath.Join(dir, "building")
	harness.Must(t, os.WriteFile(tool, []byte("#!/bin/sh\ntouch '"+building+"'\nwhile [ -e \"$0\" ]; do sleep 0.1; done\n"), 0o700))
	k.MustExecute("n := 1")
	wait := k.Begin("%goflags -toolexec=" + tool + "\nn++")
	harness.WaitForFile(t, building)
	k.Interrupt()
	harness.WantIn(t, wait().Text, "The cell was stopped")
	harness.Must(t, os.Remove(tool))
	if got := k.MustExecute("%goflags \"\"\nn").Text; !strings.HasSuffix(got, "\n1") {
		t.Errorf("afterwards, n gives %q", got)
	}
}

// TestACellIsBuiltOnceAndAhead counts programs in a store of its own.
func TestACellIsBuiltOnceAndAhead(t *testing.T) {
	t.Parallel()
	dir, store := t.TempDir(), t.TempDir()
	lab := harness.Command(t, dir, "lab", "--dir", dir, "--no-browser", "--port", harness.FreePort(t))
	lab.Env = append(lab.Env, home.EnvStore+"="+store)
	server := harness.Serve(t, lab)
	stored := func() int {
		entries, _ := filepath.Glob(filepath.Join(store, "[0-9a-f]*"))
		return len(entries)
	}

	k := server.StartKernel(t, home.KernelName)
	const edited = "os.WriteFile(\"ran\", nil, 0o600)\nn * 7"
	k.MustExecute("n := 6")
	k.Edit(edited)
	harness.Eventually(t, "the edited cell to be built", func() bool { return stored() == 2 })
	if _, err := os.Stat(filepath.Join(dir, "ran")); err == nil {
		t.Error("building ahead has run the cell")
	}

	const waits = "for _, err := os.Stat(\"go on\"); err != nil; _, err = os.Stat(\"go on\") { time.Sleep(time.Millisecond) }\nlater := 1"
	first, second := k.Begin(waits), k.Begin("later + n")
	harness.Eventually(t, "the cell in the queue to be built", func() bool { return stored() == 4 })
	harness.Must(t, os.WriteFile(filepath.Join(dir, "go on"), nil, 0o600))
	harness.WantIn(t, first().Status+second().Text, "ok7")

	chart := k.MustExecute(harness.DrawingCell).HTML
	k = server.StartKernel(t, home.KernelName)
	k.MustExecute("n := 6")
	if got, again := k.MustExecute(edited).Text, k.MustExecute(harness.DrawingCell).HTML; got != "42" || again != chart || stored() != 6 {
		t.Errorf("another kernel gives %q and %d bytes of chart for %d, and leaves %d programs and pictures", got, len(again), len(chart), stored())
	}
}

func findTheVariables(t *testing.T, k *harness.Kernel, server *harness.Server) {
	_, scratch := harness.KernelPlace(t, k)
	k.MustExecute(`secret := "swordfish"`)
	files, err := filepath.Glob(filepath.Join(scratch, "*.variables"))
	if err != nil || len(files) != 1 {
		t.Fatalf("the variable is in %q: %v", files, err)
	}
	harness.WantIn(t, string(harness.ReadFile(t, files[0])), "swordfish")
	for path, want := range map[string]fs.FileMode{scratch: 0o700, files[0]: 0o600} {
		if info, err := os.Stat(path); err != nil || info.Mode().Perm() != want {
			t.Errorf("%s should have the mode %v: %v, %v", path, want, info, err)
		}
	}
	server.Call(http.MethodDelete, "api/kernels/"+k.ID, nil, nil)
	harness.WaitUntilGone(t, scratch)
}
