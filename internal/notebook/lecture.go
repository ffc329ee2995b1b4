package notebook

import (
	"bytes"
	_ "embed"
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/nqlab/nqlab/internal/install/home"
)

// IsMarkdown reports whether a path names a lecture in jupytext's Markdown. Reading one needs the set-up.
func IsMarkdown(path string) bool { return strings.EqualFold(filepath.Ext(path), ".md") }

// Stored returns the file that holds a notebook with its outputs. For a lecture in Markdown, that is the .ipynb beside it.
func Stored(path string) string {
	if IsMarkdown(path) {
		return strings.TrimSuffix(path, filepath.Ext(path)) + ".ipynb"
	}
	return path
}

//go:embed lecture.py
var lectureScript string

// fromMarkdown turns the text of the lecture at path into that of a notebook.
func fromMarkdown(path string, text []byte) ([]byte, error) {
	dir, err := home.Find()
	if err != nil {
		return nil, err
	}
	var log bytes.Buffer
	cmd := exec.Command(dir.Python(), "-I", "-X", "utf8", "-c", lectureScript, path, Stored(path))
	cmd.Stdin, cmd.Stderr = bytes.NewReader(text), &log
	data, err := cmd.Output()
	if lines := strings.Split(strings.TrimSpace(log.String()), "\n"); err != nil && log.Len() > 0 {
		return nil, fmt.Errorf("%s: %s", path, lines[len(lines)-1])
	}
	return data, err
}
