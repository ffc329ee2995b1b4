package run_test

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/nqlab/nqlab/internal/e2e/harness"
	"github.com/nqlab/nqlab/internal/install/home"
)

func TestRunReproducesAndCheckNotices(t *testing.T) {
	t.Parallel()
	dir := filepath.Join(t.TempDir(), "my 笔记")
	harness.Must(t, os.Mkdir(dir, 0o755))
	path := filepath.Join(dir, "a b.ipynb")
	harness.WriteNotebook(t, path, `var n = nb.Param("n", 8)
var square = nb.Keep("square", func() int { fmt.Println("computing"); return n * n })
%%
fmt.Println("printed", 1234)
bar := nb.Bar("waiting")
bar(1, 2)
time.Sleep(1200 * time.Millisecond)
bar(2, 2)
nb.Show(nb.Time(square), nb.NewTable("count 次数", "time").Add(5678, time.Since(time.Unix(0, 0))))
nb.Show(charts.Bars([]string{"a"}, charts.Values("runs", []int{4321})))
nb.Versions()`)
	harness.WantResult(t, harness.Nqlab(t, dir, "run", path, "--in-place"), 0)
	first, err := os.ReadFile(path)
	harness.Must(t, err)
	if shown := harness.PlainOutputs(harness.ReadNotebook(t, path)); len(shown) != 6 || shown[0] != "printed 1234\ncomputing\n" || shown[2] != "64" {
		t.Fatalf("outputs: %q", shown)
	}
	if bytes.Contains(first, []byte(`\u6b21`)) {
		t.Errorf("an output's text is escaped, which JupyterLab would undo on saving:\n%s", first)
	}

	harness.WantResult(t, harness.Nqlab(t, dir, "run", path, "--fresh", "--out", "again"), 0, "a b.ipynb")
	second, err := os.ReadFile(filepath.Join(dir, "again", "a b.ipynb"))
	harness.Must(t, err)
	timings := regexp.MustCompile(`(CPU times|Wall time).*|\d+min \d+s`)
	if !bytes.Equal(timings.ReplaceAll(first, nil), timings.ReplaceAll(second, nil)) {
		t.Errorf("a rerun changed more than the timings:\n%s\n%s", first, second)
	}

	// The stored output says "computing", so this passes only without the kept value.
	harness.WantResult(t, harness.Nqlab(t, dir, "check", path), 0, "ok")

	changed := strings.NewReplacer("printed 1234", "printed 1235", "<td>5678", "<td>5679", "{4321}", "{4321}", "4321", "4322").Replace(string(first))
	harness.Must(t, os.WriteFile(path, []byte(changed), 0o644))
	harness.WantResult(t, harness.Nqlab(t, dir, "check", path, "--set", "n=9"), 1,
		"cell 1", "-printed 1235\n+printed 1234", "5679", "-64", "+81", "= 4322", "= 4321", "stored by nqlab ", "run now by nqlab ")
}

func TestRunInPlaceChangesNoByteUnlessFresh(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	path := filepath.Join(dir, "timed.ipynb")
	harness.WriteNotebook(t, path, "%time 92")
	run := func(flags ...string) []byte {
		harness.MustSucceed(t, harness.Command(t, dir, append([]string{"run", path, "--in-place"}, flags...)...))
		return harness.ReadFile(t, path)
	}
	stored := bytes.Replace(run(), []byte("Wall time: "), []byte("Wall time: about "), 1)
	harness.Must(t, os.WriteFile(path, stored, 0o644))
	if again := run(); !bytes.Equal(again, stored) || !bytes.Contains(again, []byte("about")) {
		t.Errorf("the file became\n%s", again)
	}
	if bytes.Contains(run("--fresh"), []byte("about")) {
		t.Error("--fresh kept the old timing")
	}
}

func TestRunBuildsTheNextCellMeanwhile(t *testing.T) {
	t.Parallel()
	dir, store := t.TempDir(), t.TempDir()
	harness.WriteNotebook(t, filepath.Join(dir, "two.ipynb"), fmt.Sprintf(`var programs []string
for len(programs) < 2 {
	time.Sleep(10 * time.Millisecond)
	programs, _ = filepath.Glob(%q)
}`, filepath.Join(store, "[0-9a-f]*")), "len(programs)")
	cmd := harness.Command(t, dir, "run", "two.ipynb", "--in-place", "--timeout", harness.Patience.String())
	cmd.Env = append(cmd.Env, home.EnvStore+"="+store)
	harness.MustSucceed(t, cmd)
	if entries, _ := os.ReadDir(store); len(entries) != 2 {
		t.Errorf("two cells have left %d programs", len(entries))
	}
}

func TestRunKeepsTheOutputBeforeAFailure(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	harness.WriteNotebook(t, filepath.Join(dir, "typo.ipynb"), "%%\nnb.Show(\"first\")", "%%\nmisspelt()", "%%\nnb.Show(\"third\")")
	harness.WriteNotebook(t, filepath.Join(dir, "error.ipynb"), "%%\nnb.Show(strconv.Atoi(\"eight\"))")
	result := harness.Nqlab(t, dir, "run", "typo.ipynb", "error.ipynb", "--out", "out")
	harness.WantResult(t, result, 1, "typo.ipynb: cell 2", "undefined: misspelt", "error.ipynb: cell 1", `parsing "eight"`)

	shown := harness.PlainOutputs(harness.ReadNotebook(t, filepath.Join(dir, "out", "typo.ipynb")))
	if shown[0] != "first" || !strings.HasPrefix(shown[1], "line 2: undefined: misspelt") {
		t.Errorf("outputs: %q", shown)
	}
}

func TestRunEndsAHangingCell(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	harness.WriteNotebook(t, filepath.Join(dir, "hang.ipynb"), "%%\ntime.Sleep(time.Hour)")
	harness.WantResult(t, harness.Nqlab(t, dir, "run", "hang.ipynb", "--out", "out", "--timeout", "2s"), 1, "cell 1", "time limit of 2s")
	harness.ReadNotebook(t, filepath.Join(dir, "out", "hang.ipynb"))
}

func TestRunRefusesBadInput(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	harness.WriteNotebook(t, filepath.Join(dir, "a.ipynb"), "%%\nnb.Show(nb.Param(\"n\", 8), nb.Param[float64](\"speed\", 1))")
	harness.Must(t, os.Symlink(".", filepath.Join(dir, "here")))
	for name, content := range map[string]string{
		"notes.txt":    "no JSON",
		"python.ipynb": `{"nbformat": 4, "cells": [], "metadata": {"kernelspec": {"name": "python3", "language": "python"}}}`,
	} {
		harness.Must(t, os.WriteFile(filepath.Join(dir, name), []byte(content), 0o644))
	}
	for args, message := range map[string]string{
		"run a.ipynb":                            "--out DIR",
		"run a.ipynb --out .":                    "would overwrite",
		"run a.ipynb --out here":                 "would overwrite",
		"run a.ipynb here/a.ipynb --out o":       "both be written",
		"run a.ipynb --out o --format pdf":       "ipynb, html and slides",
		"run a.ipynb --out o --set size=3":       `unknown parameter "size"; the known parameters are: n, speed`,
		"run a.ipynb --out o --set n":            "NAME=VALUE",
		"run a.ipynb --out o --set n=eight":      "expected a whole number that fits in int; the known parameters are: n, speed",
		"run a.ipynb --out o --set n=3 --stored": "runs nothing",
		"run a.ipynb notes.txt --out o":          "notes.txt is not a Jupyter notebook",
		"check python.ipynb":                     "another kernel, python3",
		"check missing.ipynb":                    "no such file",
	} {
		harness.WantResult(t, harness.Nqlab(t, dir, strings.Fields(args)...), 2, message)
	}
}
