// Package manual_test runs the Go examples of the README and the manual, and follows their links.
package manual_test

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/nqlab/nqlab/internal/e2e/harness"
	"github.com/nqlab/nqlab/internal/install/home"
)

// An example is a fenced block of Go. One that is meant to fail is fenced as "go fails".
type example struct {
	line  int
	code  string
	fails bool
}

var fence = regexp.MustCompile("(?ms)^[ \t]*```go( fails)?\n(.*?)\n[ \t]*```$")

func examples(page string) (all []example) {
	for _, at := range fence.FindAllStringSubmatchIndex(page, -1) {
		all = append(all, example{line: 1 + strings.Count(page[:at[0]], "\n"), code: page[at[4]:at[5]], fails: at[2] >= 0})
	}
	return all
}

func TestExamplesAreFound(t *testing.T) {
	got := examples("Text.\n```go\na\nb\n```\n```sh\nls\n```\n- An item:\n  ```go fails\n  c\n  ```\n")
	if want := []example{{2, "a\nb", false}, {10, "  c", true}}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func pages(t *testing.T) []string {
	root := harness.Root(t)
	paths, err := filepath.Glob(filepath.Join(root, "docs", "*.md"))
	if len(paths) == 0 {
		t.Fatalf("the manual has no pages: %v", err)
	}
	return append(paths, filepath.Join(root, "README.md"), filepath.Join(root, "CHANGELOG.md"))
}

// Each page runs from top to bottom, on a new kernel. For one page:
//
//	go test ./internal/e2e/manual -run TestManual/experiments -v
func TestManual(t *testing.T) {
	server := harness.StartLab(t, t.TempDir())
	for _, path := range pages(t) {
		page, err := os.ReadFile(path)
		harness.Must(t, err)
		if all := examples(string(page)); len(all) > 0 {
			t.Run(strings.TrimSuffix(filepath.Base(path), ".md"), func(t *testing.T) {
				t.Parallel()
				run(t, server.StartKernel(t, home.KernelName), filepath.Base(path), all)
			})
		}
	}
}

func run(t *testing.T, k *harness.Kernel, page string, all []example) {
	for _, e := range all {
		out := k.Execute(e.code)
		switch failed := out.Status != "ok"; {
		case failed && !e.fails:
			t.Errorf("%s:%d fails:\n%s\n\n%s", page, e.line, e.code, out.Text)
		case !failed && e.fails:
			t.Errorf("%s:%d should fail:\n%s", page, e.line, e.code)
		default:
			t.Logf("%s:%d shows:\n%s", page, e.line, out.Text)
		}
	}
}
