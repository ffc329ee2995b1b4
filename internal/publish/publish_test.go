package publish

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func write(t *testing.T, path, text string) string {
	t.Helper()
	must(t, os.MkdirAll(filepath.Dir(path), 0o755))
	must(t, os.WriteFile(path, []byte(text), 0o644))
	return path
}

func notebookOf(cells ...object) string {
	text, _ := json.Marshal(object{"nbformat": 4, "cells": cells})
	return string(text)
}

func prose(text string) object { return object{"cell_type": "markdown", "source": text} }

func TestOnlyWhatIsNamedIsPublished(t *testing.T) {
	dir := t.TempDir()
	note := prose("# A joke for the speaker")
	note["metadata"] = object{"slideshow": object{"slide_type": "notes"}}
	printed := object{"cell_type": "code", "source": "os.Getwd()", "outputs": []object{
		{"output_type": "stream", "name": "stdout", "text": "in\t" + dir + "/one/runs.csv\n"},
		{"output_type": "display_data", "data": object{"text/plain": []string{"two\n", "lines"}}},
	}}
	write(t, filepath.Join(dir, "one", "board.png"), "")
	c, err := Read([]string{
		write(t, filepath.Join(dir, "one", "a.ipynb"), notebookOf(note, prose("# The `first`\n[next](../two/b.ipynb#top), [answers](solutions/a.ipynb), ![a board](board.png), `f[i](x)`"), printed)),
		write(t, filepath.Join(dir, "two", "b.ipynb"), notebookOf(prose("text"))),
	})
	must(t, err)
	first := c.lectures[0]
	data, _, err := first.encode("go1")
	must(t, err)
	if first.Path != "one/a.ipynb" || first.Title != "The first" || len(c.Notes) != 1 || !strings.Contains(c.Notes[0], "board.png") {
		t.Errorf("the path is %q, the title %q, and the notes %q", first.Path, first.Title, c.Notes)
	}
	for _, want := range []string{"[next](../two/b.ipynb#top), answers, a board, `f[i](x)`", `in\t./runs.csv`, `two\nlines`} {
		if !strings.Contains(string(data), want) {
			t.Errorf("%q is missing from\n%s", want, data)
		}
	}
	for _, private := range []string{"joke", dir} {
		if strings.Contains(string(data), private) {
			t.Errorf("%q is in\n%s", private, data)
		}
	}
}

func TestWhatMustNotBePublishedIsRefused(t *testing.T) {
	dir := t.TempDir()
	code := func(text string) string { return notebookOf(object{"cell_type": "code", "source": text}) }
	for _, c := range []struct{ name, text, want string }{
		{"answer.ipynb", code("func f() {\n\t// BEGIN SOLUTION\n}"), "still has its answers"},
		{"misspelt.ipynb", code("// begin solution"), "still has its answers"},
		{"hidden.ipynb", code("// BEGIN HIDDEN TESTS"), "still has its answers"},
		{"written.ipynb", notebookOf(prose("<!-- BEGIN SOLUTION -->")), "still has its answers"},
		{"answer.ipynb.bak", code("// BEGIN SOLUTION"), "still has its answers"},
		{"path.ipynb", code(`lab.Load("` + dir + `/t.csv")`), "readers lack"},
		{"100%.ipynb", code("1"), "Rename it"},
		{"stock.ipynb", `{"cells": [], "metadata": {"kernelspec": {"name": "gonb"}}}`, "GoNB alone"},
		{"runs.csv", "n", "none of the files is a notebook"},
		{"large.csv", strings.Repeat("x", largestFile+1), "25 MiB"},
	} {
		if _, err := Read([]string{write(t, filepath.Join(dir, c.name), c.text)}); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s gives %v, and not %q", c.name, err, c.want)
		}
	}
}

// siteOf takes pairs of a name and a content.
func siteOf(t *testing.T, pairs ...string) Site {
	s, m := Site{}, manifest{Version: manifestVersion, Files: map[string]string{}}
	for i := 0; i < len(pairs); i += 2 {
		s[pairs[i]], m.Files[pairs[i]] = []byte(pairs[i+1]), digest([]byte(pairs[i+1]))
	}
	must(t, s.putJSON(manifestFile, m))
	return s
}

func TestAPublicationRemovesOnlyWhatAnEarlierOneWrote(t *testing.T) {
	dir := t.TempDir()
	want := func(name, content string) {
		t.Helper()
		got, err := os.ReadFile(filepath.Join(dir, name))
		if string(got) != content || os.IsNotExist(err) != (content == "") {
			t.Errorf("%s holds %q (%v), and not %q", name, got, err, content)
		}
	}
	write(t, filepath.Join(dir, "files", "mine"), "mine")
	must(t, siteOf(t, "index.html", "1", "files/dropped", "1", "old/dropped", "1", "edited", "1").Write(dir))
	write(t, filepath.Join(dir, "edited"), "mine")
	must(t, siteOf(t, "index.html", "2").Write(dir))
	for name, content := range map[string]string{"index.html": "2", "files/mine": "mine", "edited": "mine", "files/dropped": "", "old": ""} {
		want(name, content)
	}

	if err := siteOf(t, "index.html", "3", "files/mine", "3", "zzz", "3").Write(dir); err == nil || !strings.Contains(err.Error(), "in the way") {
		t.Errorf("writing over a file gives %v", err)
	}
	for name, content := range map[string]string{"index.html": "2", "files/mine": "mine", "zzz": ""} {
		want(name, content)
	}
}

func TestTheServerAnswersThisMachineAlone(t *testing.T) {
	for address, status := range map[string]int{
		"http://127.0.0.1:8000/": http.StatusOK, "http://127.0.0.1:8000/none": http.StatusNotFound, "http://example.org:8000/": http.StatusForbidden,
	} {
		answer := httptest.NewRecorder()
		if siteOf(t, "index.html", "1").ServeHTTP(answer, httptest.NewRequest(http.MethodGet, address, nil)); answer.Code != status {
			t.Errorf("%s gives status %d, and not %d", address, answer.Code, status)
		}
	}
}
