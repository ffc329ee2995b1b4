package release

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/nqlab/nqlab/internal/cli"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func storedPath(name string) string { return filepath.Join("testdata", name) }

func stored(t *testing.T, name string) []byte {
	t.Helper()
	content, err := os.ReadFile(storedPath(name))
	must(t, err)
	return content
}

func storedLines(t *testing.T, name string) []string {
	t.Helper()
	return strings.Split(strings.TrimSpace(string(stored(t, name))), "\n")
}

func nqlab(t *testing.T, args ...string) (status int, output string) {
	var out strings.Builder
	return new(cli.App).Run(t.Context(), args, strings.NewReader(""), &out, &out), out.String()
}

// leaves gives a line for each value in a JSON text, with its path, and for the length of each list.
func leaves(t *testing.T, text []byte) (lines []string) {
	t.Helper()
	var walk func(path string, value any)
	walk = func(path string, value any) {
		switch value := value.(type) {
		case map[string]any:
			for key, field := range value {
				walk(path+"."+key, field)
			}
		case []any:
			lines = append(lines, fmt.Sprintf("len(%s) = %d", path, len(value)))
			for i, item := range value {
				walk(fmt.Sprintf("%s[%d]", path, i), item)
			}
		default:
			lines = append(lines, fmt.Sprintf("%s = %v", path, value))
		}
	}
	var root any
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	must(t, decoder.Decode(&root))
	walk("", root)
	return slices.Sorted(slices.Values(lines))
}

// lost returns what the JSON text before says and now does not. Now may say more.
func lost(t *testing.T, before, now []byte) []string {
	t.Helper()
	today := leaves(t, now)
	return slices.DeleteFunc(leaves(t, before), func(leaf string) bool {
		_, found := slices.BinarySearch(today, leaf)
		return found
	})
}

// wantWhole checks that value has all that the release saw in it, and wrote to the file name.
func wantWhole(t *testing.T, name string, value any) {
	t.Helper()
	now, err := json.Marshal(value)
	must(t, err)
	if gone := lost(t, stored(t, name), now); len(gone) > 0 {
		t.Errorf("lost or changed of %s:\n%s", name, strings.Join(gone, "\n"))
	}
}

func TestALossIsNoticed(t *testing.T) {
	got := lost(t, []byte(`{"a": 1, "b": [{"c": 2}], "d": "x"}`), []byte(`{"a": 1, "b": [{"c": 3}, {}], "new": true}`))
	if want := []string{".b[0].c = 2", ".d = x", "len(.b) = 1"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
